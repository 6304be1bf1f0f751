// The replay viewer: which game and turn are shown, and the filters, buttons, keys and links that change them.
/* global askedPlace, count, describeGame, exchange, fitToWidth, gameTexts, html, lastTurn, linkTo, openingName, openingTurn, pictures, revealDifference, setAddress, SLOWEST, turnTable */
/* exported replayViewer */

/** What to say when the address names a game that the page does not have.
 * @param {Story[]} stories @param {string | null} caseName @returns {HTMLElement} */
function missingGame(stories, caseName) {
  const alike = stories.filter(({ game }) => game.case === caseName).slice(0, 10);
  return html(
    "div",
    { id: "missing" },
    html("p", { class: "note" }, `This report has no replay of the game that the address names${caseName ? `, on ${caseName}` : ""}.`),
    html("p", {}, alike.length > 0 ? "These are on a case of that name:" : "Choose a game from the list above."),
    ...alike.map((story) => html("p", {}, linkTo(story, story.label))),
  );
}

/** Whether the browser should keep a key. Space, Home and End also press buttons and scroll the page, so the viewer takes them only
 * while its board is in sight and no control has the focus.
 * @param {KeyboardEvent} event @param {HTMLElement} player @returns {boolean} */
function isBrowsersKey({ key, target, ctrlKey, metaKey, altKey }, player) {
  const focus = target instanceof Element ? target : document.body;
  if (ctrlKey || metaKey || altKey || focus.matches("input[type=search]")) return true;
  if (![" ", "Home", "End"].includes(key)) return false;
  const { top, bottom } = player.getBoundingClientRect();
  return focus.matches("button, select, summary, pre") || bottom <= 0 || top >= innerHeight;
}

/** @param {Story[]} stories @param {Map<string, number>} totals how many games each kind has, with or without a replay
 * @returns {HTMLElement} */
