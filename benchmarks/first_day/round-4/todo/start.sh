#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/todo
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
export PYTHONPYCACHEPREFIX=$cache/bytecode DJANGO_SETTINGS_MODULE=site_settings
export APP_ASSETS=$cache/assets
(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    python3 -m venv --without-pip "$cache/venv"
    # Without django-autocomplete-light, which only the optional merging of tasks needs.
    nice python3 -m pip --python "$cache/venv/bin/python" install -q --no-compile --no-deps \
      django-todo==2.7.0 Django==5.2.20 asgiref==3.14.0 sqlparse==0.6.1 bleach==6.4.0 \
      webencodings==0.6.1 titlecase==2.4.1 html2text==2025.4.15
    mkdir -p "$APP_ASSETS/bootstrap" "$APP_ASSETS/jquery"
    cd "$cache"
    nice npm pack --silent bootstrap@5.3.3 jquery@3.7.1 >/dev/null
    tar -xzf bootstrap-5.3.3.tgz -C "$APP_ASSETS/bootstrap" --strip-components=2 package/dist
    tar -xzf jquery-3.7.1.tgz -C "$APP_ASSETS/jquery" --strip-components=2 package/dist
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
