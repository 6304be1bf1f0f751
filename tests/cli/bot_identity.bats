#!/usr/bin/env bats
# What is played, compared and reported is the bot that was asked for.
# shellcheck disable=SC2016
load common

@test "--cflags pair up with two bots, and add up for one" {
    run -1 --separate-stderr cgrig compare --game tunnel --count 12 --json \
        --bot "$BOTS/tunnel.c" --cflags -O1 --bot "$BOTS/tunnel.c" --cflags -DSWAP_XY
    holds duel '.base_wins == 12 and .new_wins < 3 and (.base_bot | endswith(" -O1")) and (.new_bot | endswith(" -DSWAP_XY"))'
    run -1 bash -c "$(jq --raw-output 'select(.type == "duel").only_new_loses[0].replay' <<<"$output")"
    run -1 cgrig judge tunnel --count 3 --bot "$BOTS/tunnel.c" --cflags -DSWAP_XY --cflags -O1
    run -2 cgrig compare --game tunnel --bot "$BOTS/tunnel.c" --bot "$BOTS/tunnel.c" --cflags -g --cflags -g --cflags -g
    says "once for each --bot"
}

@test "no repeated flag is dropped in silence" {
    run -0 cgrig judge tunnel --count 1 --seed 4 --seed=5
    says "--seed 4 is ignored"
    says "from seed 5"
}

@test "a revision is built with its own headers and run with its own modules" {
    git init -q -b main .
    mkdir src
    echo '/* as it should be */' >src/faults.h
    { echo '#include "faults.h"' && cat "$BOTS/tunnel.c"; } >bot.c
    echo 'ANSWER = "0 2"' >src/answers.py
    printf 'import answers\nprint("0 1")\nprint(answers.ANSWER)\n' >bot.py
    commit right
    echo '#define SWAP_XY' >src/faults.h
    echo 'ANSWER = "9 9"' >src/answers.py
    local options=(main --game tunnel --cases well.txt --first-turn-ms 9000 --turn-ms 9000 --json)
    run -1 --separate-stderr cgrig compare "${options[@]}" --bot bot.c --cflags "-I$PWD/src"
    holds duel '.base_wins == 1 and .new_wins == 0'
    PYTHONPATH=$PWD/src run -1 --separate-stderr cgrig compare "${options[@]}" --bot bot.py
    holds duel '.base_wins == 1 and .new_wins == 0'
    printf '[language C]\nbuild = gcc -w -I{project}/src {file} -o bot\n' >cgrig.ini
    run -1 --separate-stderr cgrig compare "${options[@]}" --bot bot.c
    holds duel '.base_wins == 1 and .new_wins == 0'
}

two_bots_in() {
    run -1 --separate-stderr cgrig report "$1" --json
    holds summary '[.bots[].wins] | sort == [0, 1]'
    holds summary '[.bots[].bot_label] | unique | length == 2'
}

@test "a report tells apart an edited bot, other flags and an edited script" {
    cp "$BOTS/tunnel.c" bot.c
    cgrig judge tunnel well.txt --json --bot bot.c | tee flags.jsonl >edit.jsonl
    cgrig judge tunnel well.txt --json --bot bot.c --cflags -DSWAP_XY >>flags.jsonl || true
    two_bots_in flags.jsonl
    sed -i '1i #define SWAP_XY' bot.c
    cgrig judge tunnel well.txt --json --bot bot.c >>edit.jsonl || true
    two_bots_in edit.jsonl
    for text in 'exec cgrig-tunnel-bot' 'exit 1'; do
        echo "$text" >bot
        cgrig judge tunnel well.txt --json -- sh bot >>script.jsonl || true
    done
    two_bots_in script.jsonl
}

@test "a crash in the build with coverage alone is no finding" {
    sed 's/^    scanf("%d", &x);/&\n    extern void __sanitizer_cov_trace_pc(void) __attribute__((weak));\n    if (__sanitizer_cov_trace_pc) abort();/' "$BOTS/tunnel.c" >bot.c
    run -0 --separate-stderr cgrig stress tunnel --guided --time 0.2 --json --bot bot.c
    holds stress '.findings == 0 and .unconfirmed > 0'
    says "only the build with coverage"
}
