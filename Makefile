PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-all test-bounds lint report

run: $(VENV)/installed
	$(BIN)/python -m harness $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/python -m compileall -q harness
	$(BIN)/python -m pytest -q -n auto -m "not thorough" $(ARGS)

test-all: $(VENV)/installed-dev
	$(BIN)/python -m pytest -q -n auto $(ARGS)

# Every index in compiled code is checked. All of it compiles anew.
test-bounds: $(VENV)/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m pytest -q -n auto $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

report: $(VENV)/installed
	$(BIN)/python -m harness.report $(ARGS)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install -q -e ".[dev]"
	touch $@
