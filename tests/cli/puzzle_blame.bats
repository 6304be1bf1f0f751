#!/usr/bin/env bats
# In a user's puzzle, the bot answers for its own faults, and never for those of the tests or programs.
# shellcheck disable=SC2016,SC2028
load common
load referee_helpers

# doubling SETTING...: the puzzle p, with two tests of doubling a number, and a bot that is right.
doubling() {
    puzzle p "$@"
    echo 1 >p/cases/a.in && echo 2 >p/cases/a.out
    echo 4 >p/cases/b.in && echo 8 >p/cases/b.out
    script_file right 'read -r n; echo $((2 * n))'
}

@test "an .ans is the answer, whatever .out lies beside it" {
    doubling
    echo 2 >p/cases/a.ans
    echo 1 >p/cases/a.out
    run -0 cgrig judge p --bot right
    run -1 cgrig judge p p/cases/a.in -- cat
}

@test "one test's files are never taken for another's, nor an expected output for an input" {
    doubling "reference = ../right"
    echo 10 >p/cases/large_input.in && echo 30 >p/cases/large_output.in && echo 60 >p/cases/large_output.out
    mkdir p/cases/input && echo 5 >p/cases/input/input1.txt && echo 10 >p/cases/input/output1.txt
    mkfifo p/cases/pipe.in
    run -0 cgrig judge p --bot right
    says "won 5 of 5"
    run -0 cgrig judge p p/cases/[ab].* --bot right
    says "won 2 of 2"
    run -2 cgrig judge p p/cases/a.in p/cases/b.out --bot right
    says "b.out: it is a test's expected output"
}

@test "a checker that closes its output still has its time" {
    doubling "checker = check"
    script_file p/check 'exec >&2' 'sleep 1.2'
    run -0 cgrig judge p p/cases/a.in --bot right
}

@test "an expected output that is a number or an alias is never replaced by the reference's" {
    doubling "reference = ../right"
    echo '{"testIn": "4", "testOut": 16}' >square.json
    printf 'title: &wanted "16"\ntestIn: "4"\ntestOut: *wanted\n' >square.yaml
    for file in square.json square.yaml; do
        run -1 --separate-stderr cgrig judge p $file --json --bot right
        holds game '.expected_output | startswith("16")'
    done
}

