#!/usr/bin/env bats
# Verdicts, limits and processes.
# shellcheck disable=SC2016
load common

# verdict_of EXIT VERDICT SCRIPT [OPTION...]: a shell script plays the well, whose answers are 0 1 and 0 2.
verdict_of() {
    run "-$1" --separate-stderr cgrig judge tunnel well.txt --json "${@:4}" -- sh -c "$3"
    holds game ".verdict == \"$2\""
}

# Reads the well's set-up and first turn.
FIRST='for _ in 1 2 3 4 5 6; do read -r _; done'

@test "our bots win in the fewest turns under both rule sets" {
    for rules in statement referee; do
        for game in tunnel chase; do
            run -0 --separate-stderr cgrig judge $game --unusual --rules $rules --json
            holds game '.verdict == "win" and .turns == .best and (.latency_us | length) == .turns'
            holds summary '.games == 100 and .wins == 100 and .first_turn_us.limit == 1000000 and .seed == "1"'
        done
    done
}

@test "our chase bot works out the rules when it expects the wrong ones" {
    run -0 --separate-stderr cgrig judge chase --k 2-5 --rules referee --json -- cgrig-chase-bot --rules statement
    holds summary '.wins == 100'
    for rules in statement referee; do
        run -0 cgrig judge chase "$ROOT/tests/data/rule-traps.txt" --rules $rules -- cgrig-chase-bot
    done
}

@test "each tunnel verdict comes with what a replay needs" {
    verdict_of 1 wrong-answer 'echo 0 1; echo hint >&2; echo 5 5; cat >/dev/null'
    holds game '.turns == 2 and .input == "0 1 TOP" and .expected == "0 2" and .answers == ["0 1", "5 5"] and .stderr == "hint\n" and .text != null'
    verdict_of 1 bad-output 'echo down'
    verdict_of 1 bad-output 'tr "\0" x </dev/zero'
    verdict_of 1 crash 'echo 0 1; exit 0'
    holds game '.turns == 2 and (.cause | contains("status 0"))'
    verdict_of 1 crash 'sleep 99 & kill -SEGV $$'
    holds game '.cause | contains("SIGSEGV")'
    verdict_of 1 timeout 'echo 0 1; printf "0 2"; sleep 99'
    holds game '.turns == 2 and .unread == "0 2" and .latency_us[1] >= 150000'
}

@test "each chase verdict is told, and a maze that cannot be won is no finding" {
    maze 1 P----E >corridor.txt
    for play in "D wall" "U off-board" "r bad-output" $'R\nL turn-limit'; do
        run -1 --separate-stderr cgrig judge chase corridor.txt --json -- yes "${play% *}"
        holds game ".verdict == \"${play#* }\" and .best == 4"
    done
    maze 1 'P-*E' >apart.txt
    maze 1 'P*E' >boxed.txt
    run -0 cgrig judge chase apart.txt boxed.txt
    says "turn-limit on turn 100, which is no finding: this case cannot be won"
    run -1 cgrig judge chase apart.txt -- yes U
}

@test "memory is judged by resident size" {
    local hog='import mmap, sys; held = mmap.mmap(-1, 2 << 30); [held.write(bytes(1 << 20)) for _ in range(int(sys.argv[1]))]; print("0 1\n0 2"); input()'
    verdict_of 0 win "python3 -c '$hog' 50" --first-turn-ms 60000
    verdict_of 1 memory "python3 -c '$hog' 900; sleep 9" --first-turn-ms 60000
}

@test "bots that print early, flood standard error or close their input all work" {
    verdict_of 0 win 'printf "0 1\r\n0 2\r"'
    verdict_of 0 win 'exec <&-; head -c 8000000 /dev/zero >&2; echo 0 1; echo 0 2; yes' --no-limits
}

@test "a set-up larger than a pipe's buffer arrives whole at a slow reader" {
    cgrig gen tunnel --width 256 --height 256 >large.txt
    run -0 cgrig judge tunnel large.txt --first-turn-ms 9000 -- sh -c 'sleep 0.3; exec cgrig-tunnel-bot'
}

