#!/bin/sh
# Brings one study's results up to date. Usage: sweep.sh BUILD_FOLDER STEM [OPTION OF run]...
# STEM.key holds what they depend on. While that is unchanged, the run resumes or does nothing.
set -eu
build=$1 stem=$2
shift 2

"$build/pbench" run "$@" --dry-run >/dev/null
key=$({
    printf '%s\n' "$@"
    "$build/pbench" devices --json | grep -v '"memory"'
    for file in "$build/pbench" "$build"/peers/*.so; do [ ! -e "$file" ] || cat "$file"; done
} | sha256sum)
if [ "$key" != "$(cat "$stem.key" 2>/dev/null)" ]; then
    [ ! -e "$stem.json" ] || mv "$stem.json" "$stem.old"
    echo "$key" >"$stem.key"
fi
exec "$build/pbench" run "$@" --resume -o "$stem.json" >"$stem.txt"
