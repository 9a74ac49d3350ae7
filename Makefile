# Each target does its own set-up, in a virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet
KERNELS := $(shell find src -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.PHONY: demo test lint bench clean

demo: $(VENV)/.built
	FASTMINES_BACKEND=cython $(BIN)/python examples/demo.py

test: $(VENV)/.built $(VENV)/.group-test $(VENV)/.group-integration
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/.group-lint $(VENV)/.group-integration
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint src
	$(BIN)/mypy --strict src

# `make bench NAME=fill` picks out one benchmark.
bench: $(VENV)/.built $(VENV)/.group-bench
	FASTMINES_BACKEND=cython $(BIN)/python -m bench $(NAME)

clean:
	rm -rf $(VENV) build dist src/*.egg-info
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --upgrade 'pip>=25.1'
	touch $@

$(VENV)/.built: $(VENV)/.created pyproject.toml setup.py $(KERNELS)
	FASTMINES_REQUIRE_EXTENSION=1 $(INSTALL) --editable .
	touch $@

$(VENV)/.group-%: $(VENV)/.created pyproject.toml
	$(INSTALL) --group $*
	touch $@
