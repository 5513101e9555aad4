apiVersion: v2
name: trodden
description: UI testing for Android, iOS and the web, driven by intent
type: application
version: 0.1.0
appVersion: 0.1.0
# gRPC probes are stable from 1.27.
kubeVersion: ">=1.27.0-0"
