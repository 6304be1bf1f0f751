#!/usr/bin/env bats
# Merging results, and the page in a real browser.
load common

shards() {
    parallel --will-cite "cgrig judge chase --count 90 --shard {}/3 --bot '$BOTS/chase.c' --cflags -DGREEDY --json >{}.jsonl" ::: 1 2 3 || true
}

@test "shards under GNU parallel merge into the single run's games and percentiles" {
    shards
    cgrig judge chase --count 90 --bot "$BOTS/chase.c" --cflags -DGREEDY --json >single.jsonl || true
    run -1 --separate-stderr cgrig report 3.jsonl 1.jsonl 2.jsonl --json
    local same='[.type, .case, .verdict, .turns, .games, .wins, .groups]'
    diff <(jq -c "$same" single.jsonl) <(jq -c "$same" <<<"$output")
    holds summary "(.later_turns_us | [.p50, .p99, .max]) == $(jq -sc \
        '[.[].latency_us[1:][]?] | sort | [.[(length * 0.5 | ceil) - 1], .[(length * 99 / 100 | ceil) - 1], .[-1]]' ./?.jsonl)"
    diff <(tail -n 1 single.jsonl | jq -S '.first_turn_us, .later_turns_us') \
        <(cgrig report single.jsonl --json | tail -n 1 | jq -S '.first_turn_us, .later_turns_us')
}

@test "results of version 1 open, whatever fields were added, and bad lines are named" {
    run -1 cgrig report "$ROOT/tests/data/results-v1.jsonl"
    says "tunnel: won 2 of 2"
    says "chase/solve/bitset"
    local clean=$output
    run -1 cgrig report <(printf '\xef\xbb\xbf'; sed 's/^{/{"later":[1],/; s/"turns":[0-9]*/&.0/; s/$/\r\n/' "$ROOT/tests/data/results-v1.jsonl")
    [[ $output == "$clean" ]]
    printf '%s\n' '{"type":"game","version":1,"game":"chase"}' nonsense '{"type":"game","version":2}' >bad.jsonl
    run -2 cgrig report bad.jsonl missing.jsonl /dev/null well.txt
    says "/dev/null:1:1: the file is empty"
    for message in 'bad.jsonl:1:1: expected a known "verdict"' bad.jsonl:2: "needs a later cgrig" "missing.jsonl: No such" "is empty" \
        "well.txt:1:1: expected the output of --json"; do
        says "$message"
    done
}

