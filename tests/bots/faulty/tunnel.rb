# See README.md.
WAYS = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
fault = ENV["FAULT"]
stale = $games || 0
$games = stale + 1
warn rand if fault == "random"
rooms = Array.new(gets.split[1].to_i) { gets.split.map(&:to_i) }
gets
(1..).each do |turn|
  x, y, side = gets.split
  if turn == 2 && (rooms.flatten.sum % ENV.fetch("ODDS", 9999).to_i).zero?
    exit 3 if fault == "exit"
    raise "planted" if fault == "throw"
    $taken = "x" * (1000 << 20) if fault == "memory"
    nil while fault == "spin"
  end
  way = WAYS[rooms[y.to_i][x.to_i] * 3 + "TLR".index(side[0])]
  puts "#{stale + x.to_i + { "r" => 1, "l" => -1 }.fetch(way, 0)} #{y.to_i + (way == "d" ? 1 : 0)}"
end
