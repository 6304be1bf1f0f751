// A right tunnel bot.
import std;

void main()
{
    enum ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    int height = readln.split[1].to!int;
    int[][] rooms;
    foreach (row; 0 .. height)
        rooms ~= readln.split.to!(int[]);
    readln;
    while (1) {
        auto inputs = readln.split;
        int x = inputs[0].to!int, y = inputs[1].to!int;
        char way = ways[rooms[y][x] * 3 + "TLR".indexOf(inputs[2][0])];
        writeln(x + (way == 'r') - (way == 'l'), " ", y + (way == 'd'));
        stdout.flush();
    }
}
