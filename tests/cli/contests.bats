#!/usr/bin/env bats
# Games with several players: their referees, `judge`, and the faults that `stress` and `verify` keep.
# shellcheck disable=SC2016,SC2154
load common
load contest_helpers

@test "each case is played in every seat against each opponent, and a defeat is no finding" {
    bids
    bidder mid 500
    bidder low 0
    bidder high 999
    run -0 --separate-stderr cgrig judge p --count 2 --players 3 --bot mid --against low --against high --json --junit j.xml
    holds game '(.seats | length) == 3 and .seats[.seat].bot == "mid" and .seats[.seat].rank == (if .verdict == "win" then 1 else 3 end)'
    holds summary '[.games, .wins, .draws, .defeats, .findings] == [12, 6, 0, 6, 0] and (.seats | map(.games)) == [4, 4, 4]
        and .opponents.low.wins == 6 and .opponents.high.defeats == 6 and .elo == 0 and .elo_low < 0 and .elo_high > 0'
    [[ $(xmllint --xpath 'concat(//testsuite/@failures, " ", //testcase[2]/@name)' j.xml) == "0 bids-1-000000, seat 1 against low" ]]
    run -0 --separate-stderr cgrig judge p --count 1 --set luck=1 --bot mid --json
    holds game '.verdict == "draw" and .plays_itself and (.seats | map(.rank)) == [1, 1] and .inputs[0] == "0 \(.seat) 0"'
}

@test "each fault has its side, seat, cause and standard error, and a command that replays it against any opponent" {
    bids
    bidder random "$CHANCE"
    bidder crasher 999 '[ $round$seat = 11 ] && echo oops >&2 && exit 3'
    bidder rude '$((round ? 0 : 999))x' '[ $round = 2 ] && echo no && continue'
    run -1 --separate-stderr cgrig judge p --count 1 --bot crasher --against random --json
    holds summary '.findings == 1 and .verdicts == {win: 1, crash: 1} and .opponents.random.faults == 1'
    local command
    command=$(jq -r 'select(.verdict == "crash" and .seat == 1 and .turns == 2 and .stderr == "oops\n" and (.text | startswith("seed="))) | .replay' <<<"$output")
    run -1 eval "$command"
    says "crash on turn 2"
    run -0 --separate-stderr cgrig judge p --count 1 --bot random --against rude --json
    holds summary '.findings == 0 and .wins == 2 and .opponents.rude.opponent_faults == 2'
    holds game '.seats[1 - .seat] | .fault == "disqualified" and .turns == 3 and (.cause | test("seat . gave no number"))'
    run -1 eval "$(jq -r 'select(.seat == 0) | .seats[1].replay' <<<"$output")"
    says "disqualified on turn 3"
    bids "disqualified-score = none"
    run -0 --separate-stderr cgrig judge p --count 1 --bot rude --against random --json
    holds game '.verdict == "defeat"'
}

@test "a bot that plays itself is blamed for its copy's fault, and one that has no turn does not pass" {
    bids
    bidder once 1 '[ $seat = 1 ] && exit 3'
    run -1 cgrig judge p --count 1 --seat 0 --bot once --junit j.xml
    says "crash on turn 1 of the bot's own copy"
    grep -q 'failures="1"' j.xml
    puzzle q "referee = referee.py" "players = 2"
    printf '%s\n' 'from cgrig_referee import run_contest' 'run_contest(lambda game: (game.ask(0), game.end(0, 1)))' >q/referee.py
    run -2 cgrig judge q --count 1 --seat 1 -- yes
    says "had no turn in any game"
}

@test "a saved game gives a bot that plays at random its old input, and blames it only for the saved fault" {
    puzzle p "referee = referee.py" "players = 2"
    cat >p/referee.py <<'PY'
import os, random
from cgrig_referee import run_contest
def play(game):
    last = str(random.random()) if os.path.exists("../unseeded") else "0"
    for turn in range(6):
        last = game.ask(turn % 2, f"{turn} {last}", limit_ms=20000) or ""
        if last == "bad":
            game.disqualify(turn % 2, "a bad word")
    game.end(-1, -1)
run_contest(play)
PY
    script_file rival 'while read -r _; do echo $$; done'
    script_file bot 'while read -r turn last; do echo "$last" >>seen; [ $turn = 4 ] && eval "$FAULT" || echo $$; done'
    FAULT='echo bad' run -1 cgrig judge p --count 1 --seat 0 --bot bot --against rival --out lost
    mv seen first
    FAULT='echo bad' run -1 cgrig judge p lost --bot bot --save-input input
    says "a bad word"
    cmp first seen
    [[ $(cut -d' ' -f2 input) == "$(cat first)" ]]
    FAULT='echo good' run -0 --separate-stderr cgrig judge p lost --bot bot --json
    holds game '.verdict == "draw" and .saved_game and .turns == 3'
    FAULT='exit' run -0 --separate-stderr cgrig judge p lost --bot bot --json
    holds game '.verdict == "crash" and (.excuse | test("answered otherwise"))'
    touch unseeded
    rm seen
    FAULT='echo bad' run -1 cgrig judge p lost --bot bot --trace
    says "does not repeat the saved game"
    cmp first seen
}

