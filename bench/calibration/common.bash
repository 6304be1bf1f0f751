# What the scripts here share. Each takes the cgrig program first, and works in a temporary folder.
set -euo pipefail
cgrig=$(readlink -f "${1:?the cgrig program}")
shift
# shellcheck disable=SC2034
root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
busy=()
work=$(mktemp -d)
trap 'end_busy_loops; rm -rf "$work"' EXIT
cd "$work"

start_busy_loop() {
    while :; do :; done &
    busy+=($!)
}

end_busy_loops() {
    ((${#busy[@]} == 0)) || kill "${busy[@]}"
    busy=()
}

# Runs cgrig with --json. A finding is a result here; a job that was not done is not.
records() {
    local code=0
    "$cgrig" "$1" --json "${@:2}" 2>messages || code=$?
    ((code < 2)) || cat messages >&2
    ((code < 2))
}

# The median of the numbers on standard input, one a line.
median() {
    jq --slurp 'sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2'
}

# row WHAT: of pairs of numbers on standard input, the median of each and of their ratio.
row() {
    jq --slurp --raw-output --arg what "$1" '
        def median: sort | .[length / 2 | floor];
        def shown: pow(10; 2 - (log10 | floor)) as $scale | . * $scale | round / $scale;
        map(.[1] / .[0]) as $ratios
        | "| \($what) | \(map(.[0]) | median | shown) | \(map(.[1]) | median | shown) | \($ratios | median | shown) | \($ratios | min | shown) to \($ratios | max | shown) |"'
}

# run_parts ALL [NAME...]: runs the functions named, or else all those in the first word.
run_parts() {
    local part
    # shellcheck disable=SC2086
    (($# > 1)) || set -- "$1" $1
    for part in "${@:2}"; do
        [[ " $1 " == *" $part "* ]] || {
            echo "there is no part \"$part\": expected $1" >&2
            exit 2
        }
        "$part"
    done
}
