// A right tunnel bot.
input = new Scanner(System.in)

ways = '...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.'
width = input.nextInt()
rooms = new int[width * input.nextInt()]
for (i = 0; i < rooms.length; ++i) {
    rooms[i] = input.nextInt()
}
input.nextInt()
while (true) {
    x = input.nextInt()
    y = input.nextInt()
    way = ways[rooms[y * width + x] * 3 + 'TLR'.indexOf(input.next()[0])]
    println(way == 'd' ? x + ' ' + (y + 1) : (x + (way == 'r' ? 1 : -1)) + ' ' + y)
}
