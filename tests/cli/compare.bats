#!/usr/bin/env bats
# compare, history and bench, in real repositories. Verdicts on time use changes far beyond noise.
load common

setup_file() {
    [[ -e $BUILD/libexec/cgrig/cgrig-bench ]] || skip "this build has no benchmarks"
    cd "$BATS_FILE_TMPDIR" || return
    # The loop is compiled once. What a commit changes is work.c, which builds in an instant.
    cat >main.cc <<'CC'
#include <benchmark/benchmark.h>
extern "C" const int work, fails;
extern "C" const char other[];
static void spin(benchmark::State &state, int steps) {
    if (fails) state.SkipWithError("on purpose");
    for (auto _ : state) {
        state.PauseTiming();
        for (int i = 0; i < work; i++) benchmark::DoNotOptimize(i);
        state.ResumeTiming();
        for (int i = 0; i < steps * 1000; i++) benchmark::DoNotOptimize(i);
    }
}
static const bool registered = (benchmark::RegisterBenchmark("spin/(a+b)|c", spin, work),
                                benchmark::RegisterBenchmark(other, spin, 100));
CC
    c++ -O2 -c main.cc
}

# work_is WORK [OTHER [FAILS]]
work_is() {
    echo "const int work = $1, fails = ${3-0}; const char other[] = \"${2-steady}\";" >work.c
}

LINK="cc work.c $BATS_FILE_TMPDIR/main.o -o bench -lbenchmark_main -lbenchmark -lstdc++"

# program NAME WORK [OTHER [FAILS]]
program() {
    work_is "${@:2}"
    $LINK
    mv bench "$1"
}

commit() {
    git add -A
    git commit -qm "$1" --allow-empty
}

@test "bench checks its results and shows each turn beside its limit" {
    run -0 --separate-stderr cgrig bench --time 0.01 --json
    holds benchmark '.ns > 0 and (.name | test("^(tunnel|chase)/[a-z-]+/[a-z]+$"))'
    for name in chase/{distance/{bitset,queue},solve/{bitset,plain}} tunnel/match/{bare,judge} {tunnel,chase}/{first,later}-turn/{typical,worst}; do
        says "\"$name\""
    done
    run -0 cgrig bench --time 0.01 --filter chase/later
    says "limit 50 ms"
    run -2 cgrig bench --filter nothing
}

@test "a large change is slower or faster, and a copy is neither" {
    program base 100
    program slow 300
    run -1 --separate-stderr cgrig compare --exe base slow --filter spin --json
    holds comparison '.verdict == "slower" and .low <= .ratio and .ratio <= .high'
    run -0 cgrig compare --exe slow base --filter spin --markdown
    says '| spin/(a+b)\|c |'
    says faster
    run -0 --separate-stderr cgrig compare --exe base base --threshold 50 --json
    holds comparison '.verdict == "same"'
    run -0 cgrig compare --exe base slow --time 0.01
    says "unsure: after"
}

@test "benchmarks that come and go are named, and one that fails is no result" {
    program base 100 old
    program new 100 new
    program broken 1 old 1
    run -0 cgrig compare --exe base new --threshold 50
    says added
    says removed
    run -2 cgrig compare --exe base broken
    says "on purpose"
    run -2 cgrig compare --exe base new --filter nothing
    run -2 cgrig compare --exe base /bin/true
}

@test "instruction counts are exact, and catch one part in a hundred" {
    program base 100
    program more 101
    cp base a-copy-under-a-much-longer-name
    run -0 --separate-stderr cgrig compare --exe base a-copy-under-a-much-longer-name --instructions --json
    holds comparison '.ratio == 1 and .verdict == "same"'
    run -1 --separate-stderr cgrig compare --exe base more --instructions --json
    holds comparison 'if .name == "steady" then .ratio == 1 else .verdict == "slower" and (.ratio - 1.01 | fabs) < 0.0005 end'
}

