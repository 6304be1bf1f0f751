#!/usr/bin/env bats
# Finding a game on the page and reading it: links, lists, keys, boards, charts and phones.
# shellcheck disable=SC2016
load common
load contest_helpers
load page_helpers

SHOWN='document.querySelector("select").selectedOptions[0]?.text'

# Defines these for the steps after it, until another page is loaded.
TOOLS='window.all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length > 0);
    window.box = (selector) => all(selector)[0].getBoundingClientRect();
    window.texts = (selector) => all(selector).map((one) => one.textContent);
    window.ink = (selector) => getComputedStyle(all(selector)[0]).color;
    window.isTaken = (key, on = "body") =>
        !all(on)[0].dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    window.search = (value) => Object.assign(all("#losses input")[0], { value }).dispatchEvent(new Event("input"));
    true'
NOTHING_IS_CUT='document.documentElement.scrollWidth <= innerWidth && all(".scrolls").every((one) => one.scrollWidth <= one.clientWidth)'
LABELS_ARE_LEGIBLE='all("svg text").length > 0 && all("svg text").every((one) => parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a >= 11.5)'
BUTTONS_FIT_A_FINGER='all("button, select, input, summary").every((one) => one.getBoundingClientRect().height >= 44)'
WORDS_ARE_ORDINARY='!/\b(excused|overruns?|eased|twin|fair|unsettled|unusual|undecided|deals?)\b/i.test(document.querySelector("main").textContent)'

# named_page NAME COMMAND...: NAME.html and NAME.jsonl.
named_page() {
    page "${@:2}"
    mv page.html "$1.html"
    mv results.jsonl "$1.jsonl"
}

# judged ARGS...: the records of a run of judge, in which no turn can be late.
judged() {
    cgrig judge --json --first-turn-ms 60000 --turn-ms 60000 "$@" || (($? == 1))
}

@test "the address names a game, its turn and the filter, through Back, Play, a reload and a rebuilt report" {
    for name in a b c new; do cp well.txt $name.txt; done
    judged tunnel a.txt b.txt c.txt -- printf '0 1\n7 7\n' >old.jsonl
    judged tunnel new.txt -- true >new.jsonl
    run -1 cgrig report old.jsonl --html page.html
    run -1 cgrig report new.jsonl old.jsonl --html rebuilt.html
    run -1 cgrig report <(judged tunnel b.txt -- true) --html other.html
    local pressed='document.querySelector("[aria-pressed=true]").innerText'
    browse page.html 'click:#filters button:nth-child(2)' key:n key:n "$SHOWN.includes('c.txt')" key:Home \
        back "$SHOWN.includes('b.txt') && $POSITION === 'turn 2 of 2'" \
        key:Home reload "$SHOWN.includes('b.txt') && $POSITION === 'turn 1 of 2' && $pressed === 'wrong-answer 3'" \
        'window.setInterval = (tick) => { window.tick = tick; return 1; }; true' click:#play \
        "tick(); $(text_of '#play') === 'Pause' && location.hash.includes('turn=2')" \
        'open:rebuilt.html#' "$SHOWN.includes('b.txt') && $POSITION === 'turn 2 of 2'" \
        'open:other.html#' "$SHOWN === undefined && $(text_of '#missing').includes('no replay of the game')" \
        'click:#missing a' "$(text_of '#about').startsWith('crash')" \
        'open:page.html#game=999' "$TOOLS" "$SHOWN === undefined && all('#missing').length === 1 && all('#transport').length === 0" \
        key:n "$SHOWN.includes('a.txt')"
    all_true
}

