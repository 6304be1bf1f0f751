# Makes pages, and checks what browser.js printed of them.
# shellcheck disable=SC2034,SC2154

POSITION='document.querySelector("#position").innerText'

# page COMMAND...: the page of that command's results.
page() {
    cgrig "$1" --json "${@:2}" >results.jsonl || true
    cgrig report results.jsonl --html page.html >report.txt || true
}

greedy_page() {
    cp "$ROOT"/tests/data/v1/stored/stress/chase-*.txt trap.txt
    page judge chase trap.txt --bot "$BOTS/chase.c" --cflags -DGREEDY
}

all_true() {
    [[ $(sort -u <<<"$output") == true ]]
}
