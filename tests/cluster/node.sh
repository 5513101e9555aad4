#!/bin/bash
# Brings up a one-node Kubernetes cluster, and runs a command beside it.
# It is the first process of private namespaces, so all of it ends with that command.
# Usage: unshare --net --mount --uts --pid --fork --mount-proc --kill-child node.sh COMMAND...
set -euo pipefail
if [ $$ != 1 ] || [ -n "$(ip route)" ]; then
    echo "node.sh runs only inside the namespaces that run.sh makes" >&2
    exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
logs=$CLUSTER_DIR/logs
rm -rf "$logs" && mkdir -p "$logs/pods"

start() { "$@" >"$logs/$1.log" 2>&1 & }

await() {
    for _ in $(seq 300); do
        if "$@" &>/dev/null; then return; fi
        sleep 2
    done
    echo "gave up waiting for: $*. See $logs" >&2
    exit 1
}

hostname node
ip link set lo up
ip link add node0 type bridge
ip address add 10.200.0.1/24 dev node0
ip link set node0 up
ip route add default dev node0

for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs $folder; done
mkdir /var/log/pods && mount --bind "$logs/pods" /var/log/pods
mount --make-rshared /

# The kubelet sets these for the whole machine unless it finds them set, so it is shown copies.
for folder in vm kernel; do mount --bind -o ro /proc/sys/$folder /proc/sys/$folder; done
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1; do
    copy=$(mktemp -p /run)
    echo "${setting#*=}" >"$copy"
    mount --bind "$copy" "/proc/sys/${setting%=*}"
done

# For pods, 10.200.0.2 is this namespace's loopback, where the test's stores and app listen.
echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet
iptables -t nat -A PREROUTING -d 10.200.0.2 -j DNAT --to-destination 127.0.0.1
iptables -t nat -A INPUT -s 10.244.0.0/24 -d 127.0.0.1 -j SNAT --to-source 127.0.0.1

mkdir /run/node && cd /run/node
for file in "$here"/config/*; do sed "s|@DIR@|$CLUSTER_DIR|" "$file" >"${file##*/}"; done
export KUBECONFIG=$PWD/kubeconfig HOME=$PWD
token=$(openssl rand -hex 16)
echo "$token,admin,1,system:masters" >tokens.csv
openssl genrsa -out accounts.key 2048 2>/dev/null
{
    kubectl config set-cluster test --server=https://127.0.0.1:6443 --certificate-authority="$PWD/certs/apiserver.crt"
    kubectl config set-credentials admin --token="$token"
    kubectl config set-context test --cluster=test --user=admin --namespace=trodden
    kubectl config use-context test
} >/dev/null

# An earlier node's containers are of no use, and its images are stale.
rm -rf "$CLUSTER_DIR/containerd"
start containerd --config containerd.toml
start etcd --data-dir etcd --listen-client-urls http://127.0.0.1:2379 \
    --advertise-client-urls http://127.0.0.1:2379 --listen-peer-urls http://127.0.0.1:2380
await ctr version
for image in pause trodden; do ctr -n k8s.io images import "$CLUSTER_DIR/$image.tar" >/dev/null; done

start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=certs \
    --bind-address=127.0.0.1 --advertise-address=10.200.0.1 --secure-port=6443 \
    --token-auth-file=tokens.csv --authorization-mode=RBAC \
    --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key \
    --service-account-issuer=https://kubernetes.default.svc \
    --service-cluster-ip-range=10.96.0.0/24 --kubelet-preferred-address-types=InternalIP
await kubectl get --raw /readyz

alone=(--kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0)
start kube-controller-manager "${alone[@]}" --service-account-private-key-file=accounts.key \
    --root-ca-file=certs/apiserver.crt --flex-volume-plugin-dir=/run/volume-plugins \
    --node-monitor-grace-period=10m
start kube-scheduler "${alone[@]}"
start kubelet --config=kubelet.yaml --kubeconfig="$KUBECONFIG" --node-ip=10.200.0.1
start coredns -conf Corefile
# The zeros leave the machine's connection tracking as it is.
start kube-proxy --kubeconfig="$KUBECONFIG" --proxy-mode=iptables --masquerade-all \
    --cluster-cidr=10.244.0.0/24 --oom-score-adj=0 --conntrack-max-per-core=0 \
    --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
await kubectl wait --for=condition=Ready node/node

cd "$here/../.."
"$@"
