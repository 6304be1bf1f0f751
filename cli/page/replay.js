// The replay viewer: which game and turn are shown, and the filters, buttons, keys and links that change them.
/* global count, describeGame, exchange, gameTexts, html, lastTurn, openingTurn, pictures, turnTable */
/* exported linkTo, replayViewer */

/** @type {(index: number, turn?: number) => string} the address of a story, and of a turn in it */
const linkTo = (index, turn) => `#game=${index + 1}${turn ? `&turn=${turn}` : ""}`;

/** @param {Story[]} stories @param {Map<string, number>} totals how many games each kind has in all
 * @returns {HTMLElement} */
function replayViewer(stories, totals) {
  let [chosen, turn, timer] = [0, 1, 0];
  /** @type {string | null} */
  let filter = null;
  const picker = html("select", { "aria-label": "Game" });
  const slider = html("input", { type: "range", min: 1, "aria-label": "Turn" });
  const [about, boards, rows, said, texts] = [html("div"), html("div"), html("div"), html("div"), html("div")];
  const position = html("span", { id: "position" });
  const listed = () => [...stories.keys()].filter((index) => filter === null || stories[index].kind === filter);
  const end = () => lastTurn(stories[chosen]) + 1;

  function draw() {
    const story = stories[chosen];
    slider.value = turn;
    position.textContent = turn === end() ? `after turn ${turn - 1}` : `turn ${turn} of ${end() - 1}`;
    boards.replaceChildren(...pictures(story, turn));
    rows.replaceChildren(turnTable(story, turn));
    said.replaceChildren(exchange(story, turn));
    for (const part of [stage, controls]) part.hidden = story.game.puzzle === "in-out";
  }

  // Browsers limit how often the address may change, and some then throw.
  function remember() {
    try {
      history.replaceState(null, "", linkTo(chosen, turn));
    } catch {
      setTimeout(remember, 1000);
    }
  }

  /** @param {number} to */
  function show(to) {
    turn = Math.max(1, Math.min(to, end()));
    draw();
    if (turn === end()) setPlaying(false);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    if (timer) remember();
    clearInterval(timer);
    timer = 0;
    if (playing && turn === end()) show(1);
    timer = playing ? window.setInterval(() => show(turn + 1), 180) : 0;
    play.textContent = playing ? "Pause" : "Play";
  }

  /** @param {number} index @param {number} [at] */
  function open(index, at) {
    setPlaying(false);
    chosen = index;
    if (!listed().includes(index)) filter = null;
    picker.replaceChildren(...listed().map((one) => html("option", { value: one }, stories[one].label)));
    picker.value = chosen;
    for (const [kind, chip] of chips) chip.setAttribute("aria-pressed", String(kind === filter));
    slider.max = end();
    about.replaceChildren(describeGame(stories[chosen]));
    texts.replaceChildren(gameTexts(stories[chosen]));
    requestAnimationFrame(() => {
      for (const pre of texts.querySelectorAll("details pre")) pre.scrollTo(0, pre.scrollHeight);
    });
    show(at ?? openingTurn(stories[chosen]));
  }

  /** @param {number | undefined} index */
  function choose(index) {
    open(index ?? chosen);
    remember();
  }

  /** @param {number} to */
  function jump(to) {
    setPlaying(false);
    show(to);
    remember();
  }

  /** @returns {boolean} whether the address names a game */
  function followLink() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [index, at] = ["game", "turn"].map((name) => parseInt(asked.get(name) ?? "", 10));
    if (stories[index - 1]) open(index - 1, at || undefined);
    return Boolean(stories[index - 1]);
  }

  /** @param {string | null} kind @returns {[string | null, HTMLElement]} */
  function chipFor(kind) {
    const kept = stories.filter((story) => kind === null || story.kind === kind).length;
    const total = totals.get(kind ?? "") ?? kept;
    const chip = html("button", {}, `${kind ?? "all"} ${count(kept)}${total > kept ? ` of ${count(total)}` : ""}`);
    chip.onclick = () => {
      filter = kind;
      choose(listed().includes(chosen) ? chosen : listed()[0]);
    };
    return [kind, chip];
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => jump(turn - 1),
    ArrowRight: () => jump(turn + 1),
    Home: () => jump(1),
    End: () => jump(end()),
    " ": () => setPlaying(!timer),
    m: () => jump(openingTurn(stories[chosen])),
    n: () => choose(listed()[listed().indexOf(chosen) + 1]),
    p: () => choose(listed()[listed().indexOf(chosen) - 1]),
  };
  /** @type {(label: string, key: string) => HTMLElement} */
  const button = (label, key) => Object.assign(html("button", {}, label), { onclick: keys[key] });
  const play = button("Play", " ");
  const buttons = [button("Start", "Home"), button("Back", "ArrowLeft"), play, button("Step", "ArrowRight")];
  const controls = html("div", { class: "controls" }, ...buttons, position, slider);
  const stage = html("div", { class: "stage" }, boards, rows);
  const chips = [null, ...new Set(stories.map((story) => story.kind))].map(chipFor);
  const help = "Keys: ← → step, space plays, Home and End jump, M goes to the mistake, N and P change game.";
  const filters = html("div", { id: "filters", class: "controls" }, ...chips.map(([, chip]) => chip));
  const viewer = html("div", {}, filters, picker, about, controls, stage, said, texts, html("p", { class: "faint keys" }, help));

  picker.onchange = () => choose(Number(picker.value));
  slider.oninput = () => jump(Number(slider.value));
  addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  // Some browsers press the button that has the focus when space is let go. Enter still does.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  addEventListener("hashchange", () => followLink() && viewer.scrollIntoView());
  // A link to the turn that is already shown changes no address.
  addEventListener("click", (event) => {
    if (event.target instanceof HTMLAnchorElement && event.target.hash.startsWith("#game=")) viewer.scrollIntoView();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  if (!followLink()) open(0);
  return viewer;
}
