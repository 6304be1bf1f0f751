#!/usr/bin/env bats
# Running a bot as the site does, whatever this machine and the user's shell are like.
# shellcheck disable=SC2028,SC2030,SC2031 # sources hold \n, and each test has its own PATH
load common

wins() {
    run -0 cgrig judge tunnel well.txt --first-turn-ms 20000 "$@"
}

# java_bot STATEMENT: a bot for the well that first does that.
java_bot() {
    printf 'class Player { public static void main(String[] a) throws Exception {\n%s\nSystem.out.println("0 1\\n0 2"); } }\n' "$1" >bot.java
}

@test "the terminal, the locale and runtimes' options do not reach a bot, and other variables do" {
    # shellcheck disable=SC2016
    script_file spy 'env >seen' 'exec cgrig-tunnel-bot'
    TERM=xterm LC_NUMERIC=de_DE NODE_OPTIONS=--x RUBYOPT=-x MINE=kept wins --bot spy
    grep -x TERM=dumb seen
    grep -x LC_ALL=C.UTF-8 seen
    grep -x MINE=kept seen
    run -1 grep -E '^(LC_NUMERIC|NODE_OPTIONS|RUBYOPT)=' seen
    JAVA_TOOL_OPTIONS=-XX:+UseLargePages wins --bot "$BOTS/tunnel.java"
    local name
    for name in $(grep -o '"[A-Z_][A-Za-z_*]*["=]' "$ROOT/runner/language/environment.c" | tr -d '"='); do
        grep -qF -e "\`$name" "$ROOT/docs/reference/languages.md"
    done
}

@test "Node's readline echoes nothing, as a source, a command or a script" {
    cat >bot.js <<'JS'
#!/usr/bin/env node
require("readline").createInterface({ input: process.stdin, output: process.stdout })
  .on("line", (line) => line.endsWith("TOP") && console.log(0, Number(line.split(" ")[1]) + 1));
JS
    install bot.js script
    export TERM=xterm
    wins --bot bot.js
    wins -- node bot.js
    wins --bot script
}

@test "a Node bot may mix process.stdin with readline(), and has putstr" {
    # shellcheck disable=SC2016
    echo 'process.stdin.setEncoding("utf8"); for (let i = 0; i < 5; i++) readline();
        for (;;) putstr(`0 ${+readline().split(" ")[1] + 1}\n`);' >first.js
    wins --bot first.js
    echo 'for (let i = 0; i < 5; i++) readline();
        process.stdin.on("data", (line) => print(0, +String(line).split(" ")[1] + 1));' >second.js
    wins --bot second.js
    mkdir echo
    printf 'Σé\nlast' | tee echo/a.in >echo/a.out
    echo 'for (let line; (line = readline()) !== null; ) print(line);' >echo.js
    run -0 cgrig judge echo --bot echo.js
}

@test "the JVM may use its memory, running out of it is memory, and --no-limits lifts that" {
    slow
    java_bot 'byte[][] live = new byte[5000][]; for (int i = 0; i < 40000; i++) live[i % 5000] = new byte[65536];'
    wins --bot bot.java
    java_bot 'long[] table = new long[70_000_000];'
    wins --bot bot.java
    java_bot 'long[] table = new long[110_000_000];'
    run -1 cgrig judge tunnel well.txt --first-turn-ms 20000 --bot bot.java
    says "memory on turn 1"
    run -0 cgrig judge tunnel well.txt --no-limits --bot bot.java
}

@test "only the JVM gets an allowance for start-up, and not on top of a given limit" {
    # A window of 400 ms is too narrow to aim at on a busy machine.
    printf '[language Java]\nstart-up-ms = 9000\n' >cgrig.ini
    java_bot 'Thread.sleep(2000);'
    run -0 --separate-stderr cgrig judge tunnel well.txt --bot bot.java --json
    holds game '.start_up_us > 0'
    holds summary '.slow_starts == 1 and .first_turn_us.limit == 1000000'
    run -0 cgrig report - <<<"$output"
    says "1 game needed extra time"
    run -1 cgrig judge tunnel well.txt --first-turn-ms 1000 --bot bot.java
    rm cgrig.ini
    java_bot 'Thread.sleep(9000);'
    run -1 cgrig judge tunnel well.txt --bot bot.java
    says "within 1000 ms and 400 ms for start-up"
    echo 'sleep 9' >bot.sh
    run -1 cgrig judge tunnel well.txt --bot bot.sh
    [[ $output == *"within 1000 ms"* && $output != *start-up* ]]
}

@test "a library that the site has and this machine lacks is exit 2, and any other is the bot's crash" {
    python3 -m venv --without-pip bare
    PATH=$PWD/bare/bin:$PATH
    printf 'print("0 1")\nimport numpy\n' >late.py
    run -2 cgrig judge tunnel well.txt --bot late.py
    says "install the package python3-numpy"
    run -2 cgrig stress tunnel -- python3 late.py
    says "install the package python3-numpy"
    printf '%s\n' 'import traceback' 'try: import numpy' 'except ImportError: traceback.print_exc()' 'import sympy' >other.py
    run -1 cgrig judge tunnel well.txt --bot other.py
    echo '<?php echo mb_strlen("x");' >bot.php
    PHP_INI_SCAN_DIR=$PWD run -2 cgrig judge tunnel well.txt --bot bot.php
    says php-mbstring
    perl -MSet::Scalar -e 1 2>/dev/null && return
    echo 'use Set::Scalar;' >bot.pl
    run -2 cgrig judge tunnel well.txt --bot bot.pl
    says libset-scalar-perl
}

@test "a second file is a loss or a warning" {
    echo '<?php echo "0 1\n0 2\n";' >a.php
    printf '<?php\nrequire "a.php";' >bot.php
    wins --bot bot.php
    says "bot.php:2: warning: this seems to load another file"
    echo 'puts "0 1", "0 2"' >a.rb
    echo 'require "./a"' >bot.rb
    wins --bot bot.rb
    says "another file"
    mkdir -p node_modules/a
    printf '%s\n' 'console.log("0 1\n0 2")' >node_modules/a/index.js
    echo 'require("a")' >bot.js
    run -1 cgrig judge tunnel well.txt --bot bot.js
    for extension in php rb py sh pl lua; do
        run cgrig judge tunnel well.txt --bot "$BOTS/tunnel.$extension"
        [[ $output != *warning* ]]
    done
}

@test "a type error stops a TypeScript build, as on the site" {
    command -v tsc || skip "TypeScript is not installed"
    echo 'const turn: number = readline();' >typed.ts
    run -2 cgrig judge tunnel well.txt --bot typed.ts
    says "typed.ts(1,7): error"
}

@test "a slow runtime that has not read its input gets no verdict, with turns or without" {
    mkdir tests && echo 1 | tee tests/a.in >tests/a.out
    printf '%s\n' '[project]' '[language Nap]' 'extensions = nap' 'run = sleep 30' 'slow-start = yes' >cgrig.ini
    echo >bot.nap
    for game in tunnel tests; do
        run -2 cgrig judge $game --bot bot.nap
        says "did not get as far as reading the input"
    done
}

@test "the site's dialects: PHP's short tag and Rust's 2024 edition" {
    printf '%s\n' '<? echo "0 1\n0 2\n";' >bot.php
    wins --bot bot.php
    echo 'fn main() { let gen = 1; println!("0 {}\n0 2", gen); }' >old.rs
    wins --bot old.rs
    [[ $(rustc --version | cut -d. -f2) -ge 88 ]] || skip "this rustc has no let chains"
    says "2021 edition only"
    echo 'fn main() { if let Some(y) = Some(1) && y > 0 { println!("0 1\n0 2"); } }' >new.rs
    wins --bot new.rs
}

@test "a Rust bot gets the crates that Debian has, or the name of the package" {
    echo 'use itertools::Itertools; fn main() { println!("{}", ["0 1", "0 2"].iter().join("\n")); }' >"my bot.rs"
    if compgen -G '/usr/share/cargo/registry/itertools-*'; then
        wins --bot "my bot.rs"
    else
        run -2 cgrig judge tunnel well.txt --bot "my bot.rs"
        says librust-itertools-dev
    fi
}

@test "traces name the user's own file" {
    mkdir "my src"
    printf 'x = 1\n1 / 0\n' >"my src/bot.py"
    printf 'let x = 1;\nx.y.z;\n' >"my src/bot.js"
    printf '#include <stdlib.h>\nint main(void) { char *p = malloc(1); free(p); return *p; }\n' >"my src/bot.c"
    printf '#\nnosuchcommand || exit\n' >"my src/bot.sh"
    for bot in 'bot.py", line 2' bot.js:2 bot.c:2 'bot.sh: line 2'; do
        [[ $bot == *.c:* ]] && options=(--sanitize) || options=()
        run -1 cgrig judge tunnel well.txt --bot "my src/${bot%%[\":]*}" "${options[@]}"
        says "my src/$bot"
        [[ $(grep -E 'stderr' <<<"$output" | grep -v '/bot+0x') != *.cgrig/bots* ]]
    done
    echo 'def (' >"my src/bad.py"
    run -2 cgrig judge tunnel --bot "my src/bad.py"
    says '"my src/bad.py", line 1'
}

