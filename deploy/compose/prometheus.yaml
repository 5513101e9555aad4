global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: trodden
    # A service's name stands for all its containers.
    dns_sd_configs:
      - {names: [executor, device, perception, planner], type: A, port: 9461}
