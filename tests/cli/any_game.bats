#!/usr/bin/env bats
# Games that only the tests have, in tests/games, through every command that takes a game.
load common

PATH=$BUILD/tests:$PATH
CRATES=$ROOT/tests/games/crates/bots/bot.c
ROGUE='../<ro&gue>"'

browse() {
    run -0 node "$BATS_TEST_DIRNAME/browser.js" "$@"
}

# walk TURNS [FAULT]: a case of the rogue game.
walk() {
    printf '%s\n%s %s\n' "$ROGUE" "$1" "${2-0}"
}

@test "a game with no grid or solver is judged, with turns of several lines and a score" {
    printf 'crates\n10 2\n9 4 9 5\n1 2 9 9\n' >two.txt
    run -0 --separate-stderr cgrig judge crates two.txt --bot "$CRATES" --json
    holds game ".verdict == \"win\" and .score == 12 and .best == null and .winnable and .bot == \"$CRATES\" and (has(\"rules\") | not)"
    holds game '.inputs == ["4\n9\n4\n9\n5", "4\n1\n2\n9\n9"] and .answers == ["3\n1", "0\n1"] and .board == null'
    holds game '.frames[2].text == "last shelf: 3 of 10\nstored: 12\n"'
    run -1 --separate-stderr cgrig judge crates --bot "$CRATES" --cflags -DHASTY --json
    holds summary '.games == 100 and .wins > 0 and .verdicts.overflow == .findings and .findings > 0'
    holds game '.winnable == (if .verdict == "win" then true else null end)'
    run -1 cgrig judge crates two.txt --trace -- sh -c 'echo 1; sleep 9'
    says "timeout on turn 1"
    says 'and then  "1\n"'
    says 'told      "4\n9\n4\n9\n5"'
    [[ $output != *"cannot be won"* ]]
}

@test "its --width is its own, and it has no rule sets, bot or solver to ask for" {
    [[ $(cgrig gen crates --width 33 | head -n 2 | xargs) == "crates 33 "? ]]
    [[ $(cgrig gen tunnel --width 99 --height 2 | head -n 1) == "99 2" ]]
    run -2 cgrig gen crates --width 99
    says "from 2 to 60"
    run -2 cgrig gen crates --height 2
    says "not an option of crates"
    run -2 cgrig gen crates --rules referee
    says "crates has no rule sets"
    for command in judge bundle; do
        run -2 cgrig $command crates
        says "no bot for crates"
    done
    run -2 cgrig solve <(cgrig gen crates)
    says "has no solver"
}

@test "a case belongs to the game that its first line, its record or the command names" {
    for format in text jsonl; do
        run -0 cgrig check <(cgrig gen crates --count 3 --format $format) well.txt --rules referee
        says "crates: 3 valid cases"
        says "tunnel: 1 valid case"
    done
    printf '10 1\n1 2 3 4\n' >bare.txt
    run -1 cgrig check bare.txt
    cgrig gen crates --format codingame >test.json
    printf '%s\n' '{"game": "crates", "text": "10 1\n1 2 3 4"}' >record.jsonl
    run -0 cgrig check record.jsonl
    run -0 cgrig judge crates bare.txt test.json --bot "$CRATES"
    says "won 2 of 2"
    run -2 cgrig judge tunnel record.jsonl
    says "holds no tunnel case"
}

@test "stress finds its loss, says that it is not shrunk, and its command replays it" {
    run -0 cgrig stress crates --time 0.3 --bot "$CRATES"
    run -1 cgrig stress crates --bot "$CRATES" --cflags -DHASTY
    says "overflow on turn"
    says "| stored:"
    says "no shrinker. The bot loses 10 of 10"
    run -1 bash -c "$(grep 'cgrig judge' <<<"$output")"
    says "overflow on turn"
    run -1 --separate-stderr cgrig stress crates --guided --bot "$CRATES" --cflags -DHASTY --json
    holds stress '.games == 1'
}

@test "compare finds the cases that only its new bot loses" {
    { echo '#define HASTY'; cat "$CRATES"; } >hasty.c
    run -1 --separate-stderr cgrig compare --game crates --bot "$CRATES" --bot hasty.c --count 20 --width 20 --json
    holds duel '.base_wins == 20 and .findings == 20 - .new_wins and .only_new_loses[0].verdict == "overflow" and .new_bot == "hasty.c"'
    run -0 cgrig judge crates .cgrig/compare --bot "$CRATES"
}

