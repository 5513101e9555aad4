PYTHON ?= python3
BIN := .venv/bin
PROTOS := $(wildcard protos/trodden_core/v1/*.proto)
PROTOC := PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m grpc_tools.protoc -I protos
STUBS ?= .
BUF := .tools/node_modules/.bin/buf
# The install compiles nothing, so each module is compiled once, when it is first imported.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test test-slow test-phones test-deployment test-cluster fuzz breaking lint format protos bench bench-explore bench-pool bench-trust test-model bench-goals

install: .venv/installed
	@sh scripts/install-browser.sh

.venv/installed: pyproject.toml
	@test -x $(BIN)/python || sh scripts/create-venv.sh $(PYTHON)
	$(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --editable ".[dev]"
	@touch $@

$(BUF):
	npm install --silent --no-package-lock --prefix .tools @bufbuild/buf@1

demo: install
	$(BIN)/trodden demo

test: install
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow" --ignore tests/deployment

test-slow: install
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow --ignore tests/deployment

test-phones: install
	ALL_PHONE_PROFILES=1 $(BIN)/pytest -q -n 2 --dist loadfile tests/conformance tests/trodden/test_phone_profiles.py

test-deployment: install $(BUF)
	@sh scripts/install-deployment-tools.sh
	$(BIN)/pytest -q -rs tests/deployment

test-cluster: .venv/installed
	tests/cluster/run.sh

fuzz: .venv/installed
	$(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --editable ".[fuzz]"
	$(BIN)/python -m tests.fuzz

breaking: $(BUF)
	sh scripts/check-breaking.sh $(BUF)

test-model: .venv/installed
	@test -n "$$TRODDEN_MODEL_URL" || { echo "set TRODDEN_MODEL_URL to an OpenAI-compatible base URL"; exit 2; }
	$(BIN)/pytest -q tests/planner_svc/test_model_contract.py --real-model

lint: .venv/installed $(BUF)
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BUF) lint protos
	@sh scripts/check-stubs.sh

format: .venv/installed
	$(BIN)/ruff check --fix --quiet
	$(BIN)/ruff format --quiet

protos:
	$(PROTOC) --python_out=$(STUBS) --mypy_out=quiet:$(STUBS) $(PROTOS)
	$(PROTOC) --grpc_python_out=$(STUBS) --mypy_grpc_out=quiet:$(STUBS) $(shell grep -l '^service' $(PROTOS))

bench: install
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.red
	$(BIN)/python -m benchmarks.round_trips
	$(BIN)/python -m benchmarks.large_screens
	$(BIN)/python -m benchmarks.observation
	$(BIN)/python -m benchmarks.repeatability
	$(BIN)/python -m benchmarks.report
	$(BIN)/python -m benchmarks.checking
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.sessions
	$(BIN)/python -m benchmarks.visual

bench-explore: install
	$(BIN)/python -m benchmarks.explore

bench-pool: install
	$(BIN)/python -m benchmarks.pool
	$(BIN)/python -m benchmarks.pool --calm --runs 100 --steps 10 --phones 20 --executors 1
	$(BIN)/python -m benchmarks.pool.claims

bench-trust: install
	$(BIN)/python -m benchmarks.trust
	$(BIN)/python -m benchmarks.trust.instructions
	$(BIN)/python -m benchmarks.traps

bench-goals: install
	$(BIN)/python -m benchmarks.goals --broken
	$(BIN)/python -m benchmarks.plan_cache
