# What differs from the defaults on a small and perhaps busy machine.
image: {repository: localhost/trodden, tag: test, pullPolicy: Never}
executor:
  grace: 300
  resources: {requests: {cpu: 10m}}
  env:
    - {name: TRODDEN_LEASE_SECONDS, value: "60"}
    - {name: TRODDEN_POOL_HEARTBEAT_SECONDS, value: "20"}
device: {resources: {requests: {cpu: 10m}}, allowedHosts: [10.200.0.2]}
perception: {resources: {requests: {cpu: 10m}}}
planner: {resources: {requests: {cpu: 10m}}}
probes: {timeoutSeconds: 30, startupSeconds: 900}
