// The section on one game: its bots side by side, and each bot's verdicts, scores and latency.
/* global count, counted, html, latencyChart, linkTo, micros, overruns, section, table, toned */
/* exported gameSection */

/** A figure's maximum, as a link to its turn if the page has that game.
 * @param {Story[]} stories @param {Result} summary @param {Result} figures @param {string} text @returns {Child} */
function worstLink(stories, summary, figures, text) {
  const index = stories.findIndex(
    ({ game, other }) =>
      !other &&
      game.game === summary.game &&
      (game.bot ?? null) === summary.bot &&
      game.case === figures.worst_case &&
      game.latency_us[figures.worst_turn - 1] === figures.max,
  );
  return index < 0 ? text : html("a", { href: linkTo(index, figures.worst_turn) }, text);
}

/** @param {Result} summary @returns {(HTMLElement | false)[]} */
function scoreAndMemory({ score, better, memory_kb: memory }) {
  /** @type {(value: number) => string} */
  const shown = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });
  return [
    score !== undefined &&
      table(
        [`Score (${better ?? "higher"} is better)`, "Total", "Mean", "Deviation", "Min", "Median", "Max"],
        [
          [
            `${count(score.games)} games`,
            ...[score.total, score.mean, score.deviation, score.min, score.median, score.max].map(shown),
          ],
        ],
      ),
    memory !== undefined &&
      html("p", {}, `Memory: at most ${count(Math.ceil(memory.max / 1024))} MB, in ${memory.worst_case}.`),
  ];
}

/** @param {Story[]} stories @param {Result} summary @param {Result} runs those that had the same limits
 * @returns {HTMLElement[]} */
function latencies(stories, summary, runs) {
  /** @type {[string, Result][]} */
  const kinds = [
    [summary.puzzle === "in-out" ? "A test" : "First turn", runs.first_turn_us],
    ["Later turns", runs.later_turns_us],
  ];
  const played = kinds.filter(([, figures]) => figures.max !== null);
  return [
    table(
      ["", "Max", "Limit", "Margin", "p50", "p99", "Worst"],
      played.map(([name, f]) => [
        name,
        worstLink(stories, summary, f, micros(f.max)),
        micros(f.limit),
        f.max > f.limit ? toned("bad", "over") : micros(f.limit - f.max),
        micros(f.p50),
        micros(f.p99),
        worstLink(stories, summary, f, `${f.worst_case}, turn ${f.worst_turn}`),
      ]),
    ),
    html(
      "div",
      { class: "columns" },
      ...played.map(([name, figures]) => html("div", { class: "chart" }, html("h3", {}, name), latencyChart(figures))),
    ),
  ];
}

/** @param {Story[]} stories @param {Result} summary of one bot @returns {Child[]} */
function botFigures(stories, summary) {
  const groups = Object.entries(summary.groups).map(
    ([name, group]) => `${name}: ${count(group.losses)} of ${count(group.games)}`,
  );
  return [
    html(
      "p",
      {},
      Object.entries(summary.verdicts)
        .map(([verdict, games]) => `${verdict}: ${count(games)}`)
        .join(", "),
      summary.findings > 0 && groups.length > 0 && `. Losses at ${groups.join("; ")}`,
      summary.best_in_wins > 0 && `. ${counted(summary.fastest_wins, "win")} took the fewest turns possible.`,
    ),
    overruns(summary),
    ...scoreAndMemory(summary),
    ...(summary.by_limits?.flatMap((/** @type {Result} */ group) => [
      html("h3", {}, `Run ${group.runs.join(", ")}`),
      ...latencies(stories, summary, group),
    ]) ?? latencies(stories, summary, summary)),
  ];
}

/** @param {Story[]} stories @param {Result} summary @returns {HTMLElement} */
function gameSection(stories, summary) {
  /** @type {Result[]} */
  const bots = summary.bots;
  /** @type {(bot: Result) => string} */
  const won = (bot) => `${count(bot.wins)} of ${count(bot.games)}`;
  /** @type {(bot: Result) => string} */
  const name = (bot) => bot.bot ?? "an unnamed bot";
  const id = `game-${summary.game}`;
  if (bots.length < 2)
    return section(id, `${summary.game}: won ${won(summary)}`, ...bots.flatMap((bot) => botFigures(stories, bot)));
  const sideBySide = table(
    ["Bot", "Won", "First turn, max", "Later, p50", "Later, max"],
    bots.map((bot) => [
      name(bot),
      toned(bot.findings ? "bad" : "good", won(bot)),
      worstLink(stories, bot, bot.first_turn_us, micros(bot.first_turn_us.max)),
      micros(bot.later_turns_us.p50),
      worstLink(stories, bot, bot.later_turns_us, micros(bot.later_turns_us.max)),
    ]),
  );
  return section(
    id,
    `${summary.game}: ${bots.length} bots`,
    sideBySide,
    ...bots.flatMap((bot) => [html("h3", { class: "bot" }, `${name(bot)}: won ${won(bot)}`), ...botFigures(stories, bot)]),
  );
}
