# Makes small puzzles that have a referee.
# shellcheck disable=SC2016,SC2028,SC2034

# rules SETTING... <CODE: the puzzle p, whose one case is "7" and whose referee's play(game) is that code.
rules() {
    puzzle p "referee = referee.py" "$@"
    echo 7 >p/cases/seven.txt
    { printf 'from cgrig_referee import run\ndef play(game):\n'; sed 's/^/    /'; echo 'run(play)'; } >p/referee.py
}

# raw LINE...: the same with a referee that is a shell script.
raw() {
    puzzle p "referee = referee"
    echo 7 >p/cases/seven.txt
    script_file p/referee "$@"
}

# turn LINES MS: the commands with which such a referee asks for a turn.
turn() {
    echo "printf '[[NEXT_PLAYER_INPUT] 1]\ngo\n[[NEXT_PLAYER_INFO] 3]\n0\n$1\n%d\n' $2"
}

# Waits for the answer, and leaves its first line in $first.
HEAR='until read -r key _ && [ "${key#??SET}" != "$key" ]; do :; done; read -r first'
WIN="printf '[[SCORES] 1]\n0 1\n'"
