// A right tunnel bot, with a collection expression from C# 12.
using System;
using System.Linq;
using System.Collections.Generic;

class Player
{
    static void Main(string[] args)
    {
        const string ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
        int height = int.Parse(Console.ReadLine().Split(' ')[1]);
        List<int[]> rooms = [];
        for (int i = 0; i < height; i++) rooms.Add(Console.ReadLine().Split(' ').Select(int.Parse).ToArray());
        Console.ReadLine();
        while (true)
        {
            string[] inputs = Console.ReadLine().Split(' ');
            int x = int.Parse(inputs[0]), y = int.Parse(inputs[1]);
            char way = ways[rooms[y][x] * 3 + "TLR".IndexOf(inputs[2][0])];
            Console.WriteLine(way == 'd' ? $"{x} {y + 1}" : $"{x + (way == 'r' ? 1 : -1)} {y}");
        }
    }
}
