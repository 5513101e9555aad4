#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/flask-admin
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)

(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    python3 -m venv --clear "$cache/venv"
    nice "$cache/venv/bin/pip" install --quiet --no-compile \
      Flask-Admin==2.2.1 Flask==3.1.3 flask-babel==4.0.0 Flask-SQLAlchemy==3.1.1 \
      SQLAlchemy==2.0.36 WTForms==3.2.1
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    "$cache/venv/bin/python" "$here/shop.py" "$cache/seed"
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"

cp -R "$cache/seed/." "$state"
cd "$state"
exec "$cache/venv/bin/python" "$here/shop.py" "$state" "$port"
