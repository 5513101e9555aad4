#!/usr/bin/env bash
# Usage: bash start.sh PORT STATE_DIR
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${APPS_CACHE:-$HOME/.cache/trodden-first-day}/shaarli
mkdir -p "$cache" "$2"
state=$(cd "$2" && pwd)
root=$cache/root
# No curl extension and no URL wrappers: the server cannot fetch a bookmarked page.
php=("$root/usr/bin/php8.2" -n -d "extension_dir=$root/usr/lib/php/20220829"
  -d "include_path=.:$root/usr/share/php" -d allow_url_fopen=0 -d display_errors=0
  -d log_errors=1 -d error_reporting=1 -d date.timezone=UTC)
for name in ctype mbstring intl gettext iconv dom xml simplexml tokenizer; do
  php+=(-d "extension=$name")
done
export LD_LIBRARY_PATH=$root/usr/lib/$(uname -m)-linux-gnu
(
  flock 9
  if [ ! -e "$cache/ready" ]; then
    mkdir -p "$cache/debs"
    cd "$cache/debs"
    nice apt-get download -qq shaarli=0.12.1+dfsg-8+deb12u2 fonts-fork-awesome \
      php8.2-{cli,common,intl,mbstring,xml} libargon2-1 libsodium23 libedit2 libonig5 \
      php-{text-template,arthurhoaro-web-thumbnailer,gettext-languages,klogger,malkusch-lock} \
      php-{netscape-bookmark-parser,nikic-fast-route,oscarotero-gettext,parsedown,pimple,slim} \
      php-{parsedown-extra,psr-log,psr-container,psr-http-message,pubsubhubbub-publisher}
    rm -rf "$root" "$cache/seed"
    for deb in *.deb; do dpkg -x "$deb" "$root"; done
    # Point Debian's fixed paths at the unpacked tree and at the state folder.
    find "$root/usr/share/shaarli" -name '*.php' -type f -exec sed -i -E \
      -e "s#'/usr/share/#'$root/usr/share/#g" \
      -e "s#'/var/(lib|cache)/shaarli#getenv('APP_STATE') . '#g" \
      -e "s#(configFile = )getenv.*#\1APP_CONFIG)#" {} +
    mkdir -p "$cache"/seed/{data,tmp,cache,pagecache,sessions}
    cd "$root/usr/share/shaarli"
    APP_STATE=$cache/seed "${php[@]}" "$here/seed.php"
    touch "$cache/ready"
  fi
) 9>"$cache/lock"
cp -r "$cache/seed/." "$state"
cd "$root/usr/share/shaarli"
export APP_STATE=$state
exec "${php[@]}" -d "session.save_path=$state/sessions" -S "127.0.0.1:$1" "$here/router.php"
