#!/bin/sh
# typescript.sh FILE: builds bot.cjs. A type error fails the build, as it does on the site.
set -eu

echo 'declare function readline(): string; declare function assert(value: any, message?: string): void;' >site.d.ts
# Node's declarations lie beside TypeScript, from npm and from Debian alike.
types=$(dirname "$(readlink -f "$(command -v tsc)")")/../../@types
if [ -d "$types/node" ]; then
    set -- "$1" --typeRoots "$types" --types node
else
    echo 'declare var console: any, process: any, require: any, Buffer: any, setTimeout: any, performance: any;' >>site.d.ts
    echo "@types/node was not found beside tsc, so calls to Node are not type-checked as on CodinGame" >.warning
    set -- "$1" --typeRoots none
fi
tsc --target esnext --lib esnext --module commonjs --esModuleInterop --strict false --skipLibCheck --inlineSourceMap \
    --pretty false site.d.ts "$@"
mv "${1%.ts}.js" bot.cjs
rm site.d.ts
