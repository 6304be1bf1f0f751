# A right tunnel bot.
WAYS = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
rooms = Array.new(gets.split[1].to_i) { gets.split.map(&:to_i) }
gets
loop do
  x, y, side = gets.split
  way = WAYS[rooms[y.to_i][x.to_i] * 3 + "TLR".index(side[0])]
  puts "#{x.to_i + { "r" => 1, "l" => -1 }.fetch(way, 0)} #{y.to_i + (way == "d" ? 1 : 0)}"
end
