#!/usr/bin/env bats
# Users' in/out puzzles. Most of these have a puzzle whose answer is its input, so `cat` is right.
# shellcheck disable=SC2016,SC2028
load common

# pair INPUT OUTPUT: two files with the same text.
pair() {
    mkdir -p "$(dirname "$1")" "$(dirname "$2")"
    echo "some text" | tee "$1" >"$2"
}

# prints EXIT EXPECTED PRINTED [OPTION...]: both texts are printf formats.
prints() {
    mkdir -p one && : >one/a.in
    # shellcheck disable=SC2059
    printf "$2" >one/a.out
    run "-$1" --separate-stderr cgrig judge one --json "${@:4}" -- printf "$3"
}

@test "tests are found as people keep them, with no set-up" {
    pair "p/input/01 - Big input.txt" "p/output/01 - Big input.txt"
    pair p/a.in p/a.out
    pair p/out/statement.in p/out/statement.ans
    pair p/c/input.txt p/c/output.txt
    pair p/Test_3_input.txt p/Test_3_output.txt
    pair p/Input4.TXT p/Output4.TXT
    echo '{"type": "PUZZLE_INOUT", "testCases": [{"title": "Plain", "testIn": "1\n2", "testOut": "1\n2"}]}' >p/one.json
    jq '{lastVersion: {data: .}}' p/one.json >p/two.json
    echo '{"path": "easy/p", "tests": [{"file": "01.txt"}]}' >p/config.json
    echo notes | tee p/README.txt p/read_input.py p/a.md >/dev/null
    run -0 bash -c 'cgrig judge p --json -- cat >p/results.jsonl'
    run -0 cgrig judge p -- cat
    says "p: won 8 of 8"
    says "of 5 s"
    says "of 768 MB  p/one.json:1#1 (Plain)"
    run -0 cgrig judge p/two.json -- cat
    run -0 cgrig judge p p/a.in -- cat
    says "won 1 of 1"
    run -0 cgrig check p
    says "8 valid"
    run -1 cgrig judge p -- true
    says "won 0 of 8"
}

@test "a test that lacks a half is reported, and no tests is no pass" {
    pair p/input/a.txt p/output/a.txt
    echo lone >p/input/b.txt
    run -2 cgrig judge p -- cat
    says "p/input/b.txt:1:1: this input has no expected output, such as p/output/b.txt"
    says "won 1 of 1"
    run -1 cgrig check p
    mv p/input/b.txt p/output
    run -2 cgrig judge p -- cat
    says "has no input"
    rm p/output/b.txt
    printf 'text\ncaf\xe9\n' >p/output/a.txt
    run -2 cgrig judge p -- cat
    says "line 2 of the expected output is not UTF-8"
    mkdir empty
    run -2 cgrig judge empty -- cat
    says "holds no in/out test"
    run -2 cgrig judge ./missing -- cat
    says "missing: No such file"
    run -2 cgrig judge p
    says "has no bot for p"
    run -2 cgrig judge p --count 3 -- cat
    says "no generator"
}

@test "output must match exactly, but for one final newline" {
    prints 0 'a b\n' 'a b'
    prints 0 'a b' 'a b\n'
    prints 0 '\xef\xbb\xbfa\r\nb\r\n' 'a\nb\n'
    prints 1 'a b' 'a b\n\n'
    prints 1 'a\n' 'a\r\n'
    prints 1 'a\n' ''
    holds game '.cause == "at line 1, column 1 it printed nothing more"'
    prints 1 'a\né b c\n' 'a\né b\tc\n'
    holds game '.verdict == "wrong-answer" and .cause == "at line 2, column 4 it printed \"é·b\\tc\"" and .expected == "\"é·b·c\""'
    prints 1 'a\nb\n' 'a \nb\n'
    says "--lenient"
    prints 0 'a\nb \n' 'a \nb\n' --lenient
    prints 1 'a\n b\n' 'a\nb\n' --lenient
}

@test "a test is lost by a failing exit, by time and by memory" {
    pair p/a.in p/a.out
    lost_by() {
        run -1 --separate-stderr cgrig judge p --json "${@:3}" -- sh -c "$2"
        holds game ".verdict == \"$1\""
    }
    lost_by crash 'cat; exit 3'
    lost_by timeout 'cat; sleep 9' --first-turn-ms 100
    lost_by bad-output yes --first-turn-ms 60000
    lost_by memory 'cat; python3 -c "held = bytearray(b\"x\") * (900 << 20)"' --first-turn-ms 60000
    run -0 --separate-stderr cgrig judge p --json -- sh -c 'cat; sleep 99 & echo $! >ids'
    holds summary '.first_turn_us.limit == 5000000 and .memory_kb.max > 0'
    all_gone ids
}

