#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/oscar
mkdir -p "$cache" "$2"
state=$(cd "$2" && pwd)
export PYTHONPATH=$here PYTHONPYCACHEPREFIX=$cache/pyc DJANGO_SETTINGS_MODULE=site_settings
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    [ -d "$cache/venv" ] || python3 -m venv "$cache/venv"
    nice "$cache/venv/bin/pip" install -q --no-compile 'django-oscar[sorl-thumbnail]==3.2.6' \
      Django==4.2.23 django-treebeard==4.8.0 django-haystack==3.4.0 Whoosh==2.7.4 'setuptools<80'
    # The Chinese translation ships under a folder name that Django does not look for.
    ln -sfn zh-Hans "$(echo "$cache"/venv/lib/*/site-packages/oscar/locale)/zh_Hans"
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    APP_STATE=$cache/seed "$cache/venv/bin/python" "$here/seed.py"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
export APP_STATE=$state
exec "$cache/venv/bin/python" -m django runserver --noreload --insecure "127.0.0.1:$1"
