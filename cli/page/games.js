// The section on one game: its bots side by side, and each bot's verdicts, scores and latency.
/* global caveats, contestStanding, count, counted, html, latencyChart, linkTo, margin, meanScore, micros, NOT_AT_FAULT, opponentTables, score, section, table, thinMargin, titledChart, toned */
/* exported botName, gameSection, standing */

/** @type {(bot: Result) => string} */
const botName = (bot) => bot.bot_label ?? bot.bot ?? "an unnamed bot";

/** @type {(bot: Result) => string} */
const rulesOf = (bot) => `the ${bot.rulesPlayed.join(" and ")} rules`;

/** How one bot did. In a scored puzzle that is first of all its score. @param {Result} bot @returns {string} */
function standing(bot) {
  if (bot.seats) return contestStanding(bot);
  const won = `won ${count(bot.wins)} of ${count(bot.games)}`;
  return typeof bot.score?.mean === "number" ? `mean score ${meanScore(bot.score.mean)}, ${won}` : won;
}

/** A link to the turn that came nearest its limit, if the page has that game.
 * @param {Story[]} stories @param {Result} summary @param {Result} figures @param {string} text @returns {Child} */
function worstLink(stories, summary, figures, text) {
  const story = stories.find(
    ({ game, other }) =>
      !other &&
      game.game === summary.game &&
      (game.bot ?? null) === summary.bot &&
      game.case === figures.worst_case &&
      game.latency_us[figures.worst_turn - 1] === figures.worst_us,
  );
  return linkTo(story, text, figures.worst_turn);
}

/** @param {Result} summary @returns {(HTMLElement | false)[]} */
function scores({ score: figures, better }) {
  if (figures === undefined) return [];
  const { games, lost = 0, referee_wins: calledWon = 0, total } = figures;
  return [
    table(
      [`Score (${better ?? "higher"} is better)`, "Total", "Mean", "Deviation", "Min", "Median", "Max"],
      [
        [
          counted(games + lost, "game"),
          score(total),
          meanScore(figures.mean),
          score(Number(figures.deviation.toPrecision(4))),
          ...[figures.min, figures.median, figures.max].map(score),
        ],
      ],
    ),
    typeof figures.relative === "number" &&
      html("p", {}, `On average ${Math.floor(1000 * figures.relative + 1e-9) / 10}% of each case's best so far.`),
    lost > 0 &&
      html(
        "p",
        { class: "note" },
        total === null ? "There is no total or mean, because of " : "The total and the mean have 0 for ",
        `${counted(lost, "lost game")}. The other figures are of the wins.`,
      ),
    calledWon > 0 &&
      html("p", { class: "note" }, `The score counts in ${counted(calledWon, "lost game")}, which the referee calls won.`),
  ];
}

/** The figures that the bot reported, and how it did by those that describe the case.
 * @param {Result} summary @returns {HTMLElement[]} */
function reported({ metrics, score: scored }) {
  if (metrics === undefined) return [];
  /** @type {[string, Result][]} */
  const all = Object.entries(metrics);
  /** @type {(group: Result) => Child[]} */
  const groupRow = ({ low, high, wins, games, mean_score: mean }) => [
    low === high ? meanScore(low) : `${meanScore(low)} to ${meanScore(high)}`,
    `${count(wins)} of ${count(games)}`,
    ...(scored ? [meanScore(mean)] : []),
  ];
  return [
    table(
      ["Reported", "Mean", "Min", "Max", "Games"],
      all.map(([name, one]) => [name, ...[one.mean, one.min, one.max].map(meanScore), count(one.games)]),
    ),
    ...all
      .filter(([, one]) => one.groups)
      .map(([name, one]) => table([`By ${name}`, "Won", ...(scored ? ["Mean score"] : [])], one.groups.map(groupRow))),
  ];
}

/** @param {Story[]} stories @param {Result} summary @param {Result} runs those that had the same limits
 * @returns {Child[]} */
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
        f.max === f.worst_us ? worstLink(stories, summary, f, micros(f.max)) : micros(f.max),
        micros(f.limit),
        margin(f.worst_us, f.limit),
        micros(f.p50),
        micros(f.p99),
        worstLink(
          stories,
          summary,
          f,
          `${f.worst_case}, turn ${f.worst_turn}${f.max === f.worst_us ? "" : `, which took ${micros(f.worst_us)}`}`,
        ),
      ]),
    ),
    thinMargin(played.map(([, figures]) => [figures.worst_us, figures.limit])),
    html("div", { class: "columns" }, ...played.map(([name, figures]) => titledChart(name, (width) => latencyChart(figures, width)))),
  ];
}

