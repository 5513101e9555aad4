#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/roundup
mkdir -p "$cache"
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    [ -x "$cache/venv/bin/pip" ] || python3 -m venv "$cache/venv"
    nice "$cache/venv/bin/pip" install -q --no-compile roundup==2.6.0
    rm -rf "$cache/seed"
    admin=("$cache/venv/bin/roundup-admin" -i "$cache/seed")
    options=tracker_web=http://127.0.0.1/demo/,tracker_name=Example,tracker_language=zh_CN
    options+=,web_use_browser_language=no,mail_domain=example.com,mail_host=localhost
    options+=,mail_debug=mail.log,password_pbkdf2_default_rounds=10000
    "${admin[@]}" install classic sqlite "$options" >/dev/null
    "${admin[@]}" initialise Bench-pass-2024
    "$cache/venv/bin/python" "$here/seed.py" "$cache/seed"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
cd "$state"
sed -i "s|^web = .*|web = http://127.0.0.1:$port/demo/|" config.ini
exec "$cache/venv/bin/python" "$here/serve.py" "$port" "$state"
