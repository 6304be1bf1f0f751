#!/usr/bin/env bats
# The release of commit e6a2ed7, built from the history.
load common

RELEASE=e6a2ed7

@test "history resumes from what the release itself stored on this machine" {
    needs cgrig-bench
    git -C "$ROOT" cat-file -e "$RELEASE^{commit}" || skip "this checkout does not have commit $RELEASE"
    git clone -q "$ROOT" clone
    git -C clone checkout -q $RELEASE
    cmake -S clone -B old -DCMAKE_BUILD_TYPE=Debug -DCGRIG_FUZZERS=OFF -DCGRIG_BENCHMARKS=OFF -DCGRIG_TESTS=OFF >/dev/null
    cmake --build old --parallel 2 --target cgrig >/dev/null
    git init -q -b main .
    git add well.txt
    git commit -qm first
    git commit -qm second --allow-empty
    local options=(--build "cp '$BUILD/libexec/cgrig/cgrig-bench' ." --filter route/table --threshold 900 --json)
    old/bin/cgrig history main "${options[@]}" >stored
    rm -r .cgrig/builds
    run -0 cgrig history main "${options[@]}"
    [[ $output == "$(cat stored)" ]]
}