/** @param {Story[]} stories @param {Result} summary of one bot @returns {Child[]} */
function botFigures(stories, summary) {
  const groups = Object.entries(summary.groups).map(
    ([name, group]) => `${name}: ${count(group.losses)} of ${count(group.games)}`,
  );
  const memory = summary.memory_kb;
  const blameless = summary.games - summary.wins - (summary.draws ?? 0) - (summary.defeats ?? 0) - summary.findings;
  return [
    ...(summary.seats ? opponentTables(summary) : []),
    ...scores(summary),
    html(
      "p",
      {},
      Object.entries(summary.verdicts)
        .map(([verdict, games]) => `${verdict}: ${count(games)}`)
        .join(", "),
      summary.rulesPlayed.length > 0 && `, under ${rulesOf(summary)}`,
      summary.findings > 0 && groups.length > 0 && `. Losses at ${groups.join("; ")}`,
      summary.best_in_wins > 0 && `. ${counted(summary.fastest_wins, "win")} took the fewest turns possible.`,
    ),
    blameless > 0 && html("p", { class: "note" }, `${counted(blameless, "lost game")} ${blameless === 1 ? "is" : "are"} ${NOT_AT_FAULT}, which is no finding.`),
    caveats(summary),
    ...reported(summary),
    memory !== undefined &&
      html("p", {}, `Memory: at most ${count(Math.ceil(memory.max / 1024))} MB, in ${memory.worst_case}.`),
    ...(summary.by_limits?.flatMap((/** @type {Result} */ group) => [
      html("h3", {}, `Run ${group.runs.join(", ")}`),
      ...latencies(stories, summary, group),
    ]) ?? latencies(stories, summary, summary)),
  ];
}

/** Why the figures of these bots cannot be held against one another. @param {Result[]} bots @returns {Child[]} */
function unlikeGames(bots) {
  /** @type {(fact: (bot: Result) => string) => boolean} */
  const differ = (fact) => new Set(bots.map(fact)).size > 1;
  return [
    differ((bot) => bot.casesSum) &&
      html("p", { class: "note" }, "These bots played different cases, or not equally often. cgrig compare plays two bots on the same ones."),
    differ(rulesOf) &&
      html("p", { class: "note" }, `These bots played under different rules: ${bots.map((bot) => `${botName(bot)} under ${rulesOf(bot)}`).join("; ")}.`),
  ];
}

/** @param {Story[]} stories @param {Result} summary @returns {HTMLElement} */
function gameSection(stories, summary) {
  /** @type {Result[]} */
  const bots = summary.bots;
  const id = `game-${summary.game}`;
  if (bots.length < 2)
    return section(id, `${summary.game}: ${standing(summary)}`, ...bots.flatMap((bot) => botFigures(stories, bot)));
  const scored = summary.score !== undefined;
  /** @type {(bot: Result, figures: Result) => Child} */
  const longest = (bot, figures) =>
    figures.max === figures.worst_us ? worstLink(stories, bot, figures, micros(figures.max)) : micros(figures.max);
  const sideBySide = table(
    ["Bot", ...(scored ? ["Mean score"] : []), "Won", "First turn, max", "Later, p50", "Later, max"],
    bots.map((bot) => [
      botName(bot),
      ...(scored ? [meanScore(bot.score?.mean)] : []),
      toned(bot.findings ? "bad" : "good", `${count(bot.wins)} of ${count(bot.games)}`),
      longest(bot, bot.first_turn_us),
      micros(bot.later_turns_us.p50),
      longest(bot, bot.later_turns_us),
    ]),
  );
  return section(
    id,
    `${summary.game}: ${bots.length} bots`,
    sideBySide,
    ...unlikeGames(bots),
    ...bots.flatMap((bot) => [html("h3", { class: "bot" }, `${botName(bot)}: ${standing(bot)}`), ...botFigures(stories, bot)]),
  );
}
