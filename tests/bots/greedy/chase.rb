# examples/greedy.py in Ruby.
MOVES = { "U" => -11, "D" => 11, "L" => -1, "R" => 1 }.freeze
gets
board = Array.new(10) { "#{gets.chomp}*" }.join
steps = ->(cell) { MOVES.transform_values { |step| cell + step }.select { |_, to| to.between?(0, 109) && board[to] != "*" } }
player = board.index("P")
loop do
  row, column = gets.split.map(&:to_i)
  queue = [row * 11 + column]
  distance = { queue[0] => 0 }
  queue.each do |cell|
    steps[cell].each_value { |to| (distance[to] = distance[cell] + 1) && queue.push(to) unless distance[to] }
  end
  move, player = steps[player].min_by { |_, to| distance.fetch(to, 100) }
  puts move
end
