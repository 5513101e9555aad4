#!/bin/bash
# Builds the image, and tests the chart on a real one-node cluster inside private namespaces.
# Needs Debian, root and micromamba. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
[ "$(id -u)" = 0 ] || { echo "The cluster test needs root, to make namespaces" >&2; exit 2; }

export CLUSTER_DIR=${CLUSTER_DIR:-$PWD/.tools/cluster}
export PATH=$CLUSTER_DIR/tools/bin:$PATH:/usr/sbin
mkdir -p "$CLUSTER_DIR"

packages=(buildah crun debootstrap catatonit iproute2 iptables openssl containerd containernetworking-plugins postgresql)
dpkg --status "${packages[@]}" &>/dev/null || sh scripts/apt-install.sh "${packages[@]}"
if [ ! -x "$CLUSTER_DIR/tools/bin/kubelet" ]; then
    command -v micromamba >/dev/null || { echo "Please install micromamba" >&2; exit 2; }
    micromamba create --yes --quiet --prefix "$CLUSTER_DIR/tools" --channel conda-forge \
        kubernetes-server=1.34 kubernetes-client=1.34 kubernetes-helm etcd coredns seaweedfs
fi

unshare --mount tests/cluster/images.sh
timeout --foreground --signal=KILL 1h unshare --net --mount --uts --pid --fork --mount-proc --kill-child \
    tests/cluster/node.sh "${VENV_PYTHON:-.venv/bin/python}" -m pytest --exitfirst -v tests/cluster/scenario.py "$@"
