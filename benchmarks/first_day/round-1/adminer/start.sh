#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/adminer
mkdir -p "$cache"
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    rm -rf "$cache/debs" "$cache/root" "$cache/seed"
    mkdir "$cache/debs" "$cache/seed"
    cd "$cache/debs"
    # Debian drops superseded security builds, so PHP is pinned to its 8.2 series only.
    nice apt-get download adminer=4.8.1-1 php8.2-cli php8.2-common php8.2-sqlite3 \
      libsodium23 libargon2-1 libedit2 libxml2
    for deb in *.deb; do dpkg -x "$deb" "$cache/root"; done
    python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())' \
      "$cache/seed/shop.db" <"$here/seed.sql"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
mkdir -p "$state/tmp"
root=$cache/root/usr
libs=("$root"/lib/*-linux-gnu)
export LD_LIBRARY_PATH=${libs[0]} TMPDIR=$state/tmp SHOP_STATE=$state
export ADMINER_HOME=$root/share/adminer
exec "$root/bin/php8.2" -n -q -d "extension_dir=$root/lib/php/20220829" -d extension=sqlite3 \
  -d display_errors=0 -d allow_url_fopen=0 -d "session.save_path=$state/tmp" \
  -S "127.0.0.1:$port" -t "$ADMINER_HOME" "$here/router.php"
