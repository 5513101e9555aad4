BIN := .venv/bin
PROTOS := $(wildcard protos/trodden_core/v1/*.proto)
STUBS ?= .

.PHONY: protos

protos:
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m grpc_tools.protoc -I protos \
		--python_out=$(STUBS) --mypy_out=quiet:$(STUBS) $(PROTOS)
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m grpc_tools.protoc -I protos \
		--grpc_python_out=$(STUBS) --mypy_grpc_out=quiet:$(STUBS) $(shell grep -l '^service' $(PROTOS))