@test "losses past the replays are named, verify's cases have a link and a cause, and no game is listed twice" {
    judged tunnel well.txt -- true | head -n 1 | jq -c 'del(.run) | range(260) as $n | .case = "case-\($n)"' >many.jsonl
    run -1 cgrig report many.jsonl --html many.html
    named_page one judge tunnel well.txt -- true
    script_file wrong 'echo 7 7'
    cgrig init tunnel --bot wrong
    mkdir regressions
    jq -Rs '{title: "Test 1", testIn: .}' well.txt >regressions/a.json
    printf '1 2\n3\n3\n0\n0 0 TOP\n' | jq -Rs '{title: "Test 1", testIn: .}' >regressions/b.json
    named_page verify verify --count 1 --first-turn-ms 60000
    run -1 cgrig report <(jq -c 'del(.still_failing_checksums, .new_checksums)' verify.jsonl) --html stored.html
    browse many.html "$TOOLS" "$(text_of '#left-out').includes('names all of those') && $(text_of '#losses').includes('of 260')" \
        'click:#losses .more' 'click:#losses .more' 'new Set(texts("#losses td:first-child")).size === 260' \
        'search("case-259"); texts("#losses td")[1] === "crash on turn 1" && texts("#losses td")[2].includes("cgrig judge tunnel")' \
        'search("case-199")' '!isTaken("n", "#losses input")' 'click:#losses td:last-child' "$SHOWN.includes('case-199')" \
        open:one.html "$TOOLS" 'texts("#filters button").join() === "all 1,crash 1,slowest 1" && document.querySelector("select").length === 1' \
        open:verify.html "$TOOLS" 'all("#verify-1 a").length === 2 && texts("#verify-1 td:last-child").every((cause) => cause.includes("leads to 0 1"))' \
        'click:#verify-1 tr:nth-child(3) a' "$SHOWN.includes('10 times') && $(text_of .frame) === 'W H = 1 2'" \
        'texts("#losses td:nth-child(2)").filter((text) => text.endsWith("10 times")).length === 2 && all("#losses a").length === 3' \
        open:stored.html "$TOOLS" 'all("#verify-1 a").length === 2'
    all_true
}

@test "a loss that is not the bot's fault does not look like a finding, and the page uses ordinary words" {
    tr / '\n' <<<'fall3/4 3/-3 0 0 0/-11 -5 2 -2/0 -3 0 0/1/0 0 TOP/1/3 1 RIGHT 1' >unsure.txt
    tr / '\n' <<<'fall3/3 5/0 0 -3/0 0 3/0 0 3/-2 -2 -9/0 0 3/2/2 0 TOP/1/0 3 LEFT 2' >ambush.txt
    {
        judged fall3 unsure.txt ambush.txt -- yes WAIT | jq -c '.excused_overruns = 1 | if .excuse then .undecided = true | .unusual = "it is odd" else . end'
        cgrig check well.txt --json
    } >results.jsonl
    run -0 cgrig report results.jsonl --html page.html
    browse page.html "$TOOLS" "$WORDS_ARE_ORDINARY" 'all("#replays .bad, #losses .bad, header .bad").length === 0' \
        "texts('#filters button')[1] === \"not the bot's fault 2\" && $SHOWN.startsWith(\"Not the bot's fault\")" \
        "$(text_of '#about').includes('rests on a rule that is not known for certain')" \
        "$(text_of '#game-fall3').includes(\"2 lost games are not the bot's fault\")"
    all_true
}

@test "the mouse reaches the mistake, any row and the next game, and keys are taken only where they can play" {
    for name in a b; do printf '1 5\n3\n3\n3\n3\n3\n0\n0 0 TOP\n' >$name.txt; done
    page judge tunnel a.txt b.txt --first-turn-ms 60000 --turn-ms 60000 -- printf '0 1\n0 2\n0 0\n'
    browse page.html "$TOOLS" click:#to-start "$POSITION === 'turn 1 of 4'" click:#to-opening "$POSITION === 'turn 3 of 4'" \
        'click:.turns tr:nth-child(3) td' "$POSITION === 'turn 2 of 4'" \
        click:#next-game "$SHOWN.includes('b.txt') && all('#next-game')[0].disabled" click:#previous-game "$SHOWN.includes('a.txt')" \
        '[" ", "Home", "End"].every((key) => !isTaken(key, "#step") && !isTaken(key, "summary") && isTaken(key))' \
        'document.body.style.paddingBottom = "200vh"; scrollTo(0, 1e6); [" ", "Home", "End"].every((key) => !isTaken(key))'
    all_true
}

@test "an answer off the grid is drawn, and a tall fall fits the screen with its better line, on a phone too" {
    named_page right judge tunnel well.txt --first-turn-ms 60000 -- echo 70 1
    named_page left judge tunnel well.txt --first-turn-ms 60000 -- echo -1 2
    cgrig gen fall2 --width 13 --height 20 >tall.txt
    page judge fall2 tall.txt --first-turn-ms 60000 --turn-ms 60000 -- "$BUILD/tests/fall-bot" late
    browse right.html "$(shade 1.5 1.5 bad)" "$(text_of .stage).includes('the answered room (70 1, off the grid)')" \
        open:left.html "$(shade 0.5 2.5 bad)" "$(shade 1.06 1.8 good)" \
        open:page.html width:1280 "$TOOLS" 'all("canvas").length === 2 && box(".boards").height < 700' "$NOTHING_IS_CUT" \
        'texts(".turns th").at(-1) === "Better" && ink(".current td:last-child") === ink(".good") && ink(".current td") === ink("h1 .bad")' \
        width:390 "$NOTHING_IS_CUT" "$BUTTONS_FIT_A_FINGER" "$LABELS_ARE_LEGIBLE" 'box(".current").bottom - box("#transport").bottom < 200' \
        'all("canvas")[1].scrollIntoView(); Math.round(box("#transport").top) === 0'
    all_true
}

