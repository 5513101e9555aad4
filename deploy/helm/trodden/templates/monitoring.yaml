{{- $operator := .Values.observability.prometheusOperator }}
{{- if $operator.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "trodden.metadata" (list . "metrics") | nindent 2 }}
    {{- range $key, $value := $operator.labels }}
    {{ $key }}: {{ quote $value }}
    {{- end }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: trodden
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
  podMetricsEndpoints:
    - port: metrics
    # vLLM's.
    - port: http
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "trodden.metadata" (list . "alerts") | nindent 2 }}
    {{- range $key, $value := $operator.labels }}
    {{ $key }}: {{ quote $value }}
    {{- end }}
spec:
  {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.observability.dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "trodden.metadata" (list . "dashboards") | nindent 2 }}
    grafana_dashboard: "1"
data:
  {{- range $path, $_ := .Files.Glob "dashboards/*.json" }}
  trodden-{{ base $path }}: {{ $.Files.Get $path | toJson }}
  {{- end }}
{{- end }}
