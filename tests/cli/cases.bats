#!/usr/bin/env bats
# gen, check and solve.
load common

@test "every command has help with an example, and mistakes exit with 2" {
    run -0 cgrig --version
    says "cgrig 1."
    for command in $(cgrig --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'); do
        run -0 cgrig "$command" --help
        says "Example:"
        run -2 cgrig "$command" --no-such-option
        says "Unknown option --no-such-option"
    done
    run -2 cgrig gen chess
    says "tunnel or chase"
    for options in "--count 0" "--count 1x" "--seed -1" "--shard 0/2" "--shard 3/2" "--k 100" "--width 3" \
        "--walls 98" "--style corridors --walls 3" "--format xml" "--rules house" "--hard --goal trap --walls 96"; do
        # shellcheck disable=SC2086
        run -2 cgrig gen chase $options
        [[ $output =~ ${options%% *}|walls|"no winnable case" ]]
    done
}

@test "count 1 and seed 0 mean one case from seed 0" {
    run -0 --separate-stderr cgrig gen chase --count 1 --seed 0 --format jsonl
    [[ ${#lines[@]} == 1 ]]
    says "seed 0"
    [[ $output != "$(cgrig gen chase --format jsonl)" ]]
    run -0 cgrig gen chase --seed 18446744073709551615
}

@test "a case depends on neither the count nor the shard" {
    for game in tunnel chase; do
        cgrig gen $game --count 50 --json >whole
        cmp <(head -n 20 whole) <(cgrig gen $game --count 20 --json)
        cmp whole <(for i in 1 2 3; do cgrig gen $game --count 50 --json --shard $i/3; done | sort)
    done
}

@test "every format reads back, from a folder and from a pipe" {
    for game in tunnel chase; do
        for format in text jsonl codingame; do
            cgrig gen $game --count 30 --format $format --out $game/$format
            run -0 cgrig check $game/$format <(cgrig gen $game --count 30 --format $format)
            says "60 valid, 0 invalid"
        done
        cmp <(cgrig solve $game/text/*07.txt) <(cgrig solve $game/codingame/*07.json)
    done
    run -0 cgrig check tunnel
    says "covers 22 of 22"
}

@test "the committed cases are what gen makes" {
    "$ROOT/corpus/regenerate" cgrig made
    diff -r made "$ROOT/corpus/cases"
    run -0 cgrig judge chase made
    run -0 cgrig judge tunnel made
}

@test "solve prints a fastest line, or exits with 1" {
    run -0 cgrig solve - < <(maze 3 P---E--)
    [[ ${lines[*]} == "R R R R" ]]
    run -0 cgrig solve --rules referee - < <(maze 3 P---E--)
    [[ ${lines[*]} == "R R R" ]]
    run -1 cgrig solve - < <(maze 1 'P-*E')
    says "cannot be won"
    run -2 cgrig solve missing.txt
    says "missing.txt: No such file"
}

@test "one bad file does not stop the rest of a folder" {
    mkdir cases
    maze 1 P-E | sed '4s/$/-/' >cases/a-wide.txt
    : >cases/b-empty.txt
    head -c 999 "$BUILD/bin/cgrig" >cases/c-binary.txt
    head -c 1100000 /dev/zero | tr '\0' '\n' >cases/d-huge.txt
    { cgrig gen chase --json; echo '{"text": 1'; cgrig gen chase --json | jq -c '.answers += ["U"]'; cgrig gen tunnel --json; } >cases/e.jsonl
    cp well.txt cases/z.txt
    run -1 cgrig check cases
    says "cases/a-wide.txt:4:11: row has 11 cells, expected 10"
    says "cases/b-empty.txt:1:1:"
    says "cases/c-binary.txt:1:8: a NUL byte"
    says "1 MiB"
    says "cases/e.jsonl:2:"
    says 'cases/e.jsonl:3:1: "answers" is not a fastest win'
    says "3 valid, 6 invalid"
    run -2 cgrig judge tunnel cases
    says "won 2 of 2"
}

@test "endless input is refused, and no cases is no pass" {
    run -1 cgrig check /dev/zero
    says "limit of 1 MiB"
    mkdir nothing
    run -2 cgrig check nothing
    says "nothing holds no case"
    run -2 cgrig judge chase well.txt
    says "1 case of another game"
    run -2 cgrig check - <<<'{"type": "summary", "version": 1}'
    says "- holds no case"
}

@test "JSON saved on Windows reads the same" {
    cgrig gen chase --count 3 --json >clean.jsonl
    { printf '\xef\xbb\xbf\r\n'; sed 's/$/ \r\n\r/' clean.jsonl; } >saved.jsonl
    cmp <(cgrig check --json clean.jsonl) <(cgrig check --json saved.jsonl)
}

@test "check labels what is unusual, and warns" {
    maze 1 -PE >close.txt
    printf '2 2\n3 0\n3 0\n1\n0 0 TOP\n' >astray.txt
    cgrig gen tunnel --width 21 >wide.txt
    run -0 cgrig check close.txt astray.txt wide.txt
    says "side by side"
    says "misses the exit"
    says "20 x 20"
}

@test "a full disk or a closed pipe is never a success" {
    for command in "gen chase" "gen tunnel --count 999 --json" "check well.txt" "solve well.txt" "judge tunnel well.txt" "judge tunnel --json" --version "gen --help"; do
        run -2 bash -c "cgrig $command >/dev/full"
        says "No space left"
        run -2 bash -c "cgrig $command >&-"
        says "cannot write to standard output"
    done
    run -2 bash -c 'set -o pipefail; cgrig gen chase --count 99999999 | head -n 1'
    says "Broken pipe"
    run -2 bash -c 'ulimit -f 1; cgrig gen chase --count 999 --json --out small'
    says "small: File too large"
    [[ -z $(ls -A small) ]]
}

@test "gen never replaces a file with other content" {
    cgrig gen chase --out cases
    run -0 cgrig gen chase --out cases
    echo mine >cases/chase-1-000000.txt
    run -2 cgrig gen chase --out cases
    says "exists with other content"
    [[ $(cat cases/*) == mine ]]
}

@test "JSON Lines are read on past a line that is too long" {
    long() { printf '{"text": "%1100000s"}\n' ''; }
    run -1 cgrig check - < <(long; cgrig gen chase --json; long; cgrig gen chase --json)
    says "<stdin>:3:1: the line is longer than the limit of 1 MiB"
    says "2 valid, 2 invalid"
}

@test "tests are read from an array, a contribution and the SDK's YAML" {
    cgrig gen chase --count 3 --format codingame >lines.jsonl
    jq --slurp . lines.jsonl >array.json
    jq --slurp --compact-output . lines.jsonl >array.jsonl
    jq --slurp '{type: "PUZZLE_OPTI", version: 7, testCases: .}' lines.jsonl >contribution.json
    jq --compact-output . contribution.json >contribution.jsonl
    for file in array.json* contribution.json*; do
        run -0 --separate-stderr cgrig judge chase "$file" --json
        diff <(jq '.checksum // empty' <<<"$output") <(cgrig judge chase lines.jsonl --json | jq '.checksum // empty')
    done
    { printf 'title:\n  2: A well\ntestIn: |-\n'; sed 's/^/  /' well.txt; echo 'isTest: "true"'; } >test1.yaml
    cmp <(cgrig solve test1.yaml) <(cgrig solve well.txt)
    jq '.[1].testIn = "7"' array.json >damaged.json
    run -1 cgrig check damaged.json
    says "damaged.json:$(grep -n '"7"' damaged.json | cut -d: -f1):"
    says "2 valid, 1 invalid"
}

@test "files that are plainly no cases are listed, and a damaged case stays an error" {
    mkdir cases elsewhere
    cp well.txt elsewhere
    ln -s ../elsewhere cases/linked
    ln -s . elsewhere/loop
    echo "These are my tests." >cases/README.txt
    echo '{"name": "bot", "version": "1.0.0", "type": "module"}' >cases/package.json
    printf 'read W:int H:int\nloop H read LINE:string(200)\n' >cases/stub.txt
    cgrig solve well.txt >cases/output1.txt
    run -0 cgrig judge tunnel cases
    says "won 1 of 1"
    for file in README.txt package.json stub.txt output1.txt; do
        says "passed over cases/$file: "
    done
    for damage in 'head -n 3' 'sed 1d' 'sed 2s/3/x/'; do
        $damage well.txt >cases/test2.txt
        run -2 cgrig judge tunnel cases
        says "cases/test2.txt:"
    done
    mv cases/test2.txt cases/wrong-answer.txt
    run -2 cgrig judge tunnel cases
    says "wrong-answer.txt:"
    rm cases/wrong-answer.txt
    jq --raw-input --slurp '{type: "suite", version: 1, tests: [{testIn: .}]}' well.txt >cases/suite.json
    run -2 cgrig judge tunnel cases
    says "suite.json:"
    run -2 cgrig judge tunnel cases/README.txt
    says "README.txt:1:1"
}

@test "a maze drawn with # gets a warning" {
    maze 1 P..E | tr '*' '#' >hashes.txt
    for command in check solve "judge chase"; do
        # shellcheck disable=SC2086
        run -0 cgrig $command hashes.txt
        says "only * is wall"
    done
}

@test "a traced game of any size is a case" {
    cgrig judge tunnel well.txt --trace --no-limits --json -- sh -c 'head -c 900000 /dev/zero | tr "\0" "\1" >&2; cgrig-tunnel-bot' >traced.jsonl
    (($(stat -c %s traced.jsonl) > 2000000))
    run -0 cgrig judge tunnel traced.jsonl
}
