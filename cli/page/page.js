// Lays the report out, a section for each kind of result that there is.
/* global botComparison, botName, caseCoverage, commitHistory, comparisons, count, counted, duration, filled, fuzzing, gameSection, html, matchSection, meanScore, profileSection, replayViewer, score, section, slowestTurns, standing, table, toned */

/** @type {{version: string, findings: boolean, summaries: Result[], losses: Replay[], pairs: [Replay, Replay, number][], slowest: Replay[],
 *   others: Result[], problems: string[], leftOut: Record<string, number>}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(type: string) => Result[]} */
const recordsOf = (type) => data.others.filter((record) => record.type === type);

/** @type {Result[]} a summary for each bot at each game */
const bots = data.summaries.flatMap((summary) => summary.bots);
const severalBots = bots.length > data.summaries.length;

/** @type {(game: Replay) => string} */
const nameOf = (game) => `${game.case}${severalBots && game.bot ? `, ${game.bot}` : ""}`;

/** @type {(game: Replay) => Result | undefined} the turn for which a search saved this game */
const searchedTurn = (game) =>
  recordsOf("stress").find(({ slowest }) => slowest && slowest.path === game.path && !game.replays)?.slowest;

/** @type {(game: Replay) => Story} */
const slowestStory = (game) => ({
  game,
  kind: "slowest",
  opensAt: searchedTurn(game)?.turn,
  label: `Slowest in ${game.game}: ${nameOf(game)}`,
});

/** @type {Story[]} */
const stories = [
  ...data.slowest.filter(searchedTurn).map(slowestStory),
  ...data.losses.map((game) => ({
    game,
    kind: game.verdict,
    label: game.seats
      ? `${nameOf(game)}, seat ${game.seat} against ${game.seats[Number(!game.seat)].bot}: ${game.verdict}`
      : `Lost: ${nameOf(game)} (${game.verdict})`,
  })),
  ...data.pairs.map(([base, next, comparison]) => {
    const [game, other, kind] =
      base.verdict === "win" ? [next, base, "only the new bot loses"] : [base, next, "only the new bot wins"];
    return { game, other, comparison, kind, label: `${game.case}: ${kind} (${game.verdict})` };
  }),
  ...data.slowest.filter((game) => !searchedTurn(game)).map(slowestStory),
];

/** @type {(result: Result) => boolean} a record of format 1 has no `ready` */
const isReady = (result) => result.ready ?? !(result.findings || result.unreadable || result.eased_limits);

/** @returns {HTMLElement} */
function header() {
  const { losses, pairs, slowest, others } = data.leftOut;
  const [tone, verdict] = data.findings
    ? ["bad", "there are findings"]
    : data.problems.length
      ? ["note", "incomplete"]
      : recordsOf("verify").every(isReady)
        ? ["good", "no findings"]
        : ["note", "not verified"];
  const leftOut = [
    losses > 0 && `the replays of ${counted(losses, data.summaries.some((summary) => !summary.seats) ? "lost game" : "game")}`,
    pairs > 0 && `the replays of ${counted(pairs, "differing case")}`,
    slowest > 0 && "the replay of a slowest game",
    others > 0 && counted(others, "other record"),
  ].filter(Boolean);
  /** @type {(bot: Result) => string} */
  const wins = (bot) => `${bot.game}${severalBots && bot.bot ? `, ${botName(bot)}` : ""}: ${standing(bot)}. `;
  return html(
    "header",
    {},
    html("h1", {}, "cgrig report: ", toned(tone, verdict)),
    html("p", { class: "faint" }, bots.map(wins).join(""), `Made by cgrig ${data.version}.`),
    ...data.problems.map((problem) => html("p", { class: "note" }, problem)),
    leftOut.length > 0 &&
      html(
        "p",
        { id: "left-out", class: "note" },
        `Left out, to keep this page small: ${leftOut.join(", ")}. The games' figures count every game, and the results files hold the rest.`,
      ),
  );
}

