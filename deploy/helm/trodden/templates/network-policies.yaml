{{- $policy := .Values.networkPolicy }}
{{- if $policy.enabled }}
{{- $callers := dict "executor" "" "device" "executor" "perception" "executor" "planner" "executor" }}
{{- if .Values.model.vllm.enabled }}
{{- $_ := set $callers "model" "planner" }}
{{- end }}
{{- range $name, $caller := $callers }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "trodden.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "trodden.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress{{ if eq $name "device" }}, Egress{{ end }}]
  ingress:
    - ports: [{port: {{ ternary 8000 50051 (eq $name "model") }}}]
      from:
        {{- if $caller }}
        - podSelector:
            matchLabels:
              {{- include "trodden.selector" (list $ $caller) | nindent 14 }}
        {{- else }}
        - podSelector: {}
        {{- range $policy.clients }}
        - {{ toJson . }}
        {{- end }}
        {{- end }}
    {{- /* A rule with no peers would admit everyone. */}}
    {{- with $policy.scrapers }}
    - ports: [{port: {{ ternary 8000 9461 (eq $name "model") }}}]
      from: {{ toJson . }}
    {{- end }}
  {{- if eq $name "device" }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - ports: [{port: 50051}]
      to:
        - podSelector:
            matchLabels:
              {{- include "trodden.selector" (list $ "executor") | nindent 14 }}
    {{- with $.Values.observability.otlpEndpoint }}
    - ports: [{port: {{ regexFind ":[0-9]+/?$" . | trimAll ":/" }}}]
    {{- end }}
    {{- with $policy.apps }}
    - to: {{ toJson . }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
