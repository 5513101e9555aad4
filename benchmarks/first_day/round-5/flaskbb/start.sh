#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
here=$(cd "$(dirname "$0")" && pwd)
state=$(mkdir -p "$2" && cd "$2" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/flaskbb
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    rm -rf "$cache/env"
    nice micromamba create -q -y -p "$cache/env" -c conda-forge --override-channels --no-pyc \
      python=3.6 pip
    nice "$cache/env/bin/python" -m pip install -q --no-compile setuptools==44.1.1
    nice "$cache/env/bin/python" -m pip install -q --no-compile flaskbb==2.0.2
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    (cd "$cache/seed" && LC_ALL=C.UTF-8 "$cache/env/bin/python" "$here/forum.py" seed)
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"
cp -a "$cache/seed/." "$state"
cd "$state"
LC_ALL=C.UTF-8 exec "$cache/env/bin/python" "$here/forum.py" "$port"
