#!/usr/bin/env bats
# The search for a bot's losses, on bots with one planted fault each.
load common

# finds GAME FLAGS [OPTION...]: stress finds a loss from nothing, on a case that is fair.
finds() {
    rm -rf found
    run -1 --separate-stderr cgrig stress "$1" --seed 1 --time 60 --out found --json --bot "$BOTS/$1.c" --cflags "$2" "${@:3}"
    cgrig check --json found | jq --exit-status --slurp '.[0] | .best and .unusual == null and .warning == null'
}

@test "each of the 22 pairs, when wrong, shrinks to at most 9 rooms" {
    for pair in {0..21}; do
        finds tunnel -DWRONG_PAIR="$pair"
        holds game '.verdict == "wrong-answer" and .size <= 9 and .replays_lost == 10'
    done
}

@test "an array one too small needs a row of 20, and swapped coordinates two rooms" {
    finds tunnel -DROW_SIZE=19
    holds game '.text | startswith("20 2\n")'
    finds tunnel -DSWAP_XY
    holds game '.size == 2'
}

@test "a greedy chaser's maze shrinks to at most 20 floor cells" {
    for seed in 1 2 3; do
        finds chase -DGREEDY --seed $seed
        holds game '.verdict == "turn-limit" and .size <= 20 and .other_rules.verdict == "turn-limit"'
    done
}

@test "the other planted chase faults are found" {
    for fault in SWAP_ROW FORGET_ROW_0 PLAN_ONCE; do
        finds chase -D$fault
        holds game '.size <= 12'
    done
    finds chase -DCRASH_TURN=60
    holds game '.verdict == "crash" and .turns == 60'
    finds chase -DSLOW_ON_OPEN
    holds game '.verdict == "timeout" and .size == 93'
}

@test "a right bot gives no finding" {
    for game in tunnel chase; do
        run -0 cgrig stress $game --time 1 --bot "$BOTS/$game.c" --cflags -O2
        says "no loss found"
    done
}

@test "a loss is drawn, its command replays it, and it is tried first next time" {
    cp "$BOTS/chase.c" "my bot's.c"
    run -1 cgrig stress chase --bot "my bot's.c" --cflags -DGREEDY
    says "a fastest win"
    says "loses 10 of 10"
    says "The referee rules give the same loss"
    run -1 bash -c "$(grep 'cgrig judge' <<<"$output")"
    says "turn-limit on turn 100"
    run -1 --separate-stderr cgrig stress chase --bot "my bot's.c" --cflags -DGREEDY --json
    holds stress '.games == 1'
}

@test "it says when the other rule set gives no loss" {
    run -1 cgrig stress chase -- sh -c 'cgrig-chase-bot | stdbuf -oL tr UDLR udlr'
    says "under them the verdict is win"
}

@test "a bot that loses at random is replayed and counted" {
    # shellcheck disable=SC2016
    run -1 --separate-stderr cgrig stress tunnel --jobs 1 --time 1 --width 1 --height 2 --json -- sh -c 'echo >>plays; [ $(($(wc -l <plays) % 2)) = 0 ] && cgrig-tunnel-bot'
    holds game '.replays == 10 and .replays_lost == 5'
}

@test "keep-going keeps one case for each verdict" {
    finds chase "-DGREEDY -DFORGET_ROW_0" --keep-going --time 2
    jq --exit-status --slurp 'map(.verdict // empty) | length >= 2 and length == (unique | length)' <<<"$output"
}

@test "guidance finds a fault behind 12 conditions" {
    finds chase -DHIDDEN --guided --time 200
    holds game '.verdict == "crash" and .turns == 4 and (.text | startswith("7\n"))'
    run -2 cgrig stress tunnel --guided --bot "$BOTS/tunnel.rb"
    says "needs a C, C++ or Python source"
}

@test "guidance finds it in a Python bot too, and the trace names only the bot" {
    slow
    FAULT=HIDDEN run -1 --separate-stderr cgrig stress chase --guided --seed 1 --time 200 --json --bot "$BOTS/chase.py"
    holds game '.verdict == "crash" and .turns == 4 and (.stderr | test("chase.py") and (test("warm.py") | not))'
    run -0 --separate-stderr cgrig stress tunnel --guided --cold --time 0.3 --json --bot "$BOTS/tunnel.py"
    holds stress '.blocks >= 2 and .warm_games == null'
}

@test "each verdict of the replays is counted, and one play backs no claim on the rules" {
    # shellcheck disable=SC2016
    script_file moody 'echo >>plays' '[ $(($(wc -l <plays) % 3)) = 0 ] && exit' 'exec yes x'
    run -1 cgrig stress chase --jobs 1 --bot moody
    says "loses 10 of 10 replays: "
    says "crash "
    [[ $output != *"do not give"* ]]
}

@test "a shrink that is cut short says so, and the next run goes on from it" {
    slow
    script_file slow 'sleep 0.9' 'exec ./greedy'
    cc -w -DGREEDY "$BOTS/chase.c" -o greedy
    mkdir lost
    cgrig gen chase --hard --goal trap >lost/trap.txt
    run -1 cgrig stress chase --time 0.1 --out lost --first-turn-ms 9000 --bot slow
    says "cut short"
    run -1 --separate-stderr cgrig stress chase --out lost --bot greedy --json
    holds game '.shrink_complete and .size <= 20'
}

@test "a saved case that cannot be read is no clean search" {
    mkdir lost
    head -n 3 well.txt >lost/tunnel-crash-0123456789.txt
    run -2 cgrig stress tunnel --time 0.1 --out lost -- cgrig-tunnel-bot
    says "could not be read"
}
