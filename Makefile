# Each target does its own set-up, in a virtual environment. ARGS goes to pytest.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ON_PATH := PATH="$(abspath $(BIN)):$$PATH"  # for tools that start other tools
INSTALL := $(BIN)/python -m pip install --quiet
TORCH := --group torch $(if $(TORCH_INDEX),--index-url '$(TORCH_INDEX)')
KERNELS := $(shell find src -name '*.pyx' -o -name '*.px[di]' -o -name '*.h')
BUILT := $(VENV)/.built$(if $(filter 1,$(FASTMINES_BOUNDSCHECK)),-checked)
export FASTMINES_REQUIRE_EXTENSION := 1

.PHONY: demo test test-rl test-types test-llm test-lowest lint format sanitize wheel wheels bench clean

demo: $(BUILT)
	@echo "Running the tour, examples/demo.py"
	@FASTMINES_BACKEND=cython $(BIN)/python examples/demo.py

test: $(BUILT) $(VENV)/.group-test $(VENV)/.group-integration
	$(BIN)/python -m pytest -n auto --require-optional $(ARGS)

# The tests that need PyTorch. It is slow to import, so they share one process.
test-rl: $(BUILT) $(VENV)/.group-test $(VENV)/.group-rl
	$(BIN)/python -m pytest tests/rl $(ARGS)

# What mypy and pyright make of a user's script, and of the examples in the manual.
test-types: $(BUILT) $(VENV)/.group-test $(VENV)/.group-integration $(VENV)/.group-types
	$(BIN)/python -m pytest tests/typing $(ARGS)

# The tests against GEM, which pins many packages, and so has an environment of its own.
LLM := $(VENV)/llm
test-llm: $(LLM)/.created
	$(LLM)/bin/python -m pip install --quiet . --group test --group llm
	PYTHONPATH= $(LLM)/bin/python -m pytest tests/llm $(ARGS)

# The lowest versions that pyproject.toml allows, in an environment of their own. It ends up with
# a Cython that is too old for the kernels, so the tests that build them are left out.
LOWEST := $(VENV)/lowest
test-lowest: $(LOWEST)/.created
	$(LOWEST)/bin/python -m pip install --quiet --group lowest-build
	$(LOWEST)/bin/python -m pip install --quiet --no-build-isolation .
	$(LOWEST)/bin/python -m pip install --quiet $(TORCH)
	$(LOWEST)/bin/python -m pip install --quiet --group lowest
	PYTHONPATH= $(LOWEST)/bin/python -m pytest -n auto --require-optional \
		--ignore=tests/project/test_build.py \
		--deselect=tests/project/test_bench.py::test_the_players_weights_can_be_fitted $(ARGS)
	PYTHONPATH= $(LOWEST)/bin/python -m pytest tests/rl/test_sb3.py

lint: $(VENV)/.group-lint $(VENV)/.group-integration
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(ON_PATH) cython-lint src
	$(BIN)/mypy --strict src
	PYTHONPATH=src $(BIN)/lint-imports --no-cache

format: $(VENV)/.group-lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# This build has an environment of its own, so it never replaces the one in src. The optional
# packages are not there, which leaves out the tests that are about them.
# Python is not instrumented: the runtime must be preloaded, with the C++ library whose
# exceptions it intercepts. Python also frees little at exit, so tests look for leaks instead.
SANITIZED := $(VENV)/sanitized
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: $(SANITIZED)/.created
	$(SANITIZED)/bin/python -m pip install --quiet --group test --group build
	CC=gcc CFLAGS='$(SANITIZERS) -fno-wrapv -fno-omit-frame-pointer' LDFLAGS='$(SANITIZERS)' \
	FASTMINES_BOUNDSCHECK=1 $(SANITIZED)/bin/python -m pip install --quiet --no-build-isolation .
	LD_PRELOAD="$$(gcc -print-file-name=libasan.so) libstdc++.so.6" \
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:malloc_context_size=2 \
	UBSAN_OPTIONS=print_stacktrace=1 PYTHONMALLOC=malloc PYTHONPATH= FASTMINES_BACKEND=cython \
	$(SANITIZED)/bin/python -m pytest -n auto -rfE --capture=sys \
		-m 'not unsanitized' --ignore=tests/project/test_bench.py $(ARGS)

# The sdist, and a wheel built from it, go to dist; on Linux, a manylinux wheel to wheelhouse.
wheel: $(VENV)/.group-release
	rm -rf dist wheelhouse src/*.egg-info
	FASTMINES_BOUNDSCHECK=0 $(BIN)/python -m build
	$(BIN)/twine check --strict dist/*
ifeq ($(shell uname),Linux)
	$(ON_PATH) auditwheel repair --wheel-dir wheelhouse dist/*.whl
endif

# This system's wheels, built from the sdist and tested as for a release, go to wheelhouse. On Linux
# that needs Docker or Podman. `make wheels ONLY=cp313-manylinux_x86_64` picks out one.
wheels: $(VENV)/.group-wheels
	rm -rf dist src/*.egg-info
	FASTMINES_BOUNDSCHECK=0 $(BIN)/python -m build --sdist
	$(BIN)/python -m cibuildwheel --output-dir wheelhouse $(if $(ONLY),--only '$(ONLY)') dist/*.tar.gz

# `make bench NAME=fill` picks out one benchmark.
bench: $(BUILT) $(VENV)/.group-bench
	FASTMINES_BACKEND=cython $(BIN)/python -m bench $(NAME)

clean:
	rm -rf $(VENV) build dist wheelhouse src/*.egg-info
	find src \( -name '*.so' -o -name '*.pyd' \) -delete

$(VENV)/.created $(SANITIZED)/.created $(LOWEST)/.created $(LLM)/.created:
	@echo "Setting up a virtual environment in $(@D)"
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --upgrade 'pip>=25.1'
	touch $@

# An extension that is newer than the stamp was built some other way, with unknown settings.
$(BUILT): $(VENV)/.created pyproject.toml setup.py $(KERNELS) $(shell find src -name '*.so')
	@echo "Fetching NumPy and Cython, and compiling $(words $(filter %.pyx,$(KERNELS))) modules. This is the slow step, and is done once."
	@rm -f $(VENV)/.built*
	$(BIN)/python -m pip install --editable .
	touch $@

# On Linux, PyPI's PyTorch is a CUDA build of several GB. It works, but a CPU build is enough:
# pip prefers one that its configuration offers, or set TORCH_INDEX to PyTorch's CPU index.
$(VENV)/.group-rl $(VENV)/.group-bench: $(VENV)/.group-torch
$(VENV)/.group-torch: $(VENV)/.created pyproject.toml
	$(INSTALL) $(TORCH)
	touch $@

$(VENV)/.group-%: $(VENV)/.created pyproject.toml
	$(INSTALL) --group $*
	touch $@
