#!/usr/bin/env bats
# "Ready" means that CodinGame would take the bot, and that it would pass there.
# shellcheck disable=SC2016
load common

# project FILE LINE...: a bot of those lines, for a puzzle whose one test wants the answer 7.
project() {
    mkdir -p tests
    echo 3 4 >tests/a.in
    echo 7 >tests/a.out
    printf '%s\n' "${@:2}" >"$1"
    printf '[project]\ngame = tests\nbot = %s\n' "$1" >cgrig.ini
}

@test "a source past the site's length is refused, in the JSON, in JUnit and in a report" {
    project bot.sh 'echo 7' "#$(printf '%099991d' 0)"
    run -0 cgrig verify
    says "is ready"
    echo >>bot.sh
    run -1 --separate-stderr cgrig verify --json --junit j.xml
    holds verify '(.ready | not) and (.refusals[0] | contains("100001 characters"))'
    grep -q 'failures="1"' j.xml
    run -1 cgrig report - <<<"$output"
    says "not ready"
}

@test "a source that builds only with the user's flags is refused, and any flag leaves it unverified" {
    mkdir include
    echo '#define SUM 7' >include/sum.h
    project bot.c '#include <stdio.h>' '#include "sum.h"' 'int main(void) { printf("%d\n", SUM); }'
    run -1 --separate-stderr cgrig verify --cflags "-I$PWD/include" --json
    holds verify '.refusals[0] | contains("sum.h")'
    sed -i 's/#include "sum.h"/#define SUM 7/' bot.c
    run -0 --separate-stderr cgrig verify --cflags -O2 --json
    holds verify '(.ready | not) and (.differences[0] | contains("-O2"))'
    run -0 --separate-stderr cgrig verify --json
    holds verify .ready
}

@test "a library that only this machine has is named, unless the bot can do without it" {
    mkdir lib
    echo 'SUM = 7' >lib/helper.py
    export PYTHONPATH=$PWD/lib
    project bot.py 'from helper import SUM' 'print(SUM)'
    run -0 cgrig judge
    run -1 --separate-stderr cgrig verify --json
    holds verify '.refusals == ["it uses helper, which CodinGame does not have"]'
    project bot.py 'try:' '    import helper' 'except ImportError:' '    print(7)'
    run -0 cgrig verify
    project bot.c '#include <yaml.h>' 'int main(void) { puts("7"); }'
    run -1 cgrig verify
    says "it uses yaml.h"
}

@test "a file that is loaded by its absolute path is refused, and a library in a comment is not" {
    echo 'echo 7' >seven.sh
    echo 'puts 7' >seven.rb
    mkdir -p node_modules/seven
    echo 'console.log(7)' >node_modules/seven/index.js
    for bot in "bot.sh source $PWD/seven.sh" "bot.rb require '$PWD/seven'" 'bot.js import("seven");'; do
        project "${bot%% *}" "${bot#* }"
        run -1 --separate-stderr cgrig verify --json
        holds verify '.refusals[0] | contains("seven")'
    done
    project bot.rb '=begin' 'require "pry"' '=end' 'puts 7'
    run -0 cgrig verify
}

@test "wins under a project's own build do not erase what verify knows of a lost case" {
    project bot.c '#include <stdio.h>' 'int main(void) { puts(ANSWER); }'
    sed -i '1a #ifndef ANSWER\n#define ANSWER "8"\n#endif' bot.c
    run -1 cgrig verify
    cp cgrig.ini plain.ini
    printf '%s\n' '[language C]' 'build = gcc -DANSWER=\"7\" {file} -o bot' 'run = {dir}/bot' >>cgrig.ini
    run -0 cgrig verify
    mv plain.ini cgrig.ini
    run -1 --separate-stderr cgrig verify --json
    holds verify '(.still_failing | length) == 1 and .new == []'
}

@test "a project's own build leaves a bot unverified" {
    project bot.c '#include <stdio.h>' 'int main(void) { puts("7"); }'
    printf '[language C]\nbuild = gcc -O2 {file} -o bot\n' >>cgrig.ini
    run -0 --separate-stderr cgrig verify --json
    holds verify '(.ready | not) and (.differences[0] | contains("your own build"))'
}

@test "verify plays a source in an empty folder, and so does its replay command" {
    echo 7 >answer.txt
    project bot.py 'print(open("answer.txt").read().strip())'
    run -0 cgrig judge
    run -1 --separate-stderr cgrig verify --json
    holds verify '.notes | any(contains("answer.txt"))'
    run -1 bash -c "$(jq --raw-output 'select(.type == "game").replay' <<<"$output")"
    says FileNotFoundError
}

@test "games that run side by side do not see each other's files" {
    project bot.sh '[ -z "$(ls -A)" ] && echo 7 >scratch && cat scratch'
    for name in b c d; do cp tests/a.out tests/$name.out && echo $name >tests/$name.in; done
    mkdir tmp
    run -0 env TMPDIR="$PWD/tmp" cgrig verify --jobs 2
    says "won 4 of 4"
    [[ -z $(ls -A tmp) ]]
}

