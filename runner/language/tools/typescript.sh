#!/bin/sh
# typescript.sh FILE: builds bot.cjs. A type error fails the build, as it does on the site.
set -eu

echo 'declare function readline(): string; declare function assert(value: any, message?: string): void;' >site.d.ts
# Node's declarations lie beside TypeScript, from npm and from Debian alike.
types=$(dirname "$(readlink -f "$(command -v tsc)")")/../../@types
if [ -d "$types/node" ]; then
    options="--types node"
else
    echo 'declare var console: any, process: any, require: any, Buffer: any, setTimeout: any, performance: any;' >>site.d.ts
    echo "@types/node was not found beside tsc, so calls to Node are not type-checked as on CodinGame" >.warning
    options='' types=none
fi
# From version 6, tsc refuses files on its command line if a folder above has a tsconfig.json.
echo "{\"files\": [\"site.d.ts\", \"$1\"]}" >tsconfig.json
# shellcheck disable=SC2086
tsc --project . --target esnext --lib esnext --module commonjs --esModuleInterop --strict false --skipLibCheck \
    --inlineSourceMap --pretty false --typeRoots "$types" $options
mv "${1%.ts}.js" bot.cjs
rm site.d.ts tsconfig.json
