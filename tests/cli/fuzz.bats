#!/usr/bin/env bats
# Campaigns on cgrig's own targets, with both real engines.
load common

# install.bats runs each of them under both engines.
@test "every target's source is listed" {
    diff <(cgrig fuzz --list | sort) <(cd "$ROOT/fuzz/targets" && printf '%s\n' *.c | sed 's/\.c$//' | grep -vxE 'empty|.*oracle' | sort)
}

@test "the corpus survives an interrupt, and can be minimised" {
    needs afl
    cgrig fuzz tunnel_setup --time 300 --jobs 2 3>&- &
    has_grown() {
        [[ $(find .cgrig/fuzz/runs/*/*/default/queue -name '*src:*' | wc -l) -gt 3 ]]
    }
    eventually has_grown
    sha1sum .cgrig/fuzz/runs/*/*/default/queue/id* | cut -c1-40 >queued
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

@test "a build that lacks an engine says what to install" {
    mkdir -p prefix/bin prefix/libexec/cgrig
    cp "$BUILD/bin/cgrig" prefix/bin
    ln -s "$BUILD/share" prefix/share
    run -2 prefix/bin/cgrig fuzz chase_solve --engine afl
    says "afl++"
    run -2 cgrig fuzz chase_solve --max-len 9
    says "--max-len needs a target of your own"
}
