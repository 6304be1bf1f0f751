// The sections on a contest: which of two bots is stronger, and how a bot did against each opponent.
/* global count, counted, html, linkTo, section, svg, table, titledChart, toned */
/* exported contestStanding, elo, eloInterval, matchSection, opponentTables */

const MOST_ELO = 1600;

/** @type {(value: number | null | undefined) => string} */
const elo = (value) => {
  if (typeof value !== "number") return "–";
  const size = Math.round(Math.abs(value));
  return size === 0 ? "0" : `${value < 0 ? "−" : "+"}${size >= MOST_ELO ? "∞" : size}`;
};

/** @type {(record: Result) => string} */
const eloInterval = (record) => (typeof record.elo === "number" ? `${elo(record.elo_low)} to ${elo(record.elo_high)}` : "–");

/** @type {(summary: Result) => string} */
const contestStanding = ({ games, wins, draws, defeats }) =>
  `${counted(wins, "win")}, ${counted(draws, "draw")}, ${counted(defeats, "defeat")} and ${counted(games - wins - draws - defeats, "fault")}`;

const COUNTS = ["Wins", "Draws", "Defeats", "Faults", "Their faults"];

/** @type {(one: Result) => Child[]} */
const countsOf = (one) => [
  ...[one.wins, one.draws, one.defeats].map(count),
  one.faults > 0 ? toned("bad", count(one.faults)) : "0",
  count(one.opponent_faults),
];

/** @param {Result} summary of one bot @returns {Child[]} */
function opponentTables(summary) {
  /** @type {[string, Result][]} */
  const opponents = Object.entries(summary.opponents);
  /** @type {Result[]} */
  const seats = summary.seats;
  return [
    opponents.length > 1 &&
      typeof summary.elo === "number" &&
      html("p", {}, `Against them all: ${elo(summary.elo)} Elo, with a 95% interval of ${eloInterval(summary)}.`),
    table(
      ["Against", "Elo", "95% interval", ...COUNTS],
      opponents.map(([name, one]) => [name, elo(one.elo), eloInterval(one), ...countsOf(one)]),
    ),
    table(["In seat", ...COUNTS], seats.map((one, seat) => [seat, ...countsOf(one)])),
    summary.own_copy_faults > 0 && html("p", { class: "bad" }, "It played itself, so its opponents' faults are its own too."),
  ];
}