@test "64 MiB works, its memory is not the bot's, and its record stays small" {
    slow
    mkdir p
    yes 1234567 | head -c $((64 << 20)) >p/big.in
    ln p/big.in p/big.out
    pair p/small.in p/small.out
    run -0 --separate-stderr cgrig judge p --first-turn-ms 60000 --json -- cat
    holds game '.memory_kb < 30000'
    run -1 --separate-stderr cgrig judge p p/big.in --first-turn-ms 60000 --json --junit j.xml -- sed 8000000s/4/x/
    holds game '.path == "p/big.in" and .text == null and (.cause | contains("line 8000000, column 4"))'
    ((${#output} < 5000))
    echo "$output" >lost.jsonl
    run -1 cgrig report lost.jsonl --html lost.html
    says 123x567
    run -1 cgrig judge p lost.jsonl --first-turn-ms 60000 -- head -n 1
    rm p/big.in
    truncate --size $(((64 << 20) + 1)) p/big.in
    run -2 cgrig judge p -- cat
    says "p/big.in:1:1: past the limit of 64 MiB"
}

@test "a checker decides, and its own failure is not the bot's" {
    puzzle p "checker = check"
    pair p/cases/a.in p/cases/a.out
    echo other >p/cases/b.in
    script_file p/check 'cmp -s "$1" "$2" || { echo "not the input, given $# files"; exit 1; }'
    run -0 cgrig judge p -- cat
    run -1 cgrig judge p -- true
    says "not the input, given 3 files"
    says "not the input, given 2 files"
    script_file p/check 'echo oops >&2; exit 3'
    run -2 cgrig judge p -- cat
    says oops
    puzzle p "checker = check.py"
    echo 'int("x")' >p/check.py
    run -2 cgrig judge p -- cat
    says ValueError
}

@test "a mistake in puzzle.ini is named with its line, and its layout makes no difference" {
    for slip in "referre = r.py|no setting" "name|expected NAME = VALUE" "max-size = 0|from 1" "name = again|already given" \
        "better = more|higher or lower" "score = Points|needs a referee" "reference = gone.py|No such file" "cases = gone|does not exist"; do
        puzzle p "name = p" "${slip%|*}"
        run -2 cgrig judge p -- cat
        says "p/puzzle.ini:3:1: "
        says "${slip#*|}"
    done
    pair p/tests/a.in p/tests/a.out
    printf '\xef\xbb\xbf; mine\r\n[puzzle] \r\n\r\n  name=odd name \r\ncases\t= tests' >p/puzzle.ini
    run -0 cgrig judge p/puzzle.ini -- cat
    says "odd name: won 1 of 1"
}

@test "generated tests read back in every format, and shards add up" {
    local example=$ROOT/examples/meetings
    for format in text jsonl codingame; do
        cgrig gen "$example" --count 2 --size 3 --format $format --out $format
    done
    [[ $(head -n 1 text/meetings-1-000000.in) == 3 && -s text/meetings-1-000000.out ]]
    run -0 cgrig check "$example" text jsonl codingame
    says "6 valid"
    run -0 --separate-stderr cgrig judge "$example" text jsonl codingame --json
    [[ $(jq '.checksum // empty' <<<"$output" | sort -u | wc -l) == 2 ]]
    for shard in 1 2; do
        cgrig judge "$example" --count 4 --shard $shard/2 --json >$shard.jsonl
    done
    run -0 cgrig report 1.jsonl 2.jsonl
    says "meetings: won 4 of 4"
    run -2 cgrig report 1.jsonl
    says "shard 2/2 is missing"
    printf '2\n0 1\n' >text/short.in
    run -1 cgrig check "$example" text
    says "text/short.in:1:1: the validator refuses"
    run -2 cgrig judge "$example" text/short.in -- true
    says "the validator refuses"
}

@test "two programs are compared on a puzzle's tests, and the page shows a lost one" {
    pair p/a.in p/a.out
    echo '<b>7</b>' | tee p/b.in >p/b.out
    script_file wrong 'tr 7 8'
    run -1 cgrig compare --game p --bot /bin/cat --bot wrong
    says "p/b.in: wrong-answer"
    run -1 cgrig judge p .cgrig/compare --bot wrong
    run -1 cgrig report <(cgrig judge p --bot wrong --json) --html p.html
    browse p.html "$(text_of '#exchange')"
    says "<b>8</b>"
    says "Expected output"
}
