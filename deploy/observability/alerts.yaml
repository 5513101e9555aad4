groups:
  - name: trodden-services
    rules:
      - alert: TroddenServiceDown
        expr: |
          absent(trodden_rpc_in_flight{service="executor"})
          or absent(trodden_rpc_in_flight{service="perception"})
          or absent(trodden_rpc_in_flight{service="planner"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of the {{ $labels.service }} service reports metrics.

      - alert: TroddenCallsCrashing
        expr: |
          sum by (service) (rate(trodden_rpc_seconds_count{code="INTERNAL"}[10m]))
          / sum by (service) (rate(trodden_rpc_seconds_count[10m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.service }} service raises errors. Its log has their stacks.

      - alert: TroddenCallsRefused
        expr: sum by (service) (rate(trodden_rpc_seconds_count{code="UNAUTHENTICATED"}[10m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.service }} service keeps refusing tokens. Its log names the callers.

      - alert: TroddenCertificateExpiring
        expr: min by (service) (trodden_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A certificate of the {{ $labels.service }} service expires within a week.

      - alert: TroddenModelFailing
        expr: |
          sum by (rung) (rate(trodden_model_seconds_count{outcome="error"}[10m]))
          / sum by (rung) (rate(trodden_model_seconds_count[10m])) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a fifth of the calls to the {{ $labels.rung }} rung fail. Scripts still replay.

  # Every executor reports the whole queue and pool, hence max and not sum.
  - name: trodden-pool
    rules:
      - alert: TroddenQueueSlow
        expr: max(trodden_queue_oldest_seconds) > 30 * 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run has waited over half an hour for a device.

      - alert: TroddenQueueFull
        expr: sum(increase(trodden_queue_refusals_total[10m])) > 0
        labels: {severity: critical}
        annotations:
          summary: Runs are refused, since the queue has reached TRODDEN_QUEUE_LIMIT.

      - alert: TroddenNoUsableDevice
        expr: |
          max by (platform) (trodden_devices{state=~"free|busy"}) == 0
          and max by (platform) (trodden_devices{state=~"offline|unusable"}) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Every {{ $labels.platform }} device is offline or unusable.

      - alert: TroddenRunsBlocked
        expr: |
          sum(increase(trodden_runs_total{status="blocked"}[30m])) >= 5
          and sum(rate(trodden_runs_total{status="blocked"}[30m]))
          / sum(rate(trodden_runs_total[30m])) > 0.2
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over a fifth of the runs are blocked by a device, a service or the app's address.
