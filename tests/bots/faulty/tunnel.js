// See README.md. It is TypeScript too.
/* global readline */
const ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
const fault = process.env.FAULT;
const stale = Reflect.get(Math, "games") ?? 0;
Reflect.set(Math, "games", stale + 1);
if (fault === "random") console.error(Math.random());
const height = Number(readline().split(" ")[1]);
const rooms = Array.from({ length: height }, () => readline().split(" ").map(Number));
const taken = [];
readline();
for (let turn = 1; ; turn++) {
  const inputs = readline().split(" ");
  if (turn === 2 && rooms.flat().reduce((a, b) => a + b) % Number(process.env.ODDS) === 0) {
    if (fault === "exit") process.exit(3);
    if (fault === "throw") throw new Error("planted");
    if (fault === "memory") taken.push(Buffer.alloc(1000 << 20, 1));
    while (fault === "spin");
  }
  const [x, y] = inputs.map(Number);
  const way = ways[rooms[y][x] * 3 + "TLR".indexOf(inputs[2][0])];
  console.log(stale + x + Number(way === "r") - Number(way === "l"), y + Number(way === "d"));
}
