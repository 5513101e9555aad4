{{/* Each service's settings. */}}

{{- define "trodden.env.common" -}}
- {name: TRODDEN_LISTEN, value: "0.0.0.0:50051"}
# The kubelet's gRPC probes cannot speak TLS.
- {name: TRODDEN_HEALTH, value: "0.0.0.0:50050"}
- {name: TRODDEN_METRICS, value: "0.0.0.0:9461"}
- {name: TRODDEN_TOKEN_FILE, value: /etc/trodden/tokens/services}
- {name: TRODDEN_LOG_LEVEL, value: {{ .Values.observability.logLevel | quote }}}
{{- with .Values.observability.otlpEndpoint }}
- {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: {{ quote . }}}
{{- end }}
{{- if .Values.tls.enabled }}
- {name: TRODDEN_TLS_CERT, value: /etc/trodden/tls/tls.crt}
- {name: TRODDEN_TLS_KEY, value: /etc/trodden/tls/tls.key}
- {name: TRODDEN_TLS_CA, value: /etc/trodden/tls/ca.crt}
- {name: TRODDEN_TLS_SERVER_NAME, value: {{ .Values.tls.serverName | quote }}}
{{- if .Values.tls.mutual }}
- {name: TRODDEN_TLS_CLIENT_CA, value: /etc/trodden/tls/ca.crt}
{{- end }}
{{- end }}
{{- end }}

{{- define "trodden.env.executor" -}}
{{- $store := .Values.store -}}
- {name: TRODDEN_PERCEPTION, value: "{{ include "trodden.name" . }}-perception:50051"}
- {name: TRODDEN_PLANNER, value: "{{ include "trodden.name" . }}-planner:50051"}
# Device agents register by themselves.
- {name: TRODDEN_DEVICE_AGENT, value: none}
- {name: TRODDEN_USER_TOKEN_FILE, value: /etc/trodden/tokens/users}
- {name: TRODDEN_KEEP_DAYS, value: {{ $store.keepDays | quote }}}
- {name: TRODDEN_STORE_KEY, valueFrom: {{ include "trodden.fromSecret" (list . $store.encryptionKey.secret) }}}
{{- if $store.database.secret.name }}
- {name: TRODDEN_DATABASE_URL, valueFrom: {{ include "trodden.fromSecret" (list . $store.database.secret) }}}
{{- end }}
{{- with $store.s3.url }}
- {name: TRODDEN_EVIDENCE, value: {{ quote . }}}
- {name: AWS_DEFAULT_REGION, value: {{ $store.s3.region | quote }}}
{{- with $store.s3.endpoint }}
- {name: AWS_ENDPOINT_URL, value: {{ quote . }}}
{{- end }}
{{- with $store.s3.secretName }}
{{- range $key := list "AWS_ACCESS_KEY_ID" "AWS_SECRET_ACCESS_KEY" }}
- {name: {{ $key }}, valueFrom: {{ include "trodden.fromSecret" (list $ (dict "name" $store.s3.secretName "key" $key)) }}}
{{- end }}
- {name: AWS_EC2_METADATA_DISABLED, value: "true"}
{{- end }}
{{- end }}
{{- end }}

{{- define "trodden.env.device" -}}
- {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
- {name: TRODDEN_ADVERTISE, value: "$(POD_IP):50051"}
- {name: TRODDEN_AGENT_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
- {name: TRODDEN_EXECUTOR, value: "{{ include "trodden.name" . }}-executor:{{ .Values.executor.service.port }}"}
- {name: TRODDEN_BROWSER_SLOTS, value: {{ .Values.device.slots | quote }}}
{{- with .Values.device.labels }}
- {name: TRODDEN_AGENT_LABELS, value: {{ join "," . | quote }}}
{{- end }}
{{- with .Values.device.allowedHosts }}
- {name: TRODDEN_ALLOWED_HOSTS, value: {{ join "," . | quote }}}
{{- end }}
{{- end }}

{{- define "trodden.env.perception" }}{{ end }}

{{- define "trodden.env.planner" -}}
{{- $model := .Values.model }}
{{- if $model.vllm.enabled }}
- {name: TRODDEN_MODEL_URL, value: "http://{{ include "trodden.name" . }}-model:8000/v1"}
{{- else if $model.url }}
- {name: TRODDEN_MODEL_URL, value: {{ $model.url | quote }}}
{{- end }}
{{- with $model.name }}
- {name: TRODDEN_MODEL, value: {{ quote . }}}
{{- end }}
{{- if or $model.vllm.enabled $model.apiKey.secret.name }}
- {name: TRODDEN_MODEL_API_KEY, valueFrom: {{ include "trodden.fromSecret" (list . $model.apiKey.secret) }}}
{{- end }}
{{- end }}
