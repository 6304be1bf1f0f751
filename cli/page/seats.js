// What the replay viewer shows of a contest: the seats, and in each step all that they were told and answered.
/* global counted, errorsOfTurn, html, micros, score, table, toned */
/* exported contestFrame, contestSteps, seatExchange, seatTable */

/** One turn of one seat, counted from 0. `part` has that seat's texts.
 * @typedef {{seat: number, turn: number, part: Result}} Move */

/** @type {WeakMap<Replay, Move[][]>} */
const knownSteps = new WeakMap();

/** Step t holds the bot's turn t, with its rivals' turns around it. The steps go on once the bot is out.
 * @param {Replay} game @returns {Move[][]} */
function contestSteps(game) {
  const known = knownSteps.get(game);
  if (known) return known;
  /** @type {Move[]} */
  const moves = game.seats.flatMap((/** @type {Result} */ own, /** @type {number} */ seat) => {
    const part = seat === game.seat ? game : own;
    return (part.inputs ?? []).map((/** @type {string} */ _, /** @type {number} */ turn) => ({ seat, turn, part }));
  });
  // A turn with no answer has the number of the one after it.
  /** @type {(move: Move) => number} */
  const order = ({ seat, turn, part }) => 2 * (game.seats[seat].order?.[turn] ?? turn) + Number(turn < part.answers.length);
  /** @type {Move[][]} */
  const steps = [[]];
  for (const move of moves.sort((a, b) => order(a) - order(b))) {
    const step = steps[steps.length - 1];
    /** @type {(seat: number) => boolean} */
    const has = (seat) => step.some((one) => one.seat === seat);
    if (has(move.seat) && (has(game.seat) || steps.length > game.inputs.length)) steps.push([move]);
    else step.push(move);
  }
  knownSteps.set(game, steps);
  return steps;
}

/** A frame has a text only where it has changed. @param {Result} part @param {number} at @returns {string} */
const frameText = (part, at) => (part.frames ?? []).slice(0, at + 1).findLast((/** @type {Result} */ frame) => "text" in frame)?.text ?? "";

/** The board as the bot met it in that step, or after the last step as the game ended.
 * @param {Replay} game @param {number} turn @returns {HTMLElement[]} */
function contestFrame(game, turn) {
  const step = contestSteps(game)[turn - 1];
  const move = step?.find(({ seat }) => seat === game.seat) ?? step?.[0];
  const stayed = [game, ...game.seats].find((part) => part.frames?.length > part.inputs?.length) ?? game;
  const text = move ? frameText(move.part, move.turn) : frameText(stayed, Infinity);
  return text ? [html("pre", { class: "frame" }, text)] : [];
}

/** @param {Replay} game @param {number} turn @returns {HTMLElement} */
function seatExchange(game, turn) {
  const step = contestSteps(game)[turn - 1];
  /** @type {(title: string, text?: string) => HTMLElement[]} */
  const block = (title, text) => (text ? [html("h4", {}, title), html("pre", {}, text)] : []);
  /** @type {(move: Move) => HTMLElement} */
  const column = ({ seat, turn: own, part }) =>
    html(
      "div",
      { class: seat === game.seat ? "seat own" : "seat" },
      html("h3", {}, `Seat ${seat}, ${game.seats[seat].bot}: ${micros(part.latency_us[own])}`),
      ...block("Answered", part.answers[own] ?? "(nothing)"),
      ...block("Debug output", errorsOfTurn(part, own + 1)),
      ...block("Told", part.inputs[own]),
    );
  const said = step ? step.map(({ part, turn: own }) => part.messages?.[own]) : [game.messages?.at(-1)];
  return html(
    "div",
    { id: "exchange" },
    ...block(step ? "The referee" : "The referee, at the end", said.filter(Boolean).join("\n")),
    html("div", { class: "columns" }, ...(step ?? []).map(column)),
  );
}

/** Who played, how it ended for each, and any rival's fault. @param {Replay} game @returns {HTMLElement} */
function seatTable(game) {
  /** @type {Result[]} */
  const seats = game.seats;
  return html(
    "div",
    { id: "seats" },
    !game.saved_game &&
      table(
        ["Bot", "Rank", "Seat", "Score", "Fault"],
        seats.map((one, seat) => [
          seat === game.seat ? html("strong", {}, one.bot) : one.bot,
          one.rank,
          seat,
          score(one.score),
          one.fault ? toned("bad", `${one.fault} after ${counted(one.turns, "turn")}`) : "",
        ]),
      ),
    ...seats
      .filter((one) => one.cause)
      .map((one) =>
        html("details", {}, html("summary", {}, `The ${one.fault} of ${one.bot}`), html("pre", {}, [one.cause, one.stderr, one.replay].filter(Boolean).join("\n"))),
      ),
  );
}