@test "revisions are built with CMake, cached, and leave the repository as it was" {
    git init -q -b main .
    printf 'cmake_minimum_required(VERSION 3.22)\nproject(p C)\nadd_executable(mine work.c %s)\ntarget_link_libraries(mine benchmark_main benchmark stdc++)\n' \
        "$BATS_FILE_TMPDIR/main.o" >CMakeLists.txt
    work_is 100 && commit base
    work_is 150 && git stash -q
    work_is 200 && git add work.c
    work_is 300 && rm well.txt
    snapshot() {
        find . -path ./.cgrig -prune -o -type f -print0 | sort -z | xargs -0 sha1sum
        GIT_OPTIONAL_LOCKS=0 git status --short
    }
    local before
    before=$(snapshot)
    run -1 cgrig compare main --target mine --filter spin
    says "building the work tree"
    run -0 cgrig compare main main --target mine --threshold 50
    [[ $output != *building* ]]
    run -2 cgrig compare no-such-branch
    run -2 cgrig compare main --target other
    run -124 timeout --signal=INT 0.5 cgrig compare main --build 'touch spoiled; sleep 60'
    [[ $(snapshot) == "$before" ]]
}

@test "history marks the step, resumes, and bisects past a broken build" {
    git init -q -b main .
    for number in {1..16}; do
        work_is $((number < 11 ? 100 : 300))
        ((number != 9)) || echo broken >>work.c
        commit "commit $number"
    done
    local options=(--build "$LINK" --target bench --filter spin --threshold 50 --json)
    run -1 --separate-stderr cgrig history main --bisect "${options[@]}"
    holds bisect ".commit == \"$(git rev-parse main~5)\" and .why == null"
    [[ $(find .cgrig/builds -name program | wc -l) -lt 9 ]]
    run -0 --separate-stderr cgrig history main~3..main --bisect "${options[@]}"

    run -0 --separate-stderr cgrig history main~15..main~10 "${options[@]}"
    local part=$output
    run -1 --separate-stderr cgrig history main~15..main "${options[@]}"
    [[ $output == "$part"* && ${#lines[@]} == 15 ]]
    holds history '.compiler and .machine and .verdict == ({"commit 9": "skipped", "commit 11": "slower"}[.subject] // "same")'
    run -1 cgrig report .cgrig/history/*
    says "<- step"
}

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
    printf '#!/bin/sh\nsleep 0.05\nexec cgrig-tunnel-bot\n' >sleepy && chmod +x sleepy
    run -1 --separate-stderr cgrig compare --game tunnel --bot "$BUILD/bin/cgrig-tunnel-bot" --bot sleepy --count 25 --json
    holds comparison '(.name != "tunnel/first-turn/bot") or .verdict == "slower"'
}

@test "history goes on past a renamed benchmark, and bisect doubts an end that it cannot measure" {
    git init -q -b main .
    work_is 100 steady && commit old
    work_is 100 steadier && commit renamed
    echo broken >>work.c && commit broken
    local options=(--build "$LINK" --target bench --filter stead --threshold 50 --json)
    run -0 --separate-stderr cgrig history main "${options[@]}"
    holds history '.verdict == if .subject == "broken" then "skipped" else "added" end'
    run -0 --separate-stderr cgrig history main --bisect "${options[@]}" --filter spin
    holds bisect '.verdict == "unsure" and (.why | contains("could not be measured"))'
}

@test "a program's own talk is no benchmark" {
    program quiet 100
    printf '#!/bin/sh\necho loading data\nexec ./quiet "$@"\n' >talker && chmod +x talker
    run -0 cgrig compare --exe talker talker --threshold 50
    run -2 cgrig compare --exe quiet quiet --cflags -O3
    says "needs --game"
}

@test "two bots that never win compare nothing, and luck is no regression" {
    run -2 cgrig compare --game tunnel --bot /bin/false --bot /bin/true --count 3
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho >>plays\n[ $(($(wc -l <plays) %% 3)) != 0 ] && exec cgrig-tunnel-bot\n' >moody && chmod +x moody
    run -0 --separate-stderr cgrig compare --game tunnel --bot moody --bot moody --count 40 --threshold 900 --json
    holds duel '.by_chance > 0 and .findings == 0'
}
