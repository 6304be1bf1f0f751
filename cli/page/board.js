// Draws one position of a replay. It knows no rules: the record holds every frame.
/* global html */
/* exported picture, pieceLegend */

/** A piece is [kind, x, y, side]; the side is left out for the middle of a cell.
 * @typedef {{pieces?: number[][], cells?: number[][], text?: string}} Frame */
/** @typedef {{label?: string, solid: boolean, passages?: string, locked?: boolean}} Tile */
/** @typedef {{width: number, height: number, cells: number[], piece_kinds: string[], piece_roles: string[],
 *   tiles: Tile[]}} Board */
/** The cells of a board that are drawn. @typedef {{left: number, top: number, columns: number, rows: number}} View */
/** The frames up to `at` are played, the way since `from` is drawn, and frame `at + 1` shows the move.
 * @typedef {{frames: Frame[], from: number, at: number, tone: string, showsRest?: boolean}} Scene */

const MOST_CELLS_ACROSS = 20;
/** Within a cell: the middle, the top, the bottom, the left and the right. */
const SIDES = [
  [0.5, 0.5],
  [0.5, 0],
  [0.5, 1],
  [0, 0.5],
  [1, 0.5],
];

const DIAMOND = [[0, -0.3], [0.3, 0], [0, 0.3], [-0.3, 0]];

/** @type {(name: string) => string} */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** @type {(frame: Frame | undefined) => number[] | undefined} */
const followed = (frame) => frame?.pieces?.find(([kind]) => kind === 0);

/** @type {(piece: number[], reach: number) => [number, number]} `reach` 1 is on the piece's side, and 0 the middle */
const placeOf = ([, x, y, side = 0], reach) => [
  x + 0.5 + (SIDES[side][0] - 0.5) * reach,
  y + 0.5 + (SIDES[side][1] - 0.5) * reach,
];

/** @type {(board: Board, piece: number[]) => boolean} */
const isMark = (board, [kind]) => !["thing", "hazard"].includes(board.piece_roles[kind]);

/** The places that the move to come rotates, gets wrong, or should take. The last frame has no move to come,
 * and the rotation in it belongs to the turn before.
 * @type {(board: Board, scene: Scene) => number[][]} */
const marksOf = (board, { frames, at }) =>
  (frames[at + 1] ?? frames[at]).pieces?.filter(
    (piece) => isMark(board, piece) && (frames[at + 1] || !board.piece_roles[piece[0]].startsWith("turned")),
  ) ?? [];

/** @param {Board} board @param {Frame[]} frames @returns {number[]} the cells after these frames */
function cellsAfter(board, frames) {
  const cells = [...board.cells];
  for (const [cell, tile] of frames.flatMap((frame) => frame.cells ?? [])) cells[cell] = tile;
  return cells;
}

