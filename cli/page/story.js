// What the replay viewer shows of one game: its verdict, and at each turn its boards, rows and texts.
// Turn t is shown as the bot met it, with its answer drawn in. One more step follows the last turn.
/* global contestFrame, contestSteps, count, counted, html, micros, overruns, picture, pieceLegend, score, seatExchange, seatTable, table */
/* exported describeGame, errorsOfTurn, exchange, gameTexts, isLost, lastTurn, openingTurn, pictures, turnTable */

/** @typedef {Result} Replay a `game` record that has its transcript */
/** A game to show, and for a comparison the other bot's game on the same case.
 * @typedef {{game: Replay, other?: Replay, comparison?: number, opensAt?: number, kind: string, label: string}} Story */
/** A second line of play. Its first `from` turns are the bot's own. From turn `parted`, counted from 0, it is
 * in other positions than the bot.
 * @typedef {{title: string, column: string, answers: string[], frames: Frame[], from: number, parted?: number}} Line */

const [TURNS_LISTED, CHARACTERS_LISTED] = [9, 24];

/** @type {(game: Replay, answers: string[]) => number} */
const partingOf = (game, answers) =>
  answers.findIndex((answer, turn) => answer.trim() !== game.answers[turn]?.trim()) + 1 || answers.length;

/** @param {Story} story @returns {Line | null} */
function secondLine({ game, other }) {
  const { mistake, solution } = game;
  if (other)
    return {
      title: `${other.bot}: ${other.verdict} on turn ${other.turns}`,
      column: "The other bot",
      answers: other.answers,
      frames: other.frames ?? [],
      from: 0,
      parted: partingOf(game, other.answers),
    };
  if (mistake?.better.length > 0)
    return {
      title: `A ${game.best ? "fastest " : ""}win from turn ${mistake.turn}: ${counted(mistake.better.length, "turn")}`,
      column: game.hasChoices ? "Better" : "Right",
      answers: [...game.answers.slice(0, mistake.turn - 1), ...mistake.better],
      frames: [...(game.frames ?? []).slice(0, mistake.turn), ...(mistake.frames ?? [])],
      from: mistake.turn - 1,
    };
  if (mistake || !solution) return null;
  const column = game.puzzle ? "The reference" : `A ${game.best ? "fastest " : ""}win`;
  const title = `${column}: ${counted(solution.answers.length, "turn")}`;
  const { answers, frames = [] } = solution;
  return { title, column, answers, frames, from: 0, parted: partingOf(game, answers) };
}

/** @type {(story: Story) => number} */
const lastTurn = (story) =>
  story.game.seats ? contestSteps(story.game).length : Math.max(story.game.inputs.length, secondLine(story)?.answers.length ?? 0);

/** In a contest, a draw or a defeat is no loss, and a fault is one. @type {(game: Replay) => boolean} */
const isLost = (game) => !["win", "draw", "defeat"].includes(game.verdict);

/** @type {(story: Story) => number} */
const openingTurn = ({ game, opensAt }) => opensAt ?? game.mistake?.turn ?? (game.verdict === "win" ? 1 : game.turns);

/** @type {(text: string, quoted?: boolean) => string} the start of its first line, with a mark if that is not all */
const brief = (text, quoted = false) => {
  const start = [...text.slice(0, 2 * CHARACTERS_LISTED).split("\n")[0]].slice(0, CHARACTERS_LISTED).join("");
  return (quoted ? JSON.stringify(start) : start) + (start === text ? "" : "…");
};

/** @param {Replay} game @param {number} turn @returns {string} */
function errorsOfTurn(game, turn) {
  const [text, cut] = [game.stderr_by_turn?.[turn - 1] ?? "", game.stderr_cut_by_turn?.[turn - 1]];
  if (!cut) return text;
  return `${text.trimEnd()}\n[${counted(cut, text ? "more byte" : "byte")} not kept; judge --trace keeps more]`.trimStart();
}

/** All that was said in one turn, as far as the table does not show it.
 * @param {Story} story @param {number} turn @returns {HTMLElement} */