/** @returns {HTMLElement | false} */
function replays() {
  const totals = new Map();
  for (const [verdict, games] of data.summaries.flatMap((summary) => Object.entries(summary.verdicts)))
    totals.set(verdict, (totals.get(verdict) ?? 0) + games);
  return stories.length > 0 && section("replays", "Replays", replayViewer(stories, totals));
}

/** @param {Result} result a `verify` record @param {number} nth @returns {HTMLElement} */
function verification(result, nth) {
  const lists = [
    ["good", "fixed", result.fixed],
    ["bad", "still fails", result.still_failing],
    ["bad", "new", result.new],
    ["bad", "refused", result.refusals],
    ["note", "differs", result.differences ?? (result.eased_limits ? "it played under easier limits than CodinGame's" : [])],
    ["note", "not played", result.unreadable > 0 ? counted(result.unreadable, "case") : []],
    ["note", "passed over", result.passed_over > 0 ? `${counted(result.passed_over, "file")} that held no case` : []],
    ["note", "note", result.notes],
  ];
  const fails = result.findings > 0 || result.refusals?.length > 0;
  return section(
    `verify-${nth + 1}`,
    `${result.bot} is ${fails ? "not ready" : isReady(result) ? "ready" : "not verified"}`,
    ...lists.flatMap(([tone, label, names]) =>
      [names ?? []].flat().map((name) => html("p", {}, toned(tone, `${label}: `), name)),
    ),
  );
}

/** @returns {HTMLElement | false} */
function winRates() {
  const all = recordsOf("win_rate").sort((a, b) => a.wins / a.plays - b.wins / b.plays);
  const spread = all.some((one) => one.score) ? ["Mean score", "Deviation", "Min", "Max", "Best so far"] : [];
  /** @type {(figures?: Result) => string[]} */
  const scores = (figures = {}) => [
    ...[figures.mean, figures.deviation].map(meanScore),
    ...[figures.min, figures.max, figures.best].map(score),
  ];
  const rows = all.map((one) => [
    toned(one.wins < one.plays ? "bad" : "good", `${count(one.wins)} of ${count(one.plays)}`),
    ...(spread.length ? scores(one.score) : []),
    one.case,
    one.bot,
    one.rules ?? "",
  ]);
  return all.length > 0 && section("win-rates", "Win rates", table(["Won", ...spread, "Case", "Bot", "Rules"], rows));
}

/** @returns {HTMLElement | false} */
function benchmarks() {
  const all = recordsOf("benchmark");
  return (
    all.length > 0 &&
    section(
      "benchmarks",
      "Benchmarks",
      table(
        ["Benchmark", "Time", "CodinGame's limit"],
        all.map((one) => [
          one.name,
          one.limit_ns && one.ns > one.limit_ns ? toned("bad", `${duration(one.ns)}, over`) : duration(one.ns),
          one.limit_ns ? duration(one.limit_ns) : "",
        ]),
      ),
    )
  );
}

/** @returns {HTMLElement | false} */
function invalidCases() {
  const all = recordsOf("check").filter((one) => one.error);
  return (
    all.length > 0 &&
    section("invalid", "Invalid cases", ...all.map((one) => html("p", { class: "bad" }, one.error)))
  );
}

filled(/** @type {Element} */ (document.querySelector("main")), {}, [
  header(),
  ...recordsOf("match").map((match, nth) =>
    matchSection(match, recordsOf("comparison").filter((row) => row.comparisonNumber === match.comparisonNumber), nth),
  ),
  ...data.summaries.filter((summary) => summary.seats).map((summary) => gameSection(stories, summary)),
  slowestTurns(stories, recordsOf("stress")),
  ...recordsOf("verify").map(verification),
  ...recordsOf("duel").map((totals, nth) => botComparison(stories, totals, nth)),
  replays(),
  ...data.summaries.filter((summary) => !summary.seats).map((summary) => gameSection(stories, summary)),
  winRates(),
  comparisons(recordsOf("comparison"), recordsOf("duel")),
  commitHistory(recordsOf("history"), recordsOf("bisect")),
  ...recordsOf("profile").map(profileSection),
  benchmarks(),
  fuzzing(data.others),
  caseCoverage(recordsOf("coverage")),
  invalidCases(),
]);
