#!/bin/sh
# rust.sh FILE CACHE: builds bot in the site's edition, with those of its crates that Debian's packages give.
set -eu
file=$1 cache=$2 registry=/usr/share/cargo/registry

with_crates() {
    cat >Cargo.toml <<END
[package]
name = "bot"
version = "0.0.0"
edition = "$1"
[workspace]
[[bin]]
name = "bot"
path = "main.rs"
[dependencies]
END
    printf '%s = "*"\n' "$@" | tail -n +2 >>Cargo.toml
    cp "$file" main.rs 2>/dev/null || true # it may be main.rs already
    code=0
    cargo --config 'source.crates-io.replace-with="debian"' --config "source.debian.directory=\"$registry\"" \
        build --quiet --release --offline --target-dir "$cache/rust" 2>said || code=$?
    sed "s|main\.rs|$(echo "$file" | sed 's/[|&\\]/\\&/g')|" said >&2
    rm said
    [ $code = 0 ] && mv "$cache/rust/release/bot" bot && return
    shift
    echo "Note: Debian's crates are older than CodinGame's, so the source may still build there." \
        "Here: $(for crate; do (cd "$registry" && echo "$crate"-[0-9]*); done | xargs)" >&2
    return 1
}

# build EDITION: the compiler's messages are left in a file.
build() {
    rustc --edition "$1" -O -g --crate-name bot -o bot "$file" 2>messages && return
    for crate in chrono itertools libc rand regex time; do
        grep -Eq "(import|crate|module|for) \`$crate\`" messages || continue
        ls -d "$registry/$crate"-[0-9]* >/dev/null 2>&1 || return 1
        set -- "$@" "$crate"
    done
    [ $# -gt 1 ] && with_crates "$@" 2>messages
}

if ! echo 'fn main() {}' | rustc --edition 2024 --emit=metadata -o probe - 2>/dev/null; then
    build 2021 || { cat messages >&2 && exit 1; }
elif ! build 2024; then
    mv messages first
    build 2021 || { cat first >&2 && exit 1; }
    echo "it builds in Rust's 2021 edition only, and CodinGame is reported to use 2024: $(grep -m 1 ^error first)" >.warning
fi
rm -f messages first probe
