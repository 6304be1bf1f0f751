#!/bin/sh
# site-check.sh LANGUAGE FILE: prints each header or library that the source uses and that does not come with
# its language, one a line.
set -eu
file=$2

# The headers of glibc and of Linux that a program can name.
glibc='((arpa|asm|asm-generic|bits|gnu|linux|net[a-z]*|sys)/.*|(aio|aliases|alloca|ar|argp|argz|assert|byteswap|complex'
glibc="$glibc|cpio|crypt|ctype|dirent|dlfcn|elf|endian|envz|err|errno|error|execinfo|fcntl|features|fenv|fnmatch|fpu_control"
glibc="$glibc|fts|ftw|getopt|glob|grp|iconv|ieee754|ifaddrs|inttypes|langinfo|libgen|libintl|limits|link|locale|malloc|math"
glibc="$glibc|mcheck|memory|monetary|mqueue|netdb|nl_types|obstack|paths|poll|printf|pthread|pty|pwd|regex|sched|search"
glibc="$glibc|semaphore|setjmp|signal|spawn|stdint|stdio|stdio_ext|stdlib|string|strings|syscall|sysexits|syslog|tar|termio"
glibc="$glibc|termios|tgmath|threads|time|uchar|ucontext|ulimit|unistd|utime|values|wait|wchar|wctype|wordexp)\\.h)"

# -H marks with one dot each header that the source itself includes.
headers() {
    "$@" -E -H -o /dev/null "$file" 2>&1 | sed -n 's/^\. //p' |
        grep -vE "/lib/gcc/|/c\\+\\+/[0-9]|/usr/include/([a-z0-9_]+-linux-[a-z]+/)?$glibc\$" | sed 's|^/usr/include/||'
}

# A file that is loaded by its absolute path, or from a folder above, is found even from an empty folder.
loader='(source|\.|require|require_once|include|include_once|load|dofile|do|#\[path *=|include!)'
code() {
    sed -E '/^=(begin|pod|head|over)/,/^=(end|cut)/d; /^__(END|DATA)__/,$d; /^\/\*.*\*\//d; /^\/\*/,/\*\//d' "$file"
}
files() {
    code | sed -nE "s,^(<\?php +|(const|let|var|local) [^=]*= *)?${loader}[ (]*[\"']?((/|~/|\.\./)[^\"' );]+).*,\4,p" | grep -v '^/dev/' || true
}

# Only a statement at the start of a line counts: an indented one may be optional.
case $1 in
files) files ;;
node)
    files
    # require() is refused a package while the bot plays, and import() is not.
    code | sed -nE "s,^((const|let|var) [^=]*= *)?(await +)?import\([\"']([^\"']+)[\"'].*,\4,p" |
        while read -r name; do
            node -e 'require("module").isBuiltin(process.argv[1]) || console.log(process.argv[1])' "$name"
        done
    ;;
c) headers gcc -std=gnu17 ;;
c++) headers g++ -std=gnu++20 ;;
go)
    GO111MODULE=off GOCACHE=${GOCACHE:-$PWD/cache} go list -e -deps -f '{{if and .DepOnly (not .Standard)}}{{.ImportPath}}{{end}}' "$file"
    ;;
perl)
    files
    perl -MModule::CoreList -ne 'last if /^__(END|DATA)__/; next if /^=\w/ .. /^=cut/;
        print "$1\n" if /^use\s+(?!v\d)([A-Za-z][\w:]*)/ && !Module::CoreList::first_release($1)' "$file"
    ;;
python)
    # An import inside a block may be optional. If it is not, site/sitecustomize.py makes it fail in play.
    python3 -I -c 'import ast, sys
top = ast.parse(open(sys.argv[1], "rb").read()).body
names = [one.name for node in top if isinstance(node, ast.Import) for one in node.names]
names += [node.module or "." for node in top if isinstance(node, ast.ImportFrom)]
print(*sorted({name.partition(".")[0] for name in names} - sys.stdlib_module_names), sep="\n")' "$file"
    ;;
ruby)
    files

    # The names in the last line come with Ruby 3.1 as gems.
    # shellcheck disable=SC2016
    code | ruby --disable-gems -rrbconfig -ne 'BEGIN { own = RbConfig::CONFIG.values_at("rubylibdir", "rubyarchdir") }
        name = $_[/^require\s*\(?\s*["\x27]([\w-][^"\x27]*)["\x27]\s*\)?\s*(#.*)?$/, 1] or next
        found = $".any? { |path| File.basename(path, ".*") == name } || own.any? { |dir| Dir["#{dir}/#{name}{,.rb,.so}"].any? }
        puts name unless found || name.match?(%r{\A(matrix|prime|minitest|rexml|rss|test)(/|\z)})'
    ;;
esac
