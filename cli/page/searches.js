// The sections on searches and fuzzing, and on what cases cover.
/* global caveats, count, counted, html, linkTo, margin, micros, section, table, thinMargin, toned */
/* exported caseCoverage, fuzzing, slowestTurns */

/** @param {Story[]} stories @param {Result} search a `stress` record that has a slowest turn @returns {Child[]} */
function slowestTurn(stories, { slowest, slowest_ordinary: ordinary }) {
  const story = stories.find(({ game }) => game.path === slowest.path);
  const place = `turn ${slowest.turn} of ${slowest.path}`;
  /** @type {(label: string, turn: Result, where: Child) => Child[]} */
  const row = (label, { us, limit_us: limit }, where) => [
    label,
    micros(us),
    micros(limit),
    margin(us, limit),
    where,
  ];
  return [
    table(
      ["", "Time", "Limit", "Margin", "Where"],
      [
        row("This search", slowest, linkTo(story, place, slowest.turn)),
        ...(ordinary ? [row("Ordinary cases", ordinary, `turn ${ordinary.turn}`)] : []),
      ],
    ),
    thinMargin([[slowest.us, slowest.limit_us]]),
    slowest.replays > 0 && html("p", { class: "faint" }, `A time is the median of ${counted(slowest.replays, "replay")}, each in a new process.`),
    html("pre", {}, slowest.replay ?? ""),
  ];
}

/** @param {Story[]} stories @param {Result[]} searches @returns {HTMLElement | false} */
function slowestTurns(stories, searches) {
  const parts = searches.filter((search) => search.slowest).flatMap((search) => slowestTurn(stories, search));
  return parts.length > 0 && section("slowest", "The slowest turn found", ...parts);
}

/** @param {Result} record a `source_coverage` record @returns {HTMLElement[]} */
function sourceCoverage(record) {
  /** @type {(part: Result, what: string) => string} */
  const share = (part, what) =>
    `${((100 * part.covered) / Math.max(part.count, 1)).toFixed(1)}% of ${what} (${count(part.covered)} of ${count(part.count)})`;
  const lines = record.core_lines ?? record.lines;
  const branches = record.core_branches ?? record.branches;
  const figures = record.pages
    ? `${share(lines, "lines")}, ${share(branches, "branches")}. Pages: ${record.pages}`
    : `${share(branches, "edges")}.`;
  return [
    html("p", {}, `${record.target ?? "core/"}: ${figures}`),
    ...(record.table ? [html("pre", {}, record.table)] : []),
    ...(record.unreached?.length > 0
      ? [html("details", {}, html("summary", {}, "The lines that were not reached"), html("pre", {}, record.unreached.join("\n")))]
      : []),
  ];
}

/** @param {Result} record a `finding`, or the replay of one input @returns {HTMLElement[]} */
const outcomeOf = (record) =>
  record.cause
    ? [html("p", { class: "bad" }, record.cause), html("pre", {}, record.replay ?? record.report)]
    : [html("p", { class: "good" }, `${record.target}: the input passes.`)];

/** @param {Result[]} records @returns {HTMLElement | false} */
function fuzzing(records) {
  /** @type {(type: string) => Result[]} */
  const recordsOf = (type) => records.filter((record) => record.type === type);
  const runs = [
    ...recordsOf("fuzz").map((one) => [one.target, one.engine, one.games ?? one.execs, one.findings]),
    ...recordsOf("stress").map((one) => [`a ${one.game} bot`, `stress, seed ${one.seed}`, one.games, one.findings]),
  ].map(([target, engine, inputs, findings]) => [target, engine, count(inputs), toned(findings ? "bad" : "good", count(findings))]);
  const parts = [
    ...records.filter((record) => record.cause || record.type === "replay").flatMap(outcomeOf),
    ...recordsOf("stress").map(caveats),
    ...recordsOf("fuzz")
      .filter((one) => one.unconfirmed)
      .map((one) =>
        html("p", {}, `${counted(one.unconfirmed, "case")} failed only under ${one.engine}, and not in a new process, which is no finding.`),
      ),
    runs.length > 0 && table(["Target", "Engine", "Inputs or games", "Findings"], runs),
    ...recordsOf("corpus").map((one) =>
      html("p", {}, `${one.target}: corpus minimised from ${count(one.before)} to ${counted(one.after, "input")}.`),
    ),
    ...recordsOf("source_coverage").flatMap(sourceCoverage),
  ];
  return parts.some(Boolean) && section("fuzz", "Searches and fuzzing", ...parts);
}

/** @param {Result[]} all `coverage` records, which `check` makes @returns {HTMLElement | false} */
function caseCoverage(all) {
  const rows = all.map((one) => {
    const features = Object.entries(one.features ?? {});
    const missing = features.filter(([, cases]) => !cases).map(([name]) => name);
    return [
      one.game,
      count(one.cases),
      count(one.unusual),
      count(one.unwinnable),
      one.most_turns ? `${one.fewest_turns} to ${one.most_turns}` : "–",
      features.length > 0 ? `${features.length - missing.length} of ${features.length}` : "–",
      missing.join(", "),
    ];
  });
  return (
    all.length > 0 &&
    section("cases", "Valid cases", table(["Game", "Cases", "Unlike any official case", "Cannot be won", "Turns to win", "Covers", "Missing"], rows))
  );
}
