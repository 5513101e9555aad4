#!/bin/sh
# Installs what `make test-deployment` needs and the machine lacks: from Debian or Ubuntu, and
# from conda-forge into .tools/conda.
set -eu
cd "$(dirname "$0")/.."
PATH="$PWD/.tools/conda/bin:$PATH"

has() { command -v "$1" >/dev/null; }

apt=
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || has initdb || apt="$apt postgresql"
has prometheus || apt="$apt prometheus"
has npm || apt="$apt npm"
has go || apt="$apt golang-go"
has javac || apt="$apt default-jdk-headless"
has systemd-analyze || apt="$apt systemd"
for package in golang-google-grpc-dev golang-google-protobuf-dev \
    golang-github-golang-protobuf-1-5-dev protoc-gen-go protoc-gen-go-grpc \
    protobuf-compiler protobuf-compiler-grpc-java-plugin \
    libgrpc-java libprotobuf-java libgeronimo-annotation-1.3-spec-java; do
    dpkg -s "$package" 2>/dev/null | grep -q '^Status:.* installed' || apt="$apt $package"
done
if [ -n "$apt" ]; then
    echo "Installing$apt"
    # shellcheck disable=SC2086
    sh scripts/apt-install.sh $apt
    case "$apt" in *postgresql* | *prometheus*)
        echo "The tests start servers of their own. Stop any that these packages have started."
    esac
fi
# Newer releases ship it apart from Prometheus.
has promtool || sh scripts/apt-install.sh promtool

conda=
has weed || conda="$conda seaweedfs"
has helm || conda="$conda kubernetes-helm"
has docker-compose || conda="$conda docker-compose"
has actionlint || conda="$conda actionlint"
if [ -n "$conda" ] && has micromamba; then
    echo "Installing$conda"
    [ -d .tools/conda/conda-meta ] && verb=install || verb=create
    # shellcheck disable=SC2086
    micromamba "$verb" --quiet --yes --prefix "$PWD/.tools/conda" --channel conda-forge $conda
elif [ -n "$conda" ]; then
    echo "Missing:$conda. Install these, or micromamba to have them fetched from conda-forge." >&2
    echo "The tests that need them are skipped." >&2
fi
