#!/usr/bin/env bats
# What a bot's turns cost, and the figures that it reports: in judge, compare, history and profile.
# shellcheck disable=SC2016
load common

# Indy comes from the left on turn 3 only.
bend() {
    printf '2 3\n3 0\n11 13\n0 3\n1\n0 0 TOP\n' >"$BATS_TEST_TMPDIR/bend.txt"
}

# explanation: the profile command that the last `run` printed.
explanation() {
    jq --raw-output --slurp 'map(.profile // empty) | last' <<<"$output"
}

@test "bisecting by instructions names the commit and the turn, and its command the function" {
    bend
    "$BOTS/several/commits" 5 3 5
    commit 6
    git revert --no-edit HEAD~1 >/dev/null
    run -1 --separate-stderr cgrig history HEAD~6..HEAD --game tunnel --bot main.cpp --cases bend.txt --instructions --bisect --json
    holds bisect '.subject == "3" and .name == "tunnel/later-turn/instructions" and .turn == 3 and .case == "bend.txt"'
    holds bisect '.ratio > 1.009 and .ratio < 1.012'
    local bisected=$output
    run -0 --separate-stderr bash -c "$(explanation) --json --out turn.callgrind"
    holds profile '.turn == 3 and .unit == "instructions" and (.functions | map(.self) | add) == .total'
    holds profile '.functions[0] | .name == "check_walls()" and .file == "search/plan.h" and .line == 13 and .base_self == 0'
    holds profile '.functions | map(select(.name == "main"))[0] | .own and .file == "main.cpp"'
    [[ $(callgrind_annotate turn.callgrind) == *search/plan.h:look_ahead* ]]
    local total
    total=$(jq .total <<<"$output")
    run -1 cgrig report - --html page.html <<<"$bisected"$'\n'"$output"
    says "check_walls()"
    local share="{ const width = (name) => [...document.querySelectorAll('.flame button')].find((box) => box.textContent === name).offsetWidth;
        Math.round(100 * width('check_walls()') / width('main')) }"
    browse page.html "$(text_of .bisection)" "$(text_of .cost)" "$share" 'click:.flame .risen' "$share"
    says "is worst on turn 3 of bend.txt"
    [[ ${output//,/} == *"It took $total instructions +1.1%"* && ${lines[-2]} == 1 && ${lines[-1]} == 100 ]]
}

@test "in Python, a comment is the same, and 5% is found and explained" {
    slow
    bend
    "$BOTS/several/commits" 2 2 0
    run -1 --separate-stderr cgrig compare HEAD~1 --game tunnel --bot bot.py --build 'cat plan.py main.py >bot.py; seq -f "# %g" ${#PWD}00 >>bot.py' \
        --cases bend.txt --instructions --json
    holds comparison '.verdict == if .name == "tunnel/first-turn/instructions" then "same" else "slower" end'
    run -0 --separate-stderr bash -c "$(explanation) --json"
    holds profile '.turn == 3 and .unit == "ns" and (.functions | map(select(.name == "check_walls"))[0] | .base_self == 0 and .self > 0 and .file == "bot.py")'
}

@test "counts that do not repeat get no verdict, and bots that play differently get the same inputs" {
    sed 's/^        search();/& for (volatile unsigned i = luck % 1000000; i--;) {}/' "$BOTS/tunnel.c" >random.c
    run -2 --separate-stderr cgrig compare --game tunnel --bot "$BOTS/tunnel.c" --bot random.c --cases well.txt --instructions --json --junit junit.xml
    holds comparison '.verdict == "skipped"'
    says "the counts of random.c do not repeat"
    says "--metric"
    [[ $(xmllint --xpath 'count(//error)' junit.xml) == 2 ]]
    # This one looks at the clock only between steps, each of which outlasts its deadline under callgrind.
    sed 's/^        search();/& clock_t start = clock(); for (int depth = 0; depth < 3 \&\& clock() - start < 9000; depth++) for (volatile int i = 2000000; i--;) {}/' "$BOTS/tunnel.c" >deepening.c
    run -2 cgrig compare --game tunnel --bot deepening.c --bot deepening.c --cases well.txt --turn-ms 9000 --instructions
    says "do not repeat"
    # Each of these plans again, at great cost, when it is not where its own move led.
    cat >planner.c <<'END'
#include <stdio.h>
int main(void) {
    int expected = 0, place;
    while (scanf("%d", &place) == 1) {
        for (volatile int i = place == expected ? 1000 : 99000; i--;) {}
        printf("%d\n", expected = place + STEP);
    }
}
END
    puzzle walk 'referee = referee.py'
    printf '%s\n' 'from cgrig_referee import run' 'def play(game):' '    game.ask(game.ask(game.ask(0)))' '    game.win()' 'run(play)' >walk/referee.py
    echo 1 >walk/cases/one.txt
    run -0 --separate-stderr cgrig compare --game walk --bot planner.c --cflags -DSTEP=1 --bot planner.c --cflags -DSTEP=2 --instructions --json
    holds comparison '.verdict == "same"'
    sed 's/^        for/        if (place != expected) return 1;\n&/' planner.c >strict.c
    run -2 cgrig compare --game walk --bot strict.c --cflags -DSTEP=1 --bot strict.c --cflags -DSTEP=2 --instructions
    says "fails on turn 2 of the other's input"
}

@test "of two files, a slower turn has a profile command too" {
    sed 's/^        search();/& if (y == 1) usleep(300000);/' "$BOTS/tunnel.c" >sleepy.c
    run -1 --separate-stderr cgrig compare --game tunnel --bot "$BOTS/tunnel.c" --bot sleepy.c --cases well.txt --turn-ms 9000 --json
    run -0 --separate-stderr bash -c "$(explanation) --json"
    holds profile '.turn == 2 and .bot == "sleepy.c" and (.base | endswith("tunnel.c")) and .total > .base_total'
}

@test "a timeout prints the command that shows where its endless turn is" {
    printf '%s\n' 'def endless():' '    while True:' '        pass' 'input()' 'print("0 1")' 'endless()' >bot.py
    run -1 --separate-stderr cgrig judge tunnel well.txt --bot bot.py --first-turn-ms 9000 --json
    run -0 --separate-stderr bash -c "$(explanation) --json"
    holds profile '.turn == 2 and .cut_off and .functions[0].name == "endless"'
    run -2 cgrig profile tunnel well.txt --bot "$BOTS/tunnel.sh"
    says "neither a native program"
}

@test "a bot's figures are summed up, kept out of its debug output, and followed over commits" {
    git init -q .
    for nodes in 100 100 broken 80 80; do
        sed "s/^        search();/& fprintf(stderr, \"[PDATA] nodes = %d\\\\n[DATA] rows = %d\\\\nhello\\\\n\", $nodes, height);/" "$BOTS/tunnel.c" >bot.c
        commit "$nodes"
    done
    run -0 --separate-stderr cgrig judge tunnel well.txt --bot bot.c --trace --json
    holds game '.metrics == {nodes: 80, rows: 3} and .stderr_by_turn == ["hello\n", "hello\n"]'
    holds summary '.metrics.nodes == {games: 1, mean: 80, min: 80, max: 80}'
    local judged=$output history=(history HEAD~4..HEAD --game tunnel --bot bot.c --count 12 --turn-ms 9000 --metric nodes:higher)
    run -1 --separate-stderr cgrig "${history[@]}" --json --junit junit.xml
    [[ $(jq --raw-output 'select(.name == "tunnel/metric/nodes" or .name == null).verdict' <<<"$output" | xargs) == "same skipped slower same" ]]
    [[ $(xmllint --xpath 'string(//testcase[contains(@name, "nodes")]/failure/@message)' junit.xml) == "worse (-20.0%)"* ]]
    local first=$output
    run -1 --separate-stderr cgrig "${history[@]}" --json
    [[ $output == "$first" ]]
    run -1 cgrig report - --html page.html <<<"$judged"$'\n'"$first"
    browse page.html "$(text_of '#history table')" "$(text_of '#game-tunnel')" "[...document.querySelectorAll('.chart')].find((one) => one.textContent.includes('nodes')).querySelector('text.slower').textContent"
    says $'−20.0%\tworse'
    says $'nodes\t80\t80\t80\t1'
    [[ ${lines[-1]} == −20.0% ]]
    run -1 cgrig "${history[@]}" --bisect
    says "tunnel/metric/nodes became worse (-20.0%) with $(git rev-parse HEAD~1)"
}

@test "bisecting on wins names the commit that lost most" {
    git init -q .
    for narrowest_lost in 99 20 20 2 2; do
        sed "s/^        search();/& if (width >= $narrowest_lost) return 1;/" "$BOTS/tunnel.c" >bot.c
        commit "$narrowest_lost"
    done
    cgrig init tunnel --bot bot.c
    run -1 --separate-stderr cgrig history HEAD~4..HEAD --count 8 --turn-ms 9000 --bisect --json
    holds bisect ".name == \"tunnel/wins\" and .commit == \"$(git rev-parse HEAD~1)\""
}

@test "each score stands beside the best that the project has seen" {
    puzzle scored 'referee = referee.c' 'score = Points'
    cp "$ROOT/bench/calibration/scored_referee.c" scored/referee.c
    echo 10 >scored/cases/small.txt
    echo 1000 >scored/cases/large.txt
    run -0 cgrig judge scored -- echo 4
    run -0 cgrig judge scored -- echo 3
    [[ $output =~ 3000\ +4000\ +75.0%\ +scored/cases/large.txt ]]
    says "on average 75.0% of each case's best"
    printf 'torn' >>.cgrig/best/scored.txt
    script_file rising 'echo x >>plays; echo $((2 + 3 * ($(wc -l <plays) > 1)))'
    run -0 --separate-stderr cgrig judge scored scored/cases/small.txt --repeat 2 --json --bot rising
    says "scored.txt:3: warning"
    holds win_rate '.score | .max == 50 and .best == 50 and (.min == 20 or .deviation == 0)'
    holds summary '.score | .relative == .mean / 50'
    run -0 cgrig judge scored -- echo 4
    says "on average 90.0%"
}
