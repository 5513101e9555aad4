{{- range $name := list "executor" "device" "perception" "planner" }}
{{- $service := get $.Values $name }}
{{- $of := list $ $name }}
{{- $probes := $.Values.probes }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "trodden.metadata" $of | nindent 2 }}
spec:
  {{- if not ($service.autoscaling).enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    {{- if and (eq $name "executor") (not (include "trodden.sharedStore" $)) }}
    # Its volume serves one pod at a time.
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
    {{- end }}
  selector:
    matchLabels:
      {{- include "trodden.selector" $of | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "trodden.selector" $of | nindent 8 }}
      annotations:
        {{- merge (dict) ($service.podAnnotations | default dict) (dict "prometheus.io/scrape" "true" "prometheus.io/port" "9461") | toYaml | nindent 8 }}
    spec:
      {{- include "trodden.podBasics" $service | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $service.grace 15 }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "trodden.selector" $of | nindent 14 }}
      containers:
        - name: {{ $name }}
          image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [serve, {{ $name }}, --grace, {{ quote $service.grace }}]
          env:
            {{- $own := dict }}
            {{- range $service.env }}{{ $_ := set $own .name true }}{{ end }}
            {{- $settings := print (include "trodden.env.common" $) "\n" (include (print "trodden.env." $name) $) }}
            {{- range fromYamlArray $settings }}
            {{- if not (hasKey $own .name) }}
            - {{ toJson . }}
            {{- end }}
            {{- end }}
            {{- range $service.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50050}
            - {name: metrics, containerPort: 9461}
          startupProbe:
            grpc: {port: 50050}
            timeoutSeconds: {{ $probes.timeoutSeconds }}
            periodSeconds: 2
            failureThreshold: {{ div $probes.startupSeconds 2 }}
          readinessProbe:
            grpc: {port: 50050}
            timeoutSeconds: {{ $probes.timeoutSeconds }}
            periodSeconds: {{ $probes.periodSeconds }}
          livenessProbe:
            grpc: {port: 50050}
            timeoutSeconds: {{ $probes.timeoutSeconds }}
            periodSeconds: {{ $probes.periodSeconds }}
            failureThreshold: 6
          resources: {{ toJson $service.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: home, mountPath: /home/trodden}
            - {name: state, mountPath: /var/lib/trodden}
            - {name: tokens, mountPath: /etc/trodden/tokens, readOnly: true}
            {{- if $.Values.tls.enabled }}
            - {name: tls, mountPath: /etc/trodden/tls, readOnly: true}
            {{- end }}
            {{- range $service.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: home, emptyDir: {}}
        - name: state
          {{- if and (eq $name "executor") (include "trodden.needsVolume" $) }}
          persistentVolumeClaim: {claimName: {{ include "trodden.name" $ }}-executor}
          {{- else }}
          emptyDir: {}
          {{- end }}
        - name: tokens
          projected:
            defaultMode: 0440
            sources:
              {{- range $holder, $token := $.Values.tokens }}
              {{- if or (eq $holder "services") (eq $name "executor") }}
              - secret:
                  name: {{ include "trodden.secretName" (list $ $token.secret) | quote }}
                  items: [{key: {{ quote $token.secret.key }}, path: {{ $holder }}}]
              {{- end }}
              {{- end }}
        {{- if $.Values.tls.enabled }}
        - name: tls
          secret:
            secretName: {{ include "trodden.tlsSecret" $ | quote }}
            defaultMode: 0440
        {{- end }}
        {{- range $service.volumes }}
        - {{ toJson . }}
        {{- end }}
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
