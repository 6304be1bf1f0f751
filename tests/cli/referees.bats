#!/usr/bin/env bats
# Users' puzzles with a referee.
# shellcheck disable=SC2016,SC2028
load common
load referee_helpers

@test "served by a referee, the chase gives the built-in game's verdicts and turns" {
    puzzle maze "referee = $BUILD/tests/chase-referee"
    cgrig gen chase --count 100 --json | jq -c '{testIn: .text}' >maze/cases/all.jsonl
    local ending='select(.type == "game") | [(if .verdict == "lost" then .cause else .verdict end), .turns]'
    for fault in GREEDY SWAP_ROW CRASH_TURN=9; do
        diff <(cgrig judge chase --bot "$BOTS/chase.c" --cflags "-O2 -D$fault" --json | jq -c "$ending") \
            <(cgrig judge maze --jobs 2 --bot "$BOTS/chase.c" --cflags "-O2 -D$fault" --json | jq -c "$ending" | tee -a endings)
    done
    [[ $(jq -r '.[0]' endings | sort -u | xargs) == *crash*turn-limit*win ]]
}

@test "the recorded exchanges with real SDK referees replay, in both dialects" {
    replays() {
        export RECORDING=$ROOT/tests/data/sdk/chase-$2.txt
        puzzle p "referee = $ROOT/tests/referees/recorded.py"
        sed -n '3,/GET_GAME_INFO/s/^> \([^[]*\)$/\1/p' "$RECORDING" >p/cases/case.txt
        sed -n 's/^> \([UDR]\)$/\1/p' "$RECORDING" | tr -d '\n' | sed 's/./&\n/g' >answers
        run "-$1" --separate-stderr cgrig judge p --json -- sh -c 'cat answers; sleep 9'
    }
    replays 0 win-sdk4.1
    holds game '.limit_us == [1000000, 50000] and .messages[-1] == "You Catch Up"'
    replays 0 win-sdk4.7
    holds game '.limit_us == [1000000, 50000]'
    replays 1 wall-sdk4.1
    holds game '.verdict == "lost" and .cause == "HitWall" and .turns == 2'
    replays 1 timeout-sdk4.7
    holds game '.verdict == "timeout" and .messages[-1] == "Timeout"'
    replays 2 bad-case-sdk4.1
    says "p/cases/case.txt: the referee refused the case: java.lang.StringIndexOutOfBoundsException"
}

@test "turns have any number of lines, and one that wants none leaves the bot alone" {
    rules <<'PY'
game.ask_lines(0, "early")
both = game.ask_lines(2, "a", "b", limit_ms=70)
game.win() if both == ["early", "a"] and game.ask() == "b" else game.lose(str(both))
PY
    run -0 --separate-stderr cgrig judge p --json -- sh -c 'sleep 0.2; exec cat'
    holds game '.turns == 2 and .inputs == ["early\na\nb", ""] and .limit_us == [1000000, 50000]'
}

@test "the referee's limits hold unless others are given, and a time bank is not cut" {
    raw "printf '[[MONITORING] 0]\n'" "$(turn 1 1050)" "$HEAR" "$(turn 1 100)" "$HEAR" 'echo "$first" >told' "$WIN"
    local slow='read -r _; echo a; read -r _; sleep 0.3; echo b'
    run -1 --separate-stderr cgrig judge p --json -- sh -c "$slow"
    holds game '.verdict == "timeout" and .limit_us == [1000000, 50000]'
    run -0 --separate-stderr cgrig judge p --turn-ms 9000 --json -- sh -c "$slow"
    holds summary '.later_turns_us.limit == 9000000'
    [[ $(cat p/told) == 50 ]]
    raw "printf '[[MONITORING] 0]\n'" "$(turn 1 9000)" "$HEAR" 'echo $((9000 - first)) >left' "$(turn 1 '$(cat left)')" "$HEAR" "$WIN"
    run -0 --separate-stderr cgrig judge p --json -- sh -c "$slow"
    holds game ".limit_us == [9000000, $(cat p/left)000]"
}

@test "a referee's time and memory are never the bot's" {
    rules <<'PY'
import time
held = bytearray(b"x") * (800 << 20)
for _ in range(2):
    time.sleep(1.1)
    game.ask("go")
game.win()
PY
    run -0 --separate-stderr cgrig judge p --json -- cat
    holds game '.memory_kb < 30000 and all(.latency_us[]; . < 1000000)'
}

@test "a referee that crashes, floods or breaks the protocol is exit 2, with what it said" {
    for fault in 'kill -SEGV $$|SIGSEGV' 'exit|exited with status 0' 'echo debugging|printed "debugging"' \
        "echo '[[INFOS] 999999999]'; yes|limit of 16 MiB" "yes '[[VIEW] 0]'|limit of 16 MiB" "printf '[[FAIL] 1]\nno heap\n'|failed: no heap" \
        "$(turn x 50)|bad NEXT_PLAYER_INFO" "printf '[[SCORES] 1]\nwon\n'|bad SCORES" "printf '[[INFOS] 2]\nhalf\n'|1 of its lines still to come"; do
        raw 'echo its own words >&2' "$(turn 1 1000)" "$HEAR" "${fault%|*}"
        run -2 cgrig judge p --junit j.xml -- cat
        says "${fault##*|}"
        says "its own words"
        [[ $fault == *yes* ]] || says "> [[SET_PLAYER_OUTPUT] 1]"
        grep -q 'errors="1"' j.xml
    done
    raw "$WIN"
    run -2 cgrig judge p -- cat
    says "before it asked the bot"
}