/** @param {CanvasRenderingContext2D} pen @param {number[][]} points @param {string} tone @param {number} width */
function stroke(pen, points, tone, width) {
  pen.strokeStyle = colour(tone);
  pen.lineWidth = width;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {number} y @param {number} size */
function write(pen, text, x, y, size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {number} x @param {number} y */
function drawTile(pen, tile, x, y) {
  pen.fillStyle = colour("faint");
  if (tile.label) pen.fillRect(x, y, 1, 1);
  pen.fillStyle = colour(tile.passages ? "room" : tile.solid ? "wall" : "floor");
  pen.fillRect(x + 0.02, y + 0.02, 0.96, 0.96);
  pen.lineCap = "butt";
  pen.lineWidth = 0.3;
  pen.strokeStyle = colour("passage");
  for (const [from, to] of tile.passages?.split(" ") ?? []) {
    const [start, end] = [from, to].map((letter) => SIDES[" TBLR".indexOf(letter)]);
    pen.beginPath();
    pen.moveTo(x + start[0], y + start[1]);
    pen.quadraticCurveTo(x + 0.5, y + 0.5, x + end[0], y + end[1]);
    pen.stroke();
  }
  pen.lineCap = "round";
  pen.fillStyle = colour(tile.solid ? "faint" : "ink");
  if (tile.label) write(pen, tile.label, x + 0.19, y + 0.19, 0.27);
  if (tile.locked) drawPadlock(pen, x + 0.83, y + 0.15);
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y */
function drawPadlock(pen, x, y) {
  pen.fillRect(x - 0.1, y, 0.2, 0.14);
  stroke(pen, [[x - 0.06, y], [x - 0.05, y - 0.08], [x + 0.05, y - 0.08], [x + 0.06, y]], "ink", 0.035);
}

/** A bent arrow round a cell. `way` is 1 for clockwise, and otherwise -1.
 * @param {CanvasRenderingContext2D} pen @param {number[]} piece @param {number} way @param {string} tone */
function drawRotation(pen, piece, way, tone) {
  const [x, y] = placeOf(piece, 0);
  /** @type {(angle: number, radius: number) => number[]} the angle is from the top */
  const at = (angle, radius) => [x + way * radius * Math.sin(angle), y - radius * Math.cos(angle)];
  const bend = Array.from({ length: 17 }, (_, step) => at(step / 4 - 2, 0.36));
  for (const [ink, width] of /** @type {const} */ ([["card", 0.17], [tone, 0.09]])) {
    stroke(pen, bend, ink, width);
    stroke(pen, [at(1.55, 0.2), at(2, 0.36), at(1.65, 0.52)], ink, width);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Scene} scene */
function drawWay(pen, { frames, from, at, tone, showsRest }) {
  const way = frames.slice(from, at + 1).map(followed);
  /** @type {(piece: number[] | undefined) => number[][]} */
  const through = (piece) => (piece ? [placeOf(piece, 1)] : []);
  pen.globalAlpha = 0.5;
  stroke(pen, way.flatMap(through), tone, 0.13);
  pen.setLineDash([0.01, 0.2]);
  pen.globalAlpha = 1;
  if (showsRest) stroke(pen, frames.slice(Math.max(at, from)).map(followed).flatMap(through), tone, 0.1);
  pen.setLineDash([]);
  const [here, next] = [followed(frames[at]), followed(frames[at + 1])];
  const [dx, dy] = here && next ? [Math.sign(next[1] - here[1]), Math.sign(next[2] - here[2])] : [0, 0];
  if (!here || (!dx && !dy)) return;
  const [x, y] = [here[1] + 0.5 + 0.78 * dx, here[2] + 0.5 + 0.78 * dy];
  const barbs = [-1, 1].map((side) => [x - 0.18 * (dx + side * dy), y - 0.18 * (dy + side * dx)]);
  stroke(pen, [placeOf(here, 0.6), [x - 0.3 * dx, y - 0.3 * dy], [x, y]], tone, 0.1);
  stroke(pen, [barbs[0], [x, y], barbs[1]], tone, 0.1);
}

/** The cell in which a mark is drawn: its own, or if that is not in view the nearest one just outside.
 * @type {(view: View, piece: number[]) => number[]} */
const broughtNear = ({ left, top, columns, rows }, [kind, x, y, side]) => [
  kind,
  Math.max(left - 1, Math.min(x, left + columns)),
  Math.max(top - 1, Math.min(y, top + rows)),
  side,
];

/** @param {CanvasRenderingContext2D} pen @param {Board} board @param {Scene} scene @param {View} view */
function drawPieces(pen, board, scene, view) {
  // The first piece is drawn last, on top.
  for (const piece of [...(scene.frames[scene.at].pieces ?? [])].reverse()) {
    const [x, y] = placeOf(piece, 0.6);
    if (isMark(board, piece)) continue;
    const hazard = board.piece_roles[piece[0]] === "hazard";
    pen.fillStyle = colour(piece[0] === 0 ? scene.tone : hazard ? "ink" : "note");
    pen.beginPath();
    if (piece[0] === 0) pen.arc(x, y, 0.24, 0, 2 * Math.PI);
    else if (hazard) for (const [dx, dy] of DIAMOND) pen.lineTo(x + dx, y + dy);
    else pen.rect(x - 0.22, y - 0.22, 0.44, 0.44);
    pen.fill();
  }
  for (const piece of marksOf(board, scene)) {
    const role = board.piece_roles[piece[0]];
    const [x, y] = placeOf(role === "wrong" ? broughtNear(view, piece) : piece, 1);
    if (role.startsWith("turned")) {
      drawRotation(pen, piece, role === "turned-right" ? 1 : -1, scene.tone);
      continue;
    }
    if (role === "right") {
      pen.strokeStyle = colour("good");
      pen.lineWidth = 0.14;
      pen.strokeRect(x - 0.44, y - 0.44, 0.88, 0.88);
      continue;
    }
    for (const [tone, width] of /** @type {const} */ ([["card", 0.24], ["bad", 0.13]])) {
      for (const slope of [-0.28, 0.28]) stroke(pen, [[x - 0.28, y - slope], [x + 0.28, y + slope]], tone, width);
    }
  }
}

/** A large board is shown round its first piece. @param {Board} board @param {Scene} scene @returns {HTMLCanvasElement} */
function boardCanvas(board, scene) {
  const [, ...focus] = followed(scene.frames[scene.at]) ?? [0, 0, 0];
  const [columns, rows] = [board.width, board.height].map((cells) => Math.min(cells, MOST_CELLS_ACROSS));
  const [left, top] = [board.width - columns, board.height - rows].map((most, axis) =>
    Math.max(0, Math.min(most, focus[axis] - MOST_CELLS_ACROSS / 2)),
  );
  const view = { left, top, columns, rows };
  // A wrong place that is out of view gets a rim of one cell on its side, and the axes stand beyond that.
  const strays = marksOf(board, scene).filter(([kind]) => board.piece_roles[kind] === "wrong");
  const [xs, ys] = [1, 2].map((part) => strays.map((piece) => broughtNear(view, piece)[part]));
  const [firstX, firstY] = [Math.min(left, ...xs), Math.min(top, ...ys)];
  const [endX, endY] = [Math.max(left + columns - 1, ...xs) + 1, Math.max(top + rows - 1, ...ys) + 1];
  const [size, axis, margin] = [64, 0.8, 0.4];
  const [across, down] = [endX - firstX + axis + margin, endY - firstY + axis + margin];
  const canvas = html("canvas", {
    width: Math.ceil(size * across),
    height: Math.ceil(size * down),
    style: `max-width: ${across * Math.min(56, Math.max(32, 380 / Math.max(columns, rows)))}px`,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(size, 0, 0, size, size * (axis - firstX), size * (axis - firstY));
  Object.assign(pen, { font: "20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  const cells = cellsAfter(board, scene.frames.slice(0, scene.at + 1));
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) drawTile(pen, board.tiles[cells[y * board.width + x]], x, y);
  }
  drawWay(pen, scene);
  drawPieces(pen, board, scene, view);
  pen.fillStyle = colour("faint");
  const digits = columns > 8 && Math.max(left + columns, top + rows) <= 100 ? 0.55 : 0.4;
  for (let x = left; x < left + columns; x++) write(pen, String(x), x + 0.5, firstY - axis / 2, digits);
  for (let y = top; y < top + rows; y++) write(pen, String(y), firstX - axis / 2, y + 0.5, digits);
  return canvas;
}

/** The board and the text of a position, as far as the game has them.
 * @param {Board | undefined} board @param {Scene} scene @returns {Node[]} */
function picture(board, scene) {
  const text = scene.frames.slice(0, scene.at + 1).reduce((last, frame) => frame.text ?? last, "");
  return [
    ...(board ? [boardCanvas(board, scene)] : []),
    ...(text ? [html(board ? "p" : "pre", { class: "frame" }, text)] : []),
  ];
}

/** What the marks in these scenes mean. @param {Board} board @param {Scene[]} scenes @returns {string} */
function pieceLegend(board, scenes) {
  const pieces = scenes.flatMap((scene) => [
    ...(scene.frames[scene.at].pieces ?? []).filter((piece) => !isMark(board, piece)),
    ...marksOf(board, scene),
  ]);
  /** @type {Record<string, string>} */
  const signs = { thing: "■", hazard: "◆", wrong: "✕", right: "□", "turned-left": "↺", "turned-right": "↻" };
  /** @type {(kind: number) => string} */
  const offGrid = (kind) => {
    const stray = pieces.find(([one, x, y]) => one === kind && (x < 0 || y < 0 || x >= board.width || y >= board.height));
    return stray ? ` (${stray[1]} ${stray[2]}, off the grid)` : "";
  };
  return board.piece_kinds
    .map((name, kind) => pieces.some(([one]) => one === kind) && `${kind ? signs[board.piece_roles[kind]] : "●"} ${name}${offGrid(kind)}`)
    .concat(board.tiles.some((tile) => tile.locked) && "a padlock marks what is locked")
    .filter(Boolean)
    .join(", ");
}
