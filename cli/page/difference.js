// What the replay viewer shows of an in/out test: its texts with line numbers, opened at the first difference.
/* global counted, html */
/* exported revealDifference, testTexts */

/** How many lines are shown on either side of the difference. */
const LINES_AROUND = 500;

/** @type {(text: string) => string[]} */
const linesOf = (text) => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

/** A line, marked from the first character in which it differs from its counterpart.
 * @param {string | undefined} line @param {string | undefined} counterpart @returns {Child[]} */
function markedLine(line, counterpart) {
  if (line === undefined) return [html("mark", { class: "absent" }, "(nothing more)")];
  const [own, other] = [[...line], [...(counterpart ?? "")]];
  const differs = own.findIndex((character, at) => character !== other[at]);
  const from = differs < 0 ? own.length : differs;
  return [own.slice(0, from).join(""), html("mark", {}, own.slice(from).join(""))];
}

/** @param {string[]} lines @param {number} [marked] the number of the line that differs, or 0
 * @param {string[]} [counterparts] @returns {HTMLElement} */
function numberedText(lines, marked = 0, counterparts = []) {
  const isKept = marked <= lines.length + 1;
  const first = isKept ? Math.max(1, marked - LINES_AROUND) : 1;
  const last = Math.min(Math.max(lines.length, isKept ? marked : 0), first + 2 * LINES_AROUND);
  /** @type {(number: number) => HTMLElement} */
  const line = (number) =>
    number === marked
      ? html("span", { class: "line differs", "data-line": number }, ...markedLine(lines[number - 1], counterparts[number - 1]))
      : html("span", { class: "line", "data-line": number }, lines[number - 1]);
  /** @type {(text: string) => HTMLElement} */
  const remark = (text) => html("span", { class: "line faint" }, `[${text}]`);
  return html(
    "pre",
    { class: "numbered" },
    first > 1 && remark(counted(first - 1, "earlier line")),
    ...Array.from({ length: last - first + 1 }, (_, at) => line(first + at)),
    last < lines.length && remark(counted(lines.length - last, "more line")),
    !isKept && remark(`line ${marked} is not kept`),
  );
}

/** The line to mark is the one that the verdict names, as the comparison may pass over blanks. A checker names none.
 * @param {Replay} game @returns {HTMLElement} */
function testTexts(game) {
  const marked = Number(/^at line (\d+), column/.exec(game.cause ?? "")?.[1] ?? 0);
  const [input, printed, expected] = [game.text ?? game.inputs[0], game.answers[0], game.expected_output].map(linesOf);
  // Of a large test only the start of the output is kept, so its end is not where the bot stopped.
  const isWhole = game.expected_output !== undefined;
  /** @type {(title: string, text: HTMLElement) => HTMLElement} */
  const column = (title, text) => html("div", {}, html("h3", {}, title), text);
  return html(
    "div",
    { id: "exchange", class: "columns" },
    (isWhole || printed.length > 0) && column("Output", numberedText(printed, isWhole || marked !== printed.length + 1 ? marked : 0, expected)),
    isWhole && column("Expected output", numberedText(expected, marked, printed)),
    input.length > 0 && column("Input", numberedText(input)),
  );
}

/** Scrolls each text to its mark, and leaves the page where it is. @param {HTMLElement} root */
function revealDifference(root) {
  for (const mark of root.querySelectorAll("mark")) {
    const text = /** @type {HTMLElement} */ (mark.closest("pre"));
    text.scrollTop = mark.offsetTop - text.clientHeight / 2;
  }
}
