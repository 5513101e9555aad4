# Needs protoc-gen-go and protoc-gen-go-grpc on PATH. See docs/clients.md.
version: v2
managed:
  enabled: true
  override:
    # The module's name, then the output folder.
    - file_option: go_package_prefix
      value: trodden.example/client/gen
plugins:
  - local: protoc-gen-go
    out: gen
    opt: paths=source_relative
  - local: protoc-gen-go-grpc
    out: gen
    opt: paths=source_relative
