// The replay viewer. It knows no rules: cgrig has worked out every frame.

/** @typedef {[number, number, number, number, string]} Frame the hero's x, y; the target's x, y; the next input */
/** @typedef {{record: Result, width: number, height: number, solid: number[], numbers: number[], hero: string,
 *   target: string, played: Frame[], best: Frame[], bestAnswers: string[], rulesDiffer: boolean, label?: string}} Replay */

const TURNS_LISTED = 11;

/** @param {HTMLCanvasElement} canvas @param {Replay} replay @param {Frame[]} frames @param {number} turn @param {string} tone */
function drawBoard(canvas, replay, frames, turn, tone) {
  const style = getComputedStyle(document.documentElement);
  /** @type {(name: string) => string} */
  const colour = (name) => style.getPropertyValue(`--${name}`);
  const cell = Math.max(3, Math.floor(800 / Math.max(replay.width, replay.height)));
  canvas.width = cell * replay.width;
  canvas.height = cell * replay.height;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const gap = cell / 24;
  replay.solid.forEach((solid, i) => {
    pen.fillStyle = colour(solid ? "wall" : "floor");
    pen.fillRect(
      (i % replay.width) * cell + gap,
      Math.floor(i / replay.width) * cell + gap,
      cell - 2 * gap,
      cell - 2 * gap,
    );
  });

  const shown = frames.slice(0, turn + 1);
  const [x, y, targetX, targetY] = shown[shown.length - 1];
  pen.lineJoin = pen.lineCap = "round";
  pen.lineWidth = cell / 6;
  pen.strokeStyle = colour(tone);
  pen.globalAlpha = 0.45;
  pen.beginPath();
  for (const frame of shown) pen.lineTo((frame[0] + 0.5) * cell, (frame[1] + 0.5) * cell);
  pen.stroke();
  pen.globalAlpha = 1;
  pen.fillStyle = colour("note");
  pen.fillRect((targetX + 0.24) * cell, (targetY + 0.24) * cell, cell * 0.52, cell * 0.52);
  pen.fillStyle = colour(tone);
  pen.beginPath();
  pen.arc((x + 0.5) * cell, (y + 0.5) * cell, cell * 0.26, 0, 2 * Math.PI);
  pen.fill();

  pen.font = `${Math.min(cell * 0.5, 30)}px system-ui, sans-serif`;
  pen.fillStyle = colour("faint");
  if (cell >= 16) {
    replay.numbers.forEach((number, i) =>
      pen.fillText(
        String(number),
        ((i % replay.width) + 0.08) * cell,
        (Math.floor(i / replay.width) + 0.44) * cell,
      ),
    );
  }
}

/** @param {Replay} replay @param {number} turn the last one played, or 0 @returns {HTMLTableElement} */
function turnTable({ record, played, bestAnswers }, turn) {
  const turns = Math.max(record.turns, bestAnswers.length);
  const first = Math.max(0, Math.min(turn - (TURNS_LISTED + 1) / 2, turns - TURNS_LISTED));
  const rows = Array.from({ length: Math.min(TURNS_LISTED, turns) }, (_, row) => {
    const i = first + row;
    const answer = record.answers?.[i];
    const said = answer === undefined ? "nothing" : JSON.stringify(String(answer).slice(0, 40));
    const own = i < record.turns ? [played[i]?.[4] ?? "", said, micros(record.latency_us[i])] : ["", "", ""];
    return [i + 1, ...own, bestAnswers[i] ?? ""];
  });
  const list = table(["Turn", "Input", "Answer", "Time", "A win"], rows);
  list.className = "turns";
  if (turn > 0) list.rows[turn - first].className = "current";
  return list;
}

