// The three charts: latency, a comparison's interval, and history.
/* global amountWithUnit, change, changeOf, count, elo, micros, svg */
/* exported historyChart, intervalChart, latencyChart */

/** Turns by time, on a log scale with the limit drawn in. @param {Result} figures @param {number} width @returns {SVGElement} */
function latencyChart(figures, width) {
  const [top, bottom, margin] = [16, 96, 20];
  const decades = Math.max(6, Math.ceil(Math.log10(Math.max(figures.limit, figures.max)))) + 0.3;
  /** @type {(decade: number) => number} */
  const x = (decade) => margin + ((width - 2 * margin) * decade) / decades;
  const tallest = Math.log(1 + Math.max(...figures.histogram.map((/** @type {number[]} */ bin) => bin[1])));
  const chart = svg("svg", {
    viewBox: `0 0 ${width} 114`,
    role: "img",
    "aria-label": "Turns by latency",
    class: "latency",
  });
  for (let decade = 0; decade < decades; decade += Math.ceil(48 / (x(1) - x(0)))) {
    chart.append(
      svg("line", { x1: x(decade), x2: x(decade), y1: top, y2: bottom, class: "grid" }),
      svg("text", { x: x(decade), y: 110, "text-anchor": "middle", class: "faint" }, micros(10 ** decade)),
    );
  }
  // Heights are on a log scale too, or the few slow turns, which matter most, would not show.
  for (const [bin, turns] of figures.histogram) {
    const height = ((bottom - top) * Math.log(1 + turns)) / tallest;
    const over = figures.worst_us > figures.limit && 10 ** ((bin + 1) / 10) > figures.limit;
    const title = svg("title", {}, `${count(turns)} turns from ${micros(10 ** (bin / 10))}`);
    chart.append(
      svg(
        "rect",
        {
          x: x(bin / 10),
          y: bottom - height,
          width: x(0.1) - x(0) - 1,
          height,
          class: over ? "bad" : "accent",
        },
        title,
      ),
    );
  }
  const limit = x(Math.log10(figures.limit));
  chart.append(
    svg("line", {
      x1: limit,
      x2: limit,
      y1: top - 2,
      y2: bottom,
      "stroke-width": 2,
      "stroke-dasharray": "4 3",
      class: "bad",
    }),
    svg("text", { x: Math.min(limit, width - 42), y: 11, "text-anchor": "middle", class: "bad" }, `limit ${micros(figures.limit)}`),
  );
  return chart;
}

/** The ratio and its interval, over the band of changes too small to count, with the scale beneath.
 * @param {Result} comparison @param {number} reach the log ratio at either edge @param {boolean} hasInterval
 * @returns {SVGElement | null} */
function intervalChart(comparison, reach, hasInterval) {
  if (typeof comparison.ratio !== "number") return null;
  /** @type {(ratio: number) => number} */
  const x = (ratio) => 120 + 114 * Math.max(-1, Math.min(1, Math.log(ratio) / reach));
  const band = comparison.unit === "elo" ? 0 : x(1 + (comparison.threshold ?? 0)) - x(1);
  // An arrowhead marks an end that lies beyond the edge.
  const ends = hasInterval ? [comparison.low ?? 0, comparison.high ?? Infinity] : [comparison.ratio, comparison.ratio];
  const clipped = ends
    .filter((end) => Math.abs(Math.log(end)) > reach)
    .map((end) => {
      const back = x(end) - 6 * Math.sign(end - 1);
      return svg("polyline", { points: `${back},3 ${x(end)},9 ${back},15`, "stroke-width": 2, class: "clipped" });
    });
  /** @type {(ratio: number, anchor: string) => SVGElement} */
  const label = (ratio, anchor) => {
    const text = ratio === 1 ? "0" : comparison.unit === "elo" ? `${elo(400 * Math.log10(ratio))} Elo` : change(ratio).replace(".0%", "%");
    return svg("text", { x: x(ratio), y: 31, "text-anchor": anchor, class: "faint" }, text);
  };
  return svg(
    "svg",
    { viewBox: "0 0 240 34", class: `interval ${comparison.verdict}` },
    svg("rect", { x: x(1) - band, y: 0, width: 2 * band, height: 18, class: "grid" }),
    svg("line", { x1: x(1), x2: x(1), y1: 0, y2: 18, class: "faint" }),
    svg("polyline", { points: "6,14 6,18 234,18 234,14", class: "grid" }),
    label(Math.exp(-reach), "start"),
    label(1, "middle"),
    label(Math.exp(reach), "end"),
    svg("line", { x1: x(ends[0]), x2: x(ends[1]), y1: 9, y2: 9, "stroke-width": 2 }),
    ...clipped,
    svg("circle", { cx: x(comparison.ratio), cy: 9, r: 4 }),
  );
}

