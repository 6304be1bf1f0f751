#!/usr/bin/env bats
# What a loss says: the answer to blame, and the commands that replay and debug it.
load common

# The greedy chaser goes back and forth here from turn 2 on.
trap_maze() {
    cp "$ROOT"/tests/data/v1/stored/stress/chase-*.txt trap.txt
}

# pasted TEXT: the command that the last `run` printed after that text.
pasted() {
    grep -A1 -m1 -F "$1" <<<"$output" | tail -n 1
}

@test "every mistake of six faulty bots has a better line that the plain twin wins" {
    run -0 "$ROOT/bench/calibration/mistakes" "$BUILD/bin/cgrig" quick
    says "and the plain twin wins"
}

@test "a loop is blamed on its first answer that is on no fastest win, and drawn cropped with axes" {
    trap_maze
    run -1 --separate-stderr cgrig judge chase trap.txt --bot "$BOTS/chase.c" --cflags -DGREEDY --json
    holds game '.mistake.turn >= .loop.from and .mistake.turn < .loop.from + .loop.turns and .mistake.turn <= 10'
    holds game '.mistake.better[0] != .answers[.mistake.turn - 1]'
    holds game '.mistake.why == "\(.answers[.mistake.turn - 1]) starts a loop of \(.loop.turns) turns; \(.mistake.better[0]) wins in \(.mistake.better | length)"'
    run -1 cgrig judge chase trap.txt --trace --bot "$BOTS/chase.c" --cflags -DGREEDY
    for text in "<- the mistake" "to 99 go round that loop" "the start" 'y\x' "again and again until turn 100"; do
        says "$text"
    done
    ((${#lines[@]} < 45))
    [[ $output != *"###############"* ]]
}

@test "a wrong room, a wall, a crash and a timeout are blamed on their turn" {
    run -1 --separate-stderr cgrig judge tunnel well.txt --json -- printf '0 1\n0 0\n'
    holds game '.mistake | .turn == 2 and .better == ["0 2"] and .why == "0 0 loses at once (wrong-answer); 0 2 is right"'
    maze 9 'P---E' >row.txt
    run -1 cgrig judge chase row.txt --trace -- printf 'R\nD\n'
    says "turn 2: D loses at once (wall); R wins in 2"
    says "#X#"
    run -1 --separate-stderr cgrig judge chase row.txt --json -- echo R
    holds game '.verdict == "crash" and .mistake.turn == 2 and .mistake.better == ["R", "R"]'
    run -1 --separate-stderr cgrig judge chase row.txt --json -- sh -c 'echo R; exec sleep 9'
    holds game '.verdict == "timeout" and .mistake.turn == 2'
}

@test "a crash with too few turns left says so, and an excused loss has no mistake" {
    maze 99 'P------E' >row.txt
    run -1 --separate-stderr cgrig judge chase row.txt --json -- sh -c 'yes "R
L" | head -n 98'
    holds game '.mistake | .turn == 99 and .better == [] and (.why | contains("too few turns were left"))'
    maze 1 'P-*E' >apart.txt
    run -0 --separate-stderr cgrig judge chase apart.txt --json -- yes $'R\nL'
    holds game '.excuse and .mistake == null'
}

@test "results that were stored with no mistake get one, and a mistake that does not fit is worked out again" {
    run -1 cgrig report "$ROOT/tests/data/v1/stored/stress.jsonl"
    says "starts a loop of"
    local clean=$output
    run -1 cgrig report <(cgrig report --json "$ROOT/tests/data/v1/stored/stress.jsonl" |
        jq -c 'if .type == "game" then .mistake = {turn: 500, why: "x", better: ["U"]} else . end')
    [[ $output == "$clean" ]]
}

@test "answers ahead of their input are told, and a right bot has none" {
    run -1 cgrig judge tunnel well.txt -- sh -c 'printf "0 1\ndebug\n" | cat; sleep 9'
    says "printed 1 answer ahead of the input, the first for turn 2"
    run -0 --separate-stderr cgrig judge chase --count 20 --json
    holds game '.early_answers == null'
}

@test "each loss's command replays it: generated, among many in a file, piped, and under other rules" {
    local bot=(--bot "$BOTS/chase.c" --cflags -DGREEDY) source replay checksum
    cgrig gen chase --k 1 --count 12 --format jsonl >"my cases.jsonl"
    cgrig gen chase --k 1 --count 12 >many.txt
    for source in "--k=1 --count=12" "--rules=referee --hard --goal=trap --count=2" my* many.txt -; do
        [[ $source == --* ]] && read -ra words <<<"$source" || words=("$source")
        run -1 --separate-stderr cgrig judge chase "${words[@]}" "${bot[@]}" --json <many.txt
        jq -sc 'map(select(.mistake))[-1]' <<<"$output" >last
        replay=$(jq -r .replay last) checksum=$(jq -c '[.checksum, .rules, .answers]' last)
        run -1 --separate-stderr bash -c "$replay --json"
        holds game "[.checksum, .rules, .answers] == $checksum"
    done
    run -1 cgrig judge chase --k 1 --count 30 "${bot[@]}"
    [[ $(grep -c 'cgrig judge' <<<"$output") == $(grep -c 'turn-limit on' <<<"$output") ]]
    run -2 cgrig judge chase many.txt --case 12
    says "the last case is number 11"
}

@test "a native crash suggests --sanitize and a gdb line, and both find it" {
    cp "$BOTS/chase.c" "my bot's.c"
    sed -i 's/abort();/*(volatile int *)0 = 1;/' "my bot's.c"
    run -1 cgrig judge chase --hard --count 1 --bot "my bot's.c" --cflags -DCRASH_TURN=3
    local sanitized debug
    sanitized=$(pasted "faulty line") debug=$(pasted "To debug")
    run -1 bash -c "$sanitized"
    says "null pointer"
    run bash -c "$debug" </dev/null
    says SIGSEGV
    says "maybe_fail (turn=3"
    says "(volatile int *)0"
    run -1 cgrig judge tunnel well.txt -- true
    [[ $output != *gdb* ]]
}

@test "--save-input holds every byte that the bot was sent" {
    for game in tunnel chase; do
        run -0 cgrig judge $game --save-input $game.in -- sh -c "tee /dev/fd/3 3>&1 >seen | cgrig-$game-bot"
        cmp seen $game.in
    done
    run -0 cgrig judge "$ROOT/examples/meetings" "$ROOT/examples/meetings/cases/input/apart.txt" --save-input test.in
    cmp test.in "$ROOT/examples/meetings/cases/input/apart.txt"
    run -2 cgrig judge chase --count 2 --save-input two.in
    says "takes one game, and there are more"
    run -2 cgrig judge chase --rules both --save-input two.in
    says "give one rule set"
    [[ ! -e two.in ]]
    run -2 cgrig judge chase --save-input well.txt
    says "exists with other content"
    [[ $(head -n 1 well.txt) == "1 3" ]]
}

@test "--repeat gives each case's win rate, and report counts every play" {
    # shellcheck disable=SC2016
    script_file moody 'echo >>plays' '[ $(($(wc -l <plays) % 4)) = 0 ] && exit' 'exec cgrig-tunnel-bot'
    run -1 cgrig judge tunnel well.txt --repeat 8 --bot moody --junit junit.xml
    says "well.txt: won 6 of 8 (75%)"
    [[ $(xmllint --xpath 'count(//testcase[@name="well.txt, play 4"]/failure)' junit.xml) == 1 ]]
    cgrig judge tunnel --count 3 --repeat 4 --bot moody --json >repeated.jsonl || true
    run -1 --separate-stderr cgrig report repeated.jsonl --json
    holds summary '.games == 12'
    holds win_rate '.plays == 4 and .wins == 3'
}

@test "--rules both finds a bot that is right under one set only" {
    script_file lower 'cgrig-chase-bot | stdbuf -oL tr UDLR udlr'
    run -1 --separate-stderr cgrig judge chase --count 5 --rules both --bot lower --json
    holds summary '.rules == "both" and .games == 10 and .wins == 5'
    run -1 cgrig report - <<<"$output"
    says "won 5 of 10"
    for rules in statement referee; do
        cgrig stress chase --time 0.2 --rules $rules --out $rules --bot lower --json | jq -r 'select(.type == "game").rules'
    done >lost
    run -1 --separate-stderr cgrig stress chase --rules both --bot lower --json
    holds game ".rules == \"$(cat lost)\" and (.replay | contains(\"--rules $(cat lost)\"))"
    holds stress '.rules == "both"'
    run -0 cgrig judge chase --count 50 --rules both
    run -2 cgrig gen chase --rules both
    says "expected statement or referee"
}

@test "stress shrinks given cases first, takes the generator's options, and writes JUnit" {
    cgrig gen chase --hard --goal trap >given.txt
    run -1 --separate-stderr cgrig stress chase given.txt --jobs 1 --bot "$BOTS/chase.c" --cflags -DGREEDY --junit junit.xml --json
    holds stress '.games == 1'
    holds game '.size < .found_size'
    [[ $(xmllint --xpath 'string(//failure)' junit.xml) == *"starts a loop"* ]]
    # shellcheck disable=SC2016
    script_file spy 'read -r k' 'echo $k >>ks' '{ echo $k; cat; } | cgrig-chase-bot'
    run -0 cgrig stress chase --k 7 --time 0.3 --out none --bot spy --junit junit.xml
    [[ $(sort -u ks) == 7 && $(xmllint --xpath 'count(//testcase[not(failure|error)])' junit.xml) == 1 ]]
    echo nonsense >bad.txt
    run -2 cgrig stress chase given.txt bad.txt --time 0.1 --out none --junit junit.xml -- cgrig-chase-bot
    says "bad.txt:1:1"
    [[ $(xmllint --xpath 'count(//error)' junit.xml) == 1 ]]
}

@test "compare names both bots and the cases that only the new one wins" {
    cc -w -DGREEDY "$BOTS/chase.c" -o greedy
    cp "$BUILD/bin/cgrig-chase-bot" right
    trap_maze
    run -0 cgrig compare --game chase --cases trap.txt --bot greedy --bot right
    says "The base is greedy, and the new bot right."
    says "trap.txt: the base gets turn-limit"
    cgrig compare --game chase --cases trap.txt --bot greedy --bot right --json | cgrig report -
    git init -q .
    cp right bot && commit right && cp greedy bot && commit greedy
    for new in HEAD ""; do
        run -1 cgrig compare HEAD~1 $new --game chase --cases trap.txt --bot bot
        run -1 bash -c "$(pasted "saved as")"
        says "turn-limit on turn 100"
    done
}
