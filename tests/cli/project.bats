#!/usr/bin/env bats
# The edit loop: init, cgrig.ini, verify and --watch.
load common

QUICK=(--time 0.3 --count 30)

wrong_bot() {
    { echo '#define GREEDY' && cat "$BOTS/chase.c"; } >bot.c
}

right_bot() {
    cgrig bundle chase >bot.new
    mv bot.new bot.c
}

@test "from a bot's source: verify fails and saves the case, a clone fails on it, and a fix passes" {
    git init -q mine
    cd mine
    wrong_bot
    run -0 cgrig init chase --bot bot.c
    run -1 cgrig verify "${QUICK[@]}"
    says "from cgrig.ini: game = chase, bot = bot.c"
    says "starts a loop"
    says "new         $(echo regressions/chase-turn-limit-*.txt)"
    commit first
    git clone -q . ../clone
    cd ../clone
    [[ ! -e .cgrig ]]
    run -1 cgrig verify "${QUICK[@]}"
    says "still fails $(echo regressions/*)"
    [[ -z $(git status --porcelain) ]]
    right_bot
    run -0 cgrig verify "${QUICK[@]}"
    says "fixed       $(echo regressions/*)"
    says "bot.c is ready"
    run -0 cgrig verify "${QUICK[@]}"
    [[ $output != *fixed* ]]
    git checkout -q bot.c
    run -1 --separate-stderr cgrig verify "${QUICK[@]}" --json
    holds verify '(.new | length) == 1 and .still_failing == [] and .searched == false'
    run -1 cgrig report - <<<"$output"
    says "not ready"
}

@test "a fault that only the search finds is saved, and a second fault is new beside the first" {
    { echo '#define CRASH_TURN 90' && cat "$BOTS/chase.c"; } >bot.c
    cgrig init chase --bot bot.c
    run -1 --separate-stderr cgrig verify --count 2 --time 60 --cflags -O2 --json --junit junit.xml
    holds verify '.searched and (.new[0] | startswith("regressions/chase-crash-"))'
    holds stress '.seed == "1"'
    [[ $(xmllint --xpath 'count(//failure)' junit.xml) == 1 ]]
    cp "$BOTS/tunnel.c" bot.c
    rm -r cgrig.ini regressions
    cgrig init tunnel --bot bot.c
    run -1 cgrig verify "${QUICK[@]}" --cflags -DWRONG_PAIR=3
    sed -i 's/^    scanf("%d", &x);/& if (width > 9) abort();/' bot.c
    run -1 --separate-stderr cgrig verify "${QUICK[@]}" --cflags -DWRONG_PAIR=3 --json
    holds verify '[.still_failing[], .new[] | split("-")[1]] == ["wrong", "crash"]'
}

