#!/usr/bin/env bats
# The Fall's episodes 2 and 3: faulty bots are found, and right ones are never blamed.
load common

FALL=$BUILD/tests/fall-bot

# fall FILE LINES: a case whose lines are joined by "/".
fall() {
    tr / '\n' <<<"$2" >"$1"
}

# A shaft that a corridor joins. The bot can stop the rock in the first, and not in the second.
shafts() {
    fall stoppable.txt 'fall2/3 5/0 0 -3/0 0 3/0 0 3/-2 2 -9/0 0 3/2/2 0 TOP/1/0 3 LEFT 2'
    fall ambush.txt 'fall2/3 5/0 0 -3/0 0 3/0 0 3/-2 -2 -9/0 0 3/2/2 0 TOP/1/0 3 LEFT 2'
}

@test "each planted fault is found, shrunk to at most 40 rooms, and blamed on an answer" {
    slow
    for fault in ignores-rocks late only-right nearest-first route-first no-half-turns ignores-locks \
        trusts-open-rooms plans-once no-collisions; do
        for game in fall2 fall3; do
            [[ $game-$fault == fall2-no-collisions ]] && continue
            rm -rf found
            run -1 --separate-stderr cgrig stress $game --seed 1 --time 60 --out found --json -- "$FALL" $fault
            holds game '.size <= 40 and .replays_lost == 10 and .excuse == null and .mistake.turn >= 1'
            run -0 cgrig judge $game found
            says "won 1 of 1"
        done
    done
}

@test "a bot that gives no position up is often ambushed, and never blamed" {
    for game in fall2 fall3; do
        run -0 --separate-stderr cgrig judge $game --count 150 --json -- "$FALL" careless
        holds summary '.findings == 0 and .wins < .games'
        holds game '.verdict == "win" or (.excuse | startswith("an ambush")) and .mistake == null'
    done
    run -0 cgrig judge fall3 --count 150 --junit results.xml -- "$FALL" careless
    says "could not have been avoided, which is no finding"
    grep -q '<skipped message="an ambush' results.xml
}

@test "stress goes on past an ambush, and counts it" {
    shafts
    run -0 --separate-stderr cgrig stress fall2 ambush.txt --time 0.5 --json -- "$FALL" right
    holds stress '.findings == 0 and .excused_losses >= 1 and .games > .excused_losses'
    run -1 --separate-stderr cgrig stress fall2 ambush.txt --time 60 --json -- "$FALL" ignores-rocks
    holds stress '.findings == 1 and .excused_losses >= 1'
}

@test "an ambush excuses what comes after it, and nothing before" {
    shafts
    run -0 cgrig judge fall2 ambush.txt -- echo WAIT
    says "crash on turn 2, which is no finding: an ambush"
    run -1 cgrig judge fall2 ambush.txt -- true
    says "crash on turn 1"
    run -1 cgrig judge fall2 ambush.txt -- yes '2 1 LEFT'
    says "wall on turn 1"
}

@test "a mistake that a later rock would have hidden is still the bot's own" {
    fall both.txt 'fall2/3 6/0 0 -3/0 0 -3/0 0 -3/-2 2 -9/-2 -2 -9/0 0 -3/2/2 0 TOP/2/0 3 LEFT 2/0 4 LEFT 3'
    run -1 cgrig judge fall2 both.txt -- yes WAIT
    says "mistake   turn 2: WAIT leaves no way to win; 1 3 RIGHT wins against what was then shown"
}

@test "a loss that rests on an unsettled rule is no finding, and the game is labelled" {
    fall unsure.txt 'fall3/4 3/-3 0 0 0/-11 -5 2 -2/0 -3 0 0/1/0 0 TOP/1/3 1 RIGHT 1'
    run -0 --separate-stderr cgrig judge fall3 unsure.txt --json -- yes WAIT
    holds game '.verdict == "crushed" and (.excuse | contains("not known for certain")) and (.unsettled | contains("5 from RIGHT"))'
    holds summary '.unsettled_games == 1 and .findings == 0'
    run -1 cgrig judge fall3 unsure.txt -- yes wait
    says "rule is not known for this: an answer has another spelling"
}

@test "compare holds no ambush against the new bot, and does hold its own loss" {
    script_file right "exec $FALL right"
    script_file careless "exec $FALL careless"
    script_file late "exec $FALL late"
    run --separate-stderr cgrig compare --game fall3 --count 100 --bot ./right --bot ./careless --json
    holds duel '.new_wins < .base_wins and .findings == 0'
    holds comparison '.name != "fall3/wins" or .verdict != "slower" and (.why | contains("unavoidable"))'
    run -1 --separate-stderr cgrig compare --game fall3 --count 20 --bot ./right --bot ./late --json
    holds duel '.findings > 0'
}

