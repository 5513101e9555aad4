#!/bin/sh
# Creates .venv with the given Python. Debian ships the venv module as a package of its own.
set -eu
"$1" -c 'import ensurepip' 2>/dev/null || sh "$(dirname "$0")/apt-install.sh" python3-venv
"$1" -m venv .venv
