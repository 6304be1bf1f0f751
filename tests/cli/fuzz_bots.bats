#!/usr/bin/env bats
# Unchanged bots inside both real engines.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    needs afl
}

# tunnel_bot STATEMENT [DECLARATION]: bot.c, a right bot that runs the statement on each turn.
tunnel_bot() {
    sed "s/^        search();/& $1/; s/^static int rooms.*/& ${2-}/" "$BOTS/tunnel.c" >bot.c
}

@test "a C bot's games end inside the engine as in new processes, whatever its habits" {
    run -0 "$BOTS/habits/agree" cgrig 40 "$BOTS/habits/chase.c" scanf getline read exit return
    [[ ${lines[*]} == *turn-limit* && ${lines[-1]} == *crash*win* && ${lines[*]} != *bad-output* ]]
}

@test "so do a C++ bot's" {
    FLAGS=--no-sanitize run -0 "$BOTS/habits/agree" cgrig 40 "$BOTS/habits/chase.cpp" cin unsynced catch exit
    [[ ${lines[-1]} == *crash*win* && ${lines[*]} != *bad-output* ]]
}

@test "a right bot passes under both engines, and its corpus lasts, is covered and can be written out" {
    tunnel_bot 'if (width > 20)\n return 5;'
    run -0 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --time 0.5 --json --junit junit.xml
    holds fuzz '.games > 0 and .turns > .games and .findings + .unconfirmed == 0 and .game == "tunnel"'
    [[ $(jq --raw-output .engine <<<"$output" | sort | xargs) == "afl libfuzzer" ]]
    [[ $(xmllint --xpath 'concat(count(//testcase), count(//failure))' junit.xml) == 20 ]]
    run -0 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --minimize --coverage --write-cases cases --json
    holds corpus '.before >= 40 and .after < .before'
    holds source_coverage '.unreached | length == 1 and (.[0] | test("^bot.c:[0-9]+: return 5;$"))'
    run -0 --separate-stderr cgrig check cases --json
    holds coverage ".unusual + .unwinnable == 0 and .cases == $(find .cgrig/fuzz/corpus -type f | wc -l)"
}

@test "a loss behind many conditions is confirmed, shrunk and kept where verify plays it" {
    sed '1i #define COUNTED' "$BOTS/chase.c" >bot.c
    cgrig init chase --bot bot.c --rules statement
    for engine in libfuzzer afl; do
        rm -rf regressions .cgrig/fuzz
        run -1 --separate-stderr cgrig fuzz --game chase --no-sanitize --engine $engine --jobs 1 --time 300 --fail-fast --json
        holds game '.verdict == "bad-output" and .replays_lost == 10 and .size < 30 and (.path | startswith("regressions/"))'
        holds fuzz '.findings == 1'
    done
    run -1 cgrig report - --html page.html <<<"$output"
    run -1 --separate-stderr cgrig verify --count 1 --time 0.01 --json
    holds verify '.findings > 0'
}

@test "an overflow that the site's build survives is a finding with its line, and so is a hang" {
    tunnel_bot 'if (width == 2 \&\& height == 3 \&\& y == 1) last[9 + x]++; while (getenv("HANG") \&\& width == 3 \&\& height == 2 \&\& x == 2) pause();'  'static char last[9], room[99];'
    run -1 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --engine libfuzzer --jobs 1 --time 300 --fail-fast --json
    holds game '.verdict == "crash" and (.stderr | test("bot.c:[0-9]+.*out of bounds")) and .replays_lost == 10'
    run -1 bash -c "$(jq --raw-output 'select(.type == "game").replay' <<<"$output")"
    says "runtime error"
    HANG=1 run -1 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --no-sanitize --engine afl --jobs 1 --out hang --time 300 --fail-fast --json
    holds game '.verdict == "timeout" and .size == 6'
}

