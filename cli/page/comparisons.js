// The sections on what changed: between two bots, between two programs, and over commits.
/* global amount, change, count, counted, historyChart, html, intervalChart, linkTo, overruns, section, table, toned */
/* exported botComparison, commitHistory, comparisons */

/** @param {Story[]} stories @param {Result} totals @param {Result[]} losses @param {string} loser @returns {HTMLElement} */
function soleLosses(stories, totals, losses, loser) {
  return table(
    ["Case", "Verdict", "Turn"],
    losses.slice(0, 200).map((one) => {
      const index = stories.findIndex(
        ({ game, other }) => other && game.game === totals.game && game.bot === loser && game.case === one.case,
      );
      return [index < 0 ? one.case : html("a", { href: linkTo(index) }, one.case), one.verdict, one.turns];
    }),
  );
}

/** @param {Story[]} stories @param {Result} totals a `duel` record @param {number} nth @returns {HTMLElement} */
function botComparison(stories, totals, nth) {
  /** @type {(role: string, name: string | undefined, wins: number) => HTMLElement} */
  const score = (role, name, wins) =>
    html(
      "div",
      {},
      html("p", { class: "faint" }, role),
      html("h3", {}, name ?? ""),
      html("p", { class: "wins" }, `won ${count(wins)} of ${count(totals.games)}`),
    );
  /** @type {[string, string, Result[], string][]} */
  const lists = [
    ["bad", "Only the new bot loses", totals.only_new_loses ?? [], totals.new_bot],
    ["good", "Only the new bot wins", totals.only_new_wins ?? [], totals.base_bot],
  ];
  return section(
    `bots-${nth + 1}`,
    `${totals.game}: two bots on the same cases`,
    html(
      "div",
      { class: "boards" },
      score("The base", totals.base_bot, totals.base_wins),
      score("The new bot", totals.new_bot, totals.new_wins),
    ),
    overruns(totals),
    totals.by_chance > 0 &&
      html("p", { class: "note" }, `${count(totals.by_chance)} of the new bot's losses did not repeat on their case.`),
    totals.pairs_left_out > 0 &&
      html("p", { class: "note" }, `${counted(totals.pairs_left_out, "differing case")} kept no replay.`),
    ...lists
      .filter(([, , losses]) => losses.length > 0)
      .map(([tone, title, losses, loser]) =>
        html(
          "details",
          losses.length > 8 ? {} : { open: "" },
          html("summary", { class: tone }, `${title}: ${counted(losses.length, "case")}`),
          soleLosses(stories, totals, losses, loser),
        ),
      ),
  );
}

/** @param {Result[]} all @returns {HTMLElement | false} */
function comparisons(all) {
  const reach = 1.3 * Math.max(0.06, ...all.map((one) => Math.abs(Math.log(one.ratio || 1))));
  return (
    all.length > 0 &&
    section(
      "comparisons",
      "Comparisons",
      table(
        ["Benchmark", "Verdict", "Change", "Base", "New", "Interval", "", ""],
        all.map((one) => [
          one.name,
          toned(one.verdict, one.verdict),
          change(one.ratio),
          amount(one, one.base),
          amount(one, one.new),
          typeof (one.low ?? one.high) === "number" ? `${change(one.low)} to ${change(one.high)}` : "–",
          intervalChart(one, reach),
          one.why ?? "",
        ]),
      ),
    )
  );
}

/** @param {Result} found a `bisect` record @returns {HTMLElement} */
function bisection(found) {
  const culprit = `${found.name} became slower (${change(found.ratio)}) with ${String(found.commit).slice(0, 10)}: ${found.subject}`;
  return html(
    "div",
    { class: "bisection" },
    Boolean(found.commit) && html("p", { class: "bad" }, culprit),
    Boolean(found.why) && html("p", { class: "note" }, found.why),
  );
}

/** @param {Result[]} all @param {Result[]} bisections @returns {HTMLElement | false} */
function commitHistory(all, bisections) {
  const commits = [...new Map(all.map((record) => [record.commit, record])).values()];
  const names = [...new Set(all.map((record) => record.name).filter(Boolean))];
  const steps = all.filter((record) => ["slower", "faster", "skipped"].includes(record.verdict));
  /** @type {(name: string) => Result[]} */
  const lineOf = (name) => [
    ...new Map(
      all.filter((record) => record.name === name).map((record) => [record.commit, record]),
    ).values(),
  ];
  return (
    all.length + bisections.length > 0 &&
    section(
      "history",
      "History",
      ...bisections.map(bisection),
      html(
        "div",
        { class: "columns" },
        ...names.map((name) =>
          html(
            "div",
            { class: "chart" },
            html("h3", {}, name),
            historyChart(lineOf(name), commits),
          ),
        ),
      ),
      steps.length > 0 &&
        table(
          ["Commit", "Change", "Verdict", "Benchmark", "Subject"],
          steps.map((one) => [
            String(one.commit ?? "").slice(0, 10),
            change(one.ratio),
            toned(one.verdict, one.verdict + (one.why ? `: ${one.why}` : "")),
            one.name,
            one.subject,
          ]),
        ),
    )
  );
}
