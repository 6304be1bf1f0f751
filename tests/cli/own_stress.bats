#!/usr/bin/env bats
# stress on users' puzzles.
# shellcheck disable=SC2016
load common

# A puzzle whose bot must print a list back, and a bot that fails on any number from 900 up.
lists() {
    puzzle p "generator = generate" "max-size = 50" "$@"
    script_file p/generate 'awk -v seed="$1" -v n="$2" "BEGIN { srand(seed); print n; while (n--) print int(rand() * 1000) }"'
    script_file p/right cat
    script_file p/valid 'awk "NR == 1 { n = \$1 } NF != 1 { exit 1 } END { exit NR != n + 1 }"'
    script_file wrong 'sed "s/^9..$/big/"'
}

@test "each example's wrong bot passes its tests, and stress finds a case of at most five items" {
    slow
    for example in courier/hasty meetings/shortest_first; do
        local puzzle=$ROOT/examples/${example%/*} bot=$ROOT/examples/$example.py
        run -0 cgrig judge "$puzzle" --first-turn-ms 9000 --bot "$bot"
        run -1 --separate-stderr cgrig stress "$puzzle" --seed 1 --time 200 --first-turn-ms 9000 --bot "$bot" --json
        holds game '.shrunk_by == "text" and .winnable and .replays_lost == 10 and (.text | split("\n") | length) <= 7'
        run -1 bash -c "$(jq -r '.replay // empty' <<<"$output")"
    done
    run -0 cgrig stress tunnel --time 0.1 -- cgrig-tunnel-bot
}

@test "with no knowledge of the chase, a greedy chaser's maze shrinks to a few cells" {
    puzzle maze "referee = $BUILD/tests/chase-referee" "generator = generate" "reference = $BUILD/bin/cgrig-chase-bot" "simplest = *" "max-size = 30"
    script_file maze/generate 'exec cgrig gen chase --seed "$1" --k 1 --walls $((40 - $2))'
    run -1 --separate-stderr cgrig stress maze --seed 1 --time 100 --bot "$BOTS/chase.c" --cflags -DGREEDY --json
    holds game '.cause == "turn-limit" and (.text | gsub("[^-PE]"; "") | length) <= 12'
}

@test "the text shrinks only with a reference and a validator, and stress says so" {
    lists "reference = right" "validator = valid"
    run -1 --separate-stderr cgrig stress p --seed 1 --bot wrong --json
    holds game '(.text | test("^1\n9[01].\n$")) and .expected_output == .text and .shrink_complete'
    run -0 cgrig stress p --time 0.3 --bot p/right
    lists "reference = right"
    run -1 cgrig stress p --out other --bot wrong
    says "by size only: the puzzle has no validator"
    lists "checker = check"
    script_file p/check 'cmp -s "$1" "$2"'
    run -1 cgrig stress p --out third --bot wrong
    says "may be unwinnable"
    lists
    run -2 cgrig stress p --bot wrong
    says "a reference or a checker"
}

@test "a fault in the generator or the reference is not the bot's, and is no pass" {
    lists "reference = right" "validator = valid"
    script_file p/right 'echo no memory >&2; exit 1'
    run -2 cgrig stress p --bot wrong
    says "no memory"
    lists "reference = right" "validator = valid"
    script_file p/generate 'echo 5'
    run -2 cgrig stress p --bot wrong
    says "the validator refuses"
    script_file p/generate 'exit 3'
    run -2 cgrig stress p --bot wrong
    says "the generator failed"
}

@test "a case that the reference loses too is no finding, unless it loses them all" {
    lists "referee = referee.py" "reference = right"
    cat >p/referee.py <<'PY'
from cgrig_referee import run
def play(game):
    game.win() if game.ask(game.case[0]) == game.case[0] != "2" else game.lose("no")
run(play)
PY
    for count in 2 3 4; do
        { echo $count && seq $count; } >$count.txt
    done
    run -0 --separate-stderr cgrig stress p {2,3,4}.txt --size 3 --time 0.01 --bot p/right --json
    holds stress '.unproved == 1'
    run -0 cgrig judge p --count 6 --size 2-3 -- cat
    script_file p/right 'exec yes'
    run -2 cgrig stress p --bot wrong
    says "the reference lost"
}

@test "a referee that does not repeat itself is named" {
    lists "referee = referee.py"
    cat >p/referee.py <<'PY'
import os
from cgrig_referee import run
def play(game):
    game.ask(os.getpid())
    game.lose("no")
run(play)
PY
    run -1 cgrig stress p -- cat
    says "does not repeat itself"
    sed -i 's/os.getpid()/7/' p/referee.py
    run -1 cgrig stress p -- cat
    [[ $output != *"does not repeat"* ]]
}

@test "a faulty reference is named, and its outputs go once it is mended" {
    lists "reference = right"
    echo 0 | tee p/cases/a.in >p/cases/a.out
    script_file p/right 'exec sed s/0/1/'
    run -2 cgrig stress p -- cat
    says "the reference fails the puzzle's own test p/cases/a.in"
    run -1 cgrig check p
    script_file p/right cat
    run -0 cgrig stress p --time 0.2 -- cat
}

@test "--guided steers through a user's puzzle to a fault that lies behind conditions" {
    puzzle p "generator = generate" "max-size = 1" "reference = right" "validator = valid"
    script_file p/generate 'echo $(($1 % 9)) $(($1 / 9 % 9)) $(($1 / 81 % 9)) $(($1 / 729 % 9))'
    script_file p/right 'echo ok'
    script_file p/valid 'grep -qxE "[0-8]( [0-8]){3}"'
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'int main(void) { int a, b, c, d; scanf("%d%d%d%d", &a, &b, &c, &d);' \
        'if (a == 3) if (b == 5) if (c == 2) if (d == 6) abort(); puts("ok"); }' >bot.c
    run -1 --separate-stderr cgrig stress p --guided --seed 1 --jobs 1 --time 300 --json --bot bot.c
    holds game '.verdict == "crash" and .text == "3 5 2 6\n"'
    holds stress '.guided_games > 0 and .blocks > 4'
}