@test "in a saved game a bot's own figures are no other move, another crash is not blamed, and a doubt is exit 2" {
    bids
    bidder rival 1 '[ $luck -lt 30 ] && exit 3'
    bidder steady 1
    cat >bot.py <<'PY'
import os
for turn in range(3):
    input()
    print(eval(os.environ["LAST" if turn == 2 else "FIRST"]), f"sims={os.getpid()}")
PY
    cgrig init p --bot bot.py --against steady
    export FIRST=1
    LAST='"bad"' run -1 cgrig judge --count 1 --seat 0 --out regressions
    LAST='"bad"' run -1 cgrig judge regressions
    FIRST=2 LAST='"bad"' run -1 cgrig judge regressions --players 3 --set luck=5
    says "saved with 2 players"
    says "--set luck=5 cannot change"
    FIRST=2 LAST='"worse"' run -2 cgrig verify --count 1 --set rounds=2 --time 0.01
    says "cannot tell whether this fault is mended"
    [[ $output != *"fixed "* && $output != *"is ready"* ]]
    LAST=1/0 run -1 cgrig judge --count 1 --seat 0 --out crashed
    sed -i '1i # This moves each line down.' bot.py
    FIRST=2 LAST=1/0 run -1 cgrig judge crashed
    FIRST=2 LAST='{}[0]' run -0 cgrig judge crashed
    run -0 --separate-stderr cgrig stress --bot steady --against rival --seed 1 --time 0.01 --set rounds=40 --json
    holds stress '.opponent_faults > 0'
}

@test "a game that is too long to save is replayed against the same rival" {
    puzzle p "referee = referee.py" "players = 2"
    cat >p/referee.py <<'PY'
from cgrig_referee import run_contest
def play(game):
    word = game.ask(0, "x" * 300000, limit_ms=20000)
    game.ask(1, word, limit_ms=20000)
    game.end(0, 0)
run_contest(play)
PY
    script_file base 'head -n 1 >/dev/null; echo boom; exec sleep 99'
    script_file new '[ "$(head -n 1)" = boom ] && exit 3; echo fine; exec sleep 99'
    run -1 --separate-stderr cgrig compare --game p --bot base --bot new --count 1 --json
    run -1 eval "$(jq -r '.faults[0].replay // empty' <<<"$output")"
    says "crash on turn 1"
}

@test "a referee that breaks is exit 2, and so is a setting or a case that does not fit" {
    bidder bot 1
    local ask="printf '[[NEXT_PLAYER_INPUT] 1]\ngo\n[[NEXT_PLAYER_INFO] 3]\n%d\n1\n20000\n'"
    refused() {
        run -2 cgrig judge p "${@:2}" --bot bot
        says "$1"
    }
    puzzle p "referee = referee" "players = 2"
    script_file p/referee "$ask 2" cat
    refused "one of the game's seats"
    script_file p/referee "$ask 0" "printf '[[SCORES] 2]\n0 1\n0 2\n'" cat
    refused "for each of the 2 seats"
    script_file p/referee "$ask 0 1" "exit 1"
    refused "the game itself broke"
    bids
    refused "takes 2 to 4" --players 5
    refused "no game in seat 2" --seat 2
    refused "expected KEY=VALUE" --set rounds
    printf 'rounds=2\nseed=12x\n' >case.txt
    refused 'case.txt: line 2 is "seed=12x"' case.txt
    printf 'seed=1\ncgrig.seat=0\ncgrig.told=1 50 "cut\n' >case.txt
    refused 'line 3 is' case.txt
    puzzle p "referee = referee" "players = 2-9"
    refused 'puzzle.ini:3:1: players is "2-9"'
    run -2 cgrig judge chase --against bot --bot bot
    says "are for contests"
}

@test "recorded exchanges with official referees replay with the same bytes sent" {
    replays() {
        run "-$1" --separate-stderr "$ROOT/tests/referees/play_recording" cgrig "$ROOT/tests/data/sdk/spring$2.txt"
    }
    replays 0 2021-timeout-sdk4.0
    replays 0 2021-timeout-sdk4.7
    holds game '.verdict == "win" and .seats[1].fault == "crash" and .limit_us == [1000000, 100000]'
    replays 0 2021-bad-command-sdk4.0
    holds game '.seats[1] | .fault == "disqualified" and (.cause | test("got .NONSENSE"))'
    replays 0 2022-timeout-scores-zero-sdk4.1
    holds game '.seats[1] | .fault == "crash" and .score == 0'
}

@test "a bot that computes after its answer is stopped during its rival's turn, and makes that time up" {
    bids
    script_file ponderer 'while :; do :; done & echo $! >spinner' 'while read -r _; do echo 1; done'
    # The rival answers only once it has seen the spinner stopped.
    bidder watcher 1 'until grep -q "^State:.T" /proc/$(cat spinner)/status; do sleep 0.01; done'
    run -0 --separate-stderr cgrig judge p --count 1 --seat 1 --turn-ms 4000 --first-turn-ms 4000 --bot watcher --against ponderer --json
    holds game '.turns == 3 and all(.seats[]; .fault == null)'
    all_gone spinner
}

