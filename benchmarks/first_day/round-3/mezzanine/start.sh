#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/mezzanine
mkdir -p "$cache" "$2"
state=$(cd "$2" && pwd)
export PYTHONPATH=$here PYTHONPYCACHEPREFIX=$cache/pyc DJANGO_SETTINGS_MODULE=site_settings
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    [ -d "$cache/venv" ] || python3 -m venv "$cache/venv"
    nice "$cache/venv/bin/pip" install -q --no-compile Mezzanine==6.1.1 Django==4.2.23 'setuptools<80'
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    APP_STATE=$cache/seed "$cache/venv/bin/python" "$here/seed.py"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
export APP_STATE=$state
exec "$cache/venv/bin/python" -m django runserver --noreload --insecure "127.0.0.1:$1"
