#!/usr/bin/env bats
# Whether one bot is stronger than another at a contest: `compare`, `history`, shards and the page.
# shellcheck disable=SC2016,SC2154
load common
load contest_helpers

@test "compare stops when it knows, and exits with 1 only for the weaker bot" {
    bids
    bidder weak 0
    bidder strong 20
    run -1 --separate-stderr cgrig compare --game p --bot strong --bot weak --elo 60 --json --junit j.xml
    row strength '.verdict == "slower" and .elo_low < .elo and .elo < .elo_high and .elo_high <= 0
        and (.pairs | add) * 2 == .games and .pairs[0] > 0 and .pairs[4] == 0 and .games < 400'
    row faults '.verdict == "same"'
    xmllint --xpath '//testcase[@name="bids/strength"]/failure' j.xml | grep 'weaker (-[0-9]* Elo'
    run -0 cgrig compare --game p --bot weak --bot strong --elo 60 --players 3
    says "strong is stronger than weak"
    run -0 --separate-stderr cgrig compare --game p --bot strong --bot weak --count 4 --json
    row strength '.verdict == "unsure" and .games == 8 and .more_games > 20'
}

@test "bots that play alike are the same at once, and one game again and again is one observation" {
    bids
    bidder bot '$((luck % 7))'
    cp bot copy
    bidder strong 999
    run -0 --separate-stderr cgrig compare --game p --bot bot --bot copy --json
    row strength '.verdict == "same" and .games == 32 and (.why | test("alike"))'
    run -0 --separate-stderr cgrig compare --game p --bot strong --bot bot --set seed=5 --elo 200 --json
    row strength '.verdict == "unsure" and .pairs == [1, 0, 0, 0, 0] and .elo_high > 0 and (.why | test("ignore its seed"))'
}

@test "with a pool each opponent has its row, and a pool that cannot tell the bots apart says so" {
    bids
    bidder base 30
    bidder new 0
    bidder low 10
    bidder high 999
    run -1 --separate-stderr cgrig compare --game p --bot base --bot new --against low --against high --elo 150 --json
    row strength '.verdict == "slower" and .pairs == null'
    holds match '.pool and .opponents.low.elo < 0 and .opponents.low.base.wins > .opponents.low.wins and .opponents.high.elo == 0
        and .opponents.high.base.defeats * 4 == .games'
    run -0 --separate-stderr cgrig compare --game p --bot base --bot new --against high --elo 150 --json
    row strength '.verdict == "unsure" and (.why | test("lose every game"))'
}

@test "a fault is a finding if only the new bot has it, and games that all have faults compare nothing" {
    bids
    bidder sound 0
    bidder flawed 999 '[ $luck -lt 3 ] && echo oops >&2 && exit 3'
    bidder flawed_too 998 '[ $luck -lt 3 ] && exit 3'
    run -1 --separate-stderr cgrig compare --game p --bot sound --bot flawed --json
    row strength '.verdict == "faster"'
    row faults '.verdict == "slower" and .new > 0 and .base == 0'
    holds match '.faults[0] | .role == "new" and .repeats and .stderr == "oops\n" and (.parameters | startswith("seed="))'
    run -1 eval "$(jq -r '.faults[0].replay // empty' <<<"$output")"
    says "crash on turn"
    run -0 --separate-stderr cgrig compare --game p --bot flawed_too --bot flawed --count 40 --json
    row faults '.verdict == "same" and .new > 0 and .base == .new'
    bidder rude 1 '[ $round = 1 ] && echo x'
    cp rude rude_too
    run -2 cgrig compare --game p --bot rude --bot rude_too
    says "every game has a fault"
    script_file dead 'exit 1'
    run -2 cgrig compare --game p --bot dead --bot sound
    says "never answered"
}

