#!/usr/bin/env bats
# For each command that makes records, the page's figures are those of the JSON.
# shellcheck disable=SC2016,SC2028
load common
load referee_helpers

# keep ARGS...: adds the records of a run of cgrig, with or without findings, to results.jsonl.
keep() {
    cgrig "$1" --json "${@:2}" >>results.jsonl || (($? == 1))
}

SECTIONS='JSON.stringify(Object.fromEntries([...document.querySelectorAll("header, section")].map((part) => [
    part.id || "header",
    {text: part.innerText, rows: [...part.querySelectorAll("tr")].map((row) => [...row.cells].map((cell) => cell.textContent))}])))'

# open_page [STEP...]: makes the page of results.jsonl, and notes what it shows. The steps' values are in ${lines[@]:1}.
open_page() {
    cgrig report results.jsonl --html page.html >terminal.txt || (($? == 1))
    browse page.html "$SECTIONS" "$@"
    echo "${lines[0]}" >page.json
}

# agree CONDITION: a jq condition on all the records and on $page holds. See page.jq.
agree() {
    jq --exit-status --slurp -L "$BATS_TEST_DIRNAME" --argjson page "$(cat page.json)" "include \"page\"; $1" results.jsonl
}

@test "judge: wins, verdicts, win rates and latency" {
    keep judge chase --count 20 --repeat 2 --bot "$BOTS/chase.c" --cflags -DGREEDY
    open_page
    agree 'record("summary") as $s | $page["game-chase"] | has_text("won \($s.wins) of 40") and has_text("turn-limit: \($s.verdicts["turn-limit"])")
        and (row("First turn") | is_latency($s.first_turn_us)) and (row("Later turns") | is_latency($s.later_turns_us))'
    agree '([records("win_rate") | ["\(.wins) of \(.plays)", .case]] | sort) == ($page["win-rates"].rows[1:] | map(.[:2]) | sort)'
}

@test "judge: the margin is that of the turn nearest its own limit" {
    raw "$(turn 1 9000)" "$HEAR" "$(turn 1 9000)" "$HEAR" "$(turn 1 50)" "$HEAR" "printf '[[SCORES] 1]\n0 0\n'"
    keep judge p -- sh -c 'read -r _; echo a; read -r _; sleep 0.5; echo b; sleep 60'
    open_page
    agree 'record("summary").later_turns_us as $later | $later.limit == 50000 and $later.worst_turn == 3
        and ($page["game-p"] | row("Later turns") | is_latency($later) and .[3] == "over")'
    grep -E 'later turns .* 50 ms +over' terminal.txt
}

@test "judge: scores keep their digits, come first, and stand beside each bot's name" {
    rules "score = Points" <<<'game.win(Points=float(game.ask("go", limit_ms=9000)))'
    for score in 0.031 93461030; do
        keep judge p -- echo $score
    done
    open_page
    agree '[records("summary").score.total] == [0.031, 93461030]'
    agree '$page.header | has_text("echo 0.031: mean score 0.031, won 1 of 1") and has_text("mean score 93,461,030")'
    agree '$page["game-p"] | row("echo 93461030")[1] == "93,461,030" and [.rows[] | select(.[0] == "1 game")[1] | number] == [0.031, 93461030]'
    grep -E '^ +93461030 +1 +1 ' terminal.txt
}

@test "stress: a timeout is shown against the limit that was in force" {
    keep stress tunnel --turn-ms 10 --time 60 -- sh -c 'cgrig-tunnel-bot | { read -r first; echo "$first"; sleep 60; }'
    open_page
    agree 'record("game") as $game | $page["game-tunnel"] | row("Later turns")
        | .[2] == "10 ms" and .[3] == "over" and (.[1] | is_us($game.latency_us[1]))'
    agree 'record("stress") as $search | $page.fuzz | row("a tunnel bot") | (.[2] | number) == $search.games and .[3] == "1"'
}

