# Every test runs the built cgrig in an empty folder of its own.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
export ROOT BOTS=$ROOT/tests/bots BUILD=${CGRIG_BUILD:-$ROOT/build/release}
PATH=$BUILD/bin:$PATH:$ROOT/node_modules/.bin
# Some tests start Python thousands of times, and a version manager's can be five times as slow to start.
if [[ -x /usr/bin/python3 ]]; then
    mkdir -p "$BATS_RUN_TMPDIR/system"
    ln -sf /usr/bin/python3 "$BATS_RUN_TMPDIR/system/"
    PATH=$BATS_RUN_TMPDIR/system:$PATH
fi
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    printf '1 3\n3\n3\n3\n0\n0 0 TOP\n' >well.txt
}

# says TEXT: the last `run` printed it, on either stream.
says() {
    [[ ${output-}${stderr-} == *"$1"* ]] || {
        echo "expected to see: $1"
        return 1
    }
}

# holds TYPE CONDITION: the last `run` printed records of that type, and all meet a jq condition.
holds() {
    jq --exit-status --slurp "map(select(.type == \"$1\")) | length > 0 and all($2)" <<<"${output-}"
}

# script_file NAME LINE...: an executable shell script.
script_file() {
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

commit() {
    git add -A
    git commit -qm "$1" --allow-empty
}

# puzzle FOLDER SETTING...: a folder with a puzzle.ini.
puzzle() {
    mkdir -p "$1/cases"
    printf '%s\n' '[puzzle]' "${@:2}" >"$1/puzzle.ini"
}

# browse PAGE STEP...: see browser.js.
browse() {
    run -0 node "$BATS_TEST_DIRNAME/browser.js" "$@"
}

text_of() {
    echo "document.querySelector('$1').innerText"
}

# shade X Y NAME [BOARD]: whether a board, by default number 0, has that colour of the theme at a place, given in cells.
shade() {
    echo "{ const probe = document.createElement('canvas').getContext('2d');
        probe.fillStyle = getComputedStyle(document.documentElement).getPropertyValue('--$3');
        probe.fillRect(0, 0, 1, 1);
        const at = (pen, x, y) => String(pen.getImageData(x, y, 1, 1).data);
        at(document.querySelectorAll('canvas')[${4-0}].getContext('2d'), 64 * (0.8 + $1), 64 * (0.8 + $2)) === at(probe, 0, 0) }"
}

# maze K ROW...: those rows from the top left, and wall everywhere else.
maze() {
    local row walls='**********'
    echo "$1"
    for row in {2..11}; do
        row=${!row-}
        echo "$row${walls:${#row}}"
    done
}

# eventually COMMAND...: waits up to 30 s for it to succeed.
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    return 1
}

has_lines() {
    [[ -e $2 && $(wc -l <"$2") -ge $1 ]]
}

# all_gone FILE: none of the process ids in it is alive.
all_gone() {
    [[ -s $1 ]] && ! ps -p "$(paste -sd, "$1")" >/dev/null
}

needs() {
    [[ -e $BUILD/libexec/cgrig/$1 ]] || skip "this build has no $1"
}

# Starts a test that takes over ten seconds, and for which CI has no time.
slow() {
    [[ -z ${CGRIG_SKIP_SLOW-} ]] || skip "it is slow"
}
