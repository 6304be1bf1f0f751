# Makes a quick contest, and bots for it.
# shellcheck disable=SC2016

# bids SETTING...: the puzzle p, for two to four, with the referee tests/referees/bids.c.
bids() {
    puzzle p "name = bids" "referee = $BUILD/tests/bids-referee" "players = 2-4" "$@"
}

# bidder NAME BID [DEED]: a bot that does DEED in each turn, and then bids. Both can use $round, $seat and $luck.
bidder() {
    script_file "$1" "while read -r round seat luck; do ${3-:}; echo $2; done"
}

# A number from 0 to 99 that no replay repeats.
export CHANCE='$(($(od -An -N2 -tu2 /dev/urandom) % 100))'

# row NAME CONDITION: the last `run` printed that row of a comparison at bids, and it meets the jq condition.
row() {
    jq --exit-status --slurp "map(select(.name == \"bids/$1\")) | length > 0 and all($2)" <<<"${output-}"
}
