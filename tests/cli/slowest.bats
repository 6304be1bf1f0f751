#!/usr/bin/env bats
# The climb towards the slowest turn. The bots sleep, so that what is slow does not depend on the machine.
load common

# sleeper EXPRESSION: bot.c, a right chaser whose second turn sleeps for that many microseconds.
sleeper() {
    sed "s/^        maybe_fail(turn.*/if (turn == 2) usleep($1);/" "$BOTS/chase.c" >bot.c
}

@test "it climbs to a timeout that needs a whole row of walls in a pattern" {
    sleeper '(unsigned)(60000 >> (10 - ({ int n = 0; for (int x = 0; x < 10; x++) n += (board[4][x] == 42) == (x % 3 > 0); n; })))'
    run -1 --separate-stderr cgrig stress chase --slowest --seed 1 --time 120 --json --bot bot.c --cflags -O2 --k 2 --walls 0-9
    holds game '.verdict == "timeout" and .turns == 2'
    holds stress '.slowest | .turn == 2 and .us >= .limit_us and .limit_us == 50000 and (.path | test("timeout"))'
}

@test "a right bot stays a pass, and its slowest case is saved and can be replayed" {
    sleeper 'k == 1 ? 20000 : 0'
    run -0 --separate-stderr cgrig stress chase --slowest --seed 1 --time 0.5 --json --bot bot.c --cflags -O2
    holds stress '.findings == 0 and .slowest.replays == 5 and .slowest.turn == 2 and .slowest.us >= 20000 and .slowest_ordinary.us >= 20000'
    echo "$output" >found.jsonl
    [[ $(head -n 1 "$(jq --raw-output .slowest.path found.jsonl)") == 1 ]]
    bash -c "$(jq --raw-output .slowest.replay found.jsonl)"
    cgrig report found.jsonl --html page.html
    browse page.html "$(text_of 'section')" "$(text_of '#position')"
    says "The slowest turn found"
    [[ ${lines[-1]} == "turn 2 of "* ]]
}

@test "another loss is a finding, and the climb goes on past it" {
    run -1 cgrig stress chase --slowest --time 0.5 --bot "$BOTS/chase.c" --cflags -DGREEDY
    says "turn-limit"
    says "ordinary cases"
}

@test "it takes a command, and a puzzle that has only a generator" {
    run -0 cgrig stress tunnel --slowest --time 0.2 -- cgrig-tunnel-bot
    says "Replay the slowest case with"
    puzzle naps 'generator = gen' 'reference = echo' 'max-size = 60'
    # shellcheck disable=SC2016
    script_file naps/gen 'echo $2'
    script_file naps/echo cat
    # shellcheck disable=SC2016
    script_file bot 'read -r ms' 'sleep ${ms}e-3' 'echo $ms'
    run -0 --separate-stderr cgrig stress naps --slowest --seed 1 --time 3 --json --bot bot
    holds stress '.slowest | .turn == 1 and .us >= 40000'
    bash -c "$(jq --raw-output .slowest.replay <<<"$output")"
    run -2 cgrig stress chase --slowest --guided --bot "$BOTS/chase.c"
    says "steer in different ways"
}
