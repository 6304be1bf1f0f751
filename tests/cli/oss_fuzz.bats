#!/usr/bin/env bats
# The fuzz targets, as others build them for their own engine.
load common

@test "the build script meets OSS-Fuzz's contract, and its coverage names files that exist" {
    needs libfuzzer
    mkdir out work
    local flags='-O0 -fsanitize=fuzzer-no-link -fprofile-instr-generate -fcoverage-mapping' here=$PWD
    (cd "$ROOT" && CC=clang CXX=clang++ CFLAGS=$flags CXXFLAGS=$flags LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
        OUT=$here/out WORK=$here/work .clusterfuzzlite/build.sh)
    for target in $(cgrig fuzz --list); do
        [[ -s out/$target.options && -s out/${target}_seed_corpus.zip ]]
        G_SLICE=always-malloc setarch -R "out/$target" -runs=20 -dict="out/$target.dict"
    done
    run ldd out/case_file
    [[ $output != *glib* && $output != *jansson* ]]
    LLVM_PROFILE_FILE=raw setarch -R out/chase_turn well.txt
    llvm-profdata merge -o merged raw
    llvm-cov export -summary-only -instr-profile=merged out/chase_turn | jq -r '.data[].files[].filename' >named
    grep -q core/text.c named
    xargs ls <named
}
