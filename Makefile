PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
KERNELS := $(shell find wekalike plugins -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

WHEELS := wheel-linux wheel-arm wheel-windows

.PHONY: run test lint build clean test-lowest $(WHEELS)

run: build
	$(BIN)/wekalike -t arff_data/diabetes.arff -W Bagging -- MLP

test: $(VENV)/.extra-test build
	$(BIN)/pytest --numprocesses auto --quiet

lint: $(VENV)/.extra-test $(VENV)/.extra-lint build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@PATH="$(BIN):$$PATH" cython-lint $(filter-out %.h,$(KERNELS))
	$(BIN)/mypy
	PYTHONPATH=plugins $(BIN)/lint-imports

build: $(VENV)/.built

$(WHEELS): wheel-%: $(VENV)/.extra-wheels
	$(BIN)/python -m tools.wheels $*

test-lowest: $(VENV)/.extra-wheels
	PATH="$(CURDIR)/$(BIN):$$PATH" tools/check_lowest.sh

clean:
	rm -rf $(VENV) build *.egg-info
	find wekalike plugins -name '*.so' -delete

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --upgrade pip setuptools cython
	touch $@

$(VENV)/.built: $(VENV)/.created pyproject.toml setup.py $(KERNELS)
	@echo "Compiling kernels; the first time takes a few minutes." >&2
	$(INSTALL) --no-build-isolation --editable .
	$(BIN)/python -m compileall -q wekalike plugins
	touch $@

$(VENV)/.extra-%: pyproject.toml | $(VENV)/.built
	$(INSTALL) --no-build-isolation --editable '.[$*]'
	touch $@