function exchange({ game }, turn) {
  if (game.seats) return seatExchange(game, turn);
  /** @type {(text?: string) => string | false | undefined} */
  const whole = (text) => (game.puzzle || (text && brief(text) !== text)) && text;
  const parts =
    game.puzzle === "in-out"
      ? [
          ["Input", game.text ?? game.inputs[0]],
          ["Output", game.answers[0]],
          ["Expected output", game.expected_output],
        ]
      : [
          ["The referee, at the start", turn === 1 && game.messages?.[0]],
          ["Told", whole(game.inputs[turn - 1])],
          ["Answered", whole(game.answers[turn - 1])],
          ["The referee", game.messages?.[turn]],
          [`Standard error in turn ${turn}`, errorsOfTurn(game, turn)],
        ];
  return html(
    "div",
    { id: "exchange", class: "columns" },
    ...parts.filter(([, text]) => text).map(([title, text]) => html("div", {}, html("h3", {}, title), html("pre", {}, text))),
  );
}

/** @param {Story} story @param {number} turn @returns {HTMLElement} */
function turnTable(story, turn) {
  const [{ game }, line, turns] = [story, secondLine(story), lastTurn(story)];
  const first = Math.max(0, Math.min(turn - (TURNS_LISTED + 1) / 2, turns - TURNS_LISTED));
  const rows = Array.from({ length: Math.min(TURNS_LISTED, turns) }, (_, row) => {
    const i = first + row;
    const said = game.answers[i] === undefined ? "nothing" : brief(game.answers[i], true);
    const own = i < game.inputs.length ? [brief(game.inputs[i]), said, micros(game.latency_us[i])] : ["", "", ""];
    const beside = line && i >= line.from && i < (line.parted ?? Infinity) ? brief(line.answers[i] ?? "") : "";
    return [i + 1, ...own, ...(line ? [beside] : [])];
  });
  const list = table(["Turn", "Input", "Answer", "Time", ...(line ? [line.column] : [])], rows);
  list.classList.add("turns");
  list.querySelectorAll("tr").forEach((row, at) => {
    row.classList.toggle("current", at > 0 && first + at === turn);
    row.classList.toggle("bad", at > 0 && first + at === game.mistake?.turn);
  });
  return list;
}

/** The bot's game beside the second line. @param {Story} story @param {number} turn @returns {HTMLElement[]} */
function pictures(story, turn) {
  if (story.game.seats) return contestFrame(story.game, turn);
  const [{ game, other }, line] = [story, secondLine(story)];
  const tone = game.verdict === "win" || !game.hasChoices ? "accent" : "bad";
  const own = { title: other ? `${game.bot}: ${game.verdict}` : "The bot", frames: game.frames ?? [], from: 0, tone };
  const both = line ? [own, { ...line, tone: "good", showsRest: true }] : [own];
  // Where every win is the same one board is enough, and past the loss it goes on along that win.
  const one = both.slice(turn > game.turns ? -1 : 0).slice(0, 1);
  const sides = (game.hasChoices || other || game.puzzle ? both : one)
    .filter((side) => side.frames.length > 0)
    .map((side) => ({ ...side, at: Math.min(turn, side.frames.length) - 1 }));
  if (sides.length === 0) return [];
  return [
    html(
      "div",
      { class: (game.board?.width ?? Infinity) > 12 ? "boards wide" : "boards" },
      ...sides.map((side) => html("div", {}, html("h3", {}, side.title), ...picture(game.board, side))),
    ),
    html("p", { class: "faint" }, game.board !== undefined && pieceLegend(game.board, sides)),
  ];
}

