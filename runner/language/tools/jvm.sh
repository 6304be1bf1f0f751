#!/bin/sh
# jvm.sh FILE: builds Clojure, Groovy, Kotlin or Scala into bot.jar, which plain `java -jar` runs.
set -eu
mkdir classes lib

# link_runtime COMPILER JAR...: links each jar of the language's runtime, wherever its package put it.
link_runtime() {
    home=$(dirname "$(readlink -f "$(command -v "$1")")")/..
    shift
    for pattern; do
        found=$(find -L "$home/lib" "$home"/libexec/*/lib "$home/share/java" -maxdepth 1 -name "$pattern" 2>/dev/null | head -n 1)
        [ -z "$found" ] || ln -s "$(readlink -f "$found")" lib/
    done
    if [ -z "$(ls lib)" ]; then
        echo "$1 was not found under $home" >&2
        exit 1
    fi
}

# The class that has a main method: the site's usual one, if several do.
main_class() {
    find classes -name '*.class' ! -name '*$*' -exec javap {} + |
        awk '/^[a-z ]*class / { sub(/.*class /, ""); name = $1 } /static .*void main\(java.lang.String/ { print name }' >mains
    { grep -E '(^|\.)(Player|Solution|Answer|AnswerKt)$' mains || cat mains; } | head -n 1
    rm mains
}

case $1 in
*.clj)
    link_runtime clojure 'clojure-[0-9]*.jar' 'spec.alpha*.jar' 'core.specs.alpha*.jar'
    space=$(sed -n 's/^ *(ns  *\([^ )[:cntrl:]]*\).*/\1/p' "$1" | head -n 1)
    # A namespace is compiled from a file of its name, and `gen-class` may have been left out.
    copy=source/$(echo "${space:?the source has no (ns Player)}" | tr .- /_).clj
    mkdir -p "$(dirname "$copy")"
    cp "$1" "$copy"
    echo "(ns cgrig-main (:require $space) (:gen-class)) (defn -main [& _] ($space/-main) (flush))" >source/cgrig_main.clj
    java -cp 'lib/*:source:classes' -Dclojure.main.report=stderr clojure.main -e "(compile 'cgrig-main) nil"
    rm -r source
    main=cgrig_main
    ;;
*.groovy)
    link_runtime groovyc 'groovy-[0-9]*.jar'
    groovyc --encoding UTF-8 -d classes "$1"
    ;;
*.kt)
    link_runtime kotlinc kotlin-stdlib.jar kotlinx-coroutines-core-jvm.jar
    # Kotlin 2.2 and later refuse the site's language version.
    kotlinc -nowarn -language-version 1.7 -cp "$(printf '%s:' lib/*)" -d classes "$1" 2>messages ||
        { grep -qi 'language version 1\.7 is no longer' messages && kotlinc -nowarn -cp "$(printf '%s:' lib/*)" -d classes "$1" 2>messages; } ||
        { cat messages >&2 && exit 1; }
    rm messages
    ;;
*.scala)
    link_runtime scalac 'scala-library*.jar' 'scala3-library*.jar'
    scalac -nowarn -encoding UTF-8 -d classes "$1"
    ;;
esac

main=${main:-$(main_class)}
{
    echo "Main-Class: ${main:?the source has no main}"
    echo "Class-Path: "
    printf '  %s\n' lib/*
} >manifest
jar --create --no-compress --file bot.jar --manifest manifest -C classes .
rm -r classes manifest
