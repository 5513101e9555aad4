# Trodden on one machine, with Prometheus and Grafana. Its ports are open on loopback only.
name: trodden

x-environment: &environment
  TRODDEN_LISTEN: 0.0.0.0:50051
  TRODDEN_METRICS: 0.0.0.0:9461
  TRODDEN_TOKEN: ${TRODDEN_TOKEN:?make one with openssl rand -hex 32}
  OTEL_EXPORTER_OTLP_ENDPOINT:

x-service: &service
  image: trodden
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs:
    - /tmp:mode=1777
    - /home/trodden:mode=1777
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 135s
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import socket; socket.create_connection(("127.0.0.1", 50051), 5)
    start_period: 1m

services:
  executor:
    <<: *service
    build: {context: ../.., dockerfile: deploy/Dockerfile}
    command: [serve, executor, --grace, "120"]
    environment:
      <<: *environment
      TRODDEN_PERCEPTION: perception:50051
      TRODDEN_PLANNER: planner:50051
      TRODDEN_DEVICE_AGENT: none
    ports: ["127.0.0.1:50051:50051"]
    volumes: [runs:/var/lib/trodden]
    networks: [services]
    depends_on: [perception, planner]

  device:
    <<: *service
    command: [serve, device, --grace, "120"]
    environment:
      <<: *environment
      TRODDEN_EXECUTOR: executor:50051
      TRODDEN_ALLOWED_HOSTS:
    networks: [services]
    # The name by which a case reaches an app on this machine.
    extra_hosts: [host.docker.internal:host-gateway]
    depends_on: [executor]

  perception:
    <<: *service
    command: [serve, perception]
    environment: *environment
    networks: [services]

  planner:
    <<: *service
    command: [serve, planner]
    environment:
      <<: *environment
      TRODDEN_MODEL_URL:
      TRODDEN_MODEL:
      TRODDEN_MODEL_API_KEY:
      TRODDEN_MODEL_FORMAT:
      TRODDEN_MODEL_EXTRA_BODY:
    networks: [services]
    extra_hosts: [host.docker.internal:host-gateway]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../observability/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - metrics:/prometheus
    networks: [services, dashboards]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?choose the password of Grafana's admin}
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ../observability/grafana/datasource.yaml:/etc/grafana/provisioning/datasources/trodden.yaml:ro
      - ../observability/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/trodden.yaml:ro
      - ../observability/dashboards:/var/lib/grafana/dashboards:ro
    networks: [dashboards]

networks:
  services:
  dashboards:

volumes:
  runs:
  metrics:
