// Builds elements. Strings only ever become text nodes, so users' text stays text.
/* exported amount, change, count, counted, duration, filled, html, meanScore, micros, overruns, score, section, svg, table, toned, visible */

/** @typedef {Record<string, any>} Result one of cgrig's JSON records */
/** @typedef {Node | string | number | null | false} Child */

/** @param {Element} node @param {Record<string, string | number>} attributes @param {Child[]} children @returns {any} */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  for (const child of children) {
    if (child !== null && child !== false) node.append(child instanceof Node ? child : visible(child));
  }
  return node;
}

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: Child[]) => any} */
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: Child[]) => any} */
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Spells out control and invisible characters. @param {unknown} text @returns {string} */
function visible(text) {
  return String(text ?? "").replace(/[^\P{C}\n\t]/gu, (c) => `\\u{${c.codePointAt(0)?.toString(16)}}`);
}

/** Only a long text wraps, so that no figure breaks. The table scrolls if it is too wide.
 * @param {string[]} headings @param {Child[][]} rows @returns {HTMLElement} */
function table(headings, rows) {
  /** @type {(cell: Child) => HTMLElement} */
  const cellOf = (cell) => {
    const node = html("td", {}, cell);
    node.classList.toggle("long", node.textContent.length > 32);
    return node;
  };
  const head = html("tr", {}, ...headings.map((heading) => html("th", {}, heading)));
  const body = rows.map((cells) => html("tr", {}, ...cells.map(cellOf)));
  return html("div", { class: "scrolls" }, html("table", {}, head, ...body));
}

/** @type {(id: string, title: string, ...children: Child[]) => HTMLElement} */
const section = (id, title, ...children) => html("section", { id }, html("h2", {}, title), ...children);

/** @type {(tone: string, text: string) => HTMLElement} */
const toned = (tone, text) => html("span", { class: tone }, text);

/** @param {number | null | undefined} ns @returns {string} */
function duration(ns) {
  if (typeof ns !== "number") return "–";
  const unit = [1e3, 1e6, 1e9].filter((step) => Math.abs(ns) >= step * 0.9995).length;
  return `${Number((ns / 1000 ** unit).toPrecision(3))} ${["ns", "µs", "ms", "s"][unit]}`;
}

/** @type {(us: number | null | undefined) => string} */
const micros = (us) => duration(typeof us === "number" ? us * 1000 : null);

/** @type {(value: number | undefined) => string} */
const count = (value) => Number(value ?? 0).toLocaleString("en");

/** @type {(value: number, noun: string) => string} */
const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A score, or a sum of them, with all its digits. @type {(value: number | null | undefined) => string} */
const score = (value) =>
  typeof value === "number" ? value.toLocaleString("en", { maximumSignificantDigits: Math.abs(value) < 1e15 ? 15 : 17 }) : "–";

/** A mean has all its whole digits, and at least six in all. @type {(value: number | null | undefined) => string} */
const meanScore = (value) =>
  score(typeof value === "number" ? (Math.abs(value) < 1e5 ? Number(value.toPrecision(6)) : Math.round(value)) : null);

/** @type {(ratio: number | null | undefined) => string} */
const change = (ratio) =>
  typeof ratio === "number" ? `${ratio < 1 ? "−" : "+"}${Math.abs(100 * ratio - 100).toFixed(1)}%` : "–";

/** @type {(record: Result, value: number | null) => string} */
const amount = (record, value) =>
  record.unit === "elo" && value !== null ? `${value.toFixed(1)}%` : (record.unit ?? "ns") === "ns" ? duration(value) : meanScore(value);

/** @param {Result} record a game, a summary, a search or the totals of two bots @returns {HTMLElement | false} */
function overruns(record) {
  const text =
    record.excused_overruns > 0
      ? `${counted(record.excused_overruns, "overrun")} excused: the machine held the bot up, and it was on time when it played again.`
      : record.unconfirmed_timeouts > 0 &&
        `${counted(record.unconfirmed_timeouts, "timeout")} did not repeat when played again alone.`;
  const slowStarts = record.slow_starts ?? Number(record.start_up_us > 0);
  const start = slowStarts > 0 && `${counted(slowStarts, "game")} needed the allowance for the JVM's start-up.`;
  const warmGames = record.warm_games ?? Number(record.warm === true);
  const warm = warmGames > 0 && `${counted(warmGames, "game")} on a warm runtime, where a first turn leaves out start-up.`;
  const lostWarm =
    record.unconfirmed_warm_losses > 0 &&
    `${counted(record.unconfirmed_warm_losses, "game")} lost warm and not in a new process, which is no finding.`;
  const excused = record.excused_losses > 0 && `${counted(record.excused_losses, "lost game")} excused, which is no finding.`;
  const undecided =
    record.undecided_losses > 0 &&
    `${counted(record.undecided_losses, "lost game")} excused only because the solver cannot decide who is to blame.`;
  const unsettled = record.unsettled_games > 0 && `${counted(record.unsettled_games, "game")} touched a rule that is not settled.`;
  const again =
    record.type === "summary" && record.played_again > 0 &&
    `${counted(record.played_again, "game")} played again, as the machine held the bot up.`;
  const notes = [text, again, start, warm, lostWarm, excused, undecided, unsettled].filter(Boolean);
  return notes.length > 0 && html("p", { class: "note" }, notes.join(" "));
}