@test "stress --slowest: its turn leads and opens, also beside a loss" {
    keep stress chase --slowest --seed 1 --time 1 --turn-ms 9000 --bot "$BOTS/chase.c" --cflags '-O2 -DGREEDY'
    open_page "document.querySelector('section').id" "click:#slowest a" "$(text_of '#position')" "document.querySelector('select').selectedOptions[0].text"
    [[ ${lines[1]} == slowest && ${lines[3]} == "Slowest in chase"* ]]
    agree "record(\"stress\") | .findings == 1 and (.slowest.turn as \$turn | \"${lines[2]}\" | startswith(\"turn \\(\$turn) of\"))"
    agree 'record("stress").slowest as $turn | $page.slowest | row("This search")
        | (.[1] | is_us($turn.us)) and (.[2] | is_us($turn.limit_us)) and (.[3] | is_us($turn.limit_us - $turn.us))'
}

@test "verify: the summary's counts, and the reason why a bot is not verified" {
    cgrig init chase --bot "$BOTS/chase.c" --rules statement
    keep verify --count 50 --cflags -DGREEDY
    open_page
    agree '([records("game")] | length) == 51 and (record("summary") as $s | $s.games == 50 and ($page.header | has_text("won \($s.wins) of 50")))'
    agree 'record("verify").new[0] as $case | $page["verify-1"] | has_text("is not ready") and has_text($case)'
    rm results.jsonl
    keep verify --count 2 --time 0.01 --grace
    open_page
    agree '($page.header | has_text("not verified") and (has_text("no findings") | not))
        and (record("verify") | .differences + .notes | length > 1 and all(. as $reason | $page["verify-1"] | has_text($reason)))'
}

@test "check: invalid cases, and what the valid ones cover" {
    cgrig gen chase --count 30 --unusual --format jsonl >mazes.jsonl
    printf '2 2\n3 0\n' >short.txt
    keep check mazes.jsonl short.txt
    open_page
    agree '[records("check").error | values][0] as $error | $page.invalid | has_text($error)'
    agree 'record("coverage") as $c | $page.cases | row("chase")[1:5] == ["30", "\($c.unusual)", "\($c.unwinnable)", "\($c.fewest_turns) to \($c.most_turns)"]'
}

@test "compare: two comparisons of bots stay apart and named, and each opens its own replay" {
    script_file right 'exec cgrig-tunnel-bot'
    script_file wrong 'echo 7 7'
    script_file dead 'exit 1'
    keep compare --game tunnel --count 12 --bot right --bot wrong
    keep compare --game tunnel --count 12 --bot right --bot dead
    open_page "document.querySelector('#bots-2 details').open = true" "click:#bots-2 a" "$(text_of '#about')"
    [[ ${lines[2]} == crash* ]]
    agree '$page.comparisons.text | test("wrong against right[^!]*tunnel/wins[^!]*dead against right[^!]*tunnel/wins")'
    agree '[records("comparison")] as $rows | [$page.comparisons.rows[] | select(.[0] != "Benchmark")] | length == ($rows | length)
        and ([., $rows] | transpose | all(.[0][:2] == [.[1].name, (.[1].verdict | sub("slower"; "worse"))] and .[0][3:5] == ["\(.[1].base) \(.[1].unit)", "\(.[1].new) \(.[1].unit)"]))'
    agree 'record("duel") as $duel | $page["bots-2"] | has_text("won \($duel.base_wins) of 12") and has_text("won \($duel.new_wins) of 12")'
    grep -x 'dead against right' terminal.txt
}

@test "bench, and compare of programs: times, changes and intervals" {
    needs cgrig-bench
    local bench=$BUILD/libexec/cgrig/cgrig-bench
    keep bench --time 0.01 --filter chase/later
    keep compare --exe "$bench" "$bench" --filter route/table --threshold 900
    open_page
    agree '[records("benchmark")] | length > 0 and all(. as $b | $page.benchmarks | row($b.name) | (.[1] | is_ns($b.ns)) and (.[2] | is_ns($b.limit_ns)))'
    agree 'record("comparison") as $c | $page.comparisons | row($c.name) | .[1] == $c.verdict and (.[2] | is_change($c.ratio))
        and (.[3] | is_ns($c.base)) and (.[4] | is_ns($c.new)) and (.[5] | split(" to ") | (.[0] | is_change($c.low)) and (.[1] | is_change($c.high)))'
}

