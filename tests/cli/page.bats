#!/usr/bin/env bats
# The replay viewer and the page's layout, in a real browser.
load common
load page_helpers

PICTURE='document.querySelector("canvas").toDataURL()'

@test "a tunnel loss shows passages, the entrance, the answered room against the right one, and axes" {
    printf '2 4\n4 3\n12 10\n11 5\n2 3\n1\n1 0 TOP\n' >rooms.txt
    page judge tunnel rooms.txt -- printf '1 1\n0 1\n0 0\n'
    browse page.html "$(shade 1.5 3.8 passage)" "$(shade 1.85 3.8 room)" "$(shade 0.1 3.5 passage)" \
        "$(shade 0.8 1.5 accent)" "$(shade 0.5 0.5 bad)" "$(shade 0.06 2.8 good)" \
        "document.querySelector('canvas').getContext('2d').getImageData(0, 60, 45, 250).data.some(Boolean)" \
        "$(text_of .stage).includes('□ the right room, ✕ the answered room')"
    all_true
    page judge tunnel --hard --count 1 --bot "$BOTS/tunnel.c" --cflags -DROW_SIZE=19
    browse page.html 'document.querySelector("canvas").clientWidth / 21 >= 30' width:390 'document.querySelector("canvas").clientWidth / 21 >= 16'
    all_true
}

@test "a chase loss opens at its mistake with the better line, and row and board agree" {
    greedy_page
    local turn row column better
    read -r turn row column better < <(jq -r 'select(.mistake) | "\(.mistake.turn) \(.inputs[.mistake.turn - 1]) \(.mistake.better[0])"' results.jsonl)
    browse page.html "$POSITION" "$(text_of .current)" "$(shade "$column.35" "$row.35" note)" "$(text_of '#replays')"
    [[ ${lines[0]} == "turn $turn of 100" && ${lines[1]} == "$turn"?"$row $column"*"$better" && ${lines[2]} == true ]]
    says "A fastest win from turn $turn"
    says "starts a loop"
    maze 39 'P---E' >row.txt
    page judge chase row.txt -- printf 'R\nD\n'
    browse page.html "$(shade 1.5 1.5 bad)" "$(shade 1.5 0.5 bad)" "$(text_of '#replays').includes('K = 39')" "!$(text_of '#replays').includes('4 to 99')"
    all_true
}

@test "each turn shows its own standard error, and what was cut" {
    # shellcheck disable=SC2016
    script_file chatty 'for turn in 1 2; do' '  yes "thinking about turn $turn" | head -n 400 >&2' '  sleep 0.02; echo "0 1"; sleep 0.03' 'done'
    page judge tunnel well.txt --bot chatty
    browse page.html key:Home "$(text_of '#exchange')"
    says "Standard error in turn 1"
    [[ $output != *"turn 2"* && ${lines[-2]} == "thinking about turn 1" && ${lines[-1]} == *"more bytes not kept"* ]]
    browse page.html "document.querySelector('details pre').textContent"
    [[ ${lines[0]} == *"bytes are not kept]" && ${lines[1]} == "thinking about turn 2" ]]
}

@test "among 500 games rare verdicts are kept, filtered, and saved with a command that replays them" {
    # shellcheck disable=SC2016
    script_file mixed 'echo >>plays' '[ $(wc -l <plays) -gt 496 ] && exit' 'echo 99 99'
    page judge tunnel --count 500 --bot mixed
    grep -m2 'on turn' report.txt | grep crash
    browse page.html "$(text_of '#filters').replaceAll('\n', '|')" 'click:#filters button:nth-child(3)' 'document.querySelector("select").length' \
        key:n key:n key:n key:n "$(text_of '#about strong')" 'document.querySelector("#save a").download' "$(text_of '#save pre')" \
        'decodeURIComponent(document.querySelector("#save a").href.split(",")[1])'
    [[ ${lines[0]} == *"wrong-answer 196 of 496|crash 4|"* && ${lines[1]} == 4 && ${lines[2]} == "crash on turn 1" ]]
    printf '%s\n' "${lines[@]:5}" >"${lines[3]}"
    run -1 bash -c "${lines[4]}"
    says "crash on turn 1"
}

@test "two bots are shown apart and side by side, in the terminal too" {
    cgrig judge tunnel --count 9 --json -- cgrig-tunnel-bot >a.jsonl
    cgrig judge tunnel --count 7 --json -- true >b.jsonl || true
    run -1 cgrig report a.jsonl b.jsonl --html page.html
    for text in "tunnel, cgrig-tunnel-bot: won 9 of 9" "tunnel, true: won 0 of 7" "tunnel: 2 bots" "played by true"; do
        says "$text"
    done
    run -1 --separate-stderr cgrig report a.jsonl b.jsonl --json
    holds summary '.games == 16 and (.bots | map([.bot, .games, .wins, .later_turns_us.max == null])) == [["cgrig-tunnel-bot", 9, 9, false], ["true", 7, 0, true]]'
    browse page.html "$(text_of '#game-tunnel table')" "$(text_of main)"
    [[ ${lines[1]} == cgrig-tunnel-bot?"9 of 9"* && ${lines[2]} == true?"0 of 7"* && $output != *"9 of 16"* ]]
}

