image:
  # Built from deploy/Dockerfile and pushed to a registry of yours.
  repository: trodden
  # Empty for the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Each `secret` below names a Secret of yours and the key within it.

# Bearer tokens, one a line. With no name, the chart makes one.
tokens:
  # What the services and lab hosts show each other.
  services:
    secret: {name: "", key: token}
  # For people and CI: good only for the executor, and not for joining the pool.
  users:
    secret: {name: "", key: user-token}

tls:
  # Turn it off only where a service mesh encrypts the calls.
  enabled: true
  # Also demand a client certificate from the same authority.
  mutual: false
  # A Secret with tls.crt, tls.key and ca.crt. With none, the chart makes an authority and a
  # certificate.
  secretName: ""
  # The name that the services expect in each other's certificates.
  serverName: trodden
  # Further names and IP addresses for the chart's certificate, such as a load balancer's.
  extraNames: []

store:
  # A postgresql:// URL. With no name, runs are kept in SQLite on the volume.
  database:
    secret: {name: "", key: url}
  # With no url, pictures and video are kept on the volume.
  s3:
    # s3://BUCKET/PREFIX
    url: ""
    # Empty for AWS.
    endpoint: ""
    region: us-east-1
    # A Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Empty for the pod's own identity.
    secretName: ""
  # Encrypts the data of queued runs: 32 characters or more. With no name, the chart makes one.
  encryptionKey:
    secret: {name: "", key: store-key}
  # Not used once both the database and S3 are set. Disabled, runs last only as long as the pod.
  volume:
    enabled: true
    size: 20Gi
    storageClass: ""
  keepDays: 14

# Each of the four services also takes env (a list, as in a container), volumes, volumeMounts,
# podAnnotations, nodeSelector, tolerations and affinity.
# `grace` is how many seconds its work may go on once its pod is told to stop.

executor:
  # More than one needs store.database and store.s3.
  replicas: 1
  grace: 120
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 2Gi}
  # For an identity with access to the bucket.
  serviceAccountName: ""
  service:
    type: ClusterIP
    port: 50051
    annotations: {}

# The Chromium device agent. Phones join from their own hosts.
device:
  replicas: 1
  grace: 120
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 4Gi}
  # Runs at once in one pod.
  slots: 2
  labels: []
  # The only hosts that the browser may reach, such as "*.example.com". Empty for any.
  allowedHosts: []

perception:
  replicas: 1
  grace: 25
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 2Gi}

planner:
  # Used when autoscaling is off.
  replicas: 1
  grace: 25
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 1Gi}
  # Each target is an average for one pod, and 0 turns it off. The one that asks for most pods wins.
  autoscaling:
    enabled: true
    minReplicas: 1
    maxReplicas: 8
    # Percent of the requested CPU. Needs metrics-server.
    cpu: 70
    # These two need a metrics adapter: see deploy/helm/prometheus-adapter.yaml.
    callsInFlight: 0
    modelQueue: 0

# With neither url nor vllm.enabled, the rules alone plan.
model:
  # An OpenAI-compatible base URL outside the chart.
  url: ""
  # Empty for the endpoint's only model, or with vLLM for Trodden's default.
  name: ""
  # With no name, an outside endpoint gets no key, and the chart makes one for vLLM.
  apiKey:
    secret: {name: "", key: model-api-key}
  # Also takes env, podAnnotations, nodeSelector and affinity.
  vllm:
    enabled: false
    image: vllm/vllm-openai:v0.16.0
    replicas: 1
    # Further flags for `vllm serve`.
    args: []
    resources:
      requests: {cpu: "2", memory: 16Gi}
      limits: {memory: 32Gi, nvidia.com/gpu: 1}
    tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
    # A PersistentVolumeClaim for the weights. With none, each new pod downloads them.
    cacheClaim: ""
    autoscaling:
      enabled: false
      minReplicas: 1
      maxReplicas: 2
      modelQueue: 4

networkPolicy:
  enabled: true
  # Who may call the executor besides the pods of its namespace, as NetworkPolicy peers.
  clients: []
  # Who may read the metrics.
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Where the browser may go. The addresses left out hold a cloud's credentials.
  apps:
    - ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}
    - ipBlock: {cidr: "::/0", except: ["fe80::/10", "fd00:ec2::/32", "fd20:ce::254/128"]}
    # Cilium and GKE's Dataplane V2 match no pod by its address.
    - namespaceSelector: {}

observability:
  # An OTLP/gRPC collector, such as http://collector.monitoring:4317.
  otlpEndpoint: ""
  logLevel: info
  # A PodMonitor and the alert rules, for the Prometheus Operator.
  prometheusOperator:
    enabled: false
    # The labels by which your Prometheus selects them.
    labels: {}
  # ConfigMaps for Grafana's dashboard sidecar.
  dashboards: true

probes:
  timeoutSeconds: 5
  periodSeconds: 10
  startupSeconds: 180
