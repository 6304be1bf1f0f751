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
    c++ -O2 -c main.cc "$ROOT/tests/benchmarks/kinds.cc"
}

# work_is WORK [OTHER [FAILS]]
work_is() {
    echo "const int work = $1, fails = ${3-0}; const char other[] = \"${2-steady}\";" >work.c
}

LINK="cc work.c $BATS_FILE_TMPDIR/main.o -o bench -lbenchmark_main -lbenchmark -lstdc++"

# kinds NAME WORK: the benchmarks of tests/benchmarks/kinds.cc.
kinds() {
    work_is "$2"
    cc work.c "$BATS_FILE_TMPDIR/kinds.o" -o "$1" -lbenchmark_main -lbenchmark -lstdc++
}

# program NAME WORK [OTHER [FAILS]]
program() {
    work_is "${@:2}"
    $LINK
    mv bench "$1"
}

@test "bench shows each turn beside its limit" {
    run -0 --separate-stderr cgrig bench --time 0.01 --json
    holds benchmark '.ns > 0 and (.name | test("^(tunnel|chase|fall2|fall3)/[a-z-]+/[a-z]+$"))'
    for name in chase/{distance/{bitset,queue},solve/{bitset,plain}} tunnel/match/{bare,judge} {tunnel,chase,fall2,fall3}/{first,later}-turn/{typical,worst}; do
        says "\"$name\""
    done
    run -0 cgrig bench --time 0.01 --filter chase/later
    says "limit 50 ms"
    run -2 cgrig bench --filter nothing
    says "no benchmark matches"
}

# A copy of cgrig whose own benchmarks are this program.
with_suite() {
    mkdir -p prefix/bin prefix/libexec/cgrig
    cp "$BUILD/bin/cgrig" prefix/bin
    cp "$1" prefix/libexec/cgrig/cgrig-bench
    script_file prefix/libexec/cgrig/cgrig-bench-match :
}

@test "bench runs a user's program, or builds the project's, and writes JUnit" {
    git init -q .
    work_is 1
    cgrig init --target bench --build "$LINK"
    run -0 --separate-stderr cgrig bench --time 0.01 --json --junit junit.xml
    [[ $(jq --raw-output .name <<<"$output" | xargs) == "spin/(a+b)|c steady" ]]
    [[ $(xmllint --xpath 'concat(count(//testcase), count(//failure))' junit.xml) == 20 ]]
    work_is 1 other 1
    $LINK
    run -2 cgrig bench --exe bench --junit junit.xml
    says "on purpose"
    [[ $(xmllint --xpath 'count(//error)' junit.xml) == 1 ]]
}

@test "a benchmark whose result is wrong fails" {
    # The real program that times judge, beside a bot that answers wrongly.
    with_suite "$BUILD/libexec/cgrig/cgrig-bench-match"
    script_file prefix/bin/cgrig-tunnel-bot 'exec yes 9 9'
    for name in bare judge; do
        run -2 prefix/bin/cgrig bench --time 0.01 --filter $name
        says "tunnel/match/$name/real_time failed: signature"
    done
}