@test "the terminal draws passages, locks, rotations, Indy and the rocks" {
    shafts
    run -1 cgrig judge fall2 stoppable.txt --trace -- printf 'WAIT\n1 2 LEFT\nWAIT\nWAIT\n'
    says "/ 1 / 0 3 LEFT"
    says "turn 2: 1 2 LEFT leaves no way to win; 1 3 RIGHT wins in 3"
    says "1  ·  ·  │@"
    says "2  · L·  │"
    says "3 ══o───═╣"
    says "3 ═══R│ ═╣v"
    says "double lines locked"
}

@test "the page draws locks, the rock and the better rotation" {
    shafts
    cgrig judge fall2 stoppable.txt --json -- yes WAIT >results.jsonl || true
    run -1 cgrig report results.jsonl --html page.html
    browse page.html "$(shade 0.2 3.5 ink)" "$(shade 2.83 0.22 ink)" "$(shade 2.83 2.22 room)" "$(shade 1.5 3.5 passage)" \
        "$(shade 1.5 3.14 good 1)" "$(shade 1.5 3.14 room)" "$(text_of .stage).includes('◆ a rock, ■ the exit, ↻ rotated right')" \
        key:ArrowRight "$(shade 1.5 3.9 passage 1)"
    [[ $(sort -u <<<"$output") == true ]]
}

@test "the bundles build with no flags, fit the site's limit, and win" {
    for game in fall2 fall3; do
        cgrig bundle $game >$game.c
        (($(wc -m <$game.c) < 100000))
        run -0 cgrig judge $game --count 100 --bot $game.c
        says "won 100 of 100"
        run -0 cgrig judge $game "$ROOT"/corpus/cases/hard/$game-* --bot $game.c
        says "won 2 of 2"
    done
}

@test "the example wins without rocks, and is crushed with them" {
    run -0 cgrig judge fall2 --count 30 --rocks 0 --warm --bot "$ROOT/examples/mender.py"
    run -1 --separate-stderr cgrig stress fall2 --seed 1 --time 60 --json --bot "$ROOT/examples/mender.py"
    holds game '.verdict == "crushed"'
}

@test "a damaged case names its line and cause" {
    local case='fall2/2 3/-3 0/2 0/-3 0/0/0 0 TOP/1/1 0 TOP 1' edit
    for edit in 's|/2 0|/2 14|;:4:3: a room type' 's|/2 0|/2|;:4:2: row has 1' 's|TOP 1|TOP 0|;:9:9: the rock' \
        's|/1/1|/2/1|;another rock' 's|/1/1|/11/1|;:8:1: the number of rocks' 's|0 0 TOP|0 2 TOP|;starts in the exit' \
        's|2 3|21 3|;:2:1: the width'; do
        # shellcheck disable=SC2001
        fall bad.txt "$(sed "${edit%;*}" <<<"$case")"
        run -1 cgrig check bad.txt
        says "${edit#*;}"
    done
}

@test "each format of gen reads back with no game named, and a case without its name gets advice" {
    for format in text jsonl codingame; do
        cgrig gen fall3 --count 4 --format $format --out $format
        run -0 --separate-stderr cgrig check $format --json
        holds coverage '.game == "fall3" and .cases == 4'
    done
    cgrig gen fall2 | sed 1d >unnamed.txt
    run -2 cgrig solve unnamed.txt
    says "such as fall2 needs its name as the first line"
    run -0 cgrig judge fall2 unnamed.txt
}

@test "where no rock surprised the bot, a crash or an illegal move is never excused" {
    fall lost.txt 'fall3/3 2/-6 3 -13/-2 4 -8/2/1 0 TOP/3/2 1 RIGHT 2/0 1 LEFT 1/0 0 LEFT 2'
    fall unsure.txt 'fall3/3 3/12 7 -13/11 2 -13/-6 10 8/2/1 0 TOP/1/0 2 LEFT 1'
    for case in lost.txt unsure.txt; do
        run -1 cgrig judge fall3 $case -- true
        run -1 cgrig judge fall3 $case -- yes garbage
        run -1 cgrig judge fall3 $case -- yes '2 0 LEFT'
    done
    run -0 cgrig judge fall3 lost.txt -- yes WAIT
    says "cannot be won"
}

@test "other games' cases are passed over, and a damaged fall is not taken for one" {
    run -0 --separate-stderr cgrig judge fall3 "$ROOT/corpus/cases/hard" --json
    holds summary '.games == 2 and .wins == 2'
    mkdir cases
    cgrig gen fall3 >cases/good.txt
    fall cases/unnamed.txt '1 2/3/3/0/0 0 TOP/1/0 0 TOP 0'
    run -2 cgrig judge fall3 cases
    says "unnamed.txt:7:9: the rock"
}
