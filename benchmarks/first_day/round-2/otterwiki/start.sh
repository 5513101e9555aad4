#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
unset PYTHONDONTWRITEBYTECODE
port=$1
mkdir -p "$2"
state=$(cd "$2" && pwd)
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/otterwiki
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)

configure() {
  export REPOSITORY="$1/repository" SQLALCHEMY_DATABASE_URI="sqlite:///$1/wiki.sqlite"
  export SECRET_KEY=sample-key-for-a-local-test-wiki SITE_NAME="Sample Team Wiki"
  export WRITE_ACCESS=REGISTERED ATTACHMENT_ACCESS=REGISTERED EMAIL_NEEDS_CONFIRMATION=false
  export GIT_COMMITTER_NAME="Sample Wiki" GIT_COMMITTER_EMAIL=wiki@example.com
}

(
  flock 9
  if [ ! -e "$cache/installed" ]; then
    python3 -m venv --clear "$cache/venv"
    nice "$cache/venv/bin/pip" install --quiet --no-compile \
      otterwiki==2.26.1
    touch "$cache/installed"
  fi
  if [ ! -e "$cache/seeded" ]; then
    rm -rf "$cache/seed"
    mkdir "$cache/seed"
    mkdir "$cache/seed/repository"
    git init --quiet --initial-branch=main "$cache/seed/repository"
    configure "$cache/seed"
    "$cache/venv/bin/python" "$here/seed.py"
    touch "$cache/seeded"
  fi
) 9>"$cache/lock"

cp -R "$cache/seed/." "$state"
cd "$state"
configure "$state"
exec "$cache/venv/bin/flask" --app otterwiki.server run --host 127.0.0.1 --port "$port"
