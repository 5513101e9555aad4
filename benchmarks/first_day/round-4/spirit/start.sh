#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/spirit
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
export PYTHONPYCACHEPREFIX=$cache/bytecode DJANGO_SETTINGS_MODULE=site_settings
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    python3 -m venv --without-pip "$cache/venv"
    nice python3 -m pip --python "$cache/venv/bin/python" install -q --no-compile \
      django-spirit==0.14.3 Django==5.2.20 django-haystack==3.4.0
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    APP_STATE=$cache/seed nice "$cache/venv/bin/python" "$here/seed.py"
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"
cp -R "$cache/seed/." "$state"
APP_STATE=$state exec "$cache/venv/bin/python" "$here/serve.py" "$port"
