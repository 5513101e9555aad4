{{- $vllm := .Values.model.vllm }}
{{- $of := list . "model" }}
{{- if $vllm.enabled }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "trodden.metadata" $of | nindent 2 }}
spec:
  {{- if not $vllm.autoscaling.enabled }}
  replicas: {{ $vllm.replicas }}
  {{- end }}
  # A spare GPU for one more pod is rare.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  progressDeadlineSeconds: 2400
  selector:
    matchLabels:
      {{- include "trodden.selector" $of | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "trodden.selector" $of | nindent 8 }}
      annotations:
        {{- merge (dict) ($vllm.podAnnotations | default dict) (dict "prometheus.io/scrape" "true" "prometheus.io/port" "8000") | toYaml | nindent 8 }}
    spec:
      {{- include "trodden.podBasics" $vllm | nindent 6 }}
      containers:
        - name: model
          image: {{ $vllm.image | quote }}
          # As `trodden serve model` starts it.
          command: [vllm, serve]
          args:
            - {{ .Values.model.name | default "Qwen/Qwen3-4B-Instruct-2507" | quote }}
            - --host
            - 0.0.0.0
            - --port
            - "8000"
            - --max-model-len
            - "8192"
            - --enable-prefix-caching
            - --structured-outputs-config
            - '{"backend":"xgrammar","disable_any_whitespace":true}'
            {{- range $vllm.args }}
            - {{ quote . }}
            {{- end }}
          env:
            - {name: VLLM_API_KEY, valueFrom: {{ include "trodden.fromSecret" (list . .Values.model.apiKey.secret) }}}
            - {name: VLLM_NO_USAGE_STATS, value: "1"}
            # The image has no account with this pod's user id.
            - {name: HOME, value: /cache}
            - {name: USER, value: vllm}
            {{- range $vllm.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8000}
          # Half an hour to download and load the weights.
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 10
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: {{ .Values.probes.timeoutSeconds }}
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: {{ .Values.probes.timeoutSeconds }}
            failureThreshold: 6
          resources: {{ toJson $vllm.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /cache}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - name: cache
          {{- with $vllm.cacheClaim }}
          persistentVolumeClaim: {claimName: {{ quote . }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 2Gi}}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "trodden.metadata" $of | nindent 2 }}
spec:
  selector:
    {{- include "trodden.selector" $of | nindent 4 }}
  ports:
    - {name: http, port: 8000}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "trodden.metadata" $of | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "trodden.selector" $of | nindent 6 }}
{{- end }}
