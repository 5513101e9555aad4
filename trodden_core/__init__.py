"""What several services need: the gRPC contracts and plumbing, text, language and identity."""

import os

# gRPC reads these when it is first imported. Its fork handlers only slow the launch of a browser.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
