// The sections on what changed: between two bots, between two programs, and over commits.
/* global amountWithUnit, caveats, change, count, counted, elo, eloInterval, historyChart, html, intervalChart, linkTo, section, table, titledChart, toned */
/* exported botComparison, changeOf, commitHistory, comparisons */

/** @param {Story[]} stories @param {Result} totals @param {Result[]} losses @returns {HTMLElement} */
function soleLosses(stories, totals, losses) {
  return table(
    ["Case", "Verdict", "Turn"],
    losses.map((one) => {
      const story = stories.find(
        ({ game, comparisons }) => comparisons?.includes(totals.comparisonNumber) && game.verdict === one.verdict && game.case === one.case,
      );
      return [linkTo(story, one.case), one.verdict, one.turns];
    }),
  );
}

/** @param {Story[]} stories @param {Result} totals a `duel` record @param {number} nth @returns {HTMLElement} */
function botComparison(stories, totals, nth) {
  /** @type {(role: string, name: string | undefined, wins: number) => HTMLElement} */
  const side = (role, name, wins) =>
    html(
      "div",
      {},
      html("p", { class: "faint" }, role),
      html("h3", {}, name ?? ""),
      html("p", { class: "wins" }, `won ${count(wins)} of ${count(totals.games)}`),
    );
  /** @type {[string, string, Result[]][]} */
  const lists = [
    ["bad", "Only the new bot loses", totals.only_new_loses ?? []],
    ["good", "Only the new bot wins", totals.only_new_wins ?? []],
  ];
  return section(
    `bots-${nth + 1}`,
    `${totals.game}: two bots on the same cases`,
    html(
      "div",
      { class: "boards" },
      side("The base", totals.base_bot, totals.base_wins),
      side("The new bot", totals.new_bot, totals.new_wins),
    ),
    caveats(totals),
    totals.by_chance > 0 &&
      html("p", { class: "note" }, `${count(totals.by_chance)} of the new bot's losses did not repeat on their case.`),
    totals.pairs_left_out > 0 &&
      html("p", { class: "note" }, `${counted(totals.pairs_left_out, "differing case")} kept no replay.`),
    ...lists
      .filter(([, , losses]) => losses.length > 0)
      .map(([tone, title, losses]) =>
        html(
          "details",
          losses.length > 8 ? {} : { open: "" },
          html("summary", { class: tone }, `${title}: ${counted(losses.length, "case")}`),
          soleLosses(stories, totals, losses),
        ),
      ),
  );
}

/** Time and instructions are slower or faster, strength is weaker or stronger, and all else is worse or better. @param {Result} row @returns {string} */
function verdictWord({ verdict, unit = "ns" }) {
  const [worse, better] = unit === "elo" ? ["weaker", "stronger"] : ["worse", "better"];
  const word = verdict === "slower" ? worse : verdict === "faster" ? better : verdict;
  return unit === "ns" || unit === "instructions" ? verdict : word;
}

/** @type {(row: Result) => string} */
const changeOf = (row) => (row.unit === "elo" && typeof row.elo === "number" ? `${elo(row.elo)} Elo` : change(row.ratio));

/** Where a bot's row is worst, and how to see why. @param {Result} row @returns {HTMLElement | false} */
function worstPlace(row) {
  return (
    row.verdict === "slower" &&
    row.turn > 0 &&
    html(
      "div",
      { class: "worst-place" },
      html("p", {}, `${row.name} is worst on turn ${row.turn} of ${row.case}.`, Boolean(row.profile) && " To see why:"),
      Boolean(row.profile) && html("pre", {}, row.profile),
    )
  );
}

/** A count of instructions in one turn is exact. @type {(row: Result) => boolean} */
const hasInterval = (row) => typeof row.low === "number" && !(row.unit === "instructions" && row.turn > 0 && row.low === row.high);

/** The log of a round ratio that leaves room for these rows' changes. @param {Result[]} rows @returns {number} */
function reachOf(rows) {
  const wanted = 1.3 * Math.max(0, ...rows.map((one) => Math.abs(Math.log(one.ratio > 0 ? one.ratio : 1))));
  const steps = rows[0]?.unit === "elo" ? [50, 100, 200, 400, 800].map((points) => 10 ** (points / 400)) : [1.1, 1.25, 2, 4, 10];
  return Math.log(steps.find((step) => Math.log(step) >= wanted) ?? steps[steps.length - 1]);
}

