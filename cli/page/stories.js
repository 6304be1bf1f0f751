// Turns the page's game records into stories: one for each game that can be replayed, with an id that depends on nothing but that game.
/* global counted, isLost, NOT_AT_FAULT */
/* exported kindOf, SLOWEST, storiesOf */

/** A game to show, and for a comparison the other bot's game on the same case. `plays` counts the records that it stands for.
 * `kinds` are the filters that list it.
 * @typedef {{id: string, game: Replay, other?: Replay, comparisons?: number[], opensAt?: number, kinds: string[], plays: number,
 *   label: string}} Story */

const SLOWEST = "slowest";

/** FNV-1a, over the value's JSON. @param {unknown} value @returns {string} */
function hashOf(value) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** What makes two records the same game: who played which case, and every answer. Times are left out, so a second run gives the same.
 * @type {(game: Replay) => unknown[]} */
const identityOf = (game) => [
  ...["game", "case", "checksum", "rules", "bot", "bot_version", "seat", "verdict", "answers"].map((field) => game[field]),
  game.seats?.map((/** @type {Result} */ seat) => [seat.bot, seat.answers]),
];

/** @type {(game: Result) => string} */
const kindOf = (game) => (game.excuse ? NOT_AT_FAULT : game.verdict);

/** @param {Story} story @param {boolean} namesBot @returns {string} */
function labelOf({ game, other, kinds, plays }, namesBot) {
  const name = `${game.case}${namesBot && game.bot ? `, ${game.bot}` : ""}`;
  const details = [game.verdict, game.rulesDiffer && `${game.rules} rules`, plays > 1 && counted(plays, "time")].filter(Boolean).join(", ");
  if (other) return `${name}: ${kinds[0]} (${details})`;
  if (kinds[0] === SLOWEST) return `Slowest in ${game.game}: ${name}`;
  if (game.seats) return `${name}, seat ${game.seat} against ${game.seats[Number(!game.seat)].bot}: ${details}${game.excuse ? `, ${NOT_AT_FAULT}` : ""}`;
  return `${game.excuse ? "Not the bot's fault" : "Lost"}: ${name} (${details})`;
}

/** The turns that searches found slowest come first, then losses, the cases on which two bots differ, and the other slowest games.
 * A game is listed once, however often it was played and whether or not it is also the slowest.
 * @param {{losses: Replay[], pairs: [Replay, Replay, number][], slowest: Replay[]}} records
 * @param {Result[]} searches @param {boolean} namesBots @returns {Story[]} */
function storiesOf({ losses, pairs, slowest }, searches, namesBots) {
  /** @type {Map<string, Story>} */
  const stories = new Map();
  /** @type {(id: string, game: Replay, kind: string) => Story} */
  const storyFor = (id, game, kind) => {
    const story = stories.get(id) ?? { id, game, kinds: [], plays: 0, label: "" };
    if (!story.kinds.includes(kind)) story.kinds.push(kind);
    stories.set(id, story);
    return story;
  };
  /** A slowest game keeps its own times, so two plays that differ only in those stay apart. @type {(game: Replay) => Story} */
  const addSlowest = (game) => {
    const id = hashOf(identityOf(game));
    const rival = stories.get(id);
    const clashes = rival?.kinds.includes(SLOWEST) && String(rival.game.latency_us) !== String(game.latency_us);
    return Object.assign(storyFor(clashes ? hashOf([id, game.latency_us]) : id, game, SLOWEST), { game });
  };
  /** @type {(game: Replay) => number | undefined} */
  const searchedTurn = (game) => searches.find((one) => one.slowest && one.slowest.path === game.path && !game.replays)?.slowest.turn;

  for (const game of slowest.filter(searchedTurn)) addSlowest(game).opensAt = searchedTurn(game);
  for (const game of losses) storyFor(hashOf(identityOf(game)), game, kindOf(game)).plays++;
  for (const [base, next, comparison] of pairs) {
    const [game, other, kind] = isLost(base) ? [base, next, "only the new bot wins"] : [next, base, "only the new bot loses"];
    const story = storyFor(hashOf([base, next].map(identityOf)), game, kind);
    Object.assign(story, { other, comparisons: [...(story.comparisons ?? []), comparison] });
  }
  for (const game of slowest.filter((one) => !searchedTurn(one))) addSlowest(game);
  return [...stories.values()].map((story) => ({ ...story, label: labelOf(story, namesBots) }));
}