@test "a game that still hangs when the time is up is played again" {
    tunnel_bot 'while (width == 3 \&\& height == 2 \&\& helper()) pause();' 'int helper(void);'
    echo 'int helper(void) { return 1; }' >helper.c
    printf '3 2\n0 3 0\n0 3 0\n1\n1 0 TOP\n' >hangs.txt
    run -1 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --cflags "$PWD/helper.c" --seeds hangs.txt --no-sanitize --engine libfuzzer --time 0.1 --json
    holds game '.verdict == "timeout"'
    holds fuzz '.engine == "libfuzzer"'
}

@test "what fails only inside an engine is not held against the bot" {
    tunnel_bot '\n#ifdef __clang__\nif (getenv("ALWAYS")) puts("?");\n#endif'
    mkdir -p .cgrig/fuzz/runs/tunnel-bot/killed/failed
    printf '1 3\n3\n3\n3\n0\n0 0 TOP\n' >.cgrig/fuzz/runs/tunnel-bot/killed/failed/lost-1-bad-output
    run -0 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --no-sanitize --engine libfuzzer --time 0.1 --json
    holds fuzz '.engine == "libfuzzer" and .findings == 0 and .unconfirmed == 1'
    ALWAYS=1 run -0 cgrig fuzz --game tunnel --bot bot.c --no-sanitize --time 0.1
    says "it loses games there that it wins in a new process"
}

@test "a bot with threads, or that only gcc builds, gets a slower search and a note" {
    tunnel_bot 'pthread_t thread; pthread_create(\&thread, NULL, idle, NULL); pthread_join(thread, NULL);' '\n#include <pthread.h>\nstatic void *idle(void *none) { return none; }'
    run -0 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --no-sanitize --time 0.1 --json
    says "it starts threads"
    holds fuzz '.engine == "guided" and .games > 0'
    tunnel_bot 'int nested(void) { return width; } if (nested() > 15) abort();'
    run -1 --separate-stderr cgrig fuzz --game tunnel --bot bot.c --no-sanitize --time 300 --fail-fast --json
    says "clang does not build it"
    holds game '.verdict == "crash" and .size == 32'
}

@test "for another language or a user's puzzle, one line says what to run instead" {
    run -2 cgrig fuzz --game tunnel --bot "$BOTS/tunnel.py"
    [[ ${#lines[@]} == 1 ]]
    run -0 bash -c "${output#*instead: } --time 0.01"
    run -2 cgrig fuzz --game "$ROOT/examples/meetings" --bot "$BOTS/tunnel.c"
    [[ ${#lines[@]} == 1 && $output == *"cgrig stress $ROOT/examples/meetings --guided --bot"* ]]
    run -2 cgrig fuzz chase_turn --no-sanitize
    says "--no-sanitize needs --game and --bot"
}

@test "in a bot's project a bare fuzz takes the bot, and verify calls a sanitizer's finding fixed only when it is" {
    # clang's optimiser removes this access, so only the corpus's plays in new processes show it.
    tunnel_bot 'if (x >= 0) seen[(x >= 0) + 13]++; if (seen[0]) return 1;' 'static int seen[14];'
    cgrig init tunnel --bot bot.c
    run -1 --separate-stderr cgrig fuzz --engine libfuzzer --time 1 --fail-fast --seed 1 --json
    holds game '.path | test("^regressions/tunnel-sanitizer-")'
    run -1 --separate-stderr cgrig verify --count 1 --time 0.01 --json
    holds verify '.still_failing != [] and .fixed == [] and (.ready | not)'
    sed -i 's/seen\[14\]/seen[15]/' bot.c
    run -0 --separate-stderr cgrig verify --count 1 --time 0.01 --json
    holds verify '.fixed != [] and .ready'
    diff <(cgrig bundle) <(cgrig bundle --bot bot.c)
    rm cgrig.ini
    cgrig init "$ROOT/examples/cycles" --bot bot.c
    run -2 cgrig fuzz
    says "run this instead"
    [[ $output != *--guided* ]]
}
