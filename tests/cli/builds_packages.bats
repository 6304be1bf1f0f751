#!/usr/bin/env bats
# What others build from this tree: fuzz targets for their own engine, and the Debian package.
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

@test "the Debian package holds the programs and names its libraries" {
    # CPack starts `file` on each file, so one fuzz target stands for them all, and the sources are left out.
    cat >fewer.cmake <<'END'
set(usr "${CPACK_TEMPORARY_DIRECTORY}/usr")
file(GLOB others "${usr}/libexec/cgrig/*/*" "${usr}/share/cgrig/corpus/*/*" "${usr}/share/cgrig/source/*")
list(FILTER others EXCLUDE REGEX "/chase_turn$")
file(REMOVE_RECURSE ${others})
END
    # For a Makefile, CPack would first build the tree again, under the other tests.
    cpack --config "$BUILD/CPackConfig.cmake" -B . -D CPACK_CMAKE_GENERATOR=Ninja -D CPACK_PRE_BUILD_SCRIPTS="$PWD/fewer.cmake" >/dev/null
    dpkg-deb --field cgrig_*.deb Depends | grep jansson
    dpkg-deb --extract cgrig_*.deb root
    run -0 root/usr/bin/cgrig judge chase --count 3
    [[ -e root/usr/include/cgrig.h && -e root/usr/share/man/man1/cgrig.1 ]]
}