@test "a stronger bot plays on until its rare fault is proved, and a bot has as many faults as its own copy" {
    bids
    bidder sound 0
    # Its fault comes in every 15th process, so no replay repeats it.
    script_file rare 'echo >>.starts; [ $(($(wc -l <.starts) % 15)) = 0 ] && exit 3' 'while read -r _; do echo 999; done'
    run -1 --separate-stderr cgrig compare --game p --bot sound --bot rare --jobs 1 --json
    row strength '.verdict == "faster"'
    row faults '.verdict == "slower"'
    bidder flawed 1 '[ $luck -lt 6 ] && exit 3'
    run -0 --separate-stderr cgrig compare --game p --bot flawed --bot flawed --players 4 --count 5 --json
    row faults '.new > 0 and .base == .new'
}

@test "metrics decide beside strength, and thinking longer within the limit is no finding" {
    bids
    bidder deep 1 'echo "[PDATA] depth = 9" >&2'
    bidder shallow 1 'echo "[PDATA] depth = 5" >&2; [ $round = 1 ] && sleep 0.02'
    run -0 --separate-stderr cgrig compare --game p --bot deep --bot shallow --json
    row worst-turn '.verdict == "same" and .new > 20e6'
    run -1 --separate-stderr cgrig compare --game p --bot deep --bot shallow --metric depth:higher --json
    row metric/depth '.verdict == "slower" and .base == 9 and .new == 5'
}

@test "after Ctrl-C the same command goes on, unless a bot or a file or a variable that it reads has changed" {
    bids
    bidder base 1
    echo 'bid=$(($(cat weight) + ${EXTRA:-0}))' >rules.sh
    echo 2 >weight
    script_file new '. ./rules.sh; echo >>.starts; [ -e .hold ] && [ $(wc -l <.starts) -gt 20 ] && exec sleep 99' 'while read -r _; do echo $bid; done'
    local comparison=(cgrig compare --game p --bot base --bot new --count 30 --jobs 1 --json)
    touch .hold
    env --default-signal=INT "${comparison[@]}" >/dev/null 2>messages 3>&- &
    eventually has_lines 21 .starts
    kill -INT $!
    wait $! || true
    grep -q "20 games are stored" messages
    rm .hold .starts
    echo '{"type":"deal","cut off' >>"$(echo .cgrig/matches/*)"
    run -0 --separate-stderr "${comparison[@]}"
    row strength '.games == 60'
    [[ $(wc -l <.starts) == 40 ]]
    run -0 --separate-stderr "${comparison[@]}"
    [[ $(wc -l <.starts) == 40 ]]
    echo 3 >weight
    run -0 --separate-stderr "${comparison[@]}"
    [[ $(wc -l <.starts) == 100 ]]
    EXTRA=1 run -0 --separate-stderr "${comparison[@]}"
    [[ $(wc -l <.starts) == 160 ]]
}

@test "revisions are compared, their faults replay at their own revision, and history names the weaker commit" {
    git init -q
    bids
    local bid
    for bid in 50 '50 ' 0 '0 '; do
        bidder bot "$bid" '[ $luck -lt 3 ] && exit 3'
        commit "bid $bid"
    done
    bidder bot 0
    run -0 cgrig init p --bot bot
    run -1 --separate-stderr cgrig compare HEAD~2 --json
    row strength '.verdict == "slower" and .base_name == "bot at HEAD~2"'
    run -1 eval "$(jq -r '.faults[0].replay // empty' <<<"$output")"
    says "crash on turn"
    run -1 --separate-stderr cgrig history HEAD~3..HEAD --elo 100 --json
    [[ $(jq -r 'select(.name == "bids/strength") | .verdict' <<<"$output" | xargs) == "same slower same" ]]
    run -1 cgrig history HEAD~3..HEAD --elo 100 --bisect
    says "Elo) with $(git rev-parse HEAD~1)"
}