@test "a referee that hangs is given 30 s, and no process outlives an interrupt" {
    raw 'sleep 99 & echo $! >>ids' 'echo $$ >>ids' wait
    for signal in TERM KILL; do
        rm -f p/ids
        cgrig judge p -- cat 3>&- &
        eventually has_lines 2 p/ids
        kill -$signal $!
        wait $! && return 1
        if [[ $signal == KILL ]]; then eventually all_gone p/ids; else all_gone p/ids; fi
    done
    run -2 cgrig judge p -- cat
    says "did not answer within 30 s"
    all_gone p/ids
}

@test "an invalid case does not stop the others" {
    rules <<<'game.ask(int(game.case[0])); game.win()'
    echo seven >p/cases/statement.txt
    run -2 cgrig judge p -- cat
    says "p/cases/statement.txt: the referee refused the case"
    says "won 1 of 1"
    printf '7\n{"testIn": "7"}\n' >p/cases/damaged.json
    run -1 cgrig check p
    says "1 valid, 2 invalid"
}

@test "scores are added up, merged and compared in pairs, the right way round" {
    rules "score = Points" "better = lower" <<<'game.win(Points=int(game.ask(game.case[0])))'
    for number in {1..12}; do
        echo $((number * 100)) >"p/cases/$number.txt"
    done
    rm p/cases/seven.txt
    run -0 --separate-stderr cgrig judge p --json -- cat
    holds summary '.better == "lower" and (.score | .total == 7800 and .min == 100 and .median == 650 and .max == 1200 and (.deviation | round) == 361)'
    run -0 cgrig report - --html p.html <<<"$output"
    says "total 7800 in 12 games; lower is better"
    browse p.html "$(text_of main)"
    says 7,800
    script_file more 'read -r n; echo $((n + 40))'
    run -1 cgrig compare --game p --bot /bin/cat --bot more
    [[ $output =~ p/score.*slower ]]
    run -0 cgrig compare --game p --bot more --bot /bin/cat --threshold 5
    [[ $output =~ p/score.*faster ]]
    rules "score = Pionts" <<<'game.ask(1); game.win(Points=1)'
    run -2 cgrig judge p -- cat
    says '"Pionts"'
}

@test "a replay shows each turn with the referee's messages and frames" {
    rules <<'PY'
game.draw("start", "<i>")
game.ask("one", "two")
game.say("¤GREEN¤half way§GREEN§ \x1b[2J")
game.draw("middle")
game.ask("three")
game.lose("the end")
PY
    run -1 cgrig judge p --trace -- cat
    [[ $output == *start*"| one"*"| two"*'half way \x1b[2J'*middle*"turn 2"*three*"the end"* ]]
    cgrig judge p --json -- cat >lost.jsonl || true
    rm -r p
    run -1 cgrig report lost.jsonl --html lost.html
    browse lost.html key:Home "$(text_of .frame)" "$(text_of '#exchange')" key:ArrowRight "$(text_of .frame)"
    [[ $output == start*"<i>"*one*two*"half way"*middle ]]
}

@test "one JVM serves an SDK referee's games, each with classes of its own" {
    puzzle p "sdk-classpath = classes:lib/*"
    mkdir p/config p/lib
    run -2 cgrig judge p -- cat
    says "build the referee first"
    javac -d p/classes "$ROOT/tests/referees/sdk/RefereeMain.java"
    printf 'type=opti\r\ncriteria=Points\r\nsorting_order=asc\r\n' >p/config/config.ini
    echo 'read n:int' >p/config/stub.txt
    for number in 1 2 3; do
        echo "{\"testIn\": \"$number\"}" >p/config/test$number.json
    done
    echo 'testIn: "4"' >p/config/test4.yaml
    run -0 --separate-stderr cgrig judge p --json -- cat
    holds summary '.wins == 4 and .score.total == 10 and .better == "lower"'
    run -1 --separate-stderr cgrig judge p --json -- sh -c 'read -r n; [ $n = 2 ] || echo 0'
    holds summary '.verdicts == {lost: 3, crash: 1}'
    jq -r '.messages[-1] // empty' <<<"$output" | sort -u >said
    [[ $(cat said) =~ ^game\ 1\ of\ a\ solo\ referee\ in\ process\ ([0-9]+)$ ]]
    run ! ps -p "${BASH_REMATCH[1]}"
    echo '{"testIn": "x"}' >p/config/test2.json
    run -2 cgrig judge p -- cat
    says NumberFormatException
    says "won 3 of 3"
    rm -r p/classes/com
    run -2 cgrig judge p -- cat
    says ClassNotFoundException
}
