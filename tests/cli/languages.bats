#!/usr/bin/env bats
# Building a bot from its source.
load common

@test "a package.json above a bot makes no difference, nor do braces and a dash in its name" {
    echo '{"type": "module"}' >package.json
    for extension in c cpp py js java rs php rb; do
        cp "$BOTS/tunnel.$extension" "./-it's a \"{bot}\".$extension"
        run -0 cgrig judge tunnel well.txt --first-turn-ms 9000 --bot "-it's a \"{bot}\".$extension"
    done
}

@test "Java's main class may be Player, after a helper with a main of its own" {
    cat >Bot.java <<'JAVA'
class Helper { public static void main(String[] a) { System.out.println("} public class No"); } }
class Player { public static void main(String... a) { System.out.println("0 1\n0 2"); } }
JAVA
    run -0 cgrig judge tunnel well.txt --first-turn-ms 9000 --bot Bot.java
}

@test "a Python bot may be named after a module that it imports" {
    printf 'import random\nprint(0, random.choice([1]))\nprint(0, 2)\n' >random.py
    run -0 cgrig judge tunnel well.txt --bot random.py
}

@test "builds are cached by content, and C gets no -O unless asked" {
    printf '#include <stdio.h>\nint main(void) {\n#ifndef __OPTIMIZE__\nputs("0 1\\n0 2");\n#endif\n}\n' >bot.c
    run -0 cgrig judge tunnel well.txt --bot bot.c
    local before
    before=$(stat -c '%i %y' .cgrig/bots/*/bot)
    touch bot.c
    run -0 cgrig judge tunnel well.txt --bot bot.c
    [[ $(stat -c '%i %y' .cgrig/bots/*/bot) == "$before" ]]
    run -1 cgrig judge tunnel well.txt --bot bot.c --cflags -O2
    sed -i 's/0 2/0 3/' bot.c
    run -1 cgrig judge tunnel well.txt --bot bot.c
}

@test "a compile error is shown as the compiler gave it" {
    printf 'int main(void) {\n  return nope;\n}\n' >bad.c
    run -2 cgrig judge tunnel --bot bad.c
    says "bad.c:2:10: error:"
    echo 'def (' >bad.py
    run -2 cgrig judge tunnel --bot bad.py
    says "SyntaxError"
}

@test "a missing compiler names its package" {
    run -2 env PATH="$BUILD/bin" cgrig judge tunnel --bot "$BOTS/tunnel.php"
    says "install the package php-cli"
}

@test "a source past the size limit gets a warning" {
    { cat "$BOTS/tunnel.c"; printf '%100000s\n' ''; } >long.c
    run -0 cgrig judge tunnel well.txt --bot long.c
    says "limit of 100,000"
}

@test "a sanitizer's report is shown at the turn where it fired" {
    cat >bot.c <<'C'
#include <stdio.h>
#include <stdlib.h>
int main(void) { char *p = malloc(2); puts("0 1"); free(p); printf("0 %d\n", 2 + !p[0] - !p[0] + (p[1] = 0)); }
C
    run -0 cgrig judge tunnel well.txt --bot bot.c
    run -1 cgrig judge tunnel well.txt --bot bot.c --sanitize
    says "crash on turn 2"
    says "AddressSanitizer: heap-use-after-free"
    says "bot.c:3"
    run -2 cgrig judge tunnel --bot "$BOTS/tunnel.py" --sanitize
    says "need a C or C++ source"
}

@test "a build that reaches out to a header follows that header" {
    printf '#include <stdio.h>\n#include "last.h"\nint main(void) { puts("0 1\\n" LAST); }\n' >bot.c
    run -2 cgrig judge tunnel well.txt --bot bot.c
    says "last.h: No such file"
    echo '#define LAST "0 2"' >last.h
    run -0 cgrig judge tunnel well.txt --bot bot.c --cflags "-I$PWD"
    echo '#define LAST "0 3"' >last.h
    run -1 cgrig judge tunnel well.txt --bot bot.c --cflags "-I$PWD"
}

@test "a path in the flags leaves no cache behind" {
    for _ in 1 2; do
        run -0 cgrig judge tunnel well.txt --bot "$BOTS/tunnel.c" --cflags "-I$PWD"
    done
    [[ -z $(ls -A .cgrig/bots) ]]
}

@test "a damaged cache is built again" {
    cgrig judge tunnel well.txt --bot "$BOTS/tunnel.c"
    cgrig judge tunnel well.txt --bot "$BOTS/tunnel.py" --first-turn-ms 9000
    for size in 0 100; do
        truncate --size $size .cgrig/bots/*/bot*
        run -0 cgrig judge tunnel well.txt --bot "$BOTS/tunnel.c"
        run -0 cgrig judge tunnel well.txt --bot "$BOTS/tunnel.py" --first-turn-ms 9000
    done
}

@test "a sanitized bot starts under stdbuf" {
    run -0 stdbuf -oL cgrig judge tunnel well.txt --bot "$BOTS/tunnel.c" --sanitize
}

@test "an extension may be in capitals" {
    cp "$BOTS/tunnel.py" UP.PY
    run -0 cgrig judge tunnel well.txt --first-turn-ms 9000 --bot UP.PY
}
