"""Connections between the services."""

import grpc

MAX_MESSAGE_BYTES = 32 * 1024 * 1024
OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    # A proxy that is set for the internet must not capture calls between the services.
    ("grpc.enable_http_proxy", 0),
)


def connect(address: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, OPTIONS)


def connect_blocking(address: str) -> grpc.Channel:
    return grpc.insecure_channel(address, OPTIONS)
