"""What every service needs: the contracts, serving, telemetry, text comparison and the lexicon."""

import os

# gRPC reads these when it is first imported. Its fork handlers only slow the launch of a browser.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