@test "history: files in any order give a line for each unit, in the commits' order and from the base" {
    needs cgrig-bench
    git init -q -b main .
    for subject in base one two three; do commit $subject; done
    local options=(--build "cp '$BUILD/libexec/cgrig/cgrig-bench' ." --filter route/table --threshold 900)
    keep history main~1..main "${options[@]}"
    keep history main~3..main~1 "${options[@]}"
    keep history main~1..main "${options[@]}" --instructions
    local chart='document.querySelectorAll("#history svg")'
    open_page "[...${chart}[0].querySelectorAll('circle title')].map((title) => title.textContent).join('|')" \
        "[...$chart].map((line) => line.querySelector('polyline').points.length).join()" "${chart}[0].textContent"
    [[ ${lines[2]} == 4,2 && ${lines[3]} == *"$(git rev-parse --short=7 main~3)"* ]]
    agree "[records(\"history\") | select(.unit == \"ns\")] | [.[1, 2, 0]] | [., (\"${lines[1]}\" | split(\"|\"))] | transpose
        | all(.[0] as \$r | .[1] | split(\": \") | .[0] == \"\\(\$r.commit[:10]) \\(\$r.subject)\" and (.[1] | is_ns(\$r.new)))"
    [[ $(grep -oE ' (one|two|three)$' terminal.txt | xargs) == "one two three" ]]
}

@test "fuzz: inputs, a minimised corpus, coverage and a replay that passes" {
    needs coverage
    keep fuzz chase_answer --engine libfuzzer --time 0.1 --minimize --coverage
    keep fuzz chase_answer --replay well.txt
    open_page
    agree 'record("fuzz") as $run | $page.fuzz | row("chase_answer") | (.[2] | number) == $run.execs and .[3] == "0"'
    agree 'record("corpus") as $c | $page.fuzz.text | gsub(","; "") | contains("from \($c.before) to \($c.after) input")'
    agree 'record("source_coverage").core_lines as $l | $page.fuzz.text | gsub(","; "") | contains("of lines (\($l.covered) of \($l.count))")'
    agree '$page.fuzz | has_text("chase_answer: the input passes")'
}

@test "a turn's rotation is not drawn as the answer of the turn after" {
    printf '%s\n' fall3 '2 4' '-3 0' '-3 3' '-3 0' '-3 0' 0 '0 0 TOP' 0 >shaft.txt
    keep judge fall3 shaft.txt -- echo 1 1 LEFT
    local legend='document.querySelector(".stage .boards + p").innerText'
    open_page "$(text_of '#position')" "$legend" key:ArrowLeft "$legend"
    [[ ${lines[1]} == "turn 2 of"* && ${lines[2]} != *↺* && ${lines[3]} == *↺* ]]
}

@test "the reference's answers are shown only until the games part" {
    rules "reference = ../straight" <<<'answers = [game.ask(turn, limit_ms=9000) for turn in range(4)]; game.win() if answers[-1] == "d" else game.lose("no")'
    script_file straight 'printf "a\nb\nc\nd\n"'
    keep judge p -- printf 'a\nx\nc\ny\n'
    open_page
    agree '$page.replays.rows | map(.[4]) == ["The reference", "a", "b", "", ""]'
}

@test "standard error stays with its own turn" {
    sed 's/^#ifdef SWAP_XY/        fprintf(stderr, "%d %d\\n", next_x, next_y);\n&/' "$BOTS/tunnel.c" >bot.c
    run -0 --separate-stderr cgrig judge tunnel --count 60 --jobs 8 --trace --json --bot bot.c
    holds game '.stderr_by_turn == (.answers | map(. + "\n"))'
}
