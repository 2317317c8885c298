# Each target does its own set-up: it needs only make and Python 3.11 or later.
PYTHON ?= python3
VENV := .venv
BIN := $(CURDIR)/$(VENV)/bin
REQUIRE := @PYTHON=$(PYTHON) scripts/install-packages
KERNELS := -C reference_impl PYTHON=$(BIN)/python

.PHONY: site serve install test test-docgen test-kernels test-kernel-builds bench-kernels lint format clean

site: install
	$(BIN)/docgen build --strict

serve: install
	$(BIN)/docgen serve

install: $(VENV)/installed

# All packages come first, so that a missing one is named before any test runs.
test:
	$(REQUIRE) venv docgen kernels
	$(MAKE) test-docgen
	$(MAKE) test-kernels

test-docgen: install
	$(REQUIRE) docgen
	$(BIN)/python -m pytest

test-kernels: install
	$(REQUIRE) kernels
	$(MAKE) $(KERNELS) test

test-kernel-builds:
	$(REQUIRE) kernels cross
	$(MAKE) $(KERNELS) test-package test-sanitize test-threads test-cross

bench-kernels: install
	$(REQUIRE) kernels bench
	$(MAKE) $(KERNELS) bench

lint: install
	$(REQUIRE) format
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MAKE) $(KERNELS) check-format

format: install
	$(REQUIRE) format
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(MAKE) $(KERNELS) format

clean:
	rm -rf site dist .docgen-cache

$(VENV)/installed: pyproject.toml
	$(REQUIRE) venv
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q docgen
	touch $@
