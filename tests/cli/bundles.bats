#!/usr/bin/env bats
# Bots of several files, and bots that a command builds.
# shellcheck disable=SC2016
load common

several() {
    mkdir src
    cp -r "$BOTS"/several/{*.cpp,*.h,search} src
}

@test "a bot of several files plays, and messages name the real file and line" {
    several
    # The header is then included once by each source, with no guard.
    sed -i '/#pragma once/d' src/grid.h
    sed -i '/#include "..\/grid.h"/s/.*//' src/search/plan.h
    cgrig bundle --bot src/main.cpp >paste.cpp
    run -1 grep -E '#(include "|line|pragma once)' paste.cpp
    run -0 cgrig judge tunnel well.txt --bot paste.cpp
    sed -i 's/^    look_ahead();/& int few[2] = {}; state = few[x + 2];/' src/search/plan.h
    run -1 --separate-stderr cgrig judge tunnel well.txt --bot src/main.cpp --sanitize --json
    holds game '.crash_place == "src/search/plan.h:19"'
    echo 'not code' >>src/grid.cpp
    run -2 cgrig judge tunnel well.txt --bot src/main.cpp
    says "src/grid.cpp:$(wc -l <src/grid.cpp):1: error"
}

@test "a bundle means to the compiler what its files do, whatever is defined" {
    mkdir deep
    printf '\xef\xbb\xbf#pragma once\r\n#include "../twice.h"\r\nonce' >deep/once.h
    printf '%s\n' twice >twice.h
    printf '%s\n' '/* x */ #ifndef GUARD' '#define GUARD' '#include "guarded.h"' '#include "deep/once.h"' guarded '#endif' >guarded.h
    printf '%s\n' '#ifndef HALF' '#define HALF' first '#else' again '#endif' >half.h
    cat >main.cpp <<'END'
#ifdef A
  #  include "deep/once.h" // why
#elif defined B && \
    !defined C
#include "guarded.h" /* a comment
that goes on */
#else
#include "twice.h"
#endif
/*
#include "twice.h"
*/ char quote = '"'; const char *text = R"x(
#include "twice.h"
)x", *open = "/*";
#include "./deep/../deep/once.h"
#include "guarded.h"
#include "half.h"
#include "half.h"
#ifdef NEVER
#include "missing.h"
#endif
#include "twice.h"
END
    cgrig bundle --bot main.cpp >paste.cpp
    for flag in -DA -DB -DC; do
        diff <(g++ -E -P $flag main.cpp | tr -d ' \n') <(g++ -E -P $flag -x c++ - <paste.cpp | tr -d ' \n')
    done
    grep -q '#include "missing.h"' paste.cpp
    echo '#include "twice.h"' >>twice.h
    run -2 cgrig bundle --bot main.cpp
    says "twice.h:2: includes are nested more than 100 deep"
}

@test "a header's source comes with it, and keeps its own macros and variables" {
    printf '%s\n' '#define DEPTH 9' '#ifdef DEBUG' '#include "log.h"' '#endif' '#include "x.h"' 'static int runs, n;' 'int main(void) { return depth(); }' >main.c
    printf '%s\n' '#pragma once' 'int logged(void);' >log.h
    printf '%s\n' 'int logged(void) { return 10; }' >log.c
    echo 'int depth(void);' >x.h
    printf '%s\n' '#include "log.h"' '#ifndef DEPTH' '#define DEPTH 3' '#endif' 'const char *from = "main() {";' 'int depth(void) { return DEPTH + logged(); }' >x.c
    cgrig bundle --bot main.c | gcc -x c -
    run -13 ./a.out
    echo 'static int n;' >>x.c
    run -2 cgrig bundle --bot main.c
    says "main.c and x.c both have a static n"
}

@test "the size limit is on what is pasted, and --watch follows every file" {
    several
    cgrig init tunnel --bot src/main.cpp
    cgrig verify --watch --time 0.01 --count 1 >log 2>&1 3>&- &
    eventually grep -q watching log
    grep 'it has 4 files, so paste what' log
    printf '// %0100000d\n' 0 >>src/search/plan.h
    eventually grep -q "past CodinGame's limit" log
    kill $!
    wait $! || true
    run -1 --separate-stderr cgrig bundle --bot src/main.cpp
    says "would be refused"
}

@test "a command builds the bot: once, from the project's folder, in each revision's own tree, and on each change" {
    "$BOTS/several/commits" 2 0 0
    cgrig init tunnel --bot bot.py --build 'echo "$PWD" >>"$BATS_TEST_TMPDIR/.builds"; cat plan.py main.py >bot.py'
    cd search || return
    run -0 cgrig verify --time 0.01 --count 1
    [[ $(<../.builds) == "$BATS_TEST_TMPDIR" ]]
    cd "$BATS_TEST_TMPDIR" || return
    sed -i 's/"...ddd/"...ldd/; s/\.rld\.\.l/.rll..l/' plan.py
    run -1 --separate-stderr cgrig compare HEAD --cases well.txt --json
    holds duel '.base_wins == 1 and .new_wins == 0'
    run -2 cgrig judge --build 'echo no luck; false'
    says "no luck"
    run -2 cgrig judge --bot other.py --build true
    says "did not make its file"
    cgrig verify --watch --time 0.01 --count 1 >log 2>&1 3>&- &
    eventually grep -q watching log
    git checkout -q plan.py
    eventually grep -q 'bot.py is ready' log
    kill $!
    wait $! || true
}