/** The rows share one scale, but strength has its own, in Elo. @param {Result[]} rows of one comparison @returns {HTMLElement} */
function comparisonTable(rows) {
  const reach = reachOf(rows.filter((one) => one.unit !== "elo"));
  const list = table(
    ["Benchmark", "Verdict", "Change", "Base", "New", "Interval", "", ""],
    rows.map((one) => [
      one.name,
      toned(one.verdict, verdictWord(one)),
      changeOf(one),
      amountWithUnit(one, one.base),
      amountWithUnit(one, one.new),
      one.unit === "elo" ? eloInterval(one) : hasInterval(one) ? `${change(one.low)} to ${change(one.high)}` : "–",
      intervalChart(one, one.unit === "elo" ? reachOf([one]) : reach, one.unit === "elo" || hasInterval(one)),
      one.why ?? "",
    ]),
  );
  list.classList.add("comparison");
  return list;
}

/** @param {Result[]} all @param {Result[]} duels @returns {HTMLElement | false} */
function comparisons(all, duels) {
  const numbers = [...new Set(all.map((row) => row.comparisonNumber))];
  const parts = numbers.flatMap((number, nth) => {
    const rows = all.filter((row) => row.comparisonNumber === number);
    const duel = duels.find((one) => one.comparisonNumber === number);
    const [base, next] = [rows[0].base_name ?? duel?.base_bot, rows[0].new_name ?? duel?.new_bot];
    return [
      html("h3", {}, base && next ? `${next} against ${base}` : `Comparison ${nth + 1}`),
      comparisonTable(rows),
      rows.some((row) => row.rounds > 0) &&
        html("p", { class: "faint" }, "A change in time is the median of paired ratios, not the ratio of the two medians."),
      ...rows.map(worstPlace),
    ];
  });
  const key = "The dot is the change, the line is its interval, and the grey band holds changes too small to count.";
  return all.length > 0 && section("comparisons", "Comparisons", ...parts, html("p", { class: "faint" }, key));
}

/** @param {Result} found a `bisect` record @returns {HTMLElement} */
function bisection(found) {
  const culprit = `${found.name} became ${verdictWord(found)} (${changeOf(found)}) with ${String(found.commit).slice(0, 10)}: ${found.subject}`;
  return html(
    "div",
    { class: "bisection" },
    Boolean(found.commit) && html("p", { class: "bad" }, culprit),
    Boolean(found.why) && html("p", { class: "note" }, found.why),
    worstPlace(found),
  );
}

/** @param {Result[]} all oldest commit first @param {Result[]} bisections @returns {HTMLElement | false} */
function commitHistory(all, bisections) {
  const measured = new Map(all.map((record) => [record.commit, record]));
  const base = all.find((record) => record.base_commit)?.base_commit;
  const commits = [...(base && !measured.has(base) ? [{ commit: base }] : []), ...measured.values()];
  const steps = all.filter((record) => ["slower", "faster", "skipped"].includes(record.verdict));
  /** @type {Map<string, Map<string, Result>>} for each benchmark and unit, its records by commit */
  const lines = new Map();
  for (const record of all.filter((one) => one.name && one.unit)) {
    const title = record.unit === "ns" || record.unit === "reported" || record.name.endsWith(`/${record.unit}`) ? record.name : `${record.name}, in ${record.unit}`;
    lines.set(title, (lines.get(title) ?? new Map()).set(record.commit, record));
  }
  return (
    all.length + bisections.length > 0 &&
    section(
      "history",
      "History",
      ...bisections.map(bisection),
      html(
        "div",
        { class: "columns" },
        ...[...lines].map(([title, line]) => titledChart(title, (width) => historyChart([...line.values()], commits, width))),
      ),
      lines.size > 0 && html("p", { class: "faint" }, "Each line is the change since the oldest commit, on the left. A large dot is a clear change from the commit before, and × a skipped commit."),
      steps.length > 0 &&
        table(
          ["Commit", "Change", "Verdict", "Benchmark", "Before", "After", "Subject"],
          steps.map((one) => [
            String(one.commit ?? "").slice(0, 10),
            changeOf(one),
            toned(one.verdict, verdictWord(one) + (one.why ? `: ${one.why}` : "")),
            one.name,
            amountWithUnit(one, one.base),
            amountWithUnit(one, one.new),
            one.subject,
          ]),
        ),
      ...steps.slice(-5).map(worstPlace),
    )
  );
}
