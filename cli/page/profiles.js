// The section on one profiled turn: its flame graph, and its functions.
/* global amount, amountWithUnit, change, filled, html, section, table, toned, visible */
/* exported profileSection */

/** @typedef {{name: string, total: number, callees: Box[]}} Box */

/** The record lists each box before its callees. @param {Result} profile @returns {Box} */
function flameTree(profile) {
  /** @type {Box[]} */
  const stack = [{ name: `turn ${profile.turn}`, total: profile.total, callees: [] }];
  for (const { name, depth, total } of profile.flame ?? []) {
    const box = { name, total, callees: [] };
    stack.length = Math.min(stack.length, Math.max(depth, 0) + 1);
    stack[stack.length - 1].callees.push(box);
    stack.push(box);
  }
  return stack[0];
}

/** @type {(profile: Result, cost: number) => string} */
const shareOf = (profile, cost) => `${((100 * cost) / Math.max(profile.total, 1)).toFixed(1)}%`;

/** Callers are above their callees. A click on a box gives it the whole width.
 * @param {Result} profile @returns {HTMLElement} */
function flameGraph(profile) {
  const root = flameTree(profile);
  /** @type {Map<string, Result>} */
  const functions = new Map(profile.functions.map((/** @type {Result} */ one) => [one.name, one]));
  const graph = html("div", { class: "flame" });
  const caption = html("p", { class: "faint flame-caption" });
  /** @type {(box: Box) => string} */
  const describe = (box) => visible(`${box.name}: ${amountWithUnit(profile, box.total)}, ${shareOf(profile, box.total)} of the turn`);
  /** @type {(name: string) => string} a rise is marked from half a percent of the turn */
  const toneOf = (name) => {
    const one = functions.get(name);
    const rise = one && profile.base ? one.self - one.base_self : 0;
    return rise > profile.total / 200 ? "risen" : one?.own ? "own" : "other";
  };
  /** @type {(box: Box, callers: Box[]) => HTMLElement} */
  const button = (box, callers) => {
    const node = html("button", { class: toneOf(box.name), title: describe(box) }, box.name);
    node.addEventListener("click", () => zoom(box, callers));
    return node;
  };
  /** @type {(box: Box, callers: Box[], whole: number) => HTMLElement} */
  const column = (box, callers, whole) => {
    const callees = box.callees.map((callee) => column(callee, [...callers, box], box.total));
    const node = html("div", {}, button(box, callers), html("div", { class: "callees" }, ...callees));
    node.style.width = `${(100 * box.total) / Math.max(whole, 1)}%`;
    return node;
  };
  /** @type {(box: Box, callers: Box[]) => void} */
  const zoom = (box, callers) => {
    graph.replaceChildren(...callers.map((caller, depth) => button(caller, callers.slice(0, depth))), column(box, callers, box.total));
    caption.replaceChildren();
    filled(caption, {}, [callers.length ? describe(box) : "Each box is as wide as its cost, and has its callees below it. Choose one to zoom in."]);
  };
  zoom(root, []);
  return html("div", {}, caption, graph);
}

/** @param {Result} profile @returns {HTMLElement} */
function functionTable(profile) {
  /** @type {(one: Result) => Child} */
  const rise = (one) => {
    const by = one.self - one.base_self;
    return toned(by > 0 ? "bad" : by < 0 ? "good" : "faint", `${by < 0 ? "−" : "+"}${amount(profile, Math.abs(by))}`);
  };
  /** @type {Result[]} */
  const all = profile.functions;
  const changed = all.filter((one) => one.self !== one.base_self);
  // After the costliest come the bot's own that matter, or with a base the largest falls.
  const shown = profile.base
    ? changed.filter((_, place) => place < 12 || place >= changed.length - 3)
    : [...all.slice(0, 12), ...all.slice(12).filter((one) => one.own && one.total > profile.total / 20)];
  return table(
    ["Function", ...(profile.base ? ["Change"] : []), profile.unit === "ns" ? "Own time" : `Own ${profile.unit}`, "Share", "With callees", "Where"],
    shown.map((one) => [
      one.name,
      ...(profile.base ? [rise(one)] : []),
      amount(profile, one.self),
      shareOf(profile, one.self),
      shareOf(profile, one.total),
      one.own ? `${one.file}:${one.line}` : "",
    ]),
  );
}

/** @param {Result} profile @param {number} nth @returns {HTMLElement} */
function profileSection(profile, nth) {
  const unit = profile.unit === "ns" ? "under the profiler" : profile.unit;
  return section(
    `profile-${nth + 1}`,
    `${profile.bot}: turn ${profile.turn} of ${profile.case}`,
    html(
      "p",
      { class: "cost" },
      `It took ${amount(profile, profile.total)} ${unit}`,
      profile.base ? `, ${change(profile.total / profile.base_total)} against ${profile.base}. Red marks what has risen.` : ".",
    ),
    profile.cut_off === true && html("p", { class: "note" }, "The turn had not ended, and was cut off there."),
    flameGraph(profile),
    functionTable(profile),
  );
}
