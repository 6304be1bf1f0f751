#!/bin/sh
# Builds a C or C++ bot with clang, to behave as nearly as can be as it does under the site's gcc.
#   clang.sh program FILE [FLAG...]   leaves the program bot
#   clang.sh engines FILE [FLAG...]   leaves bot.so, and the programs libfuzzer and afl that play it
#                                     through fuzz/arena; afl only if AFL++ is installed
set -eu
mode=$1 file=$2 tools=${0%/*}
arena=${0%/share/cgrig/languages/*}/libexec/cgrig/libcgrig-arena.so
shift 2
case $file in
*.c) compiler=clang standard=gnu17 ;;
*) compiler=clang++ standard=gnu++20 ;;
esac

# The site builds with no optimisation, so a bot gets away there with type punning, a missing return or
# an endless loop with no effect. These flags keep the optimiser from punishing them. The last makes a
# variable with no initialiser 0, as it often is in a new process.
forgiving="-w -Wno-everything -fno-strict-aliasing -fno-strict-return -fno-finite-loops
    -fno-delete-null-pointer-checks -ffp-contract=off -ftrivial-auto-var-init=zero"
if [ "${CGRIG_MAJOR:-0}" -lt 16 ]; then
    forgiving="$forgiving -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"
fi
# clang passes over "#pragma GCC target", so it gets all that this processor has.
if grep -Eq '#[[:space:]]*pragma[[:space:]]+GCC[[:space:]]+target' "$file"; then
    forgiving="$forgiving -march=native"
fi

if [ "$mode" = program ]; then
    # shellcheck disable=SC2086
    exec "$compiler" -std=$standard $forgiving -o bot "$file" "$@" -lm -lpthread -ldl
fi

# Some of UBSan's checks are left out. A report is a finding only if gcc repeats it, so the checks that
# gcc lacks would be wasted. And checking each pointer for null and alignment keeps C++ from being
# inlined, while a null pointer crashes anyway. With -fno-builtin, the optimiser cannot remove an
# overflow whose result is not used.
case " $* " in
*-fsanitize=address,undefined*)
    runtime=-fsanitize=fuzzer,address,undefined
    for function in malloc calloc realloc free memcpy memmove memset strcpy; do
        set -- "$@" "-fno-builtin-$function"
    done
    [ $compiler = clang ] || set -- "$@" -fno-sanitize=object-size
    set -- "$@" -fno-sanitize=function,pointer-overflow,float-cast-overflow,vptr,null,alignment
    ;;
*)
    runtime=-fsanitize=fuzzer
    set -- -fwrapv "$@"
    ;;
esac
printf '%s\n' "$file" >sources
for flag; do
    shift
    case $flag in
    /*.c | /*.cc | /*.cpp | /*.cxx) printf '%s\n' "$flag" >>sources ;;
    *) set -- "$@" "$flag" ;;
    esac
done
count=0
while IFS= read -r source; do
    # shellcheck disable=SC2086
    "$compiler" -std=$standard -O2 -fPIC -fno-plt -fno-semantic-interposition $forgiving -fsanitize=fuzzer-no-link \
        -fno-sanitize-coverage=stack-depth,indirect-calls -c -o "part$((count += 1)).o" "$source" "$@"
done <sources
ld -r -o bot.o part*.o

# What these do cannot be undone between two games in one process.
lasting='v?fork|clone|exec[lv]p?e?|system|popen|signal|__sysv_signal|sigaction|alarm|ualarm|setitimer|timer_create'
lasting="$lasting|mmap(64)?|s?brk|open(64)?|freopen(64)?|fdopen|dup2?|close|fcntl(64)?|ioctl|p?poll|p?select"
lasting="$lasting|setrlimit(64)?|syscall|getrusage|times|(make|swap)context|v?dprintf|v?asprintf|setlocale"
needs=$(nm --undefined-only bot.o | awk '{ print $NF }')
if echo "$needs" | grep -Eq '^(pthread_create|thrd_create|_ZNSt6thread15_M_start_thread.*)$'; then
    echo "error: it starts threads"
    exit 1
fi
if call=$(echo "$needs" | grep -Exm 1 "$lasting"); then
    echo "error: it calls $call"
    exit 1
fi

clang -O2 -fPIC -fno-semantic-interposition -c -o inside.o "$tools/inside.c"
echo '{ global: main; cg_bot_*; _ZNSt8ios_base4Init[CD]1Ev; local: *; };' >exports
stand_ins=$(nm --dynamic --defined-only "$arena" | sed -n 's/.* __wrap_/-Wl,--wrap=/p')
# shellcheck disable=SC2086
"$compiler" -w -Qunused-arguments -shared -static-libstdc++ -o bot.so bot.o inside.o "$@" -lm $stand_ins \
    -T "$tools/bot.ld" -Wl,-Bsymbolic,-z,now,-z,norelro,--gc-sections,--version-script=exports

# The arena holds the engines' entry points. libFuzzer takes what is in this section as more coverage.
echo '__attribute__((section("__libfuzzer_extra_counters"))) char cg_near_misses[8192];' |
    clang -c -x c -o counters.o -
clang "$runtime" -o libfuzzer counters.o -Wl,--no-as-needed,--export-dynamic "$arena"
if command -v afl-clang-fast >/dev/null; then
    AFL_QUIET=1 afl-clang-fast "$runtime" -o afl -Wl,--no-as-needed,--export-dynamic "$arena"
fi
rm part*.o bot.o sources inside.o counters.o exports