function replayViewer(stories, totals) {
  let [chosen, turn, timer] = [stories[0], 1, 0];
  /** @type {string | null} */
  let filter = null;
  const picker = html("select", { "aria-label": "Game" });
  const slider = html("input", { type: "range", min: 1, "aria-label": "Turn" });
  const [about, boards, rows, said, texts] = [html("div"), html("div"), html("div"), html("div"), html("div")];
  const position = html("span", { id: "position" });
  /** @type {(kind: string | null) => Story[]} */
  const ofKind = (kind) => stories.filter((story) => kind === null || story.kinds.includes(kind));
  /** @type {(step: number) => Story | undefined} */
  const neighbour = (step) => ofKind(filter)[picker.selectedIndex + step];
  const end = () => lastTurn(chosen) + 1;

  function draw() {
    slider.value = turn;
    position.textContent = turn === end() ? `after turn ${turn - 1}` : `turn ${turn} of ${end() - 1}`;
    boards.replaceChildren(...pictures(chosen, turn));
    rows.replaceChildren(turnTable(chosen, turn, jump));
    said.replaceChildren(exchange(chosen, turn));
    revealDifference(said);
  }

  /** @param {number} to */
  function show(to) {
    turn = Math.max(1, Math.min(to, end()));
    draw();
    if (turn === end()) pause();
  }

  /** @param {number} to */
  function advance(to) {
    show(to);
    setAddress(chosen, turn, filter, false);
  }

  /** @param {number} to */
  function jump(to) {
    pause();
    advance(to);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function start() {
    if (turn === end()) advance(1);
    timer = window.setInterval(() => advance(turn + 1), 180);
    play.textContent = "Pause";
  }

  /** Shows the filter and the list. @param {Story | undefined} story the one to select in it */
  function list(story) {
    pause();
    picker.replaceChildren(...ofKind(filter).map((one) => html("option", { value: one.id }, one.label)));
    picker.value = story?.id ?? "";
    for (const [kind, chip] of chips) chip.setAttribute("aria-pressed", String(kind === filter));
    [previous.disabled, next.disabled] = [!neighbour(-1), !neighbour(1)];
    player.hidden = !story || story.game.puzzle === "in-out";
    said.hidden = texts.hidden = !story;
  }

  /** @param {Story} story @param {number} [at] */
  function open(story, at) {
    chosen = story;
    list(story);
    slider.max = end();
    toOpening.textContent = openingName(story);
    toOpening.hidden = !toOpening.textContent;
    about.replaceChildren(describeGame(story));
    texts.replaceChildren(gameTexts(story));
    show(at ?? openingTurn(story));
    fitToWidth(about);
    requestAnimationFrame(() => {
      for (const pre of texts.querySelectorAll("details pre")) pre.scrollTo(0, pre.scrollHeight);
      revealDifference(said);
    });
  }

  /** @param {Story | undefined} story @param {number} [at] */
  function choose(story, at) {
    if (!story) return;
    open(story, at);
    setAddress(chosen, turn, filter, true);
  }

  /** Shows what the address names, or with no game in it the first. @returns {boolean} whether it names one */
  function followAddress() {
    const asked = askedPlace();
    const story = asked.id === null ? stories[0] : stories.find(({ id }) => id === asked.id);
    filter = story?.kinds.includes(asked.filter ?? "") ? asked.filter : null;
    if (story) {
      open(story, asked.turn);
    } else {
      list(undefined);
      about.replaceChildren(missingGame(stories, asked.caseName));
    }
    return asked.id !== null;
  }

  function comeIntoView() {
    const { top } = viewer.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 3) viewer.scrollIntoView();
    viewer.focus({ preventScroll: true });
  }

  /** @param {string | null} kind @returns {[string | null, HTMLElement]} */
  function chipFor(kind) {
    const kept = ofKind(kind).reduce((games, story) => games + (kind === SLOWEST ? 1 : story.plays || 1), 0);
    const total = totals.get(kind ?? "") ?? kept;
    const chip = html("button", {}, `${kind ?? "all"} ${count(kept)}${total > kept ? ` of ${count(total)}` : ""}`);
    chip.onclick = () => {
      filter = kind;
      if (ofKind(kind).includes(chosen)) choose(chosen, turn);
      else choose(ofKind(kind)[0]);
    };
    return [kind, chip];
  }

  /** @type {Record<string, () => void>} */
  const turnKeys = {
    ArrowLeft: () => jump(turn - 1),
    ArrowRight: () => jump(turn + 1),
    Home: () => jump(1),
    End: () => jump(end()),
    " ": () => (timer ? pause() : start()),
    m: () => jump(openingTurn(chosen)),
  };
  /** @type {Record<string, () => void>} */
  const gameKeys = { n: () => choose(neighbour(1)), p: () => choose(neighbour(-1)) };
  /** @type {(id: string, label: string, key: string) => HTMLButtonElement} */
  const button = (id, label, key) => Object.assign(html("button", { id }, label), { onclick: turnKeys[key] ?? gameKeys[key] });
  const [play, toOpening] = [button("play", "Play", " "), button("to-opening", "", "m")];
  const [previous, next] = [button("previous-game", "Previous game", "p"), button("next-game", "Next game", "n")];
  const controls = html(
    "div",
    { id: "transport", class: "controls" },
    button("to-start", "Start", "Home"),
    button("step-back", "Back", "ArrowLeft"),
    play,
    button("step", "Step", "ArrowRight"),
    button("to-end", "End", "End"),
    toOpening,
    position,
    slider,
  );
  const help = "Keys: ← → step, space plays, Home and End jump, M goes to the mistake, N and P change game. Click a row to go to its turn.";
  const player = html("div", {}, controls, html("div", { class: "stage" }, boards, rows), html("p", { class: "faint keys" }, help));
  const kinds = [...new Set(stories.flatMap((story) => story.kinds))].sort((a, b) => Number(a === SLOWEST) - Number(b === SLOWEST));
  const chips = [null, ...kinds].map(chipFor);
  const filters = html("div", { id: "filters", class: "controls" }, ...chips.map(([, chip]) => chip));
  const games = html("div", { id: "games", class: "controls" }, picker, previous, next);
  const viewer = html("div", { id: "viewer", tabindex: -1 }, filters, games, about, player, said, texts);

  picker.onchange = () => choose(neighbour(0));
  slider.oninput = () => jump(Number(slider.value));
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = gameKeys[key] ?? (player.hidden ? undefined : turnKeys[key]);
    if (!action || isBrowsersKey(event, player)) return;
    event.preventDefault();
    action();
  });
  addEventListener("hashchange", () => followAddress() && comeIntoView());
  addEventListener("click", ({ target, detail: clicks }) => {
    if (!(target instanceof Element)) return;
    // A link to the place that is already shown changes no address.
    if (target.matches("a.to-game")) comeIntoView();
    // A button that the mouse pressed gives up the focus, or space would press it again.
    else if (clicks > 0 && target.matches("#viewer button")) viewer.focus({ preventScroll: true });
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  if (followAddress()) requestAnimationFrame(comeIntoView);
  return viewer;
}