@test "an in/out test opens at its difference, with line numbers and a mark, and takes no keys" {
    puzzle p
    seq 1001 1300 | tee p/cases/a.in >p/cases/a.out
    named_page short judge p -- sed '151,$d'
    page judge p -- sed s/1151/1115/
    local in_sight='all("mark").every((mark) => { const [own, text] = [mark, mark.closest("pre")].map((one) => one.getBoundingClientRect());
        return own.top >= text.top && own.bottom <= text.bottom; })'
    browse page.html "$TOOLS" 'texts(".differs").join() === "1115,1151" && texts("mark").join() === "15,51"' "$in_sight" \
        'all(".differs").every((line) => getComputedStyle(line, "::before").content === `"151"`)' \
        '[" ", "Home", "End", "ArrowRight"].every((key) => !isTaken(key))' \
        open:short.html "$TOOLS" 'texts(".differs").join() === "(nothing more),1151"' "$in_sight"
    all_true
}

@test "charts are legible and tables whole at any width, with units, scales and the terminal's notes" {
    {
        judged chase --count 1 --rules statement -- true | jq -c 'if .latency_us then .latency_us = [59000000] else . end'
        judged chase --count 1 --rules referee --seed 2 -- false
        jq -nc '{version: 1, verdict: "same", ratio: 1.01, low: 0.99, high: 1.03, base: 1234567, new: 1246913, base_name: "a", new_name: "b"}
            | (.type = "comparison" | .why = "a long reason " * 20
               | . + ({name: "time", unit: "ns", rounds: 9}, {name: "later-turn", unit: "instructions"},
                      {name: "strength", unit: "elo", base: 50, new: 50, elo: 2, elo_low: -5, elo_high: 9, games: 40})),
              {type: "match", version: 1, game: "g", base_bot: "a", new_bot: "b", players: 2, least_elo: 30, faults: [],
               opponents: {a: {games: 40, wins: 20, draws: 0, defeats: 20, faults: 0, opponent_faults: 0}},
               evidence: [{games: (20, 40), elo: 2, elo_low: -5, elo_high: 9}]},
              . + {type: "history", name: "benchmark \(range(4))", commit: "c\(range(3))", subject: "s", unit: "ns", verdict: "slower"},
              {type: "profile", version: 1, game: "g", bot: "b", case: "c", turn: 1, unit: "instructions", total: 9,
               functions: [{name: ("long_name" * 9), self: 9, total: 9}], flame: [{name: "main", depth: 0, total: 9}]}'
    } >results.jsonl
    run -1 cgrig report results.jsonl --html page.html
    run -1 cgrig report <(judged chase --count 2 -- true; judged chase --count 2 -- false) --html alike.html
    local notes='["median of paired ratios", "played different cases", "under different rules", "margin is thin"]'
    browse page.html "$TOOLS" width:1280 'all(".history").length === 4 && all(".evidence, .flame").length === 2' "$LABELS_ARE_LEGIBLE" \
        "$NOTHING_IS_CUT && all('.stacked').length === 0" 'texts(".comparison td").includes("1,234,567 instructions")' \
        'texts(".interval text").join() === "−9.1%,0,+10%,−9.1%,0,+10%,−50 Elo,0,+50 Elo"' \
        "$notes.every((note) => $(text_of main).includes(note))" "$WORDS_ARE_ORDINARY" \
        width:390 "$LABELS_ARE_LEGIBLE" "$NOTHING_IS_CUT" "$BUTTONS_FIT_A_FINGER" \
        open:alike.html "$notes.every((note) => !$(text_of main).includes(note))"
    all_true
}

@test "a fault in a comparison at a contest links to its game, whose seats fit a phone" {
    bids
    bidder sound 0
    bidder flawed 999 '[ $round = 2 ] && [ $luck -lt 30 ] && exit 3'
    page compare --game p --bot sound --bot flawed --count 6 --first-turn-ms 60000 --turn-ms 60000
    browse page.html "$TOOLS" 'all("#match-1 details").forEach((one) => (one.open = true)); true' 'click:#match-1 a' \
        "$(text_of '#about').startsWith('crash') && $(text_of '#to-opening') === 'Fault' && location.hash.includes('turn=')" \
        "$WORDS_ARE_ORDINARY" width:390 "$NOTHING_IS_CUT" "$BUTTONS_FIT_A_FINGER" "$LABELS_ARE_LEGIBLE"
    all_true
}
