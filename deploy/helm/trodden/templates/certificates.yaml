{{- /* An upgrade keeps the authority, and keeps the certificate unless its names change. */}}
{{- if and .Values.tls.enabled (not .Values.tls.secretName) }}
{{- $name := include "trodden.name" . }}
{{- $namespace := .Release.Namespace }}
{{- $executor := print $name "-executor" }}
{{- $names := list .Values.tls.serverName $executor (print $executor "." $namespace) (print $executor "." $namespace ".svc") "localhost" }}
{{- $addresses := list "127.0.0.1" }}
{{- range .Values.tls.extraNames }}
{{- if regexMatch "^[0-9.]+$|:" . }}{{ $addresses = append $addresses . }}{{ else }}{{ $names = append $names . }}{{ end }}
{{- end }}
{{- $subjects := concat $names $addresses | join "," }}

{{- $authority := dict }}
{{- with (lookup "v1" "Secret" $namespace (print $name "-authority")).data }}
{{- $authority = buildCustomCert (get . "tls.crt") (get . "tls.key") }}
{{- else }}
{{- $authority = genCA (print $name " authority") 3650 }}
{{- end }}

{{- $kept := lookup "v1" "Secret" $namespace (print $name "-tls") }}
{{- $data := $kept.data | default dict }}
{{- if or (ne (dig "metadata" "annotations" "trodden/subjects" "" $kept) $subjects) (ne (get $data "ca.crt") (b64enc $authority.Cert)) }}
{{- $new := genSignedCert .Values.tls.serverName $addresses $names 825 $authority }}
{{- $data = dict "tls.crt" (b64enc $new.Cert) "tls.key" (b64enc $new.Key) "ca.crt" (b64enc $authority.Cert) }}
{{- end }}
# No pod mounts the authority's key.
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  {{- include "trodden.metadata" (list . "authority") | nindent 2 }}
data:
  tls.crt: {{ b64enc $authority.Cert }}
  tls.key: {{ b64enc $authority.Key }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  {{- include "trodden.metadata" (list . "tls") | nindent 2 }}
  annotations:
    trodden/subjects: {{ quote $subjects }}
data:
  {{- toYaml $data | nindent 2 }}
{{- end }}