@test "limits can be changed, and grace is the SDK's" {
    verdict_of 1 timeout "sleep 0.3; echo 0 1; echo 0 2" --first-turn-ms 100
    verdict_of 0 win "$FIRST; echo 0 1; sleep 0.3; echo 0 2" --turn-ms 5000
    holds game '.latency_us[1] > 250000'
    verdict_of 0 win "$FIRST; echo 0 1; sleep 0.3; echo 0 2" --no-limits
    local twice="$FIRST; echo 0 1; read -r _; sleep 0.125; echo 0 2; read -r _; sleep 0.125; echo 0 3"
    printf '1 4\n3\n3\n3\n3\n0\n0 0 TOP\n' >well.txt
    verdict_of 1 timeout "read -r _; $twice" --turn-ms 100
    verdict_of 0 win "read -r _; $twice" --turn-ms 100 --grace
    printf '1 5\n3\n3\n3\n3\n3\n0\n0 0 TOP\n' >well.txt
    verdict_of 1 timeout "read -r _; read -r _; $twice; read -r _; sleep 0.125; echo 0 4" --turn-ms 100 --grace
    holds game '.turns == 4'
}

@test "two jobs give the same verdicts in the same order" {
    for jobs in 1 2; do
        cgrig judge chase --jobs $jobs --bot "$BOTS/chase.c" --cflags -DGREEDY --json | jq -c '[.case, .verdict, .turns, .groups]' >$jobs.out
    done
    cmp 1.out 2.out
    grep -q turn-limit 1.out
}

@test "lost cases are saved, and fail-fast stops at the first" {
    run -1 --separate-stderr cgrig judge chase --jobs 2 --bot "$BOTS/chase.c" --cflags -DGREEDY --out lost --fail-fast --json
    holds summary '.games - .wins == 1'
    run -1 cgrig judge chase lost --trace --bot "$BOTS/chase.c" --cflags -DGREEDY
    says "won 0 of 1"
    says "   100  "
    says "K = 1: 1 of 1"
}

@test "a wrapper's children die with it, even in a session of their own" {
    verdict_of 0 win 'sleep 99 & echo $! >ids; (setsid sleep 99 & echo $! >>ids); sleep 0.1; cgrig-tunnel-bot'
    all_gone ids
}

@test "an interrupt under four jobs leaves no process" {
    for signal in INT TERM KILL; do
        cgrig judge tunnel --jobs 4 --no-limits -- sh -c "trap '' INT TERM; sleep 99 & echo \$! >>$signal; echo \$\$ >>$signal; wait" 3>&- &
        eventually has_lines 8 $signal
        kill -$signal $!
        wait $! && return 1
        if [[ $signal == KILL ]]; then eventually all_gone $signal; else all_gone $signal; fi
    done
}

@test "a stray warning is quoted, and control characters never arrive raw" {
    run -1 cgrig judge tunnel well.txt --trace -- sh -c 'printf "\033[2J\302\233\a" >&2; printf "\nWarning: \033]0;x\a bad\n0 1\n"; sleep 9'
    says 'Warning: \x1b]0;x\x07 bad'
    says '\x1b[2J\u009b\x07'
    [[ $output != *$'\033'* ]]
}

@test "colour appears on a terminal, unless NO_COLOR is set" {
    run -0 env -u NO_COLOR TERM=xterm script -qec "cgrig check well.txt" /dev/null
    says $'\033[32m'
    run -0 env NO_COLOR=1 TERM=xterm script -qec "cgrig check well.txt" /dev/null
    [[ $output != *$'\033'* ]]
}

@test "a bot that cannot be started is no verdict" {
    run -2 cgrig judge tunnel -- no-such-program
    says "no such program"
    run -2 cgrig judge tunnel --bot well.txt
    says "neither an executable nor a source"
    chmod +x well.txt
    run -2 cgrig judge tunnel --bot well.txt
    says "cannot start"
    printf '#!/bin/sh\r\n' >well.txt
    run -2 cgrig judge tunnel --bot well.txt
    says "ends in CR"
    printf '#!/usr/bin/env no-such-language\n' >well.txt
    run -2 cgrig judge tunnel --bot well.txt
    says no-such-language
    run -2 cgrig judge tunnel --first-turn-ms 9000 -- python3 tpyo.py
    says "cannot start python3 tpyo.py"
    echo 'void f(void) {}' | cc -shared -xc - -o libgone.so
    echo 'void f(void); int main(void) { f(); }' | cc -xc - -o linked -L. -lgone
    run -2 cgrig judge tunnel --bot linked
    says libgone.so
    run -2 cgrig judge tunnel bot.py
    says "put --bot before it"
}

