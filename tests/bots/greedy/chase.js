// examples/greedy.py in JavaScript.
/* global readline */
const MOVES = { U: -11, D: 11, L: -1, R: 1 };
readline();
const board = Array.from({ length: 10 }, () => `${readline()}*`).join("");
const steps = (cell) => Object.keys(MOVES).filter((move) => (board[cell + MOVES[move]] ?? "*") !== "*");
for (let player = board.indexOf("P"); ; ) {
  const [row, column] = readline().split(" ").map(Number);
  const distance = new Map([[row * 11 + column, 0]]);
  for (const [cell, far] of distance) {
    for (const move of steps(cell)) if (!distance.has(cell + MOVES[move])) distance.set(cell + MOVES[move], far + 1);
  }
  const after = (move) => distance.get(player + MOVES[move]) ?? 100;
  const move = steps(player).reduce((best, other) => (after(other) < after(best) ? other : best));
  player += MOVES[move];
  console.log(move);
}