@test "a comparison of bots starts with their wins, and has both games of each differing case" {
    cc -w -DGREEDY "$BOTS/chase.c" -o greedy
    cp "$BUILD/bin/cgrig-chase-bot" right
    page compare --game chase --k 1 --count 12 --bot right --bot greedy
    browse page.html "$(text_of section).replaceAll('\n', ' ')" 'document.querySelector("select").length' \
        'document.querySelector("#bots-1 details").open = true' 'click:#bots-1 tr:last-child a' \
        'document.querySelector("select").selectedIndex + 1' 'document.querySelectorAll("canvas").length' "$(text_of .stage)"
    local lost
    lost=$(jq 'select(.type == "duel") | 12 - .new_wins' results.jsonl)
    [[ ${lines[0]} == *"right"*"won 12 of 12"*"greedy"*"won $((12 - lost)) of 12"* && ${lines[*]:1:4} == "$lost true $lost 2" ]]
    says "right: win on turn"
}

@test "each worst figure links to its turn, under any limits, and the address survives a reload" {
    # The second game has the slow first turn, and the fourth the slow second one.
    # shellcheck disable=SC2016
    script_file uneven 'echo >>plays; n=$(wc -l <plays)' '[ $n = 2 ] && sleep 0.4' 'echo 0 1' '[ $n = 4 ] && sleep 0.3' 'echo 0 2'
    for name in a b c d e; do cp well.txt $name.txt; done
    page judge tunnel ./?.txt --first-turn-ms 60000 --turn-ms 5000 --bot uneven
    local shown='document.querySelector("select").selectedOptions[0].text'
    browse page.html 'click:#game-tunnel tr:nth-child(3) a' "$shown" "$POSITION" reload "$shown" "$POSITION" \
        'click:#game-tunnel tr:nth-child(2) a' "$shown" "$POSITION" key:End reload "$shown" "$POSITION"
    [[ ${lines[*]} == *"d.txt turn 2 of 2"*"d.txt turn 2 of 2"*"b.txt turn 1 of 2"*"b.txt after turn 2" ]]
}

@test "a timeout on a busy machine has the terminal's warning" {
    page judge tunnel well.txt -- sh -c 'echo 0 1; exec sleep 9'
    jq -c 'if .cause then .starved = true | .excused_overruns = 1 else . end' results.jsonl >busy.jsonl
    run -1 cgrig report busy.jsonl --html page.html
    says "machine was busy and kept the bot waiting"
    browse page.html "$(text_of '#about')"
    says "machine was busy and kept the bot waiting"
    says "the machine held it up for"
    says "1 late turn that the machine caused"
}

@test "at 390 px nothing overflows, no figure breaks, and the controls are beside the board" {
    greedy_page
    cgrig report results.jsonl "$ROOT/tests/data/results-v1.jsonl" --html page.html || true
    local box='(selector) => document.querySelector(selector).getBoundingClientRect()'
    browse page.html width:390 'document.documentElement.scrollWidth <= 390' \
        "($box)('canvas').bottom - ($box)('#position').top < 400" \
        '[...document.querySelectorAll("td")].filter((cell) => /^[\d.,]+ .?s$/.test(cell.innerText)).map((cell) => {
            const range = new Range(); range.selectNodeContents(cell);
            return new Set([...range.getClientRects()].map((line) => line.top)).size; }).reduce((a, b) => Math.max(a, b)) === 1'
    all_true
}

@test "space plays after a button was clicked, boards follow the theme, and a cut answer has a mark" {
    greedy_page
    local play='document.querySelector("#play").innerText'
    browse page.html 'click:#to-start' 'key: ' "$play === 'Pause'" 'key: ' "$play === 'Play'" \
        theme:light "$(shade 9.5 9.5 wall)" "(window.light = $PICTURE) !== ''" theme:dark "$(shade 9.5 9.5 wall)" "$PICTURE !== light"
    all_true
    page judge tunnel well.txt -- echo a very long answer that goes on and on and on
    browse page.html "$(text_of .current)" "$(text_of '#exchange')"
    says '"a very long answer that "…'
    says "on and on and on"
}

@test "a clipped interval has a mark, and history has a 0% line and no labels that overprint" {
    jq -nc '{type: "comparison", version: 1, name: "a", ratio: 1.01, low: 0.2, high: 1.02, verdict: "unsure", unit: "ns"},
        (range(40) | {type: "history", version: 1, name: "a", commit: "c\(.)", subject: "s", unit: "ns", verdict: "slower", ratio: 1.05})' >steps.jsonl
    run -1 cgrig report steps.jsonl --html page.html
    browse page.html 'document.querySelectorAll(".clipped").length === 1' 'document.querySelector(".zero").nextSibling.textContent === "0%"' \
        '{ const boxes = [...document.querySelectorAll(".history text")].map((text) => text.getBoundingClientRect());
           boxes.length > 8 && boxes.every((a) => boxes.every((b) => a === b || a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top)) }'
    all_true
}