/** @param {Replay} replay @returns {HTMLElement} */
function describeGame({ record, rulesDiffer }) {
  const lost = record.verdict !== "win";
  return html(
    "div",
    {},
    html(
      "p",
      { class: lost && !record.excuse ? "bad" : "" },
      html("strong", {}, `${record.verdict} on turn ${record.turns}`),
      lost ? `: ${record.excuse ?? record.cause ?? ""}. Expected ${record.expected ?? "a win"}.` : "",
    ),
    html(
      "p",
      { class: "faint" },
      [
        record.game,
        record.group,
        rulesDiffer && `${record.rules} rules`,
        record.unusual,
        record.replays && `lost ${record.replays_lost} of ${record.replays} replays`,
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

/** @param {Result} record @returns {HTMLElement} */
function gameTexts(record) {
  const texts = [
    ["The case", record.text],
    ["Printed after that", record.unread],
    ["Standard error", record.stderr],
    ["To replay it", record.replay],
  ];
  return html(
    "div",
    {},
    ...texts
      .filter(([, text]) => text)
      .map(([title, text]) =>
        html(
          "details",
          text === record.text ? {} : { open: "" },
          html("summary", {}, title),
          html("pre", {}, text),
        ),
      ),
  );
}

/** @param {Replay[]} replays @returns {HTMLElement} */
function replayViewer(replays) {
  let [chosen, turn, timer] = [0, 0, 0];
  const picker = html(
    "select",
    { "aria-label": "Game" },
    ...replays.map((replay) => html("option", {}, replay.label ?? "")),
  );
  const slider = html("input", { type: "range", min: 0, "aria-label": "Turn" });
  const [about, list, texts, bestTitle] = [html("div"), html("div"), html("div"), html("h3")];
  const [position, legend] = [html("span", { id: "position" }), html("p", { class: "faint" })];
  const [ours, best] = [html("canvas"), html("canvas")];
  const lastTurn = () => Math.max(replays[chosen].record.turns, replays[chosen].bestAnswers.length);

  /** @param {number} to */
  function show(to) {
    const replay = replays[chosen];
    slider.value = turn = Math.max(0, Math.min(to, lastTurn()));
    position.textContent = `turn ${turn} of ${lastTurn()}`;
    drawBoard(ours, replay, replay.played, turn, replay.record.verdict === "win" ? "accent" : "bad");
    drawBoard(best, replay, replay.best, turn, "good");
    list.replaceChildren(turnTable(replay, turn));
    if (turn === lastTurn()) setPlaying(false);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    if (playing && turn === lastTurn()) show(0);
    timer = playing ? setInterval(() => show(turn + 1), 180) : 0;
    play.textContent = playing ? "Pause" : "Play";
  }

  /** @param {number} index */
  function choose(index) {
    picker.selectedIndex = chosen = Math.max(0, Math.min(index, replays.length - 1));
    const { record, bestAnswers, hero, target } = replays[chosen];
    slider.max = lastTurn();
    about.replaceChildren(describeGame(replays[chosen]));
    texts.replaceChildren(gameTexts(record));
    requestAnimationFrame(() =>
      texts
        .querySelectorAll("pre")
        .forEach((/** @type {Element} */ pre) => pre.scrollTo(0, pre.scrollHeight)),
    );
    bestTitle.textContent = bestAnswers.length
      ? `A fastest win: ${bestAnswers.length} turns`
      : "This case cannot be won";
    legend.textContent = `● ${hero}, ■ ${target}. Keys: ← → step, space plays, Home and End jump, N and P change game.`;
    setPlaying(false);
    show(record.turns);
  }

  /** @type {(to: number) => void} */
  const jump = (to) => (setPlaying(false), show(to));
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => jump(turn - 1),
    ArrowRight: () => jump(turn + 1),
    Home: () => jump(0),
    End: () => jump(lastTurn()),
    " ": () => setPlaying(!timer),
    n: () => choose(chosen + 1),
    p: () => choose(chosen - 1),
  };
  /** @type {(label: string, key: string) => HTMLElement} */
  const button = (label, key) => Object.assign(html("button", {}, label), { onclick: keys[key] });
  const play = button("Play", " ");
  picker.onchange = () => choose(picker.selectedIndex);
  slider.oninput = () => jump(Number(slider.value));
  addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    const presses =
      event.key === " " && event.target instanceof Element && event.target.matches("button, summary");
    if (!action || presses || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  choose(0);
  return html(
    "div",
    {},
    picker,
    about,
    html(
      "div",
      { class: "columns" },
      html("div", {}, html("h3", {}, "The bot"), ours),
      html("div", {}, bestTitle, best),
      list,
    ),
    html(
      "div",
      { class: "controls" },
      button("Start", "Home"),
      button("Back", "ArrowLeft"),
      play,
      button("Step", "ArrowRight"),
      slider,
      position,
    ),
    legend,
    texts,
  );
}
