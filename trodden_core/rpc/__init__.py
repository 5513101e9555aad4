"""What every gRPC server and client needs: TLS, tokens, file transfer, traces, metrics and logs."""