/** One benchmark over the commits. The line chains the paired ratios: times that were measured
 * minutes apart would show the machine's moods as steps.
 * @param {Result[]} records @param {Result[]} commits one record for each commit, oldest first
 * @param {number} width @returns {SVGElement} */
function historyChart(records, commits, width) {
  const places = new Map(commits.map((record, index) => [record.commit, index]));
  const origin = places.get(records[0].base_commit);
  let level = 1;
  const points = records.map((record) => ({
    record,
    at: places.get(record.commit) ?? 0,
    level: (level *= record.ratio ?? 1),
  }));
  const low = Math.min(0.95, ...points.map((point) => point.level));
  const high = Math.max(1.05, ...points.map((point) => point.level));
  /** @type {(at: number) => number} */
  const x = (at) => 92 + ((width - 128) * at) / Math.max(commits.length - 1, 1);
  /** @type {(value: number) => number} */
  const y = (value) => 108 - (84 * (value - low)) / (high - low);
  const chart = svg("svg", {
    viewBox: `0 0 ${width} 134`,
    role: "img",
    "aria-label": "Change by commit",
    class: "history",
  });
  for (const value of [1, ...[low, high].filter((edge) => Math.abs(y(edge) - y(1)) > 15)]) {
    chart.append(
      svg("line", { x1: 64, x2: width - 4, y1: y(value), y2: y(value), class: value === 1 ? "faint zero" : "grid" }),
      svg("text", { x: 60, y: y(value) + 4, "text-anchor": "end", class: "faint" }, records[0].unit === "elo" ? elo(400 * Math.log10(value)) : value === 1 ? "0%" : change(value)),
    );
  }
  commits.forEach((record, at) => {
    if (at === 0 || at === commits.length - 1)
      chart.append(
        svg(
          "text",
          { x: x(at), y: 128, "text-anchor": "middle", class: "faint" },
          String(record.commit).slice(0, 7),
        ),
      );
    if (record.verdict === "skipped")
      chart.append(
        svg(
          "text",
          { x: x(at), y: 112, "text-anchor": "middle", class: "note" },
          "×",
          svg("title", {}, record.why),
        ),
      );
  });
  chart.append(
    svg("polyline", {
      points: [...(origin === undefined ? [] : [{ at: origin, level: 1 }]), ...points]
        .map((point) => `${x(point.at)},${y(point.level)}`)
        .join(" "),
      class: "accent",
    }),
  );
  for (const { record, at, level: value } of points) {
    const step = record.verdict === "slower" || record.verdict === "faster";
    const title = svg(
      "title",
      {},
      `${String(record.commit).slice(0, 10)} ${record.subject}: ${amountWithUnit(record, record.new)}`,
    );
    chart.append(
      svg(
        "circle",
        { cx: x(at), cy: y(value), r: step ? 5 : 2.5, class: step ? `step ${record.verdict}` : "accent" },
        title,
      ),
    );
  }
  // The largest steps get their labels first. One that has no room has none, and is in the table.
  /** @type {number[][]} */
  const taken = [];
  const steps = points.filter(({ record }) => record.verdict === "slower" || record.verdict === "faster");
  steps.sort((a, b) => Math.abs(Math.log(b.record.ratio)) - Math.abs(Math.log(a.record.ratio)));
  for (const { record, at, level: value } of steps) {
    const [left, top] = [x(at), y(value) - 9];
    if (taken.some(([across, down]) => Math.abs(across - left) < 66 && Math.abs(down - top) < 16)) continue;
    taken.push([left, top]);
    chart.append(svg("text", { x: left, y: top, "text-anchor": "middle", class: record.verdict }, changeOf(record)));
  }
  return chart;
}
