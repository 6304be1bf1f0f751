#!/usr/bin/env bats
# Warm runtimes: they must be quick, and never decide a verdict.
load common

# all_warm ARG...: judge --warm wins 12 tunnels, and only its three trials are cold.
all_warm() {
    run -0 --separate-stderr cgrig judge tunnel --count 12 --warm --json "$@"
    holds summary '.wins == 12 and .warm_games == 9'
    [[ ${stderr-} != *"played cold"* ]]
}

# endings ARG...: each game's verdict and turn.
endings() {
    cgrig judge tunnel --count 8 --jobs 2 --json "$@" 2>messages | jq --compact-output 'select(.type == "game") | [.verdict, .turns, .unconfirmed_warm_loss]'
}

# python_bot LINE...: bot.py, which runs those lines and then plays right. `warm` says how it runs.
python_bot() {
    printf '%s\n' 'import os, sys, time' 'warm = "warm.py" in open("/proc/self/cmdline").read()' "$@" >bot.py
    cat "$BOTS/tunnel.py" >>bot.py
}

@test "in each language a game gets fresh state and fresh random numbers" {
    slow
    cp "$BOTS"/faulty/tunnel.* .
    cp tunnel.c tunnel.cpp
    for bot in tunnel.* "$BOTS/tunnel.ts"; do
        [[ $bot == *.ts ]] && ! command -v tsc && skip "the other languages passed, and TypeScript is not installed"
        FAULT=random all_warm --trace --bot "$bot"
        [[ $bot == *.ts ]] || jq --exit-status --slurp 'map(.stderr_by_turn // empty | add) | unique | length == 12' <<<"$output"
    done
}

@test "bots that exit, throw, spin or take too much memory end alike, warm and cold" {
    slow
    export ODDS=5 FAULT
    for bot in "$BOTS"/faulty/tunnel.*; do
        for FAULT in exit throw spin memory; do
            # The runtimes that fork are all stopped and measured alike, as a C bot is.
            [[ $FAULT =~ spin|memory && $bot =~ \.(py|rb|php)$ ]] && continue
            limit=(--turn-ms 9000 --count 5)
            [[ $FAULT == spin ]] && limit=()
            endings "${limit[@]}" --warm --bot "$bot" >ended
            # A loss is the cold game that repeated it. One that did not repeat ends in "true".
            grep -E "\"$(sed 's/exit\|throw/crash/; s/spin/timeout/' <<<$FAULT)\",2" ended
            run -1 grep true ended
            run -1 grep "played cold" messages
        done
    done
}

@test "a loss that comes only cold is still found, and shrunk cold" {
    python_bot 'warm or open("plays", "a").write("x") and os.path.getsize("plays") > 6 and sys.exit()'
    run -1 --separate-stderr cgrig stress tunnel --time 60 --json --bot bot.py
    holds game '.verdict == "crash" and .size == 2 and .replays_lost == 10'
    holds stress '.warm_games > 0'
}

@test "a case that shrinks further warm than cold is shrunk again, cold" {
    printf '%s\n' 'import sys' 'width, height = map(int, input().split())' \
        'warm = "warm.py" in open("/proc/self/cmdline").read()' 'if warm or height >= 4: sys.exit()' >bot.py
    tail -n +3 "$BOTS/tunnel.py" | grep -v '^width' >>bot.py
    run -1 --separate-stderr cgrig stress tunnel --width 1 --height 9 --json --bot bot.py
    holds game '.size == 4 and .replays_lost == 10 and .warm == null'
}

@test "a greedy chaser is shrunk warm, and its finding comes from ten cold replays" {
    slow
    for bot in "$ROOT/examples/greedy.py" "$BOTS/greedy/chase.java"; do
        run -1 --separate-stderr cgrig stress chase --seed 1 --out "lost.${bot##*.}" --json --bot "$bot"
        holds game '.verdict == "turn-limit" and .size == 6 and .replays_lost == 10 and .warm == null'
        [[ ${stderr-} != *"played cold"* ]]
    done
}

@test "an in/out solution gets the end of its input, and its exit status counts" {
    mkdir sums
    for n in {1..6}; do
        seq "$n" >"sums/$n.in"
        echo $((n * (n + 1) / 2)) >"sums/$n.out"
    done
    echo 'import sys; s = sum(map(int, sys.stdin)); print(s); sys.exit(s == 21)' >sum.py
    printf '%s\n' 'const s = eval(require("fs").readFileSync(0, "utf8").replace(/\n/g, "+") + 0); console.log(s); process.exitCode = +(s == 21);' >sum.js
    echo 'class S { public static void main(String[] a) { int s = new java.util.Scanner(System.in).tokens().mapToInt(Integer::parseInt).sum(); System.out.println(s); System.out.close(); s /= s - 21; } }' >sum.java
    for bot in sum.*; do
        run -1 --separate-stderr cgrig judge sums --warm --json --bot "$bot"
        holds summary '.wins == 5 and .warm_games == 2 and .verdicts.crash == 1'
    done
}

@test "bots that cannot share a runtime are played cold or get a new one, with a note" {
    sed 's/^ways =/setTimeout(() => 0, 1); &/' "$BOTS/tunnel.js" >timer.js
    run -0 cgrig judge tunnel --count 5 --warm --bot timer.js
    says "it uses setTimeout"
    sed 's/^ *Scanner in =/Thread t = new Thread(() -> { for (;;) Thread.yield(); }); t.setDaemon(true); t.start(); &/' "$BOTS/tunnel.java" >threads.java
    run -0 cgrig judge tunnel --count 3 --turn-ms 900 --warm --bot threads.java
    says "it leaves threads running"
    sed 's/^  const \[x, y, side\] = readline()/  let line; try { line = readline(); } catch { continue; }\n  const [x, y, side] = line/' "$BOTS/tunnel.js" >deaf.js
    run -0 cgrig judge tunnel --count 2 --warm --bot deaf.js
    says "it went on when its game was over"
    run -0 cgrig judge tunnel --count 2 --warm --bot "$BOTS/tunnel.pl"
    says "has no warm runtime"
}

@test "first turns are labelled as warm, and --cold plays none" {
    run -0 cgrig judge tunnel --count 5 --warm --bot "$BOTS/tunnel.c"
    says "first, warm"
    run -0 --separate-stderr cgrig stress tunnel --time 0.3 --cold --json --bot "$BOTS/tunnel.c"
    holds stress '.warm_games == null'
}

@test "nothing of a warm runtime outlives cgrig, even after SIGKILL" {
    python_bot 'if warm:' '    if not os.fork(): os.setsid(); print(os.getpid(), file=open("pids", "a"), flush=True); time.sleep(99)' \
        '    print(os.getpid(), os.getppid(), sep="\n", file=open("pids", "a"), flush=True)'
    run -0 cgrig judge tunnel --count 6 --warm --bot bot.py
    says "it starts other processes"
    all_gone pids
    python_bot 'warm and print(os.getpid(), os.getppid(), sep="\n", file=open("pids", "a"), flush=True)'
    rm pids
    cgrig stress tunnel --time 99 --bot bot.py 3>&- &
    eventually has_lines 20 pids
    kill -KILL $!
    eventually all_gone pids
}

@test "a project's own command for a language drops its warm runtime" {
    printf '[language Python]\nrun = python3 -O {dir}/{file}\n' >cgrig.ini
    run -0 cgrig judge tunnel --count 2 --warm --bot "$BOTS/tunnel.py"
    says "has no warm runtime"
}