/** The estimate and its interval as the games came in. @param {Result[]} points @param {number} width @returns {SVGElement} */
function evidenceChart(points, width) {
  const [left, right, top, bottom] = [48, width - 8, 8, 150];
  const last = points[points.length - 1];
  const wanted = Math.min(MOST_ELO, Math.max(20, Math.abs(last.elo) + 1.2 * (last.elo_high - last.elo_low)));
  const reach = [20, 50, 100, 200, 400, 800, MOST_ELO].find((step) => step >= wanted) ?? MOST_ELO;
  /** @type {(value: number) => number} */
  const y = (value) => (top + bottom) / 2 - ((bottom - top) / 2) * Math.max(-1, Math.min(1, value / reach));
  /** @type {(key: string) => string[]} */
  const line = (key) => points.map((point) => `${left + ((right - left) * point.games) / last.games},${y(point[key])}`);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} 172`, role: "img", "aria-label": "Elo and its interval, by the number of games", class: "evidence" },
    svg("polygon", { points: [...line("elo_high"), ...line("elo_low").reverse()].join(" "), class: "band" }),
    ...[reach, reach / 2, 0, -reach / 2, -reach].flatMap((value) => [
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value), class: value ? "grid" : "faint" }),
      svg("text", { x: left - 5, y: y(value) + 4, "text-anchor": "end", class: "faint" }, elo(value)),
    ]),
    svg("polyline", { points: line("elo").join(" "), "stroke-width": 2, class: "accent" }),
    svg("text", { x: left, y: 168, class: "faint" }, "0"),
    svg("text", { x: right, y: 168, "text-anchor": "end", class: "faint" }, counted(last.games, "game")),
  );
}

/** @param {Result} match @returns {HTMLElement} */
function matchOpponents(match) {
  /** @type {[string, Result][]} */
  const opponents = Object.entries(match.opponents);
  return table(
    ["Against", ...(match.pool ? ["Bot", "Gain in Elo"] : ["Elo"]), "95% interval", ...COUNTS],
    opponents.flatMap(([name, one]) => [
      [name, ...(match.pool ? ["new"] : []), elo(one.elo), eloInterval(one), ...countsOf(one)],
      ...(match.pool ? [["", "base", "", "", ...countsOf(one.base ?? {})]] : []),
    ]),
  );
}

/** @param {Story[]} stories @param {Result[]} faults @returns {HTMLElement[]} */
function matchFaults(stories, faults) {
  const roles = [
    ["new", "bad", "The new bot's faults"],
    ["base", "note", "The base's faults"],
    ["opponent", "note", "The opponents' faults"],
  ];
  /** @type {(fault: Result) => HTMLElement | false} */
  const replayLink = (fault) => {
    const story = stories.find(({ game }) => {
      const seat = game.seats?.[fault.seat];
      return game.case === fault.case && seat?.bot === fault.bot && seat.fault === fault.verdict && seat.turns === fault.turn;
    });
    return story !== undefined && html("p", {}, linkTo(story, "Open this game", fault.turn));
  };
  /** @type {(one: Result) => HTMLElement} */
  const details = (one) =>
    html(
      "details",
      one.repeats ? { open: "" } : {},
      html("summary", {}, `${one.verdict} of ${one.bot} on turn ${one.turn} of ${one.case} (${one.parameters}), seat ${one.seat}`),
      replayLink(one),
      html("pre", {}, [one.cause, one.stderr].filter(Boolean).join("\n")),
      html("pre", {}, one.replay),
    );
  return roles.flatMap(([role, tone, title]) => {
    const own = faults.filter((one) => one.role === role).sort((a, b) => Number(b.repeats) - Number(a.repeats));
    const more = own.length > 5 && html("details", {}, html("summary", {}, `${count(own.length - 5)} more`), ...own.slice(5).map(details));
    return own.length > 0 ? [html("h3", { class: tone }, title), ...own.slice(0, 5).map(details), ...(more ? [more] : [])] : [];
  });
}

/** @param {Story[]} stories @param {Result} match a `match` record @param {Result[]} rows its comparison's @param {number} nth
 * @returns {HTMLElement | false} */
function matchSection(stories, match, rows, nth) {
  const strength = rows.find((row) => row.unit === "elo");
  if (!strength) return false;
  /** @type {Record<string, string>} */
  const words = { faster: "is stronger than", slower: "is weaker than", same: "is as strong as" };
  const lead = strength.elo_low > 0 ? "stronger" : strength.elo_high < 0 && "weaker";
  const unsure = lead ? `seems ${lead}, though the test is not over, than` : "is not yet known to differ from";
  return section(
    `match-${nth + 1}`,
    `${match.game}: ${match.new_bot} ${words[strength.verdict] ?? unsure} ${match.base_bot}`,
    html("p", { class: `wins ${strength.verdict}` }, `${elo(strength.elo)} Elo`),
    html("p", {}, `The 95% interval is ${eloInterval(strength)}, after ${counted(strength.games, "game")}.`),
    ...rows.filter((row) => row.why && (row === strength || row.verdict === "slower")).map((row) => html("p", { class: row.verdict }, `${row.name}: ${row.why}.`)),
    matchOpponents(match),
    match.played_again > 0 && html("p", { class: "note" }, `${counted(match.played_again, "game")} played again, as the machine held a bot up.`),
    match.evidence.length > 1 &&
      titledChart("How the evidence grew: Elo, and its 95% interval", (width) => evidenceChart(match.evidence, width)),
    ...matchFaults(stories, match.faults),
    match.faults_left_out > 0 && html("p", { class: "note" }, `${counted(match.faults_left_out, "more fault")} not listed.`),
  );
}
