#!/usr/bin/env bats
# The manual says what cgrig does.
# shellcheck disable=SC2016
load common

# shown PAGE: each line of output that the page shows, and that has no figure in it, was printed by the last `run`.
shown() {
    local line count=0
    while IFS= read -r line; do
        says "$line"
        count=$((count + 1))
    done < <(sed -n '/^```text$/,/^```$/p' "$1" | grep -vE '^(```|\.\.\.|$)|[0-9]')
    ((count))
}

@test "each command of the README exits as it says" {
    cp -r "$ROOT/examples" .
    ln -s "$BUILD/bin/cgrig" run
    git init -q
    commit examples
    run -0 "$BATS_TEST_DIRNAME/follow_page" "$ROOT/README.md"
    says "flood.c is stronger than"
    [[ -s lost.html && -d mazes && -d more-tests ]]
}

@test "each command of the tutorial exits as it says, and prints what it shows" {
    run -0 "$BATS_TEST_DIRNAME/follow_page" "$ROOT/docs/tutorial.md"
    shown "$ROOT/docs/tutorial.md"
    says "Shrunk from 280 to 4 rooms"
    says "the base wins 26 and the new bot 50"
}

@test "a page whose command exits otherwise than it says is caught" {
    printf '%s\n' '```sh' 'cgrig gen chase    # exits with 1' '```' >page.md
    run -1 "$BATS_TEST_DIRNAME/follow_page" page.md
    says "exited with 0, and not 1"
}

@test "the reference of commands is what --help prints, which groups commands and flags" {
    "$ROOT/packaging/from-help" cgrig markdown commands.md
    diff "$ROOT/docs/reference/commands.md" commands.md
    run -0 cgrig --help
    says $'Find losses and crashes:\n  stress '
    run -0 cgrig help judge
    says $'Limits:\n  --first-turn-ms'
}

@test "every flag that the manual gives to a command is one of that command's" {
    local command flag count=0
    while read -r command flag; do
        cgrig "$command" --help | grep -qE -e "^  $flag(=| |$)" || { echo "$command has no $flag" && false; }
        count=$((count + 1))
    done < <(cat "$ROOT"/README.md "$ROOT"/docs/{.,guides,reference}/*.md | sed -E "s/'[^']*'//g" |
        grep -oP '(^ *|`|\| )(cgrig|\./run) \K[a-z]+ [^`|#]*?(?= -- |[`|#]|$)' |
        awk '{ for (i = 2; i <= NF; i++) if ($i ~ /^--[a-z]/) print $1, $i }' | sort -u)
    ((count > 50))
}

@test "every link in the manual leads to a file, and to a heading in it" {
    local page link file count=0
    cd "$ROOT"
    for page in *.md docs/*.md docs/*/*.md; do
        while read -r link; do
            file=${link%%#*}
            file=$(dirname "$page")/${file:-${page##*/}}
            echo "$page: $link"
            [[ -e $file ]]
            [[ $link != *#* ]] || sed -nE 's/^#+ //p' "$file" | sed -E 's/[^[:alnum:] _-]//g; s/ /-/g' | grep -qixF -e "${link#*#}"
            count=$((count + 1))
        done < <(grep -oP '\]\(\K(?!http)[^)]+' "$page")
    done
    ((count > 100))
}
