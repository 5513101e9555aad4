# Values for the prometheus-adapter chart. They supply the metrics that the autoscalers'
# callsInFlight and modelQueue targets read.
rules:
  custom:
    - seriesQuery: trodden_rpc_in_flight{service="planner",namespace!="",pod!=""}
      resources:
        overrides:
          namespace: {resource: namespace}
          pod: {resource: pod}
      metricsQuery: sum(avg_over_time(<<.Series>>{<<.LabelMatchers>>}[1m])) by (<<.GroupBy>>)
  external:
    - seriesQuery: '{__name__="vllm:num_requests_waiting",namespace!=""}'
      resources:
        overrides:
          namespace: {resource: namespace}
      name: {as: vllm_requests_waiting}
      metricsQuery: sum(avg_over_time(<<.Series>>{<<.LabelMatchers>>}[1m]))
