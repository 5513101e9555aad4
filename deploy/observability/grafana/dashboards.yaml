# Belongs in /etc/grafana/provisioning/dashboards/, with ../dashboards/ mounted at the path below.
apiVersion: 1
providers:
  - name: Trodden
    folder: Trodden
    type: file
    options:
      path: /var/lib/grafana/dashboards
