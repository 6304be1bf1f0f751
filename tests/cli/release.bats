#!/usr/bin/env bats
# What the release of commit e6a2ed7 promised. Never regenerate tests/data/v1: it is that release's.
load common

V1=$ROOT/tests/data/v1

# still_holds TOPIC: every fact that the release printed on it is printed now.
still_holds() {
    "$ROOT/tests/release/observe" "$1" >observed
    [[ -s $V1/$1.txt ]]
    run -0 env LC_ALL=C comm -23 "$V1/$1.txt" observed
    [[ -z $output ]]
}

@test "a seed and options give the cases that they gave" {
    still_holds cases
}

# Checksums, run ids and the wording of causes are not promised.
without_unpromised() {
    jq --raw-input --raw-output 'capture("(?<run>[^:]*): (?<facts>.*)") | "\(.run): \(.facts | fromjson | del(.[3, 4, 12]))"'
}

@test "verdicts are what they were" {
    diff <(without_unpromised <"$V1/runs.txt") <("$ROOT/tests/release/observe" runs | without_unpromised)
}

@test "every command keeps its flags" {
    still_holds flags
}

@test "fuzz targets and benchmarks keep their names" {
    needs cgrig-bench
    still_holds names
}

@test "every record keeps its fields" {
    needs cgrig-bench
    needs coverage
    still_holds fields
}

@test "a program on cgrig.h builds and prints what it printed" {
    cc -Wall -Wextra -Werror -I"$ROOT/core" "$ROOT/tests/release/library.c" "$BUILD/core/libcgrig.a" -o library
    ./library | diff "$V1/library.txt" -
}

@test "stored losses are played first, and found again under the same name" {
    cp -r "$V1/stored" .cgrig
    run -1 --separate-stderr cgrig stress chase --jobs 1 --bot "$BOTS/chase.c" --cflags -DGREEDY --json
    holds stress '.games == 1'
    holds game ".path == \"$(echo .cgrig/stress/chase-*)\""
    run -1 --separate-stderr cgrig stress tunnel --jobs 1 --bot "$BOTS/tunnel.c" --cflags -DWRONG_PAIR=7 --json
    holds stress '.games == 1'
    run -0 cgrig check .cgrig/stress .cgrig/compare .cgrig/stress.jsonl
    says "6 valid, 0 invalid"
    diff -r "$V1/stored/stress" .cgrig/stress
}

@test "stored results are replayed on the page" {
    run -1 cgrig report "$V1/stored/stress.jsonl" "$V1/stored/findings.jsonl" --html old.html
    says "turn-limit on turn 100"
    says "heap-buffer-overflow"
    run -0 node "$BATS_TEST_DIRNAME/browser.js" old.html 'document.querySelector("main").innerText'
    says "turn 1 of 100"
    says "starts a loop"
    says "A fastest win"
}

@test "a stored fuzz corpus and its findings are taken up" {
    needs libfuzzer
    cp -r "$V1/stored" .cgrig
    run -0 cgrig fuzz chase_turn --engine libfuzzer --time 0.2
    says "the earlier finding $(echo .cgrig/fuzz/findings/*) passes now"
    (cd "$V1/stored" && find fuzz -type f -exec sha1sum {} +) | (cd .cgrig && sha1sum --quiet --check)
}

@test "stored history opens" {
    run -1 cgrig report "$V1"/stored/history/*
    says "<- step"
    run -1 --separate-stderr cgrig report "$V1"/stored/history/* --json
    [[ $output == "$(cat "$V1"/stored/history/*)" ]]
}

# stored/verify is what commit 94ad302 left after a bot lost tests/lost.txt and won regressions/won.txt.
@test "verify's stored memory still says what was lost" {
    cp -r "$V1"/project/* .
    mkdir .cgrig
    cp -r "$V1/stored/verify" .cgrig
    run -0 --separate-stderr cgrig verify --count 1 --time 0.01 --json -- cgrig-chase-bot
    holds verify '.fixed == ["tests/lost.txt"]'
}