@test "tests that are executable are played, and ones that cannot be reached are exit 2" {
    doubling
    chmod 755 p/cases/*
    run -0 cgrig judge p --bot right
    says "won 2 of 2"
    ln -s gone p/cases/more
    run -2 cgrig judge p --bot right
    says p/cases/more
}

@test "a checker's rejection is a loss in any wording, and its failure is exit 2 after the other tests" {
    doubling "checker = check"
    for rejection in 'echo "wrong answer: line 1: too small"; exit 1' 'echo "wrong output format Expected integer" >&2; exit 2'; do
        script_file p/check 'cmp -s "$2" "$3" && exit' "$rejection"
        run -1 cgrig judge p -- echo two
        says "won 0 of 2"
    done
    script_file p/check 'grep -q 1 "$1" && exit 3; exit 0'
    run -2 cgrig judge p --bot right
    says "won 1 of 1"
    says "status 3"
}

@test "a checker that rejects the expected output is named" {
    doubling "checker = check"
    script_file p/check 'echo "usage: check INPUT OUTPUT" >&2; exit 1'
    run -2 cgrig judge p --bot right
    says "usage: check"
    script_file p/check 'echo no; exit 1'
    run -1 cgrig judge p --bot right
    says "rejects the test's own expected output too"
    run -1 cgrig check p
    says "the checker rejects"
}

@test "a validator that cannot start makes no case invalid" {
    doubling "validator = valid.py"
    echo 'import no_such_module' >p/valid.py
    run -2 cgrig check p
    says no_such_module
    [[ $output != *[12]" invalid"* ]]
}

@test "a reference that fails a test stops verify, and what it printed is not kept against a right bot" {
    doubling "reference = reference" "generator = generate"
    script_file p/generate 'echo $(($2 + 10))'
    script_file p/reference 'read -r n; echo $((n < 4 ? 2 * n : n))'
    cgrig init p --bot right
    run -2 cgrig verify --count 2 --time 0.05
    says "the reference fails the puzzle's own test p/cases/b.in"
    script_file p/reference 'read -r n; echo $((n < 5 ? 2 * n : n))'
    run -1 cgrig verify --count 2 --time 0.05
    compgen -G 'regressions/*.out'
    cp right p/reference
    run -0 cgrig verify --count 2 --time 0.05
}

@test "a search in which the reference loses nearly every game shows nothing" {
    raw 'read -r _; read -r _; read -r size' "$(turn 1 9000)" "$HEAR" 'printf "[[SCORES] 1]\n0 %d\n" $((size == 1))'
    printf 'generator = generate\nreference = ../any\n' >>p/puzzle.ini
    echo 1 >p/cases/seven.txt
    script_file p/generate 'echo "$2"'
    script_file any 'read -r _; echo x'
    run -2 cgrig stress p --size 5-9 --time 0.2 --bot any
    says reference
}

# The puzzle's cost is the number that the bot answers, and 0 with a loss for any other answer.
costs() {
    raw "$(turn 1 9000)" "$HEAR" 'case $first in [0-9]*) won=1 ;; *) won=0 first=0 ;; esac' \
        'printf "[[METADATA] 1]\n{\"id\": 123456789012345678901234567890, \"x\": NaN, \"Cost\": %s}\n[[SCORES] 1]\n0 %d\n" "$first" $won'
    printf 'score = Cost\nbetter = lower\n' >>p/puzzle.ini
}

@test "a score is exact, whatever else is beside it, and a lost game's does not count" {
    costs
    run -0 --separate-stderr cgrig judge p --json -- echo 1234567894
    holds game '.score == 1234567894'
    holds summary '.score.total == 1234567894'
    run -1 --separate-stderr cgrig judge p --repeat 2 --json -- sh -c 'mkdir once && echo 5 || echo none'
    holds summary '.score | .total == null and .min == 5 and .lost == 1'
}

@test "a collapse in all of a few tests is a finding, and mending a bot that lost is none" {
    costs
    echo 8 >p/cases/eight.txt
    script_file cheap 'echo 10'
    script_file dear 'echo 100'
    script_file broken 'echo none'
    run -1 --separate-stderr cgrig compare --game p --bot cheap --bot dear --json
    holds comparison '.name != "p/score" or (.verdict == "slower" and .low > 9)'
    run -0 cgrig compare --game p --bot broken --bot cheap
}

@test "a puzzle's programs find their own files from any folder, and are built once" {
    doubling "generator = tools/generate.py" "checker = check.c" "reference = ../right"
    mkdir p/tools bin
    echo 'BASE = 5' >p/tools/shared.py
    echo 6 >p/tools/offset.txt
    printf '%s\n' 'import pathlib, shared' 'print(shared.BASE + int(pathlib.Path(__file__).with_name("offset.txt").read_text()))' >p/tools/generate.py
    echo 'enum { VERDICT };' >p/verdict.h
    printf '#include "verdict.h"\nint main(void) { return VERDICT; }\n' >p/check.c
    script_file bin/gcc "echo >>'$PWD/builds'" "exec $(command -v gcc) \"\$@\""
    PATH=$PWD/bin:$PATH
    run -0 --separate-stderr cgrig judge p --count 1 --trace --json --bot right
    holds game '.text == "11\n"'
    rm builds
    run -0 cgrig judge p --bot right
    [[ ! -e builds ]]
    echo 'enum { VERDICT = 1 };' >p/verdict.h
    run -1 cgrig judge p --bot right
}

@test "a referee's case may end in blank lines" {
    rules <<<'(number,) = game.case; game.ask(number, limit_ms=9000); game.win()'
    printf '\r\n\n' >>p/cases/seven.txt
    run -0 cgrig judge p -- cat
}

@test "a source that is not UTF-8 may win, but its loss is exit 2 with the line" {
    doubling
    printf 'read -r n\n# \xe9\necho $((2 * n))\n' >bot.sh
    run -0 cgrig judge p --bot bot.sh
    says "bot.sh:2: warning"
    echo '2°' >p/cases/a.out
    printf 'read -r n\necho "$((2 * n))\xb0"\n' >bot.sh
    run -2 cgrig judge p --bot bot.sh
    says "not UTF-8"
}

@test "a turn's lines share 10,000 bytes" {
    rules <<<'game.ask_lines(1000, "go", limit_ms=9000); game.win()'
    run -0 cgrig judge p -- seq 100000000 100000999
    run -1 --separate-stderr cgrig judge p --json -- seq 1000000000 1000000999
    holds game '.verdict == "bad-output"'
}

@test "a timeout that the referee calls a win stays a timeout, and its score counts" {
    raw "$(turn 1 50)" "$HEAR" "printf '[[METADATA] 1]\n{\"Points\": 31}\n'" "$WIN"
    echo 'score = Points' >>p/puzzle.ini
    run -1 --separate-stderr cgrig judge p --json -- sleep 60
    holds game '.verdict == "timeout" and .referee_calls_it_won'
    holds summary '.score.total == 31'
    run -1 cgrig report - <<<"$output"
    says "the referee calls this game won"
}

@test "a bank of time that has run out is a timeout, with no grace" {
    raw "printf '[[MONITORING] 0]\n'" "$(turn 1 9000)" "$HEAR" "$(turn 1 -1)" "$HEAR" "printf '[[SCORES] 1]\n0 0\n'"
    run -1 --separate-stderr cgrig judge p --grace --json -- cat
    holds game '.verdict == "timeout" and .turns == 2'
}

@test "the SDK's test files are read as leniently as the SDK reads them" {
    rules <<<'game.ask("go", limit_ms=9000); game.win() if game.case == ["a", "", "b"] else game.lose(repr(game.case))'
    printf '// a note\n{title: {"2": one}, \x27testIn\x27: "a\n\\nb\\n\\n"; isTest: true}\n' >test1.json
    run -0 cgrig judge p test1.json -- cat
}

@test "a bot that prints ahead of a referee that sends nothing gets no hint about it" {
    rules <<<'game.ask(limit_ms=9000); game.ask(limit_ms=9000); game.ask(limit_ms=9000); game.lose("no")'
    run -1 cgrig judge p -- printf 'a\nb\nc\n'
    [[ $output != *"line too many"* ]]
}

@test "shrinking keeps a crash's place, and --keep-going keeps one crash for each" {
    doubling "generator = generate" "reference = ../right" "validator = valid" "max-size = 9"
    script_file p/generate 'echo "$2"'
    script_file p/valid 'grep -qx "[1-9]"'
    printf '%s\n' 'n = int(input())' 'if n > 6: {}[n]' 'if n < 3: [][n]' 'print(2 * n)' >bot.py
    echo 9 >nine.in
    run -1 --separate-stderr cgrig stress p nine.in --time 60 --json --bot bot.py
    holds game '.crash_place == "KeyError at line 2" and .text == "7\n"'
    echo 2 >two.in
    echo 8 >eight.in
    run -1 --separate-stderr cgrig stress p nine.in eight.in two.in --keep-going --time 0.1 --out kept --json --bot bot.py
    holds stress '.findings == 2'
}
