#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
here=$(cd "$(dirname "$0")" && pwd)
state=$(mkdir -p "$2" && cd "$2" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/explorer
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    rm -rf "$cache/env"
    python3 -m venv "$cache/env"
    nice "$cache/env/bin/pip" install -q --no-compile django-sql-explorer==5.3.1 django==5.1.15
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    (cd "$cache/seed" && "$cache/env/bin/python" "$here/reports.py" seed)
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"
cp -a "$cache/seed/." "$state"
cd "$state"
exec "$cache/env/bin/python" "$here/reports.py" "$port"
