# Needs the npm package ts-proto, so run it from an npm script. See docs/clients.md.
version: v2
plugins:
  - local: protoc-gen-ts_proto
    out: gen
    strategy: all
    opt:
      # With plain grpc-js, DeviceService.Close would collide with the client's own close().
      - outputServices=nice-grpc
      - outputServices=generic-definitions
      - useExactTypes=false
      - oneof=unions-value
      - esModuleInterop=true
      - env=node
      - importSuffix=.js
