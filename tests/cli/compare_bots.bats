#!/usr/bin/env bats
# compare --game. Verdicts on time use changes far beyond noise.
# shellcheck disable=SC2016
load common

# row NAME CONDITION: the last `run` printed that comparison, and it meets a jq condition.
row() {
    jq --exit-status --slurp "map(select(.type == \"comparison\" and .name == \"$1\")) | length == 1 and all($2)" <<<"${output-}"
}

# every NAME N COMMAND: a right tunnel bot that first runs the command in every Nth game.
every() {
    script_file "$1" 'echo >>"$0.plays"' "if [ \$((\$(wc -l <\"\$0.plays\") % $2)) = 0 ]; then $3; fi" 'exec cgrig-tunnel-bot'
}

RIGHT=$BUILD/bin/cgrig-tunnel-bot

@test "two bots are compared, from files or from revisions" {
    git init -q -b main .
    mkdir src
    cp "$BOTS/chase.c" src/bot.c && commit right
    sed -i '1i #define GREEDY' src/bot.c
    run -1 --separate-stderr cgrig compare main --game chase --bot src/bot.c --count 30 --json
    holds duel '.base_wins == 30 and .new_wins < 30 and (.only_new_loses | length) == 30 - .new_wins'
    run -1 cgrig judge chase .cgrig/compare --bot src/bot.c
    says "won 0 of"
    run -0 cgrig compare --game chase --bot src/bot.c --bot src/bot.c --count 30
    every sleepy 1 'sleep 0.05'
    run -1 --separate-stderr cgrig compare --game tunnel --bot "$RIGHT" --bot sleepy --count 25 --json
    row tunnel/first-turn/bot '.verdict == "slower"'
}

@test "two bots that never win compare nothing, and luck is no regression" {
    run -2 cgrig compare --game tunnel --bot /bin/false --bot /bin/true --count 3
    says "neither bot wins any game"
    every moody 3 exit
    run -0 --separate-stderr cgrig compare --game tunnel --bot moody --bot moody --count 40 --threshold 900 --json
    holds duel '.by_chance > 0 and .findings == 0'
}

@test "losses that keep to no case are a finding by their number" {
    slow
    every flaky 5 exit
    run -1 --separate-stderr cgrig compare --game tunnel --bot "$RIGHT" --bot flaky --count 100 --width 1 --height 2 --json
    row tunnel/wins '.verdict == "slower" and .base == 100 and .new < 90 and (.why | contains("crash"))'
    run -1 cgrig report - <<<"$output"
    every half 2 exit
    run -1 --separate-stderr cgrig compare --game tunnel --bot half --bot /bin/false --count 60 --width 1 --height 2 --json
    row tunnel/wins '.verdict == "slower" and .new == 0'
}

@test "one slow turn in some of the games is slower" {
    sed 's/usleep(400000)/usleep(100000)/; s/luck % 100/(unsigned)width % 3 * 50/; 1i #define SLEEPS 1' "$BOTS/tunnel.c" >new.c
    run -1 --separate-stderr cgrig compare --game tunnel --bot "$BOTS/tunnel.c" --bot new.c --count 45 --height 9 --json
    row tunnel/worst-turn '.verdict == "slower"'
}

@test "a few games that never differ prove nothing, and the advice works" {
    cgrig gen chase --count 10 --k 50 --out cases
    run -0 --separate-stderr cgrig compare --game chase --bot "$BOTS/chase.c" --bot "$BOTS/chase.c" --cases cases --json
    row chase/turns/bot '.verdict == "unsure" and .low < 1 and .high > 1 and (.why | contains("--cases"))'
    [[ $output != *--count* ]]
}

@test "a wrapper or a link at a revision runs that revision's code" {
    git init -q -b main .
    every real 1 :
    script_file wrapper 'exec ./real'
    script_file beside 'exec "$(dirname "$0")/real"'
    script_file absolute "exec $PWD/real"
    ln -s real link
    commit right
    script_file real 'exec yes 9 9'
    for bot in wrapper beside link; do
        run -1 --separate-stderr cgrig compare main --game tunnel --bot $bot --count 12 --json
        holds duel '.base_wins == 12 and .new_wins == 0'
    done
    run -2 cgrig compare main --game tunnel --bot absolute
    says "names the work tree"
}

@test "an option that does nothing here gets a warning" {
    run -0 cgrig compare --game tunnel --bot "$RIGHT" --bot "$RIGHT" --count 2 --time 9 --target x
    for option in time target; do
        says "--$option is ignored with --game"
    done
}
