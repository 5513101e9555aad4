{{- $scaled := dict "planner" .Values.planner.autoscaling }}
{{- if .Values.model.vllm.enabled }}
{{- $_ := set $scaled "model" .Values.model.vllm.autoscaling }}
{{- end }}
{{- range $name, $scaling := $scaled }}
{{- if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "trodden.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "trodden.name" $ }}-{{ $name }}}
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    {{- with $scaling.cpu }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ . }}}
    {{- end }}
    {{- with $scaling.callsInFlight }}
    - type: Pods
      pods:
        metric: {name: trodden_rpc_in_flight}
        target: {type: AverageValue, averageValue: {{ quote . }}}
    {{- end }}
    {{- with $scaling.modelQueue }}
    - type: External
      external:
        metric: {name: vllm_requests_waiting}
        target: {type: AverageValue, averageValue: {{ quote . }}}
    {{- end }}
{{- end }}
{{- end }}
