// Lays the report out, a section for each kind of result that there is.
/* global botComparison, botName, caseCoverage, commitHistory, comparisons, count, counted, duration, filled, fitToWidth, fuzzing, gameSection, html, isReady, kindOf, lossesOf, lossList, matchSection, meanScore, profileSection, replayViewer, score, section, slowestTurns, standing, storiesOf, table, toned, verification */

/** @type {{version: string, findings: boolean, summaries: Result[], losses: Replay[], pairs: [Replay, Replay, number][], slowest: Replay[],
 *   namedLosses: Result[], others: Result[], problems: string[], leftOut: Record<string, number>}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(type: string) => Result[]} */
const recordsOf = (type) => data.others.filter((record) => record.type === type);

/** @type {Result[]} a summary for each bot at each game */
const bots = data.summaries.flatMap((summary) => summary.bots);
const severalBots = bots.length > data.summaries.length;

const stories = storiesOf(data, recordsOf("stress"), severalBots || recordsOf("duel").length > 1);
const lostGames = lossesOf(stories, data.namedLosses);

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
  const named = data.namedLosses.length;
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
        `Left out, to keep this page small: ${leftOut.join(", ")}. `,
        named > 0 && `The list of lost games names ${named < losses ? count(named) : "all"} of those games. `,
        "The games' figures count every game, and the results files hold the rest.",
      ),
  );
}

/** @returns {HTMLElement | false} */
function replays() {
  const totals = new Map();
  /** @type {(kind: string, games: number) => void} */
  const add = (kind, games) => void totals.set(kind, (totals.get(kind) ?? 0) + games);
  for (const [verdict, games] of data.summaries.flatMap((summary) => Object.entries(summary.verdicts))) add(verdict, games);
  // A summary counts a loss under its verdict even where it is not the bot's fault.
  for (const { game, plays } of lostGames.filter((loss) => loss.game.excuse)) {
    add(game.verdict, -plays);
    add(kindOf(game), plays);
  }
  return stories.length > 0 && section("replays", "Replays", replayViewer(stories, totals));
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

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
filled(main, {}, [
  header(),
  ...recordsOf("match").map((match, nth) =>
    matchSection(stories, match, recordsOf("comparison").filter((row) => row.comparisonNumber === match.comparisonNumber), nth),
  ),
  ...data.summaries.filter((summary) => summary.seats).map((summary) => gameSection(stories, summary)),
  slowestTurns(stories, recordsOf("stress")),
  ...recordsOf("verify").map((result, nth) => verification(lostGames, result, nth)),
  ...recordsOf("duel").map((totals, nth) => botComparison(stories, totals, nth)),
  replays(),
  lossList(lostGames, severalBots),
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
fitToWidth(main);
addEventListener("resize", () => fitToWidth(main));
main.addEventListener("toggle", ({ target }) => target instanceof Element && fitToWidth(target), true);
