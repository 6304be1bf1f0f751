// What the replay viewer shows of one game: its verdict, and at each turn its boards, rows and texts.
// Turn t is shown as the bot met it, with its answer drawn in. One more step follows the last turn.
/* global caveats, contestFrame, contestSteps, count, counted, excuseOf, html, lossTitle, micros, NOT_AT_FAULT, picture, pieceLegend, score, seatExchange, seatTable, table, testTexts */
/* exported describeGame, errorsOfTurn, exchange, gameTexts, isLost, lastTurn, openingName, openingTurn, pictures, turnTable */

/** @typedef {Result} Replay a `game` record that has its transcript */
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

/** What the turn at which a story opens is, or "" for the start of a win. @param {Story} story @returns {string} */
function openingName({ game, opensAt }) {
  if (opensAt) return "Slowest";
  if (game.mistake && !game.excuse) return "Mistake";
  return game.verdict === "win" ? "" : game.seats && isLost(game) ? "Fault" : "Last turn";
}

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
  if (game.puzzle === "in-out") return testTexts(game);
  /** @type {(text?: string) => string | false | undefined} */
  const whole = (text) => (game.puzzle || (text && brief(text) !== text)) && text;
  const parts = [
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

/** @param {Story} story @param {number} turn @param {(turn: number) => void} goTo for a click on a row @returns {HTMLElement} */
function turnTable(story, turn, goTo) {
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
  // A phone has room only for the three rows nearest the turn.
  const middle = Math.max(2, Math.min(turn, turns - 1));
  [...list.querySelectorAll("tr")].slice(1).forEach((row, at) => {
    const own = first + at + 1;
    row.classList.add("clickable");
    row.classList.toggle("current", own === turn);
    row.classList.toggle("far", Math.abs(own - middle) > 1);
    row.classList.toggle("bad", own === game.mistake?.turn && !game.excuse);
    row.cells[4]?.classList.add("good");
    row.onclick = () => String(getSelection()) || goTo(own);
  });
  return list;
}

/** The bot's frames. A frame cannot hold a place off the board, so such an answer is added to the last one here. That is done only
 * where an answer is a place: the expected one is the "X Y" of the place that is marked as right.
 * @param {Replay} game @returns {Frame[]} */
function framesWithAnswer({ frames = [], board, answers, expected }) {
  /** @type {number[][]} */
  const pieces = frames.at(-1)?.pieces ?? [];
  const [wrong, right] = ["wrong", "right"].map((role) => board?.piece_roles.indexOf(role) ?? -1);
  const answered = /^\s*([-+]?\d+)\s+([-+]?\d+)\s*$/.exec(answers.at(-1) ?? "");
  const answersPlaces = pieces.some(([kind, x, y]) => kind === right && `${x} ${y}` === expected);
  if (wrong < 0 || !answered || !answersPlaces || pieces.some(([kind]) => kind === wrong)) return frames;
  return [...frames.slice(0, -1), { ...frames.at(-1), pieces: [...pieces, [wrong, Number(answered[1]), Number(answered[2])]] }];
}

/** The bot's game beside the second line. @param {Story} story @param {number} turn @returns {HTMLElement[]} */
function pictures(story, turn) {
  if (story.game.seats) return contestFrame(story.game, turn);
  const [{ game, other }, line] = [story, secondLine(story)];
  const tone = game.verdict === "win" || game.excuse || !game.hasChoices ? "accent" : "bad";
  const own = { title: other ? `${game.bot}: ${game.verdict}` : "The bot", frames: framesWithAnswer(game), from: 0, tone };
  const both = line ? [own, { ...line, tone: "good", showsRest: true }] : [own];
  // Where every win is the same one board is enough, and past the loss it goes on along that win.
  const one = both.slice(turn > game.turns ? -1 : 0).slice(0, 1);
  const sides = (game.hasChoices || other || game.puzzle ? both : one)
    .filter((side) => side.frames.length > 0)
    .map((side) => ({ ...side, at: Math.min(turn, side.frames.length) - 1 }));
  if (sides.length === 0) return [];
  const { width = Infinity, height = 0 } = game.board ?? {};
  return [
    html(
      "div",
      { class: `boards${width > 12 ? " wide" : ""}${game.board && width > 12 && width > 1.5 * height ? " flat" : ""}` },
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
    game.unusual && `This case is unlike any official case: ${game.unusual}.`,
    game.unsettled && `This game touched a rule that is not known for certain: ${game.unsettled}.`,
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
      html("strong", {}, lossTitle(game), Boolean(game.excuse) && `, ${NOT_AT_FAULT}`),
      game.excuse ? `: ${excuseOf(game)}. This is no finding.` : lost && `: ${game.cause}. Expected ${game.expected || "a win"}.`,
    ),
    game.seats !== undefined && seatTable(game),
    game.mistake !== undefined &&
      !game.excuse &&
      html("p", { id: "mistake" }, html("strong", {}, `The mistake, on turn ${game.mistake.turn}: `), `${game.mistake.why}.`),
    ...notesOn(game).map((note) => html("p", { class: "note" }, note)),
    caveats(game),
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
