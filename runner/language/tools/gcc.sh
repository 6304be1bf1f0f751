#!/bin/sh
# gcc.sh COMPILER STANDARD FILE [FLAG...]: builds bot from whatever the site's gcc 11 accepts.
# It leaves in .deps the headers that were read, other than the system's.
set -eu
compiler=$1 standard=$2 file=$3
shift 3
major=${CGRIG_MAJOR:-0}

# From 14, gcc refuses implicit declarations and the like unless it is told to be permissive.
if [ "$compiler" = gcc ] && [ "$major" -ge 14 ]; then
    set -- -fpermissive "$@"
fi
set -- "$@" -lm -lpthread -ldl
# A bundle's #line names its files as from the folder that cgrig runs in.
case $file in
*.bundle.*) set -- "-fdebug-prefix-map=$PWD=." "$@" ;;
esac
# The site always links libcrypt, which newer systems do not install with the compiler.
if grep -qwE 'crypt(_r)?' "$file" && "$compiler" -print-file-name=libcrypt.so | grep -q /; then
    set -- "$@" -lcrypt
fi

build() {
    "$compiler" "$standard" -g -MMD -MF .deps -o bot "$file" "$@"
}

if [ "$compiler" = gcc ] || [ "$major" -lt 13 ]; then
    build "$@"
    exit
fi
# From 13, <iostream> does not bring in uint64_t, and a "#pragma GCC target" above the includes breaks
# std::allocator. Including both first mends that. It would also disable a source's own
# "#define _GLIBCXX_DEBUG", so it is the second try.
build "$@" 2>/dev/null || build -include cstdint -include bits/allocator.h "$@"
