#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/django-wiki
mkdir -p "$cache"
export PYTHONPYCACHEPREFIX=$cache/bytecode PYTHONPATH=$here DJANGO_SETTINGS_MODULE=wiki_settings
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    [ -x "$cache/venv/bin/pip" ] || python3 -m venv "$cache/venv"
    nice "$cache/venv/bin/pip" install -q --no-compile wiki==0.13.0 Django==5.2.20
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    WIKI_STATE=$cache/seed "$cache/venv/bin/python" "$here/seed.py"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
export WIKI_STATE=$state
exec "$cache/venv/bin/python" -m django runserver --noreload "127.0.0.1:$port"
