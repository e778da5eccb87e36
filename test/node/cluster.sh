# Starts a one-node cluster with the images in $DIR/images, and runs its arguments against it.
# Runs as PID 1 of private namespaces: no route leads in or out, and every process and mount ends with it.
set -euo pipefail
[ $$ = 1 ] || { echo 'Use npm run test:node.' >&2; exit 1; }
checkout=$PWD
hostname localhost
ip link set lo up
# The kubelet refuses a loopback address for its node. This one is only a label.
ip address add 192.0.2.1/32 dev lo

# These hold state at paths that cannot be configured.
for folder in /run /var/log /var/lib; do mount -t tmpfs none $folder; done
[ -d "$checkout" ] || { mkdir -p "$checkout"; mount --no-canonicalize --rbind . "$checkout"; } # if that hid it
# The kubelet would set these for the whole machine, so it is shown stand-ins that are right already.
for setting in vm/overcommit_memory=1 kernel/panic=10 kernel/panic_on_oops=1 \
  vm/panic_on_oom=0 kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  path=${setting%=*}
  echo "${setting#*=}" >"/run/${path##*/}"
  [ ! -e "/proc/sys/$path" ] || mount --bind "/run/${path##*/}" "/proc/sys/$path"
done

cd "$DIR"
mkdir -p cni logs

start() {
  "$@" &>"logs/$1.log" &
}

# await PROGRAM COMMAND…: waits for the command to succeed, or shows the program's log and gives up.
await() {
  local deadline=$((SECONDS + 150))
  until "${@:2}" &>/dev/null; do
    ((SECONDS < deadline)) || { tail -n 30 "logs/$1.log"; echo "$1 did not come up: ${*:2}"; exit 1; } >&2
    sleep 0.5
  done
}

openssl genrsa -out account.key 2048 2>/dev/null
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens.csv
export KUBECONFIG=$DIR/kubeconfig KUBECACHEDIR=$DIR/kubectl-cache
cat >kubeconfig <<END
apiVersion: v1
kind: Config
current-context: node
contexts: [{ name: node, context: { cluster: node, user: admin } }]
users: [{ name: admin, user: { token: '$token' } }]
clusters: [{ name: node, cluster: { server: 'https://127.0.0.1:6443', certificate-authority: '$DIR/certs/apiserver.crt' } }]
END

# Pods use the node's network, so this plugin never runs. Without one, the node would not be Ready.
echo '{ "cniVersion": "0.3.1", "name": "none", "plugins": [{ "type": "loopback" }] }' >cni/none.conflist
cat >containerd.toml <<END
version = 2
root = "$DIR/containerd"
disabled_plugins = [
  "io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs", "io.containerd.snapshotter.v1.btrfs",
  "io.containerd.snapshotter.v1.devmapper", "io.containerd.snapshotter.v1.zfs",
]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/pause:test"
restrict_oom_score_adj = true # root may lack CAP_SYS_RESOURCE
disable_cgroup = true         # containers stay below the caller's cgroup, and within its limits
disable_apparmor = true
cni = { conf_dir = "$DIR/cni", bin_dir = "$DIR/cni" }
END
cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: 127.0.0.1
authentication: { anonymous: { enabled: true }, webhook: { enabled: false } }
authorization: { mode: AlwaysAllow }
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
volumePluginDir: $DIR/plugins
podLogsDir: $DIR/logs/pods
resolvConf: ''
cgroupsPerQOS: false
enforceNodeAllocatable: []
protectKernelDefaults: true
makeIPTablesUtilChains: false
oomScoreAdj: 0
failSwapOn: false
evictionHard: { memory.available: 0% }
imageGCHighThresholdPercent: 100
localStorageCapacityIsolation: false
END

start etcd --data-dir etcd --unsafe-no-fsync --listen-peer-urls http://127.0.0.1:2380 \
  --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --cert-dir=certs --token-auth-file=tokens.csv \
  --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none \
  --service-account-key-file=account.key --service-account-signing-key-file=account.key \
  --service-account-issuer=https://kubernetes.default.svc --service-cluster-ip-range=10.0.0.0/24 \
  --authorization-mode=RBAC --enable-admission-plugins=OwnerReferencesPermissionEnforcement \
  --kubelet-preferred-address-types=Hostname
start containerd --config containerd.toml
await containerd ctr version
for archive in images/*.tar; do ctr --namespace k8s.io images import "$archive" >/dev/null; done
await kube-apiserver kubectl get --raw /readyz

shared=(--kubeconfig "$KUBECONFIG" --secure-port=0 --leader-elect=false)
start kube-controller-manager "${shared[@]}" --root-ca-file certs/apiserver.crt \
  --service-account-private-key-file account.key --flex-volume-plugin-dir "$DIR/plugins"
start kube-scheduler "${shared[@]}"
start kubelet --config kubelet.yaml --kubeconfig "$KUBECONFIG" --node-ip 192.0.2.1 \
  --root-dir "$DIR/kubelet" --cert-dir "$DIR/kubelet/pki"
await kubelet kubectl wait node/localhost --for=condition=Ready --timeout=5s
await kube-controller-manager kubectl get configmap kube-root-ca.crt

cd "$checkout"
# Not `exec`: as PID 1, this shell has to reap the orphans of containers.
"$@" &
wait $!
