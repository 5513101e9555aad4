#!/bin/sh
# Fails if protos/ would break a client or a device agent that was built on the last release.
# It holds the executor and device services, with every message that they use, and nothing else.
# Usage: check-breaking.sh BUF
set -eu
released=$(sed '/^#/d' protos/RELEASED | tr -d '[:space:]')
git cat-file -e "$released^{commit}" 2>/dev/null || {
    echo "protos/RELEASED names \"$released\", which this clone lacks; if it is shallow, run git fetch --unshallow" >&2
    exit 2
}
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git archive "$released" protos | tar -x -C "$old"
"$1" build "$old/protos" --output "$old/contracts.binpb" \
    --type trodden_core.v1.ExecutorService --type trodden_core.v1.DeviceService
"$1" breaking protos --against "$old/contracts.binpb"
