// The page's address, which names a game, a turn and a filter: #case=NAME&game=ID&turn=N&show=KIND.
/* global html */
/* exported askedPlace, linkTo, setAddress */

/** @type {(story: Story, turn?: number, filter?: string | null) => string} */
const addressOf = (story, turn, filter) =>
  `#${new URLSearchParams({ case: story.game.case, game: story.id, ...(turn && { turn: String(turn) }), ...(filter && { show: filter }) })}`;

/** A link to a story, and to a turn in it. With no story it is only the text.
 * @type {(story: Story | undefined, text: string, turn?: number) => Child} */
const linkTo = (story, text, turn) => (story ? html("a", { class: "to-game", href: addressOf(story, turn) }, text) : text);

/** @returns {{id: string | null, caseName: string | null, turn: number | undefined, filter: string | null}} */
function askedPlace() {
  const asked = new URLSearchParams(location.hash.slice(1));
  return {
    id: asked.get("game"),
    caseName: asked.get("case"),
    turn: parseInt(asked.get("turn") ?? "", 10) || undefined,
    filter: asked.get("show"),
  };
}

let addressRetry = 0;

/** Browsers limit how often the address may change. Some then throw and others do nothing, so a refused change is tried again.
 * @param {Story} story @param {number} turn @param {string | null} filter
 * @param {boolean} isNewEntry whether Back should return to the address as it is now */
function setAddress(story, turn, filter, isNewEntry) {
  const [before, wanted] = [location.hash, addressOf(story, turn, filter)];
  clearTimeout(addressRetry);
  if (before === wanted) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", wanted);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
  if (location.hash === before)
    addressRetry = window.setTimeout(() => location.hash === before && setAddress(story, turn, filter, isNewEntry), 1000);
}
