#!/bin/bash
# Builds trodden.tar and pause.tar in $CLUSTER_DIR. It needs no container engine and no registry.
# Usage: unshare --mount images.sh
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
cd "$CLUSTER_DIR"

export BUILDAH_ISOLATION=chroot CONTAINERS_CONF=$PWD/containers.conf
printf '[containers]\ndefault_ulimits = []\ncgroups = "disabled"\n' >containers.conf
buildah() { command buildah --root "$PWD/images" --runroot "$PWD/images-run" --storage-driver overlay "$@"; }

commit_folder() { # FOLDER IMAGE [CONFIG...]
    local container
    container=$(buildah from scratch)
    cp -a "$1/." "$(buildah mount "$container")"
    [ $# -eq 2 ] || buildah config "${@:3}" "$container"
    buildah commit --quiet --rm "$container" "$2"
}

save() { # NAME
    rm -f "$1.tar"
    buildah push --quiet "localhost/$1:test" "docker-archive:$1.tar:localhost/$1:test"
}

if ! buildah inspect --type image localhost/base:test &>/dev/null; then
    rm -rf base
    debootstrap --variant=minbase bookworm base ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >debootstrap.log
    rm -f base/var/cache/apt/archives/*.deb
    # The build trusts what this machine trusts, in case packages come through a proxy.
    cp -a /usr/local/share/ca-certificates base/usr/local/share/
    printf '[global]\ncert = /etc/ssl/certs/ca-certificates.crt\n' >base/etc/pip.conf
    commit_folder base localhost/base:test --env PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
    rm -rf base
fi

if [ ! -e pause.tar ]; then
    mkdir -p pause && cp -L "$(command -v catatonit)" pause/pause
    commit_folder pause localhost/pause:test --entrypoint '["/pause", "-P"]'
    save pause
fi

buildah build --layers --pull-never --build-arg BASE=localhost/base:test \
    --file "$root/deploy/Dockerfile" --tag localhost/trodden:test "$root"
save trodden
