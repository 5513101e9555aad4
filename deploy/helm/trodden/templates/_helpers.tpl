{{/* Templates that take a list take the root context, then a service's name. */}}

{{- define "trodden.name" -}}
{{- ternary .Release.Name (print .Release.Name "-trodden") (contains "trodden" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "trodden.selector" -}}
app.kubernetes.io/name: trodden
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "trodden.metadata" -}}
{{- $root := first . -}}
name: {{ include "trodden.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "trodden.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{/* Not empty when executors keep nothing of their own, so that there may be several. */}}
{{- define "trodden.sharedStore" -}}
{{- if and .Values.store.database.secret.name .Values.store.s3.url }}yes{{ end -}}
{{- end }}

{{- define "trodden.needsVolume" -}}
{{- if and .Values.store.volume.enabled (not (include "trodden.sharedStore" .)) }}yes{{ end -}}
{{- end }}

{{- define "trodden.tlsSecret" -}}
{{- .Values.tls.secretName | default (print (include "trodden.name" .) "-tls") -}}
{{- end }}

{{/* Takes the root context and a `secret` value. One with no name is in the chart's own Secret. */}}
{{- define "trodden.secretName" -}}
{{- (last .).name | default (print (include "trodden.name" (first .)) "-keys") -}}
{{- end }}

{{- define "trodden.fromSecret" -}}
{{- dict "secretKeyRef" (dict "name" (include "trodden.secretName" .) "key" (last .).key) | toJson -}}
{{- end }}

{{/* What every pod has. Takes the pod's values. */}}
{{- define "trodden.podBasics" -}}
automountServiceAccountToken: false
# A Service's variables would pass for settings, since they too start with TRODDEN_ or VLLM_.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
{{- range $key, $value := pick . "nodeSelector" "tolerations" "affinity" "serviceAccountName" }}
{{- if $value }}
{{ $key }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}
