{{- /* The random keys that no Secret of the user's supplies. An upgrade keeps them. */}}
{{- $wanted := list .Values.tokens.services.secret .Values.tokens.users.secret .Values.store.encryptionKey.secret }}
{{- if .Values.model.vllm.enabled }}
{{- $wanted = append $wanted .Values.model.apiKey.secret }}
{{- end }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (print (include "trodden.name" .) "-keys")).data | default dict }}
{{- $data := dict }}
{{- range $wanted }}
{{- if not .name }}
{{- $_ := set $data .key (get $kept .key | default (randAlphaNum 48 | b64enc)) }}
{{- end }}
{{- end }}
{{- with $data }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "trodden.metadata" (list $ "keys") | nindent 2 }}
data:
  {{- toYaml . | nindent 2 }}
{{- end }}