@test "stress keeps the earliest fault of each kind, and verify keeps them as regressions until they are mended" {
    bids
    bidder bot 1 '[ $((luck % 4)) = 0 ] && [ $round != 0 ] && exit 3; [ $((luck % 10)) = 7 ] && echo x && continue'
    bidder rival "$CHANCE"
    run -0 cgrig init p --bot bot --against rival --players 3
    run -1 --separate-stderr cgrig verify --count 60 --json
    [[ $(jq --slurp --compact-output 'map(select(.replays) | [.verdict, .turns, .replays_lost]) | sort' <<<"$output") == '[["crash",2,10],["disqualified",1,10]]' ]]
    run -1 --separate-stderr cgrig stress --time 600 --seed 1 --set rounds=9 --json
    holds game '.turns == (if .verdict == "crash" then 2 else .turns end) and .replays_lost == 10'
    run -1 --separate-stderr cgrig verify --count 1 --players 2 --json
    holds verify '.still_failing | length == 2'
    bidder bot 1
    run -0 --separate-stderr cgrig verify --count 1 --time 0.2 --json
    holds verify '.ready and (.fixed | length) == 2'
}

@test "--sanitize, --slowest and profile work on one seat's saved input" {
    bids
    cat >bot.c <<'C'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static volatile long sum;
static void think(void) { for (long i = 0; i < 20000000; i++) sum += i; }
int main(void) {
    for (int round, seat, luck; scanf("%d %d %d", &round, &seat, &luck) == 3; printf("%d\n", getpid())) {
        if (round == 1 && seat == 1) think();
        if (round == 3) *(volatile int *)0 = 1;
    }
}
C
    bidder rival "$CHANCE"
    run -1 --separate-stderr cgrig judge p --count 1 --seat 0 --set rounds=4 --bot bot.c --against rival --json
    run -1 eval "$(jq -r '.replay_sanitized // empty' <<<"$output")"
    says "bot.c:9"
    run -0 --separate-stderr cgrig stress p --slowest --time 1 --jobs 2 --bot bot.c --against rival --json
    local path
    path=$(jq -r '.slowest.path' <<<"$output")
    grep -q '^cgrig.told=' "$path"
    run -0 --separate-stderr cgrig profile p --count 1 --seat 1 --bot bot.c --against rival --json
    holds profile '.turn == 2 and .functions[0].name == "think"'
    run -0 cgrig profile p "$path" --turn 1 --bot bot.c
}

@test "a referee's checkout is a puzzle as it stands: Maven builds it once, and init asks for the league" {
    cp -r "$ROOT/tests/referees/checkout" game
    mkdir -p game/.mvn game/src/main/java
    cp "$ROOT/tests/referees/sdk/RefereeMain.java" game/src/main/java
    cp -rL /usr/share/maven-repo repository 2>/dev/null || true
    echo "--offline -Dmaven.repo.local=$PWD/repository" >game/.mvn/maven.config
    mkdir bin
    script_file bin/mvn "echo >>$PWD/builds" "exec $(command -v mvn) \"\$@\""
    script_file echo 'exec cat'
    PATH=$PWD/bin:$PATH
    run -2 cgrig init game --bot echo
    says "needs a league"
    says "leagues 1 to 2"
    run -0 script --quiet --return --command "cgrig init game --bot echo" /dev/null <<<2
    grep -qx 'league = 2' cgrig.ini
    echo seed=4 >case.txt
    run -0 cgrig check game case.txt
    run -2 cgrig check game case.txt --no-ini
    run -0 cgrig check game case.txt --no-ini --league 1
    run -0 --separate-stderr cgrig judge --count 2 --trace --json
    holds game '.verdict == "draw" and (.messages[-1] | test("^game 1 of a multi referee in league 2 and"))'
    [[ $(jq -r '.messages[-1] // empty' <<<"$output" | sort -u | wc -l) == 1 ]]
    printf 'min_players=1\nmax_players=1\n' >game/config/config.ini
    echo '{"testIn": "5"}' >game/config/test1.json
    run -0 cgrig judge game --no-ini -- cat
    says "won 1 of 1"
    [[ $(wc -l <builds) == 1 ]]
    echo 'class Broken {' >game/src/main/java/Broken.java
    run -2 cgrig judge game --no-ini -- cat
    says "Broken.java"
}

@test "a kill leaves no process" {
    puzzle p "referee = referee" "players = 2"
    script_file p/referee 'echo $$ >>../ids' "exec $BUILD/tests/bids-referee"
    script_file bot 'echo $$ >>ids; setsid sleep 99 & echo $! >>ids' 'read -r _ seat _; [ $seat = 0 ] && echo 1; exec sleep 99'
    cgrig compare --game p --bot bot --bot bot --jobs 2 3>&- &
    eventually has_lines 10 ids
    kill -KILL $!
    eventually all_gone ids
}
