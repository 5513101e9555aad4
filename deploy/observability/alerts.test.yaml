# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a service is down only when its last replica is
    interval: 1m
    input_series:
      - {series: 'trodden_rpc_in_flight{service="executor", instance="a"}', values: 0x2 stale}
      - {series: 'trodden_rpc_in_flight{service="executor", instance="b"}', values: 0x20}
      - {series: 'trodden_rpc_in_flight{service="perception"}', values: 0x20}
      - {series: 'trodden_rpc_in_flight{service="planner"}', values: 0x2 stale}
    alert_rule_test:
      - {eval_time: 6m, alertname: TroddenServiceDown, exp_alerts: []}
      - eval_time: 10m
        alertname: TroddenServiceDown
        exp_alerts:
          - exp_labels: {severity: critical, service: planner}
            exp_annotations: {summary: No replica of the planner service reports metrics.}

  - name: many bad calls alert, and a few do not
    interval: 1m
    input_series:
      - {series: 'trodden_rpc_seconds_count{service="planner", code="OK"}', values: 0+100x30}
      - {series: 'trodden_rpc_seconds_count{service="planner", code="INTERNAL"}', values: 0+5x30}
      - {series: 'trodden_rpc_seconds_count{service="planner", code="UNAUTHENTICATED"}', values: 0+1x30}
      - {series: 'trodden_rpc_seconds_count{service="executor", code="OK"}', values: 0+1000x30}
      - {series: 'trodden_rpc_seconds_count{service="executor", code="INTERNAL"}', values: 0+1x30}
      - {series: 'trodden_rpc_seconds_count{service="executor", code="UNAUTHENTICATED"}', values: 0+6x30}
    alert_rule_test:
      - eval_time: 25m
        alertname: TroddenCallsCrashing
        exp_alerts:
          - exp_labels: {severity: warning, service: planner}
            exp_annotations: {summary: The planner service raises errors. Its log has their stacks.}
      - eval_time: 25m
        alertname: TroddenCallsRefused
        exp_alerts:
          - exp_labels: {severity: warning, service: executor}
            exp_annotations:
              summary: The executor service keeps refusing tokens. Its log names the callers.

  - name: the certificate that expires first counts
    interval: 1m
    input_series:
      - {series: 'trodden_certificate_expiry_timestamp_seconds{service="device", instance="a"}', values: 500000x20}
      - {series: 'trodden_certificate_expiry_timestamp_seconds{service="device", instance="b"}', values: 9000000x20}
      - {series: 'trodden_certificate_expiry_timestamp_seconds{service="planner"}', values: 700000x20}
    alert_rule_test:
      - eval_time: 15m
        alertname: TroddenCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, service: device}
            exp_annotations: {summary: A certificate of the device service expires within a week.}

  - name: each model is judged by itself
    interval: 1m
    input_series:
      - {series: 'trodden_model_seconds_count{rung="small_model", outcome="ok"}', values: 0+90x30}
      - {series: 'trodden_model_seconds_count{rung="small_model", outcome="error"}', values: 0+10x30}
      - {series: 'trodden_model_seconds_count{rung="model", outcome="error"}', values: 0+2x30}
    alert_rule_test:
      - eval_time: 25m
        alertname: TroddenModelFailing
        exp_alerts:
          - exp_labels: {severity: warning, rung: model}
            exp_annotations:
              summary: Over a fifth of the calls to the model rung fail. Scripts still replay.

  - name: two executors that report one queue do not double it
    interval: 1m
    input_series:
      - {series: 'trodden_queue_oldest_seconds{instance="a"}', values: 0+60x40}
      - {series: 'trodden_queue_oldest_seconds{instance="b"}', values: 0+60x40}
      - {series: trodden_queue_refusals_total, values: 3x30 4x10}
    alert_rule_test:
      - {eval_time: 30m, alertname: TroddenQueueSlow, exp_alerts: []}
      - {eval_time: 30m, alertname: TroddenQueueFull, exp_alerts: []}
      - eval_time: 38m
        alertname: TroddenQueueSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A run has waited over half an hour for a device.}
      - eval_time: 33m
        alertname: TroddenQueueFull
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Runs are refused, since the queue has reached TRODDEN_QUEUE_LIMIT.

  - name: a platform that is all busy, or that nobody has, is no outage
    interval: 1m
    input_series:
      - {series: 'trodden_devices{platform="android", state="free"}', values: 0x10}
      - {series: 'trodden_devices{platform="android", state="busy"}', values: 0x10}
      - {series: 'trodden_devices{platform="android", state="offline"}', values: 4x10}
      - {series: 'trodden_devices{platform="web", state="free"}', values: 0x10}
      - {series: 'trodden_devices{platform="web", state="busy"}', values: 2x10}
      - {series: 'trodden_devices{platform="web", state="offline"}', values: 2x10}
      - {series: 'trodden_devices{platform="ios", state="free"}', values: 0x10}
      - {series: 'trodden_devices{platform="ios", state="offline"}', values: 0x10}
    alert_rule_test:
      - eval_time: 8m
        alertname: TroddenNoUsableDevice
        exp_alerts:
          - exp_labels: {severity: critical, platform: android}
            exp_annotations: {summary: Every android device is offline or unusable.}

  - name: one blocked run on a quiet night is no alert
    interval: 1m
    input_series:
      - {series: 'trodden_runs_total{status="blocked"}', values: 0x5 1x34 2+1x20}
      - {series: 'trodden_runs_total{status="passed"}', values: 0x40 2+2x20}
    alert_rule_test:
      - {eval_time: 30m, alertname: TroddenRunsBlocked, exp_alerts: []}
      - eval_time: 58m
        alertname: TroddenRunsBlocked
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over a fifth of the runs are blocked by a device, a service or the app's address.
