#!/bin/sh
# Installs Debian or Ubuntu packages, through sudo unless run as root.
set -eu
command -v apt-get >/dev/null || { echo "Please install: $*" >&2; exit 1; }
[ "$(id -u)" = 0 ] && as_root=env || as_root=sudo
$as_root apt-get update -qq
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
