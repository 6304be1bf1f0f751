// A right tunnel bot.
fn words() -> Vec<String> {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(String::from).collect()
}

fn main() {
    let ways = b"...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    let number = |word: &String| word.parse::<usize>().unwrap();
    let rooms: Vec<Vec<String>> = (0..number(&words()[1])).map(|_| words()).collect();
    words();
    loop {
        let turn = words();
        let (x, y) = (number(&turn[0]), number(&turn[1]));
        match ways[number(&rooms[y][x]) * 3 + "TLR".find(&turn[2][..1]).unwrap()] {
            b'l' => println!("{} {}", x - 1, y),
            b'r' => println!("{} {}", x + 1, y),
            _ => println!("{} {}", x, y + 1),
        }
    }
}