@test "a greedy bot goes from its source to a replay in two commands" {
    cgrig stress chase --bot "$ROOT/examples/greedy.py" --time 60 --json >lost.jsonl || true
    run -1 cgrig report lost.jsonl --html lost.html
    local position picture='document.querySelector("canvas").toDataURL()'
    position=$(text_of '#position')
    browse lost.html "$position" key:Home "$position" "void (window.first = $picture)" key:ArrowRight key:ArrowRight key:ArrowLeft \
        "$position" "$picture !== first" "$(text_of '.current')" 'key: ' \
        "new Promise((done) => setInterval(() => $position.startsWith('turn 4') && done('played'), 20))" "$(text_of '#replays')"
    [[ ${lines[*]:0:5} == "turn $(jq '.mistake.turn // empty' lost.jsonl) of 100 turn 1 of 100 undefined turn 2 of 100 true" ]]
    [[ ${lines[5]} =~ ^2.[0-9]\ [0-9].\"[UDLR]\".[0-9.]+\ .+s.[UDLR]?$ ]]
    says played
    says "A fastest win"
}

@test "every kind of result is drawn" {
    run -1 cgrig report "$ROOT/tests/data/results-v1.jsonl" --html all.html
    browse all.html '[".latency", ".interval", ".history .step"].map((one) => document.querySelectorAll(one).length).join()' \
        key:n "$(text_of main)"
    [[ ${lines[0]} == 4,2,1 ]]
    for text in "limit 150 ms" "limit 50 ms" "Slowest" "skipped" "libfuzzer"; do
        says "$text"
    done
}

@test "names and a bot's output stay text" {
    local evil='<!--<script><img src=x onerror=document.title=1>'
    cp well.txt "$evil.txt"
    cgrig judge tunnel "$evil.txt" --json -- sh -c "for fd in 2 1; do echo '</script>$evil /*SCRIPT*/' >&\$fd; done" >evil.jsonl || true
    run -1 cgrig report evil.jsonl --html evil.html
    browse evil.html 'document.title + document.images.length' "$(text_of main)"
    [[ ${lines[0]} == "cgrig report0" ]]
    says "</script>$evil /*SCRIPT*/"
}

@test "the page stays under 5 MB for 100,000 lost games, and says what it left out" {
    slow
    cgrig judge tunnel --count 1 --hard --json -- sh -c 'head -c 4000 /dev/zero | tr "\0" "<" >&2' | head -n 1 |
        jq -c 'del(.run, .bot)' >large
    cgrig judge tunnel well.txt --json -- true | head -n 1 | jq -c 'del(.run, .bot)' >small
    run -1 cgrig report <(yes "$(cat large)" | head -n 1000; yes "$(cat small)" | head -n 99000) --html big.html
    (($(stat -c %s big.html) < 5000000))
    browse big.html "$(text_of header)"
    says "won 0 of 100,000"
    says "Left out"
}

@test "a page replaces only an earlier page" {
    cgrig judge tunnel well.txt --json >won.jsonl
    run -0 cgrig report won.jsonl --html page.html
    run -0 cgrig report won.jsonl --html page.html
    says replacing
    run -2 cgrig report won.jsonl --html won.jsonl
    says "cgrig did not write it"
    run -0 cgrig report won.jsonl
}

@test "what a run left undone stays known, through any number of merges" {
    echo nonsense >bad.txt
    cgrig judge tunnel well.txt bad.txt --json >partial.jsonl || true
    run -2 cgrig report partial.jsonl
    says "bad.txt:1:1"
    shards
    cgrig report 1.jsonl 2.jsonl --json >two.jsonl || true
    run -2 cgrig report two.jsonl
    says "shard 3/3 is missing"
    cgrig report ./?.jsonl --json >merged.jsonl || true
    run -1 cgrig report merged.jsonl
    run -2 cgrig report merged.jsonl merged.jsonl
    says repeated
    run -2 cgrig report <(tail -n 1 merged.jsonl)
    says "cut off"
}

@test "runs on different cases of one name are no repeat" {
    for seed in 1 2; do
        cgrig gen chase --seed $seed | cgrig judge chase - --json
    done >both.jsonl
    run -0 cgrig report both.jsonl
    says "won 2 of 2"
}

@test "the findings of check and of a fuzz replay are shown" {
    run -1 cgrig report <(cgrig check --json - <<<nonsense)
    says 'found "nonsense"'
    run -1 cgrig report - <<<'{"type":"replay","version":1,"target":"bots","cause":"SEGV in bots","report":""}'
    says "SEGV in bots"
}

@test "a replay opens at the turn that lost" {
    cgrig judge tunnel --hard --count 1 --bot "$BOTS/tunnel.c" --cflags -DROW_SIZE=19 --json >lost.jsonl || true
    run -1 cgrig report lost.jsonl --html lost.html
    browse lost.html "$(text_of '#position')"
    [[ $output == "turn $(jq -s '.[0].turns' lost.jsonl) of 399" && $output != "turn 399"* ]]
}

@test "each run is held against its own limits, in any order" {
    cgrig judge tunnel well.txt --turn-ms 4000 --json >a.jsonl
    cgrig judge tunnel well.txt --turn-ms 9000 --json >b.jsonl
    run -0 cgrig report a.jsonl b.jsonl --html page.html
    says " 4 s "
    says " 9 s "
    diff <(cgrig report a.jsonl b.jsonl) <(cgrig report b.jsonl a.jsonl)
    diff <(cgrig report a.jsonl b.jsonl) <(cgrig report b.jsonl a.jsonl --json | cgrig report -)
    browse page.html "$(text_of main)"
    says "limit 4 s"
    says "limit 9 s"
}

@test "a failed run replaces a green page, and unknown records are no results" {
    cgrig judge tunnel well.txt --json | cgrig report - --html page.html
    run -2 cgrig report <(cgrig judge tunnel --bot missing.c --json) --html page.html
    says "missing.c: No such file"
    browse page.html "$(text_of header)"
    says incomplete
    run -2 cgrig report - <<<'{"type":"all","version":1}'
    says "no results"
}