/** @param {Replay} game @returns {string[]} */
const notesOn = (game) =>
  [
    game.starved && "The machine was busy and kept the bot waiting: try again when it is quiet.",
    game.early_answers &&
      `The bot had printed ${counted(game.early_answers, "answer")} ahead of the input, the first for turn ${game.first_early_turn}.`,
    game.referee_calls_it_won && "The referee calls this game won, so its score counts.",
    game.toolchain && `Mind that ${game.toolchain}.`,
    game.unusual && `This case is unusual: ${game.unusual}.`,
    game.unsettled && `This game touched an unsettled rule: ${game.unsettled}.`,
    game.winnable === false && "This case cannot be won.",
    game.text_kept && `It was shrunk by size only: ${game.text_kept}.`,
    game.referee_varies && "The referee does not repeat itself.",
    game.other_rules && game.other_rules.verdict !== game.verdict &&
      `Under the ${game.other_rules.rules} rules the verdict is ${game.other_rules.verdict}.`,
  ].filter(Boolean);

/** @param {Story} story @returns {HTMLElement} */
function describeGame({ game }) {
  const lost = isLost(game);
  return html(
    "div",
    { id: "about" },
    html(
      "p",
      { class: lost && !game.excuse ? "bad" : "" },
      html("strong", {}, game.puzzle === "in-out" ? game.verdict : `${game.verdict} on turn ${game.turns}`),
      lost ? `: ${game.excuse ?? game.cause}. Expected ${game.expected || "a win"}.` : "",
    ),
    game.seats !== undefined && seatTable(game),
    game.mistake !== undefined &&
      html("p", { id: "mistake" }, html("strong", {}, `The mistake, on turn ${game.mistake.turn}: `), `${game.mistake.why}.`),
    ...notesOn(game).map((note) => html("p", { class: "note" }, note)),
    overruns(game),
    html(
      "p",
      { class: "faint" },
      [
        game.game,
        game.bot,
        game.rulesDiffer && `${game.rules} rules`,
        game.score !== undefined && `score ${score(game.score)}`,
        game.memory_kb && `${Math.ceil(game.memory_kb / 1024)} MB`,
        !game.text && game.path,
        game.replays && `lost ${game.replays_lost} of ${game.replays} replays`,
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

/** The end of standard error, from the first whole line. @param {Replay} game @returns {string} */
function lastErrors({ stderr = "", stderr_cut: cut, stderr_by_turn: byTurn }) {
  // A record with no turns' output may not say whether its 4 KiB are all.
  if (!cut && (byTurn || stderr.length < 4096)) return stderr;
  const partial = /^[^\n]*\n(?=[^])|^\S*\s(?=[^])|/.exec(stderr)?.[0].length ?? 0;
  return `[${cut ? `the first ${count(cut + partial)} bytes are` : "the start is"} not kept]\n${stderr.slice(partial)}`;
}

/** @param {Replay} game @returns {HTMLElement | false} */
function saveCase(game) {
  if (!game.text) return false;
  const name = game.save_as ?? `case.${game.puzzle === "in-out" ? "in" : "txt"}`;
  const files = [[name, game.text]];
  if (game.expected_output !== undefined) files.push([name.replace(/in$/, "out"), game.expected_output]);
  return html(
    "div",
    { id: "save" },
    html(
      "p",
      {},
      ...files.flatMap(([file, text]) => [
        html("a", { download: file, href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}` }, `Save ${file}`),
        " ",
      ]),
      game.replay_saved ? "and replay it with:" : "and give it to cgrig judge, with --trace.",
    ),
    game.replay_saved !== undefined && html("pre", {}, game.replay_saved),
  );
}

/** @param {Story} story @returns {HTMLElement} */
function gameTexts({ game }) {
  const texts = [
    ["Printed after that", game.unread, true],
    ["The end of standard error", lastErrors(game), !game.stderr_by_turn || game.verdict === "crash"],
    ["The case", game.puzzle !== "in-out" && game.text?.replace(/^cgrig\.(told|answer)=.*\n/gm, ""), false],
    ["To replay it where it was played", game.replay, !game.replay_saved],
    ["To find the faulty line", game.replay_sanitized, true],
    ["To debug it", game.debug, true],
    ["To see where the time went", game.profile, true],
  ];
  return html(
    "div",
    {},
    saveCase(game),
    ...texts
      .filter(([, text]) => text)
      .map(([title, text, open]) => html("details", open ? { open: "" } : {}, html("summary", {}, title), html("pre", {}, text))),
  );
}
