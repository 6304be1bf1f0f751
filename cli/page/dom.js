// Builds elements. Strings only ever become text nodes, so users' text stays text.
/* exported filled, fitToWidth, html, section, svg, table, titledChart, toned, visible */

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

/** Only a long text wraps, so that no figure breaks. A click on a row follows its link to a game, if it has just one.
 * @param {string[]} headings @param {Child[][]} rows @returns {HTMLElement} */
function table(headings, rows) {
  /** @type {(cell: Child, column: number) => HTMLElement} */
  const cellOf = (cell, column) => {
    const node = html("td", headings[column] ? { "data-heading": headings[column] } : {}, cell === "" ? null : cell);
    node.classList.toggle("long", node.textContent.length > 32);
    return node;
  };
  /** @type {(cells: Child[]) => HTMLElement} */
  const rowOf = (cells) => {
    const row = html("tr", {}, ...cells.map(cellOf));
    const links = [...row.querySelectorAll("a.to-game")];
    if (new Set(links.map((link) => link.href)).size === 1) {
      row.classList.add("clickable");
      row.onclick = (/** @type {Event} */ { target }) => links.includes(target) || String(getSelection()) || links[0].click();
    }
    return row;
  };
  const head = html("tr", { class: "headings" }, ...headings.map((heading) => html("th", {}, heading)));
  return html("div", { class: "scrolls" }, html("table", {}, head, ...rows.map(rowOf)));
}

/** @type {(id: string, title: string, ...children: Child[]) => HTMLElement} */
const section = (id, title, ...children) => html("section", { id }, html("h2", {}, title), ...children);

/** @type {(tone: string, text: string) => HTMLElement} */
const toned = (tone, text) => html("span", { class: tone }, text);

/** @type {WeakMap<Element, (width: number) => SVGElement>} */
const chartDrawers = new WeakMap();

/** A chart under a title. fitToWidth draws it with a unit to a pixel, so that its labels have one size on any screen.
 * @param {string} title @param {(width: number) => SVGElement} draw @returns {HTMLElement} */
function titledChart(title, draw) {
  const plot = html("div", { class: "plot" });
  chartDrawers.set(plot, draw);
  return html("div", { class: "chart" }, html("h3", {}, title), plot);
}

/** Draws each chart at the width that it has, and turns each table that is too wide into a block for each row.
 * @param {Element} root */
function fitToWidth(root) {
  for (const plot of root.querySelectorAll(".plot")) plot.replaceChildren(chartDrawers.get(plot)?.(plot.clientWidth || 500) ?? "");
  const tables = [...root.querySelectorAll(".scrolls:not(.turns)")];
  for (const one of tables) one.classList.remove("stacked");
  for (const one of tables.filter((each) => each.scrollWidth > each.clientWidth)) one.classList.add("stacked");
}