@test "report merges its shards, and the page steps through its frames" {
    for shard in 1 2; do
        cgrig judge crates --count 20 --shard $shard/2 --bot "$CRATES" --cflags -DHASTY --json >$shard.jsonl || true
    done
    run -1 cgrig report 1.jsonl 2.jsonl --html page.html
    says "of 20 games"
    says "lost by     overflow"
    local frame='document.querySelector(".frame").innerText.split("\n")[0]' width
    width=$(jq -rs 'map(select(.verdict == "overflow"))[0].text | split("\n")[1] | split(" ")[0]' 1.jsonl)
    browse page.html "$frame" key:Home "$frame" 'document.querySelectorAll("canvas").length' 'document.body.innerText'
    [[ ${lines[0]} != "${lines[1]}" && ${lines[1]} == "last shelf: 0 of $width" && ${lines[2]} == 0 ]]
    says "together they are"
    [[ $output != *"cannot be won"* && $output != *"fewest turns"* ]]
}

@test "views draw from the record, and do not play the game again" {
    walk 3 >walk.txt
    cgrig judge "$ROGUE" walk.txt --json -- printf 'go\nstop\n' >lost.jsonl || true
    run jq -sc '.[0] | [.board.cells, .frames[1].cells, .frames[2].pieces, .solution.answers]' lost.jsonl
    [[ $output == '[[0,0,0],[[0,1]],[[0,2,0]],["go","go","go"]]' ]]
    # A game of this case would kill the process that plays it.
    jq -c --arg text "$(walk 3 5)" 'if .text then .text = $text | .inputs[1] = "as recorded" else . end' lost.jsonl >edited.jsonl
    run -1 cgrig report edited.jsonl --html page.html
    local picture='document.querySelector("canvas").toDataURL()'
    browse page.html "void (window.last = $picture)" key:Home "$picture !== last" 'document.querySelector(".turns").innerText'
    [[ ${lines[1]} == true ]]
    says "as recorded"
}

@test "a game's strings stay text in the terminal, JSON, XML, Markdown, paths and the page" {
    mkdir work
    cd work
    run -1 cgrig judge "$ROGUE" --count 2 --trace --rules wild --out lost --junit out.xml -- yes stop
    says '../</script><b a="'\''&|\x1b[2J\n'
    [[ $output != *$'\033'* && $output != *$'2J\n'[!\ ]* ]]
    run -0 cgrig judge "$ROGUE" --count 2 --junit excused.xml -- yes ''
    [[ $(xmllint --xpath 'string(//testsuite/@name)' out.xml) == "$ROGUE" ]]
    [[ $(xmllint --xpath 'count(//skipped)' excused.xml) == 2 ]]
    cgrig gen "$ROGUE" --out made
    printf '#!/bin/sh\nyes %s\n' go >right
    printf '#!/bin/sh\nyes %s\n' stop >wrong
    chmod +x right wrong
    run -1 cgrig compare --game "$ROGUE" --bot right --bot wrong --count 2 --markdown
    says '\</script\>'
    run -1 cgrig stress "$ROGUE" --bot wrong
    says "Shrunk from"
    says "The wild rules give the same loss"
    [[ $output != *$'\033'* && $output != *$'2J\n'[!\ ]* ]]
    run -0 cgrig check lost made .cgrig/stress .cgrig/compare
    [[ $(ls ..) == $'well.txt\nwork' && -z $(find . -name '*[<"&]*') ]]

    cgrig judge "$ROGUE" --count 2 --bot wrong --json >lost.jsonl || true
    run -1 --separate-stderr cgrig report lost.jsonl --json --html page.html
    holds summary '(.verdicts | to_entries[0].value) == 2 and (.groups | to_entries[0].value.losses) == 2'
    browse page.html 'document.querySelectorAll("b").length' 'document.body.innerText'
    [[ ${lines[0]} == 0 ]]
    says '../</script><b a="'
}

@test "a game that breaks is exit 2, and never the bot's loss" {
    local fault=0
    for cause in "</script>" "no verdict of its own" "off the board" "lacks a line end" "has died"; do
        walk 3 $((++fault)) >walk.txt
        run -2 --separate-stderr cgrig judge "$ROGUE" walk.txt --json -- yes go
        says "$cause"
        [[ $output != *'"verdict"'* ]]
    done
}

@test "a solver may find a win that is not proved fastest, or give up" {
    for turns in 3 5 9; do walk $turns; done >walks.txt
    run -1 --separate-stderr cgrig judge "$ROGUE" walks.txt --json -- yes stop
    [[ $(jq -sc 'map(select(.type == "game") | [.best, .winnable, (.solution.answers | length)])' <<<"$output") == '[[3,true,3],[null,true,5],[null,null,0]]' ]]
    run -0 cgrig check walks.txt
    [[ $output != *"warning"* ]]
    run -0 cgrig solve <(walk 5)
    says "may not be the fastest"
    run -2 cgrig solve <(walk 9)
    says "gave up"
}
