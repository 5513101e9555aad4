#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/fava
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)

(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    python3 -m venv --clear "$cache/venv"
    nice "$cache/venv/bin/pip" install --quiet --no-compile \
      fava==1.30.16 beancount==3.2.3 beanquery==0.2.0
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    cp "$here/sample.beancount" "$cache/seed/ledger.beancount"
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"

cp -R "$cache/seed/." "$state"
cd "$state"
exec "$cache/venv/bin/fava" --host 127.0.0.1 --port "$port" "$state/ledger.beancount"
