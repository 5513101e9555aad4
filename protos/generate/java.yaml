# Needs protoc and grpc-java's plugin on PATH, the plugin under Debian's name. See docs/clients.md.
version: v2
managed:
  enabled: true
  override:
    - file_option: java_package
      value: trodden.v1
plugins:
  - protoc_builtin: java
    out: gen
  - local: grpc_java_plugin
    out: gen
