PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
FOR_TESTS := .venv/.dev $(if $(shell command -v npm),tests/mermaid/node_modules)
BASICS := $(patsubst %,tests/test_%.py,spaces memories pebble tags merging)
CORE := $(BASICS) $(patsubst %,tests/test_%.py,entities change navigation graph_search recall \
	memory_editing forget archive) $(wildcard tests/test_*_properties.py)

.PHONY: demo test test-postgres lint generate console weights bench plot

demo: .venv/.base
	$(BIN)/ripplegraph demo

test: $(FOR_TESTS)
	$(PYTEST)
	$(PYTEST) --database postgres $(BASICS)
	$(PYTEST) --database sharded $(BASICS)

test-postgres: $(FOR_TESTS)
	$(PYTEST) --database postgres
	$(PYTEST) --database sharded $(CORE)

lint: .venv/.dev console/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix console run --silent lint

generate: .venv/.dev
	$(BIN)/python scripts/generate.py

console: generate console/node_modules
	npm --prefix console run --silent build

weights: .venv/.bench
	$(BIN)/python -m benchmarks.fitting $(ARGS)

bench: .venv/.bench
	$(BIN)/python -m benchmarks $(ARGS)

plot: .venv/.bench
	$(BIN)/python -m benchmarks.plot

%/node_modules: %/package.json
	npm --prefix $* install --silent --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[all]'
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[all,$*]'
	@touch $@ .venv/.base
