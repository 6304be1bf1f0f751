#!/usr/bin/env bats
# What a stranger installs.
load common

setup_file() {
    cmake --install "$BUILD" --prefix "$BATS_FILE_TMPDIR/first" >/dev/null
    mv "$BATS_FILE_TMPDIR/first" "$BATS_FILE_TMPDIR/moved prefix"
    ln -s "moved prefix" "$BATS_FILE_TMPDIR/link"
}

PREFIX=$BATS_FILE_TMPDIR/link

@test "installed and moved, the main job runs from any folder, fuzzes every target and fits one screen" {
    needs cgrig-bench
    needs afl
    run -0 --separate-stderr "$PREFIX/bin/cgrig" all
    for text in {tunnel,chase,fall2,fall3}": won 1000 of 1000" "fuzz: no findings" {tunnel,chase,fall2,fall3}/ "chase/later-turn/worst" "All is well"; do
        says "$text"
    done
    ((${#lines[@]} <= 30))
    [[ -s .cgrig/all/report.html && -z $(find "$PREFIX/" -type l) ]]
    run -0 --separate-stderr cgrig report .cgrig/all/results.jsonl --json
    holds fuzz '.execs > 0 and .findings == 0'
    for engine in libfuzzer afl; do
        diff <(jq -r "select(.engine == \"$engine\").target" <<<"$output" | sort) <(cgrig fuzz --list | sort)
    done
}

@test "installed, an example's referee finds its module" {
    run -0 "$PREFIX/bin/cgrig" judge "$PREFIX/share/doc/cgrig/examples/courier" --first-turn-ms 9000
    says "won 2 of 2"
    [[ -e $PREFIX/share/cgrig/referee/SdkHost.java ]]
}

@test "the library links through CMake and through pkg-config" {
    cp "$ROOT/examples/library.c" .
    printf 'cmake_minimum_required(VERSION 3.22)\nproject(p C)\nfind_package(cgrig 1 REQUIRED)\nadd_executable(user library.c)\ntarget_link_libraries(user cgrig::core)\n' >CMakeLists.txt
    cmake -B build -DCMAKE_PREFIX_PATH="$PREFIX"
    cmake --build build
    run -0 build/user
    [[ ${lines[*]} == "0 0 TOP -> 1 0 1 0 LEFT -> 1 1 win" ]]
    PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --cflags --libs cgrig | xargs cc library.c
    ./a.out
}

@test "a bundle is one C file that wins with no -O flag" {
    for game in tunnel chase; do
        "$PREFIX/bin/cgrig" bundle $game --rules referee >bot.c
        (($(wc -m <bot.c) < 100000))
        run -0 --separate-stderr cgrig judge $game --rules referee --bot bot.c --cflags '-std=c17 -Wall -Werror' --json
        holds summary '.fastest_wins == 100'
    done
}

@test "the manual page and the completion know every command" {
    man --warnings -l "$PREFIX/share/man/man1/cgrig.1" >manual 2>warnings
    [[ ! -s warnings ]]
    # shellcheck source=/dev/null
    source "$PREFIX/share/bash-completion/completions/cgrig"
    offers() {
        COMP_WORDS=(cgrig "$@") COMP_CWORD=$#
        _cgrig cgrig "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"
    }
    for command in $(offers ''); do
        [[ $command == -* ]] || grep -qE "^ +$command( |$)" manual
    done
    grep -A1 -E '^ +--first-turn-ms=MS$' manual | grep -q "The first turn's limit"
    [[ $(offers st) == stress && $(offers judge c) == chase && $(offers judge chase --ju) == --junit ]]
    [[ $(offers fuzz chase_so) == chase_solve && $(offers solve --rules r) == referee ]]
    [[ $(offers gen chase --style ro) == rooms && $(offers fuzz --engine = a) == afl && -z $(offers judge --bot '') ]]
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
