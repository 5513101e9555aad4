#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/phpliteadmin
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
root=$cache/root
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    mkdir -p "$cache/debs"
    cd "$cache/debs"
    # Debian 12's packages. PHP's patch level floats, because Debian drops superseded builds.
    nice apt-get download -qq phpliteadmin=1.9.8.2-2 libjs-codemirror php8.2-cli php8.2-common \
      php8.2-sqlite3 php8.2-mbstring libsodium23 libargon2-1 libonig5 libedit2
    for deb in ./*.deb; do nice dpkg -x "$deb" "$root"; done
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir -p "$cache/seed/data"
    python3 "$here/seed.py" "$cache/seed/data"
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"
cp -R "$cache/seed/." "$state"
mkdir -p "$state/www" "$state/sessions"
cp "$root/usr/share/phpliteadmin/phpliteadmin.php" "$state/www/index.php"
cp "$here/config.php" "$state/www/phpliteadmin.config.php"
ln -s "$root/usr/share/javascript" "$state/www/javascript"
cd "$state/www"
LD_LIBRARY_PATH=$(echo "$root"/usr/lib/*-linux-gnu) exec "$root/usr/bin/php8.2" -n \
  -d extension_dir="$root/usr/lib/php/20220829" \
  -d extension=pdo -d extension=pdo_sqlite -d extension=sqlite3 -d extension=mbstring \
  -d extension=ctype -d display_errors=0 -d session.save_path="$state/sessions" \
  -S "127.0.0.1:$port"
