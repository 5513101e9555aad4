#!/bin/sh
# Makes sure that there is a Chromium: one on PATH, else Playwright's, else the system's package.
set -eu
[ -z "${TRODDEN_BROWSER:-}" ] || exit 0
for name in chromium chromium-browser google-chrome google-chrome-stable; do
    if command -v "$name" >/dev/null; then exit 0; fi
done
[ ! -e .venv/browser-installed ] || exit 0

launch='from playwright.sync_api import sync_playwright as start
with start() as playwright: playwright.chromium.launch().close()'

echo "Installing Chromium..."
if .venv/bin/playwright install chromium >/dev/null 2>&1; then
    .venv/bin/python -c "$launch" 2>/dev/null || .venv/bin/playwright install-deps chromium
    touch .venv/browser-installed
else
    sh "$(dirname "$0")/apt-install.sh" chromium fonts-noto-cjk fonts-noto-color-emoji fonts-liberation
fi