@test "results of a verify that was killed before its verdict are no pass" {
    project bot.sh 'echo 7'
    cgrig verify --json >whole.jsonl
    run -0 cgrig report whole.jsonl
    run -2 cgrig report <(grep -v '"type":"verify"' whole.jsonl)
    says "a run of verify has no verdict"
}

@test "a toolchain that is newer than the site's is named beside a pass and beside a crash" {
    project bot.rb 'puts 7'
    printf '[language Ruby]\nsite-version = 1.8\n' >>cgrig.ini
    run -0 cgrig judge
    says "CodinGame's is 1.8"
    run -0 --separate-stderr cgrig verify --json
    holds verify '.notes | any(contains("1.8"))'
    echo 'raise "no"' >bot.rb
    run -1 --separate-stderr cgrig judge --json
    holds game '.toolchain | contains("1.8")'
}

@test "from the command line too, a flag that changes play reaches the replay command, the run's id and readiness" {
    project bot.c '#include <stdio.h>' 'int main(void) { puts("7"); }'
    cgrig verify --json >plain.jsonl
    local plain flag
    plain=$(jq --raw-output 'select(.type == "summary").run' plain.jsonl)
    for flag in --grace "--cflags -O1"; do
        # shellcheck disable=SC2086
        run -0 --separate-stderr cgrig verify $flag --json
        holds game ".run != \"$plain\" and (.replay | contains(\"$flag\"))"
        holds verify "(.ready | not) and .fixed == [] and (.differences | any(contains(\"$flag\")))"
    done
    run -0 --separate-stderr cgrig verify --first-turn-ms 4000 --json
    holds verify .ready
}

@test "with no rule set chosen verify plays both, and otherwise names the one that it left out" {
    script_file lower 'cgrig-chase-bot | stdbuf -oL tr UDLR udlr'
    cgrig init chase --bot lower
    run -1 grep '^rules' cgrig.ini
    run -0 --separate-stderr cgrig verify --rules referee --count 2 --time 0.01 --json
    holds verify '.notes | any(contains("statement rules"))'
    run -1 --separate-stderr cgrig verify --count 2 --time 0.01 --json
    holds summary '.rules == "both" and .games == 4 and .wins == 2'
}

@test "a winnable case of the user's own has no excuses" {
    # Two rocks come at once, and each must be stopped on that turn, or before it is seen.
    printf '%s\n' fall3 '6 6' '0 0 -3 0 0 0' '0 0 -3 0 0 0' '0 0 -3 0 0 0' '-2 2 -9 0 0 0' '0 0 -7 -2 2 -2' '0 0 -3 0 0 0' \
        2 '2 0 TOP' 2 '0 3 LEFT 2' '5 4 RIGHT 2' >ambush.txt
    run -0 --separate-stderr cgrig judge fall3 ambush.txt --json
    holds game '.verdict != "win" and .winnable and .excuse != null'
    printf '[project]\ngame = fall3\ncases = ambush.txt\n' >cgrig.ini
    run -1 --separate-stderr cgrig verify --count 1 --time 0.01 --json -- cgrig-fall3-bot
    holds verify '.new == ["ambush.txt"]'
    run -1 cgrig report - <<<"$output"
}

@test "two inputs that a weak checksum confuses are two cases" {
    project bot.sh 'echo 0'
    echo Ab >tests/a.in
    echo BA >tests/b.in
    cp tests/a.out tests/b.out
    run -1 --separate-stderr cgrig verify --json
    holds verify '.new | length == 2'
}

@test "init refuses a file that is no puzzle, and writes through a link" {
    echo 'echo 7' >bot.sh
    echo 'some notes' >notes.txt
    run -2 cgrig init notes.txt --bot bot.sh
    says "notes.txt is no puzzle"
    run -2 cgrig init tunnel --bot bot.sh --cases notes.txt
    says "holds no case"
    printf '[language Bash]\noutput = pipe\n' >shared.ini
    chmod 600 shared.ini
    ln -s shared.ini cgrig.ini
    run -0 cgrig init tunnel --bot bot.sh
    [[ -L cgrig.ini && $(stat -c %a shared.ini) == 600 ]]
    grep -q 'game = tunnel' shared.ini
}

runs_are() {
    [[ $(grep -c 'watching for changes' log) == "$1" ]]
}

@test "--watch follows the files that the run read, wherever they are, and not the logs beside them" {
    mkdir -p p outside
    printf '[puzzle]\nchecker = ../outside/check\n' >p/puzzle.ini
    script_file outside/check 'echo checked >>checks.log' 'grep -qf wanted "$2"'
    echo 7 | tee p/wanted p/input1.txt >p/output1.txt
    echo 'echo 7' >bot.sh
    cgrig init p --bot bot.sh
    cgrig verify --watch >log 2>&1 3>&- &
    echo $! >watcher
    local file runs=1
    for file in p/wanted p/output1.txt outside/check; do
        eventually runs_are $runs
        touch $file
        runs=$((runs + 1))
    done
    eventually runs_are $runs
    [[ $(grep -c 'verifying again' log) == 3 ]]
}

teardown() {
    [[ ! -s watcher ]] || kill "$(cat watcher)"
}