# start_sshd: on the loopback address, with keys of its own. It sets LOGIN for GNU parallel.
start_sshd() {
    local port
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    ((EUID)) || mkdir -p /run/sshd
    printf '%s\n' "ListenAddress 127.0.0.1:$port" "HostKey $PWD/host_key" "AuthorizedKeysFile $PWD/user_key.pub" "PidFile $PWD/sshd.pid" \
        "StrictModes no" "PasswordAuthentication no" "PermitUserRC no" "SetEnv PATH=$BUILD/bin:/usr/bin:/bin" >sshd_config
    /usr/sbin/sshd -f "$PWD/sshd_config" -E "$PWD/sshd.log" 3>&-
    eventually test -s sshd.pid
    echo "[127.0.0.1]:$port $(cat host_key.pub)" >known_hosts
    LOGIN="2/ssh -F none -p $port -i $PWD/user_key -o IdentitiesOnly=yes -o BatchMode=yes -o UserKnownHostsFile=$PWD/known_hosts 127.0.0.1"
}

teardown() {
    [[ ! -s sshd.pid ]] || kill "$(cat sshd.pid)"
}

@test "shards from another machine merge into the result of a single run, with its interval" {
    mkdir p
    cp "$BUILD/tests/bids-referee" p/referee
    puzzle p "name = bids" "referee = referee" "players = 2"
    bidder weak 0
    bidder strong 20
    start_sshd
    local command="cgrig compare --game p --bot strong --bot weak --count 45"
    PARALLEL_HOME=$PWD/.parallel run parallel --will-cite --sshlogin "$LOGIN" --workdir "$PWD/remote" --basefile p --basefile weak --basefile strong \
        --return 'shard-{}.jsonl' "$command --shard {}/3 --json >shard-{}.jsonl" ::: 1 2 3
    grep -q "Accepted publickey" sshd.log
    [[ -d remote/.cgrig/matches ]]
    figures() {
        jq --compact-output 'select(.name == "bids/strength") | [.verdict, .games, .pairs, .elo, .elo_low, .elo_high]'
    }
    run -0 --separate-stderr cgrig report shard-{3,1,2}.jsonl --json
    [[ $(figures <<<"$output") == "$($command --json | figures)" ]]
    row strength '.games == 90 and .elo < 0'
    run -2 cgrig report shard-{1,3,3}.jsonl
    says "shard 2/3 is missing"
    says "shard 3/3 is repeated"
    sed -i '$d' shard-2.jsonl
    run -2 cgrig report shard-?.jsonl
    says "shard 2/3 is cut off"

    command="cgrig judge p --bot strong --against weak --count 20 --json"
    $command --shard 1/2 >1.jsonl
    $command --shard 2/2 >2.jsonl
    run -0 --separate-stderr cgrig report 2.jsonl 1.jsonl --json
    holds summary ".elo > 0 and [.elo, .elo_low, .elo_high, .opponents] == $($command | jq -c 'select(.type == "summary") | [.elo, .elo_low, .elo_high, .opponents]')"
}

@test "the example's C bot beats its weak one, and the page shows the result first and each seat's turns" {
    cp -r "$ROOT/examples/cycles" .
    sed -i 's/^    print(/    print("<b>", width, file=__import__("sys").stderr, flush=True)\n&/' cycles/straight.py
    cgrig compare --game cycles --bot cycles/straight.py --bot cycles/flood.c --elo 200 --turn-ms 9000 --first-turn-ms 9000 --json >match.jsonl
    run -0 cgrig report match.jsonl --html page.html
    browse page.html "$(text_of 'section h2')" "$(text_of '#match-1 table')" "document.querySelector('.evidence polyline').points.length > 5" \
        click:#to-start key:ArrowRight "$(text_of '#exchange')" "$(text_of .frame)" "$(text_of '#seats')" key:End "$(text_of '#exchange')" \
        width:390 "document.documentElement.scrollWidth <= 390"
    [[ ${lines[0]} == "cycles: cycles/flood.c is stronger than cycles/straight.py" && ${lines[2]} == cycles/straight.py$'\t+'* ]]
    [[ ${lines[3]} == true && ${lines[-1]} == true ]]
    says "Seat 0, cycles/flood.c: "
    says "Seat 1, cycles/straight.py: "
    says "<b> 16"
    says "drives into a wall"
}
