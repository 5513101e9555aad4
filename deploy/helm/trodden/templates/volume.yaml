{{- if include "trodden.needsVolume" . }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "trodden.metadata" (list . "executor") | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.store.volume.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.store.volume.size | quote }}
{{- end }}
