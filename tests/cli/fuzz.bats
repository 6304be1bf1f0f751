#!/usr/bin/env bats
# Campaigns with both real engines.
load common

# A copy of cgrig whose target chase_turn has this body, built for both engines.
with_target() {
    mkdir -p prefix/bin prefix/libexec/cgrig/{libfuzzer,afl}
    cp "$BUILD/bin/cgrig" prefix/bin
    ln -sfn "$BUILD/share" prefix/share
    ln -sf "$BUILD/libexec/cgrig/libcgrig-mutator.so" prefix/libexec/cgrig
    mkdir -p core
    printf '#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nvoid *volatile kept;\nint LLVMFuzzerTestOneInput(const char *data, size_t size) {\n%s\nreturn 0; }\n' "$1" >core/bug.c
    clang -g -fsanitize=address,fuzzer core/bug.c -o prefix/libexec/cgrig/libfuzzer/chase_turn
    clang -E -DLLVMFuzzerTestOneInput=cg_fuzz_target core/bug.c -o renamed.i
    AFL_QUIET=1 AFL_LLVM_CMPLOG=1 afl-clang-fast -fsanitize=address,fuzzer renamed.i "$ROOT/fuzz/entry/afl.c" -o prefix/libexec/cgrig/afl/chase_turn
    PATH=$PWD/prefix/bin:$PATH
}

# install.bats runs each of them under both engines.
@test "every target's source is listed" {
    diff <(cgrig fuzz --list | sort) <(cd "$ROOT/fuzz/targets" && printf '%s\n' *.c | sed 's/\.c$//' | grep -vxE 'empty|.*oracle' | sort)
}