@test "a turn past its limit is a finding" {
    kinds kinds 1
    with_suite kinds
    run -1 prefix/bin/cgrig bench --time 0.01 --filter limited
    says "past its limit"
    run -1 cgrig report <(prefix/bin/cgrig bench --time 0.01 --filter limited --json)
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
    says "no benchmark matches"
    run -2 cgrig compare --exe base /bin/true
    says "no benchmark matches"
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
    says "cannot find the revision"
    run -2 cgrig compare main --target other
    says "does not build"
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
    run -1 cgrig report - --html bisect.html <<<"$output"
    browse bisect.html "$(text_of .bisection)"
    [[ $output == "spin/(a+b)|c became slower (+"*"%) with $(git rev-parse --short=10 main~5): commit 11" ]]
    run -0 --separate-stderr cgrig history main~3..main --bisect "${options[@]}"

    run -0 --separate-stderr cgrig history main~15..main~10 "${options[@]}"
    local part=$output
    run -1 --separate-stderr cgrig history main~15..main "${options[@]}"
    [[ $output == "$part"* && ${#lines[@]} == 15 ]]
    holds history '.compiler and .machine and .verdict == ({"commit 9": "skipped", "commit 11": "slower"}[.subject] // "same")'
    run -1 cgrig report .cgrig/history/*
    says "<- step"
}

@test "history goes on past a renamed benchmark, and an end that cannot be measured is no pass" {
    git init -q -b main .
    work_is 100 steady && commit old
    work_is 100 steadier && commit renamed
    echo broken >>work.c && commit broken
    local options=(--build "$LINK" --target bench --filter stead --threshold 50 --json)
    run -2 --separate-stderr cgrig history main "${options[@]}"
    holds history '.verdict == if .subject == "broken" then "skipped" else "added" end'
    says "nothing was compared"
    run -2 cgrig history main "${options[@]}" --filter spin
    says "last commit"
    run -2 --separate-stderr cgrig history main --bisect "${options[@]}" --filter spin
    holds bisect '.verdict == "unsure" and (.why | contains("could not be measured"))'
}

@test "a program's own talk is no benchmark" {
    program quiet 100
    printf '#!/bin/sh\necho loading data\nexec ./quiet "$@"\n' >talker && chmod +x talker
    run -0 cgrig compare --exe talker talker --threshold 50
    run -2 cgrig compare --exe quiet quiet --cflags -O3
    says "needs --game"
}

@test "a benchmark is timed on its own clock, once it is warm" {
    kinds base 1
    kinds slow 10
    run -1 --separate-stderr cgrig compare --exe base slow --filter 'elsewhere|manual|lazy' --json
    holds comparison '.verdict == "slower" and .clock == {elsewhere: "real", manual: "manual", lazy: "cpu"}[.name | split("/")[0]]'
    [[ ${#lines[@]} == 3 ]]
}

@test "threads get their processors, and counts are for one iteration" {
    kinds base 1
    run -0 cgrig compare --exe base base --filter counted/threads --time 0.01
    [[ $(sort -u processors) == "$(nproc)" ]]
    run -0 --separate-stderr cgrig compare --exe base base --filter counted --instructions --json
    jq --exit-status --slurp 'map(.new) | length == 4 and max / min < 1.05' <<<"$output"
}

@test "a name used twice, a hang and bad JSON are each named" {
    kinds base 1
    run -2 cgrig compare --exe base base --filter twice
    says 'two benchmarks named "twice"'
    run -2 cgrig compare --exe base base --filter hangs --timeout 1
    says "benchmark hangs did not end within 1 s"
    says "--timeout"
    COMMAS=1 run -2 cgrig compare --exe base base --filter commas
    says '"iterations": 1,234'
}

@test "a benchmark that skips itself gets a row, and the others are compared" {
    program base 100
    # Google Benchmark has SkipWithMessage only from 1.8, so this writes what it would.
    # shellcheck disable=SC2016
    script_file skipper 'for word; do case $word in --benchmark_out=*) out=${word#*=} ;; esac; done' \
        'case "$*" in *^steady*) echo "{\"benchmarks\": [{\"name\": \"steady\", \"skipped\": true, \"skip_message\": \"no GPU\"}]}" >"$out" ;;' \
        '*) exec ./base "$@" ;; esac'
    run -2 --separate-stderr cgrig compare --exe base skipper --threshold 50 --json
    holds comparison 'if .name == "steady" then .verdict == "skipped" and (.why | contains("no GPU")) else .verdict == "same" end'
    holds problem '.message | contains("steady")'
}

@test "only what this build made is measured" {
    git init -q -b main .
    work_is 100 && commit base
    mkdir build && program build/bench 100
    work_is 1000
    run -1 cgrig compare main --build "mkdir out && $LINK && mv bench out" --target bench --filter spin
}

@test "a shallow clone has no history" {
    git init -q -b main whole
    (cd whole && work_is 100 && commit base && work_is 1000 && commit slower)
    git clone -q --depth 1 "file://$PWD/whole" shallow
    cd shallow
    run -2 cgrig history 'HEAD^!' --build "$LINK" --target bench
    says shallow
}

@test "submodules, very many files and :/message all work" {
    slow
    git init -q -b main part
    (cd part && work_is 100 && commit base)
    git init -q -b main whole
    cd whole
    git -c protocol.file.allow=always submodule -q add ../part part
    mkdir many && (cd many && seq --format "%080g" 30000 | xargs touch)
    commit "the base"
    (cd part && work_is 1000)
    run -1 cgrig compare ':/the base' --build "cd part && $LINK" --target bench --filter spin
}

@test "no side is measured with the other's files" {
    git init -q -b main .
    work_is 100 && commit base
    work_is 1000
    git update-index --assume-unchanged work.c
    run -1 cgrig compare main --build "$LINK" --target bench --filter spin
    run -2 cgrig compare main --target bench --filter spin \
        --build "cc -shared -fPIC work.c -o libwork.so && ${LINK/work.c/} -L. -lwork -Wl,-rpath,\$PWD"
    says libwork.so
    run -1 cgrig compare main --build "${LINK/work.c/$PWD/work.c}" --target bench --filter spin
}