@test "JUnit output is well formed whatever the bot prints" {
    cp well.txt 'a "<&>".txt'
    run -1 cgrig judge tunnel ./*.txt --junit out.xml -- sh -c 'mkdir once && printf "]]><\001\377\n"; cgrig-tunnel-bot'
    [[ $(xmllint --xpath 'concat(//testsuite/@tests, //testsuite/@failures, count(//failure), //testcase/@name)' out.xml) == '211./a "<&>".txt' ]]
    run -0 cgrig judge tunnel well.txt --junit out.xml
    run -2 cgrig judge tunnel well.txt --junit well.txt
    says "cgrig did not write it"
    run -0 cgrig check well.txt
}

@test "a long answer is as bad in its replay as in its game" {
    cgrig judge tunnel well.txt --json -- sh -c 'printf "0 1%10000s\n0 2\n" ""' >long.jsonl || true
    run -1 --separate-stderr cgrig report long.jsonl --json
    holds game '.verdict == "bad-output" and .turns == 1 and (.frames | length) <= 2 and all(.frames[]; .pieces[0][2] == 0)'
}

@test "a saved game is played under its own rules, unless others are given" {
    local lowercase='cgrig-chase-bot | stdbuf -oL tr UDLR udlr'
    cgrig judge chase --count 3 --rules referee --trace --json >referee.jsonl
    run -0 --separate-stderr cgrig judge chase referee.jsonl --json -- sh -c "$lowercase"
    holds summary '.rules == "referee" and .wins == 3'
    run -1 cgrig judge chase referee.jsonl --rules statement -- sh -c "$lowercase"
    run -0 --separate-stderr cgrig check referee.jsonl --json
    holds check '.rules == "referee"'
    run -0 --separate-stderr cgrig judge chase referee.jsonl <(cgrig gen chase) --json
    holds summary '.rules == "both"'
}

@test "a run that fails leaves a problem in its results, and an error in JUnit" {
    echo 'int main(' >bad.c
    for slip in "--bot bad.c" "--count 0" "missing.txt" "--turn-ms soon" "--cuont 3"; do
        cgrig judge tunnel well.txt --json --junit j.xml >all.jsonl
        run -0 xmllint --xpath '//testsuite[@errors = 0 and @time > 0]' j.xml
        run -2 bash -c "cgrig judge tunnel $slip --json --junit j.xml >>all.jsonl"
        [[ $output =~ "does not build"|"expected a whole number"|"No such file"|"Unknown option" ]]
        cause=${BASH_REMATCH[0]}
        run -2 cgrig report all.jsonl
        says "$cause"
        [[ $(xmllint --xpath 'concat(//testsuite/@errors, count(//error))' j.xml) == 11 ]]
    done
    run -2 --separate-stderr cgrig judge tunnel --no-such-option --json
    holds problem '.message | contains("no-such-option")'
}

@test "a run that is killed leaves no green JUnit, and its scratch files are cleared later" {
    cgrig judge tunnel well.txt --junit j.xml
    cgrig judge tunnel --no-limits --junit j.xml -- sh -c 'echo $$ >ids; sleep 99' 3>&- &
    eventually has_lines 1 ids
    kill -KILL $!
    eventually all_gone ids
    grep -q 'errors="1"' j.xml
    compgen -G '.scratch-*'
    eventually sh -c 'cgrig judge tunnel well.txt --junit j.xml && ! ls -d .scratch-*'
}

@test "an empty shard says so" {
    run -0 cgrig judge tunnel --shard 5/5 --count 3
    says "shard 5/5 is empty"
    [[ $output != *won* ]]
}

@test "the shell's stack size decides nothing" {
    local report='test "$(ulimit -s)" = 8192 && exec cgrig-tunnel-bot'
    for size in 1024 "$(ulimit -Hs)"; do
        run -0 bash -c 'ulimit -Ss "$0" && cgrig judge tunnel well.txt -- sh -c "$1"' "$size" "$report"
    done
    run -2 bash -c 'ulimit -s 1024 && cgrig judge tunnel well.txt'
    says "ulimit -Hs"
}

@test "a bot that is replaced in mid-run is not blamed" {
    script_file bot 'rm bot && echo spoilt >bot' 'exec cgrig-tunnel-bot'
    run -0 cgrig judge tunnel --count 30 --bot bot
    says "changed during the run"
    [[ $(cat bot) == spoilt && -z $(compgen -G '.scratch-*') ]]
    printf 'import os\nopen("bot.py", "w")\nos.execlp("cgrig-tunnel-bot", "bot")\n' >bot.py
    run -2 cgrig judge tunnel --count 30 --first-turn-ms 9000 -- python3 bot.py
    says "bot.py changed during the run"
}
