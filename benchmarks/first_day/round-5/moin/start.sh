#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
here=$(cd "$(dirname "$0")" && pwd)
state=$(mkdir -p "$2" && cd "$2" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/moin
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
export PYTHONPATH=$cache/env/lib/python2.7/site-packages/MoinMoin/support
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    rm -rf "$cache/env"
    nice micromamba create -q -y -p "$cache/env" -c conda-forge --override-channels --no-pyc \
      python=2.7 pip
    nice "$cache/env/bin/python" -m pip install -q --no-compile moin==1.9.11
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    cp -a "$cache/env/share/moin/data" "$cache/env/share/moin/underlay" "$cache/seed"
    (cd "$cache/seed" && "$cache/env/bin/python" "$here/wiki.py" seed)
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"
cp -a "$cache/seed/." "$state"
cd "$state"
exec "$cache/env/bin/python" "$here/wiki.py" "$port"