@test "cgrig.ini is found from below, fills in only what is left out, and says so" {
    mkdir -p tests deep/er
    cp "$BOTS/chase.c" "my bot.c"
    cgrig gen chase --count 3 --out tests
    cgrig init chase --bot "my bot.c" --cases tests --rules both
    cd deep/er
    run -0 --separate-stderr cgrig judge --json
    says "from ../../cgrig.ini: game = chase, bot = ../../my bot.c, rules = both, cases = ../../tests"
    holds summary '.games == 6 and .rules == "both"'
    run -0 --separate-stderr cgrig judge ../../tests/*0.txt --rules referee --json -- cgrig-chase-bot
    holds game '.bot == "cgrig-chase-bot" and .rules == "referee"'
    run -0 --separate-stderr cgrig gen --json
    holds case '.game == "chase" and .rules == "statement"'
    for words in "tunnel" "chase --no-ini"; do
        # shellcheck disable=SC2086
        run -0 cgrig judge $words --count 2
        [[ $output != *cgrig.ini* && $output == *"cgrig-${words% *}-bot plays"* ]]
    done
    run -0 cgrig judge "$ROOT/examples/meetings/cases" --bot "$ROOT/examples/meetings/reference.py"
    [[ $output != *cgrig.ini* ]]
}

@test "another user's cgrig.ini is not taken from a folder above" {
    printf '[project]\ngame = tunnel\n' >cgrig.ini
    chown 4321 cgrig.ini || skip "only root can give a file away"
    run -0 cgrig judge --count 1
    mkdir mine
    cd mine
    run -2 cgrig judge tunnel --count 1
    says "../cgrig.ini belongs to another user"
    run -0 cgrig judge tunnel --count 1 --no-ini
}

@test "a cgrig.ini as people save it reads the same, and a mistake in it names its line" {
    cp "$BOTS/tunnel.c" bot.c
    printf '\xef\xbb\xbf[project]\r\n; mine\r\n  game=tunnel \r\n\r\nbot = bot.c' >cgrig.ini
    run -0 cgrig verify "${QUICK[@]}"
    printf '[project]\ngame = tunnel ; easy\nbot = bot.c\t# mine\nregressions = lost #1 # keep\n' >cgrig.ini
    run -1 cgrig verify "${QUICK[@]}" --cflags -DWRONG_PAIR=3
    [[ -d 'lost #1' ]]
    local line
    for line in 'bots = x' 'rules = none' 'cases = missing' 'game = chase' 'nonsense' 'regressions ='; do
        printf '[project]\ngame = tunnel\nbot = bot.c\n%s\n' "$line" >cgrig.ini
        run -2 cgrig verify --junit junit.xml
        says "cgrig.ini:4:1: "
        [[ $(xmllint --xpath 'count(//error)' junit.xml) == 1 ]]
    done
    printf '[project]\ngame = tunnel\n' >cgrig.ini
    run -2 cgrig verify
    says "names no bot"
    rm cgrig.ini
    run -2 cgrig verify
    says "cgrig init"
}

@test "verify passes on nothing that it could not read or play" {
    cp "$BOTS/tunnel.c" bot.c
    mkdir tests regressions
    cgrig init tunnel --bot bot.c --cases tests
    run -2 cgrig verify "${QUICK[@]}"
    says "tests holds no tunnel case"
    cp well.txt tests
    touch regressions/.gitkeep
    run -0 cgrig verify "${QUICK[@]}"
    head -n 3 well.txt >regressions/tunnel-crash-0123456789.txt
    run -2 cgrig verify "${QUICK[@]}"
    says "not verified"
    echo junk >regressions/tunnel-crash-0123456789.txt
    run -2 cgrig verify "${QUICK[@]}"
    says "1 of the cases could not be played"
    rm regressions/*
    cp well.txt tests/well.dat
    run -0 cgrig verify "${QUICK[@]}"
    says "1 file in the folders of cases held no case"
    echo 'int main( {' >bot.c
    run -2 cgrig verify "${QUICK[@]}"
    says "does not build"
}

@test "a case is not fixed by one lucky game, nor under eased limits" {
    # shellcheck disable=SC2016
    script_file moody 'echo >>plays' '[ $(($(wc -l <plays) % 7)) = 0 ] && sleep 2' 'exec cgrig-tunnel-bot'
    mkdir regressions
    cp well.txt regressions
    cgrig init tunnel --bot moody
    run -1 cgrig verify --count 1 --jobs 1
    says "still fails regressions/well.txt"
    run -0 cgrig verify --count 1 --jobs 1 --time 0.01 --no-limits
    [[ $output == *"--no-limits"* && $output != *fixed* && $output != *ready* ]]
}

@test "init keeps a file that is there, and refuses what verify could not use" {
    cp "$BOTS/tunnel.c" bot.c
    run -2 cgrig init tunnel --bot missing.c
    says "missing.c does not exist"
    run -2 cgrig init tunnel --bot well.txt
    says "neither an executable nor a source"
    run -2 cgrig init tunel --bot bot.c
    says "there is no game"
    run -2 cgrig init tunnel bot.c
    says "put --bot before it"
    cp bot.c 'a # b.c'
    run -2 cgrig init tunnel --bot 'a # b.c'
    says "an .ini file cannot hold"
    [[ ! -e cgrig.ini ]]
    run -0 cgrig init tunnel --bot "$PWD/bot.c"
    grep -x 'bot = bot.c' cgrig.ini
    run -2 cgrig init chase --bot bot.c
    grep -x 'game = tunnel' cgrig.ini
}

@test "a user's puzzle is verified, with a generator or with its tests alone" {
    slow
    cp -r "$ROOT/examples/meetings" puzzle
    cp puzzle/shortest_first.py bot.py
    cgrig init puzzle --bot bot.py
    run -1 cgrig verify --time 30 --count 3
    says "new         regressions/meetings-wrong-answer-"
    cp puzzle/reference.py bot.py
    run -0 cgrig verify --time 0.1 --count 1
    says fixed
    rm -r puzzle/puzzle.ini regressions
    run -0 cgrig verify
    says "there was no search"
    run -1 cgrig stress puzzle puzzle/cases -- true
}

@test "--watch verifies again after each change, outlives a broken file, and leaves no process" {
    wrong_bot
    cgrig init chase --bot bot.c
    cgrig verify --watch "${QUICK[@]}" >log 2>&1 3>&- &
    local watcher=$!
    eventually grep -q 'not ready' log
    eventually grep -q watching log
    echo nonsense >>cgrig.ini
    eventually grep -q 'expected NAME = VALUE' log
    sed -i '$d' cgrig.ini
    right_bot
    eventually grep -q 'bot.c is ready' log
    grep ^fixed log
    kill $watcher
    wait $watcher || true
    run -1 pgrep --full "$BATS_TEST_TMPDIR"
}

@test "init --github pins this commit, and its step fails a bot with a known loss" {
    git init -q .
    mkdir -p "it's here" home/cgrig/bin temp
    ln -s "$BUILD/bin/cgrig" home/cgrig/bin
    (cd "it's here" && wrong_bot && cgrig init chase --bot bot.c && cgrig init --github)
    local workflow
    workflow=$(echo .github/workflows/cgrig-it*here.yml)
    [[ ! -e $ROOT/.git ]] || git -C "$ROOT" cat-file -e "$(sed -n 's/  CGRIG_COMMIT: "\(.*\)"/\1/p' "$workflow")^{commit}"
    grep -Fx "  PROJECT: './it''s here/'" "$workflow"
    sed -n '/name: Verify/,/- uses/s/^          //p' "$workflow" | sed 's/cgrig verify/& --time 0.3/' >step
    export HOME=$PWD/home RUNNER_TEMP=$PWD/temp PROJECT="it's here"
    run -1 bash -e step
    [[ -s temp/junit.xml && -s temp/report.html ]]
    cgrig bundle chase >"it's here/bot.c"
    rm temp/*
    run -0 bash -e step
    says fixed
}
