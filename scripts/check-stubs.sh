#!/bin/sh
# Fails if the generated stubs are not what protos/ gives now.
set -eu
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
make --silent protos STUBS="$fresh"
diff -rq -x __init__.py -x __pycache__ "$fresh/trodden_core/v1" trodden_core/v1 || {
    echo "The stubs are stale: run make protos" >&2
    exit 1
}
