apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
# The node manages no cgroups, so it enforces no resource limits.
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
featureGates: {KubeletInUserNamespace: true}
failSwapOn: false
oomScoreAdj: 0
maxOpenFiles: 20000
makeIPTablesUtilChains: false
resolvConf: ""
volumePluginDir: /run/volume-plugins
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
runtimeRequestTimeout: 10m
# Nothing outside the private network namespace can reach it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [10.200.0.1]
clusterDomain: cluster.local
