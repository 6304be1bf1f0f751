#!/usr/bin/env bats
# A user's own targets, under both real engines.
load common

# target FILE BODY [DECLARATION...]: the body is on line 7, and the declarations start on line 9.
target() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' '#include <string.h>' 'static void *volatile kept;' \
        'int first(const char *, size_t), second(const char *, size_t);' \
        'int LLVMFuzzerTestOneInput(const char *data, size_t size) {' "$2" 'return 0; }' "${@:3}" >"$1"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    needs afl
}

@test "each engine's finding is minimised, saved, replayed, reported and kept" {
    target "it's a bug.c" 'puts("noise"); if (size > 3 && memchr(data, 7, size)) kept = (void *)(size_t)data[size];'
    for engine in libfuzzer afl; do
        run -1 --separate-stderr cgrig fuzz "it's a bug.c" --engine $engine --time 60 --jobs 1 --fail-fast --out "$engine's out" --json --junit junit.xml
        holds finding ".repeats and .cause == \"heap-buffer-overflow in it's a bug.c:7\""
        holds fuzz '.findings == 1'
        [[ $(cat "$engine's out"/findings/*/input | wc -c) == 4 ]]
        grep -q AddressSanitizer "$engine's out"/findings/*/report.txt
        [[ $(xmllint --xpath 'count(//failure)' junit.xml) == 1 ]]
    done
    local inputs
    inputs=$(jq 'select(.type == "fuzz").execs' <<<"$output")
    run -1 cgrig report - --html found.html <<<"$output"
    browse found.html "$(text_of '#fuzz .bad')" "$(text_of '#fuzz pre')" "$(text_of '#fuzz tr + tr')"
    [[ ${lines[0]} == "heap-buffer-overflow in it's a bug.c:7" && ${lines[2]//,/} == it_s_a_bug$'\t'afl$'\t'$inputs$'\t'1 ]]
    run -1 bash -c "${lines[1]}"
    run -1 cgrig fuzz "it's a bug.c" --engine libfuzzer --time 0.1 --out "afl's out"
    says "from an earlier campaign"
    [[ $output != *building* ]]
    target "it's a bug.c" 'if (size > 9) kept = 0;'
    run -0 cgrig fuzz "it's a bug.c" --engine libfuzzer --time 0.1 --out "afl's out" --junit junit.xml
    says "passes now"
    [[ $(xmllint --xpath 'concat(count(//testcase), count(//failure))' junit.xml) == 10 ]]
}

@test "two overflows are two findings, one reached in many ways is one, and a leak and a failing seed count" {
    target two.c 'if (size > 1 && *data == 65) first(data, size); if (size > 1 && *data == 66) first(data + 1, size - 1); if (size > 1 && *data == 67) second(data, size); if (size == 3 && *data == 68) kept = malloc(9), kept = 0;' \
        'int first(const char *data, size_t size) { char *copy = malloc(4); memcpy(copy, data, size); free(copy); return 0; }' \
        'int second(const char *data, size_t size) { char copy[4]; memcpy(copy, data, size); return *copy; }'
    mkdir seeds
    for seed in A12345 A123456789 B123456 C12345 D12 fine; do
        printf %s $seed >seeds/$seed
    done
    for engine in libfuzzer afl; do
        cgrig fuzz two.c --seeds seeds --engine $engine --jobs 1 --time 600 --out $engine --json >$engine.jsonl 3>&- &
        eventually has_lines 3 $engine.jsonl
        kill -INT $!
        wait $! && return 1
        diff <(jq --raw-output 'select(.type == "finding").cause' $engine.jsonl | sort) - <<END
heap-buffer-overflow in two.c:9
memory leaks in two.c:7
stack-buffer-overflow in two.c:10
END
        # The seeds that fail were set aside, and are back.
        (cd $engine/corpus/two && sha1sum ../../../seeds/* | cut -c1-40 | xargs ls >/dev/null)
    done
    run -2 cgrig fuzz two.c --seeds seeds --minimize
    says "nothing was removed"
}

@test "a group is built from its own folder, again when a header changes, and keeps regressions" {
    target fuzz/decode.c 'first(data, size);'
    mkdir -p src fuzz/seeds
    echo '#define ROOM 4' >src/room.h
    printf '%s\n' '#include <room.h>' '#include <string>' 'extern "C" int first(const char *data, size_t size) {' \
        'char out[ROOM] = "";' 'if (size == 9 && std::hash<std::string_view>()({data, 9}) == std::hash<std::string_view>()("\xff magic \"")) out[size] = 1;' \
        'if (size > 9999)' 'return 1;' 'return *out; }' >src/decode.cpp
    printf '\xef\xbb\xbf# Saved on Windows\r\nmagic word="\\xff magic \\""\r\n' >fuzz/words.dict
    echo 12345678 >fuzz/seeds/nine
    printf '%s\n' '[fuzz decode]' 'sources = fuzz/decode.c src/*.cpp' 'cflags = -Isrc -std=c++17' 'dictionary = fuzz/words.dict' \
        'seeds = fuzz/seeds # to start from' 'regressions = fuzz/regressions' 'max-len = 9' >cgrig.ini
    cd src
    [[ $(cgrig fuzz --list) == decode ]]
    run -1 --separate-stderr cgrig fuzz --engine libfuzzer --time 100 --fail-fast --json
    holds finding '.cause == "index out of bounds in decode.cpp:5" and (.regression | startswith("../fuzz/regressions/decode-"))'
    rm -r .cgrig/fuzz
    run -1 --separate-stderr cgrig fuzz --engine libfuzzer --time 0.1 --fail-fast --json
    holds finding .earlier
    echo '#define ROOM 10' >room.h
    run -0 --separate-stderr cgrig fuzz --engine libfuzzer --time 0.1 --minimize --coverage --json
    holds corpus '.after >= 1'
    holds source_coverage '.target == "decode" and .unreached == ["decode.cpp:7: return 1;"] and .lines.covered == .lines.count - 1'
    [[ -s .cgrig/fuzz/coverage/decode/index.html ]]
    run -0 cgrig report - --html page.html <<<"$output"
    browse page.html "document.querySelector('#fuzz details pre').textContent"
    says "decode.cpp:7: return 1;"
}

@test "a program built with libFuzzer is fuzzed, minimised and covered, from a path that a shell would split" {
    target built.c 'static int runs; if (getenv("FLAKY") && ++runs == 500) abort(); if (size > 9999) kept = 0;'
    mkdir 'a b'
    clang -g -fsanitize=fuzzer,address built.c -o 'a b/built'
    run -0 --separate-stderr cgrig fuzz 'a b/built' --time 0.2 --minimize --coverage --out 'a b/out' --json
    says "afl is left out"
    holds fuzz '.engine == "libfuzzer" and .execs > 0'
    holds corpus '.after >= 1'
    holds source_coverage '.branches | .covered > 0 and .covered < .count'
    run -2 cgrig fuzz 'a b/built' --engine both
    says "AFL++ cannot see inside"
    FLAKY=1 run -1 --separate-stderr cgrig fuzz 'a b/built' --time 60 --fail-fast --json
    holds finding '.repeats == false'
}

@test "a target that cannot be fuzzed is exit 2, with the cause" {
    target broken.c 'no C'
    run -2 cgrig fuzz broken.c --junit junit.xml
    says "broken does not build for libFuzzer"
    grep -q "broken.c:7" junit.xml
    run -2 cgrig fuzz "$BOTS/tunnel.c"
    says "For a bot, give --game GAME --bot FILE"
    target always.c 'kept = 0; *(volatile int *)kept = 1;'
    run -2 cgrig fuzz always.c --engine libfuzzer
    says "always fails on every input"
    says "always.c:7"
    target blind.c ''
    clang -c blind.c
    clang -fsanitize=fuzzer blind.o -o blind
    run -2 cgrig fuzz ./blind
    says "blind reports no coverage"
    run -2 cgrig fuzz /bin/true
    says "was not built with libFuzzer"
    script_file idle 'echo "INFO: Loaded 1 modules; Running: x; Executed x"'
    run -2 cgrig fuzz ./idle
    says "libfuzzer ran nothing on idle"
    printf '"a"\n"b\n' >words.dict
    run -2 cgrig fuzz blind.c --dict words.dict
    says "words.dict:2:1: expected a word in quotes"
    run -2 cgrig fuzz blind.c ./blind
    says "would both be the target blind"
    printf '[fuzz a]\ncflags = -O1\n' >cgrig.ini
    run -2 cgrig fuzz
    says "cgrig.ini:1:1: [fuzz a] needs a line such as sources"
    echo 'sources = gone.c' >>cgrig.ini
    run -2 cgrig fuzz
    says 'cgrig.ini:3:1: sources has "gone.c"'
}

@test "what an engine cannot see by itself is a finding too: an exit, the empty input and a long seed" {
    target odd.c 'if (size == 2 && *data == 65) exit(1);' 
    sed -i '7s/$/\nkept = (void *)(100 \/ size);\nif (size > 5000) abort();/' odd.c
    mkdir seeds
    printf A1 >seeds/exits
    printf fine >seeds/fine
    head -c 6000 /dev/zero >seeds/long
    run -1 --separate-stderr cgrig fuzz odd.c --seeds seeds --max-len 100 --engine afl --time 0.1 --json
    [[ $(jq --raw-output 'select(.type == "finding").cause' <<<"$output" | sed 's/.* //' | sort | xargs) == "odd.c:7 odd.c:8 odd.c:9" ]]
    run -1 cgrig fuzz odd.c --engine libfuzzer --time 0.1
    says "libfuzzer cannot get past a finding in odd"
}

@test "a right target with a thread passes, a file of flags is followed, and a blind library gets a warning" {
    target right.c 'if (BAD && size) abort();' '#include <pthread.h>' '#include <unistd.h>' 'static pthread_barrier_t started;' \
        'static void *hold(void *none) { char *volatile held = malloc(99); pthread_barrier_wait(&started); while (held) pause(); return none; }' \
        'int LLVMFuzzerInitialize(int *argc, char ***argv) { pthread_t thread; pthread_barrier_init(&started, 0, 2);' \
        'pthread_create(&thread, 0, hold, 0); pthread_barrier_wait(&started); return 0; }'
    echo -DBAD=0 >flags
    echo 'int unused;' | gcc -c -x c -o blind.o -
    run -0 cgrig fuzz right.c --cflags '@flags blind.o' --engine afl --time 0.1
    says "neither the engines nor the sanitizers see inside $PWD/blind.o"
    echo -DBAD=1 >flags
    run -1 cgrig fuzz right.c --cflags '@flags blind.o' --replay flags
    says "deadly signal in right.c:7"
}

@test "AFL++ catches an endless loop" {
    target loop.c 'int pause(void); while (size > 3 && memchr(data, 7, size)) pause();'
    run -1 cgrig fuzz loop.c --engine afl --time 100 --jobs 1 --fail-fast
    says "timeout in loop"
}

@test "a killed campaign leaves no process, and the next takes in all that it found" {
    target deep.c 'if (size > 3 && *data == 65) kept = 0; if (size > 3 && *data == 66 && !getenv("MENDED")) abort();'
    
    MENDED=1 cgrig fuzz deep.c --time 600 --jobs 2 3>&- &
    has_queue() {
        compgen -G '.cgrig/fuzz/runs/deep/*/default/queue/*src:*' >/dev/null
    }
    eventually has_queue
    pgrep -f "$PWD/.cgrig" >engines
    kill -KILL $!
    eventually all_gone engines
    sha1sum .cgrig/fuzz/runs/deep/*/default/queue/id* | cut -c1-40 >queued
    # As if AFL++ had just found it.
    printf Bxyz >"$(echo .cgrig/fuzz/runs/deep/*/default/crashes)/id:000000"
    run -1 cgrig fuzz deep.c --engine libfuzzer --time 0.1 --max-len 3
    says "deadly signal in deep.c:7"
    (cd .cgrig/fuzz/corpus/deep && xargs ls >/dev/null) <queued
    [[ -z $(ls .cgrig/fuzz/runs/deep) ]]
}

@test "init serves a project with no game, and its workflow fails on a finding" {
    git init -q .
    target fuzz/parse.c 'if (size > 1) first(data, size);'
    echo 'int first(const char *data, unsigned long size) { return data[size]; }' >lib.c
    run -0 cgrig init --fuzz fuzz/parse.c --cflags lib.c --github
    says "Next: cgrig fuzz"
    grep -q 'apt-get install.* afl++' .github/workflows/cgrig.yml
    mkdir -p home/cgrig/bin temp
    ln -s "$BUILD/bin/cgrig" home/cgrig/bin
    sed -n '/name: Verify/,/- uses/s/^          //p' .github/workflows/cgrig.yml | sed 's/cgrig fuzz/& --fail-fast --engine libfuzzer/' >step
    HOME=$PWD/home RUNNER_TEMP=$PWD/temp PROJECT=. run -1 bash -e step
    [[ -s temp/junit.xml && -s temp/report.html ]]
    compgen -G 'fuzz/regressions/parse/parse-*'
    run -2 cgrig init --fuzz fuzz/parse.c
    says "there is a [fuzz parse] already"
    run -2 cgrig verify
    says "the command for its targets is fuzz"
    rm .github/workflows/cgrig.yml
    run -0 cgrig init --target my_bench --build 'make my_bench' --github
    grep -q 'cgrig compare HEAD~1' .github/workflows/cgrig.yml
    commit first
    run -2 cgrig compare HEAD
    says "my_bench"
}
