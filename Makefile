# Each target does its own set-up: it needs only make and Python 3.11 or later. The tests also need the
# Debian packages in apt-packages.txt and reference_impl/apt-packages.txt.
PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin

.PHONY: site serve install test test-docgen test-kernels lint format clean

site: install
	$(BIN)/docgen build --strict

serve: install
	$(BIN)/docgen serve

install: $(VENV)/installed

test: test-docgen test-kernels

test-docgen: install
	$(BIN)/python -m pytest

test-kernels: install
	$(MAKE) -C reference_impl install PYTHON=$(BIN)/python
	$(MAKE) -C reference_impl test PYTHON=$(BIN)/python

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

clean:
	rm -rf site dist .docgen-cache

$(VENV)/installed: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q docgen
	touch $@
