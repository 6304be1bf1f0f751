// The list of every lost game that the page knows, with or without a replay, and the search in it.
/* global count, counted, excuseOf, fitToWidth, html, isLost, linkTo, NOT_AT_FAULT, section, table, toned */
/* exported causeOf, lossesOf, lossList, lossTitle */

/** A lost game. One that has no story is only named: its record has little more than its case and its cause.
 * @typedef {{game: Result, story?: Story, plays: number}} Loss */

const [LOSSES_AT_FIRST, MORE_LOSSES] = [10, 200];

/** Findings come first. Plays of one case that ended alike are one entry. @param {Story[]} stories @param {Result[]} named @returns {Loss[]} */
function lossesOf(stories, named) {
  /** @type {Map<string, Loss>} */
  const losses = new Map();
  /** @type {(game: Result) => string} */
  const keyOf = (game) => JSON.stringify(["game", "case", "checksum", "bot", "rules", "seat", "verdict", "turns", "excuse", "replay"].map((field) => game[field]));
  const replayed = stories.filter(({ game, plays }) => plays > 0 && isLost(game));
  for (const story of replayed)
    losses.set(keyOf(story.game) + (losses.has(keyOf(story.game)) ? story.id : ""), { game: story.game, story, plays: story.plays });
  for (const game of named) {
    const loss = losses.get(keyOf(game)) ?? { game, plays: 0 };
    loss.plays++;
    losses.set(keyOf(game), loss);
  }
  return [...losses.values()].sort((a, b) => Number(Boolean(a.game.excuse)) - Number(Boolean(b.game.excuse)));
}

/** @type {(game: Result) => string} */
const lossTitle = (game) => (game.puzzle === "in-out" ? game.verdict : `${game.verdict} on turn ${game.turns}`);

/** One line on why, and for a game with no replay on the page the command that plays it. @param {Loss} loss @returns {HTMLElement} */
function causeOf({ game, story }) {
  const mistake = game.mistake?.turn < game.turns && `The mistake, on turn ${game.mistake.turn}: ${game.mistake.why}`;
  const cause = game.excuse ? `${NOT_AT_FAULT}: ${excuseOf(game)}` : mistake || (game.cause ?? "").split("\n")[0];
  return story || !game.replay ? html("span", {}, cause) : html("details", {}, html("summary", {}, cause), html("pre", {}, game.replay));
}

/** @param {Loss[]} losses @param {boolean} namesBots @returns {HTMLElement | false} */
function lossList(losses, namesBots) {
  if (losses.length < 2 && losses.every(({ story }) => story)) return false;
  const search = html("input", { type: "search", placeholder: "Case, verdict or cause", "aria-label": "Search the lost games" });
  const [found, rows, more] = [html("span", { class: "faint", role: "status" }), html("div"), html("button", { class: "more" }, "Show more")];
  const texts = losses.map(({ game }) =>
    [game.case, game.bot, lossTitle(game), game.cause, game.mistake?.why, game.excuse && `${NOT_AT_FAULT} ${excuseOf(game)}`].join(" ").toLowerCase(),
  );
  const namesRules = new Set(losses.flatMap(({ game }) => game.rules ?? [])).size > 1;
  /** @type {(loss: Loss) => Child[]} */
  const row = (loss) => [
    linkTo(loss.story, loss.game.case + (loss.game.seats ? `, seat ${loss.game.seat}` : "")),
    ...(namesBots ? [loss.game.bot ?? ""] : []),
    ...(namesRules ? [loss.game.rules ?? ""] : []),
    toned(loss.game.excuse ? "faint" : "bad", lossTitle(loss.game) + (loss.plays > 1 ? `, ${counted(loss.plays, "time")}` : "")),
    causeOf(loss),
  ];
  const headings = ["Case", ...(namesBots ? ["Bot"] : []), ...(namesRules ? ["Rules"] : []), "Verdict", "Cause"];
  let most = LOSSES_AT_FIRST;
  const draw = () => {
    /** @type {string[]} */
    const words = search.value.toLowerCase().split(/\s+/);
    const matching = losses.filter((_, at) => words.every((word) => texts[at].includes(word)));
    found.textContent = `showing ${count(Math.min(most, matching.length))} of ${count(matching.length)}`;
    more.hidden = matching.length <= most;
    rows.replaceChildren(table(headings, matching.slice(0, most).map(row)));
    fitToWidth(rows);
  };
  search.oninput = draw;
  more.onclick = () => {
    most += MORE_LOSSES;
    draw();
  };
  draw();
  return section(
    "losses",
    "Lost games",
    losses.some(({ story }) => !story) &&
      html("p", { class: "faint" }, "A game with no link has no replay on this page. Open its cause for the command that replays it."),
    html("div", { class: "controls" }, search, found),
    rows,
    more,
  );
}
