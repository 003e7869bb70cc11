# `make demo` needs only Python 3.10 or later. It installs the kit into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo install test test-slow lint audit benchmark

demo: .venv/kit-installed
	$(BIN)/marginkit demo

install: .venv/kit-installed

test: .venv/tools-installed
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

# Mutants, browsers, installs and other Pythons. docs/architecture.md says what they need.
test-slow: audit
	$(BIN)/pytest -n auto --dist worksteal -m slow

audit: .venv/tools-installed
	$(BIN)/marginkit audit

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/marginkit build --check

benchmark: .venv/tools-installed
	$(BIN)/python benchmarks/speed.py

.venv/kit-installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 10) or sys.exit("This needs Python 3.10 or later: make demo PYTHON=python3.13")'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --prefer-binary --editable .
	touch $@

.venv/tools-installed: .venv/kit-installed
	$(BIN)/python -m pip install --quiet --prefer-binary --editable ".[dev]"
	touch $@