@test "a finding is grouped, minimised, saved, replayed and kept" {
    needs afl
    with_target 'if (size > 3 && memchr(data, 7, size)) kept = (void *)(size_t)data[size];'
    for engine in libfuzzer afl; do
        run -1 --separate-stderr cgrig fuzz chase_turn --engine $engine --time 60 --fail-fast --out "$engine's out" --json
        holds finding '.repeats and .cause == "heap-buffer-overflow in core/bug.c:6"'
        holds fuzz '.findings == 1'
        [[ $(cat "$engine's out"/findings/*/input | wc -c) == 4 ]]
        grep -q AddressSanitizer "$engine's out"/findings/*/report.txt
        local inputs
        inputs=$(jq 'select(.type == "fuzz").execs' <<<"$output")
        run -1 cgrig report - --html found.html <<<"$output"
        browse found.html "$(text_of '#fuzz .bad')" "$(text_of '#fuzz pre')" "$(text_of '#fuzz tr + tr')"
        [[ ${lines[0]} == "heap-buffer-overflow in core/bug.c:6" && ${lines[2]//,/} == chase_turn$'\t'$engine$'\t'$inputs$'\t'1 ]]
        run -1 bash -c "${lines[1]}"
    done
    run -1 cgrig fuzz chase_turn --engine libfuzzer --time 0.1 --out "afl's out"
    says "from an earlier campaign"
    with_target 'kept = (void *)size; if (size > 9) kept = 0;'
    run -0 cgrig fuzz chase_turn --time 0.5 --out "afl's out"
    says "passes now"
}

@test "a seed that crashes, or leaks, is a finding under each engine" {
    needs afl
    for fault in 'abort();' 'kept = malloc(9); kept = 0;'; do
        with_target "if (size == 3 && data[0] > '4') { $fault }"
        for engine in libfuzzer afl; do
            rm -rf .cgrig
            run -1 cgrig fuzz chase_turn --engine $engine --time 20 --fail-fast
            says "core/bug.c:6"
        done
    done
}

@test "a failure that does not repeat is labelled so" {
    needs afl
    with_target 'static int runs; if (++runs == 500) abort();'
    run -1 --separate-stderr cgrig fuzz chase_turn --engine libfuzzer --time 20 --json
    holds finding '.repeats == false'
}

@test "an engine that does not start, or runs nothing, is never a clean run" {
    needs afl
    with_target ''
    for engine in afl libfuzzer; do
        cp /bin/true prefix/libexec/cgrig/$engine/chase_turn
        run -2 cgrig fuzz chase_turn --engine $engine --time 1
        says "$engine ran nothing"
    done
    run -2 cgrig fuzz chase_solve --engine afl
    says "afl++"
}

@test "the corpus survives an interrupt, and can be minimised" {
    needs afl
    cgrig fuzz tunnel_setup --time 300 --jobs 2 3>&- &
    has_grown() {
        [[ $(find .cgrig/fuzz/.scratch-*/default/queue -name '*src:*' | wc -l) -gt 3 ]]
    }
    eventually has_grown
    sha1sum .cgrig/fuzz/.scratch-*/default/queue/id* | cut -c1-40 >queued
    pgrep -f "$PWD/.cgrig" >engines
    kill -INT $!
    wait $! && return 1
    all_gone engines
    (cd .cgrig/fuzz/corpus/tunnel_setup && xargs ls) <queued >/dev/null
    echo mine >.cgrig/fuzz/corpus/tunnel_setup/notes
    run -0 --separate-stderr cgrig fuzz tunnel_setup --minimize --json
    holds corpus '.after < .before and .after > 5'
    [[ -e .cgrig/fuzz/corpus/tunnel_setup/notes ]]
}

@test "the committed corpus covers the core" {
    needs coverage
    run -0 --separate-stderr cgrig fuzz --coverage --json
    holds source_coverage '(.core_lines | .covered / .count >= 0.98 and .count > 1000) and (.core_branches | .covered / .count >= 0.95)'
    grep -rq cg_chase_distance .cgrig/fuzz/coverage
}

@test "the planted bugs still apply to the tree, and every target has one" {
    for patch in "$ROOT"/fuzz/planted/*.patch; do
        patch --dry-run --fuzz=0 --strip=1 --directory="$ROOT" <"$patch"
    done
    diff <(sed -n 's/^Target: //p' "$ROOT"/fuzz/planted/*.patch | sort -u) <(cgrig fuzz --list | sort)
}

@test "AFL++ catches an endless loop in a short campaign" {
    needs afl
    with_target 'while (size > 3 && memchr(data, 7, size)) kept = 0;'
    run -1 cgrig fuzz chase_turn --engine afl --time 4
    says "timeout in chase_turn"
}

@test "minimising never removes an input that fails" {
    needs afl
    with_target "if (size == 3 && data[0] > '4') abort();"
    run -2 cgrig fuzz chase_turn --minimize
    says "nothing was removed"
}

@test "the user's AFL++ settings and odd files in a corpus make no difference" {
    needs afl
    local corpus=.cgrig/fuzz/corpus/chase_turn
    mkdir -p "$corpus/a folder" ram
    touch $corpus/empty
    for name in "it's" $'two\nlines' "$(printf 'x%.0s' {1..250})" "a folder/id:000001,orig:x"; do
        echo "1 $RANDOM" >"$corpus/$name"
    done
    AFL_TMPDIR=$PWD/ram AFL_BENCH_JUST_ONE=1 AFL_NO_FORKSRV=1 run -0 cgrig fuzz chase_turn tunnel_turn --engine afl --jobs 2 --time 1
}

@test "an AFL++ that lacks -G works, and one that cannot run the targets is named" {
    needs afl
    local real
    real=$(command -v afl-fuzz)
    mkdir old
    script_file old/afl-fuzz 'case " $* " in' "*' -h '*) $real -h | grep -v -- '-G '; exit 1 ;;" "*' -G '*) exit 1 ;;" 'esac' "exec $real \"\$@\""
    PATH=$PWD/old:$PATH run -0 cgrig fuzz chase_turn --engine afl --time 0.5
    script_file old/afl-fuzz 'echo afl-fuzz++9.99z' 'echo "[-] PROGRAM ABORT : the fork server is too old"' 'seq 2000' 'exit 1'
    PATH=$PWD/old:$PATH run -2 cgrig fuzz chase_turn --engine afl --time 0.5
    says "the fork server is too old"
    says "another version"
}
