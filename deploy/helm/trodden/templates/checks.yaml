{{- /* Values that the schema allows one by one, and that cannot work together. */}}
{{- if and (gt (int .Values.executor.replicas) 1) (not (include "trodden.sharedStore" .)) }}
{{- fail "Several executors must share their runs and evidence: set store.database.secret.name (PostgreSQL) and store.s3.url, or executor.replicas=1" }}
{{- end }}
{{- if and .Values.model.url .Values.model.vllm.enabled }}
{{- fail "Set model.url or model.vllm.enabled, not both" }}
{{- end }}
{{- if and .Values.tls.mutual (not .Values.tls.enabled) }}
{{- fail "tls.mutual needs tls.enabled" }}
{{- end }}
{{- if ne .Values.executor.service.type "ClusterIP" }}
{{- if not .Values.tls.enabled }}
{{- fail "An executor that is reachable from outside the cluster needs tls.enabled, or its token travels in the clear" }}
{{- end }}
{{- if and .Values.networkPolicy.enabled (not .Values.networkPolicy.clients) }}
{{- fail "The network policy would turn away every caller from outside the cluster: list them in networkPolicy.clients" }}
{{- end }}
{{- end }}
{{- range $path, $scaling := dict "planner" .Values.planner.autoscaling "model.vllm" .Values.model.vllm.autoscaling }}
{{- if $scaling.enabled }}
{{- if gt (int $scaling.minReplicas) (int $scaling.maxReplicas) }}
{{- fail (print $path ".autoscaling.minReplicas is above maxReplicas") }}
{{- end }}
{{- if not (or $scaling.cpu $scaling.callsInFlight $scaling.modelQueue) }}
{{- fail (print $path ".autoscaling needs a target above 0, or enabled=false") }}
{{- end }}
{{- end }}
{{- end }}
