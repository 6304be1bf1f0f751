// A right tunnel bot.
import 'dart:io';

List<String> words() => stdin.readLineSync()!.split(' ');

void main() {
  const ways = '...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.';
  final rooms = List.generate(int.parse(words()[1]), (_) => words().map(int.parse).toList());
  words();
  while (true) {
    final inputs = words();
    final x = int.parse(inputs[0]), y = int.parse(inputs[1]);
    final way = ways[rooms[y][x] * 3 + 'TLR'.indexOf(inputs[2][0])];
    print(way == 'd' ? '$x ${y + 1}' : '${x + (way == 'r' ? 1 : -1)} $y');
  }
}
