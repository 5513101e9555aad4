apiVersion: v1
kind: Service
metadata:
  {{- include "trodden.metadata" (list . "executor") | nindent 2 }}
  annotations: {{ toJson .Values.executor.service.annotations }}
spec:
  type: {{ .Values.executor.service.type }}
  selector:
    {{- include "trodden.selector" (list . "executor") | nindent 4 }}
  ports:
    - {name: grpc, port: {{ .Values.executor.service.port }}, targetPort: grpc}
{{- range $name := list "perception" "planner" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "trodden.metadata" (list $ $name) | nindent 2 }}
spec:
  # Headless: the executor sees every pod and spreads its calls. A cluster IP would pin them to one.
  clusterIP: None
  selector:
    {{- include "trodden.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: grpc, port: 50051}
{{- end }}