@test "a checker that fails in Lua or Bash is its own failure, under its own name" {
    puzzle p "checker = check.lua"
    echo 1 | tee p/cases/a.in >p/cases/a.out
    echo 'error("oops")' >p/check.lua
    echo 'cd nowhere || exit' >p/check.sh
    run -2 cgrig judge p -- cat
    says "p/check.lua:1: oops"
    puzzle p "checker = check.sh"
    run -2 cgrig judge p -- cat
    says "cd: nowhere"
}

@test "an executable script with a new language's extension runs in place" {
    echo 'exec cgrig-tunnel-bot' >helper
    # shellcheck disable=SC2016
    script_file bot.sh '. "$(dirname "$0")/helper"'
    wins --bot bot.sh
    [[ ! -e .cgrig ]]
}

@test "a shim is asked once for the real interpreter" {
    mkdir shims
    script_file shims/python3 "echo >>'$PWD/calls'" "exec '$(command -v python3)' \"\$@\""
    PATH=$PWD/shims:$PATH
    run -0 cgrig judge tunnel --count 1 --first-turn-ms 9000 --bot "$BOTS/tunnel.py"
    rm calls
    run -0 cgrig judge tunnel --count 6 --first-turn-ms 9000 --bot "$BOTS/tunnel.py"
    run -0 cgrig judge tunnel --count 6 --first-turn-ms 9000 -- python3 "$BOTS/tunnel.py"
    (($(wc -l <calls) <= 2))
}

@test "cgrig.ini adds a language, overrides another, and names the line of a mistake" {
    # shellcheck disable=SC2016
    printf '%s\n' '[language Awk]' 'extensions = awk' 'site-version = 99.0' 'version = echo awk 1.2' 'run = awk -f {dir}/{file}' \
        'build = {project}/check {file}' '[language c]' 'build = gcc -DSWAP_XY -o bot {file}' >cgrig.ini
    # shellcheck disable=SC2016
    script_file check '[ -z "$SLOW" ] || sleep 3.5' 'grep -q BEGIN "$1"'
    echo 'BEGIN { print "0 1"; print "0 2" }' >bot.awk
    SLOW=1 wins --bot bot.awk
    says "still building bot.awk (Awk)"
    echo nonsense >bad.awk
    run -2 cgrig judge tunnel --bot bad.awk
    says "here is 1.2, older than CodinGame's 99.0"
    run -1 cgrig judge tunnel well.txt --bot "$BOTS/tunnel.c"
    says "from cgrig.ini: the settings for C"
    run -0 cgrig init tunnel --bot bot.awk
    run -0 cgrig judge well.txt
    says "bot = bot.awk"
    wins --bot "$BOTS/tunnel.c" --no-ini
    local line
    for line in 'output = file' 'run = {nope}' 'run = "open' 'other-file = (' 'start-up-ms = soon' 'extension = x' 'libraries = x' 'environment = X'; do
        printf '[language C]\n%s\n' "$line" >cgrig.ini
        run -2 cgrig judge tunnel well.txt
        says "cgrig.ini:2:1: "
    done
    printf '\n[language New]\nrun = new\n' >cgrig.ini
    run -2 cgrig languages
    says "cgrig.ini:2:1: cgrig does not know the language New"
}

@test "languages shows the site's version beside ours, and what to install" {
    mkdir few
    ln -s "$(command -v bash)" few
    run -0 --separate-stderr env PATH="$PWD/few" "$BUILD/bin/cgrig" languages --json
    holds language '.site_version and (.extensions | length > 0) and (.version != null) == (.name == "Bash")'
    holds language '.name != "Go" or .missing == ["golang-go"]'
    holds language '.name != "Bash" or .missing == ["bc"]'
    local name version extension
    while IFS=$'\t' read -r name version extension; do
        grep -F "| $name | \`$extension\`" "$ROOT/docs/reference/languages.md" | grep -qF "$version"
        [[ -e $BOTS/tunnel$extension ]]
    done < <(jq -r '[.name, .site_version, .extensions[0]] | @tsv' <<<"$output")
    run -0 env PATH="$PWD/few" "$BUILD/bin/cgrig" languages
    [[ $(grep ^Lua <<<"$output" | xargs) == "Lua .lua 5.4.4 none lua5.4" ]]
}
