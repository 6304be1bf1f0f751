// How figures and remarks are worded, in step with the terminal.
/* global html, toned */
/* exported amount, amountWithUnit, caveats, change, count, counted, duration, excuseOf, margin, meanScore, micros, NOT_AT_FAULT, score, thinMargin */

const NOT_AT_FAULT = "not the bot's fault";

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

/** A figure that the bot reports has no known unit. @param {Result} record @param {number | null} value @returns {string} */
function amountWithUnit(record, value) {
  const { unit = "ns" } = record;
  if (typeof value !== "number" || unit === "ns" || unit === "reported") return amount(record, value);
  return `${amount(record, value)} ${unit === "elo" ? "of points" : value === 1 ? unit.replace(/s$/, "") : unit}`;
}

/** @type {(us: number, limit: number) => boolean} */
const isThin = (us, limit) => us <= limit && limit - us < Math.floor(limit / 5);

/** What a turn left of its limit. @type {(us: number, limit: number) => HTMLElement} */
const margin = (us, limit) => (us > limit ? toned("bad", "over") : toned(isThin(us, limit) ? "note" : "good", micros(limit - us)));

/** @type {(turns: number[][]) => HTMLElement | false} each turn is its time and its limit */
const thinMargin = (turns) =>
  turns.some(([us, limit]) => isThin(us, limit)) &&
  html("p", { class: "note" }, "The margin is thin: less than a fifth of the limit was left, so a slower machine may time out.");

/** Why a loss is no finding. Stored records word one reason in other terms. @type {(game: Result) => string} */
const excuseOf = (game) => game.excuse.replace(/^it rests on an unsettled rule/, "it rests on a rule that is not known for certain");

/** What the machine, the runtime or the rules had to do with the results.
 * @param {Result} record a game, a summary, a search or the totals of two bots @returns {HTMLElement | false} */
function caveats(record) {
  /** @type {[number | undefined, string, string][]} */
  const all = [
    [record.excused_overruns, "late turn", "that the machine caused: it held the bot up, and the bot was on time when it played again"],
    [record.excused_overruns ? 0 : record.unconfirmed_timeouts, "timeout", "did not repeat when played again alone"],
    [record.type === "summary" ? record.played_again : 0, "game", "played again, as the machine held the bot up"],
    [record.slow_starts ?? Number(record.start_up_us > 0), "game", "needed extra time for the JVM's start-up"],
    [record.warm_games ?? Number(record.warm === true), "game", "on a warm runtime, which had already started, so a first turn leaves out start-up"],
    [record.unconfirmed_warm_losses, "game", "lost in a reused runtime and not in a new process, which is no finding"],
    [record.excused_losses, "lost game", `not counted, being ${NOT_AT_FAULT}`],
    [record.undecided_losses, "lost game", "not counted, as the solver cannot decide who is to blame"],
    [record.unproved, "lost game", "not counted, as the reference loses that case too"],
    [record.type === "stress" ? record.unconfirmed : 0, "game", "lost only by the instrumented build for --guided, which is no finding"],
    [record.unsettled_games, "game", "touched a rule that is not known for certain"],
  ];
  const notes = all.flatMap(([times = 0, noun, what]) => (times > 0 ? [`${counted(times, noun)} ${what}.`] : []));
  return notes.length > 0 && html("p", { class: "note" }, notes.join(" "));
}
