# Each target sets up what it needs in .venv. `make play ARGS="guts --players 5"` passes arguments.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
# Numba has no build for some Pythons and machines, and only the solver's speed depends on it.
TRY_FAST := $(INSTALL) --only-binary numba --only-binary llvmlite --editable ".[fast]" 2> /dev/null \
	|| echo "The fast extra could not be installed here, so the solver will be slower."

.PHONY: run host play test test-slow test-core lint docs book bench clean

run: $(VENV)/has-run
	@$(BIN)/prial serve $(ARGS)

host: $(VENV)/has-run
	@$(BIN)/prial serve --lan $(ARGS)

play: $(VENV)/has-run
	@$(BIN)/prial play $(ARGS)

# Without a browser, Caddy or Node, this skips the tests that need it, and says how to get it.
test test-slow: $(VENV)/has-test $(if $(shell command -v npm),node_modules)
	$(PYTEST) -m "$(if $(filter test,$@),not )slow" $(ARGS)

# The quicker tests that need no browser and no extra, for a Python that the extras do not support yet.
test-core: $(VENV)/has-test-core
	$(PYTEST) -m "not browser and not extra and not slow" --ignore tests/research --ignore tests/released $(ARGS)

lint: $(VENV)/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python docs/check_types.py
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc --checkJs

docs: $(VENV)/has-run
	$(BIN)/python docs/make_games.py

book: $(VENV)/has-run
	$(BIN)/python -m prial._solver.book

bench: $(VENV)/has-bench
	$(BIN)/python benchmarks/playouts.py
	$(BIN)/python benchmarks/ranking.py
	$(BIN)/python benchmarks/environments.py
	$(BIN)/python benchmarks/batches.py
	$(BIN)/python benchmarks/decisions.py
	$(BIN)/python benchmarks/shuffles.py
	$(BIN)/python benchmarks/load.py
	$(BIN)/python benchmarks/faults.py
	$(BIN)/python benchmarks/season.py
	$(BIN)/python benchmarks/crash.py
	$(BIN)/python benchmarks/thinking.py
	$(BIN)/python benchmarks/marks.py
	$(BIN)/python benchmarks/solver.py

clean:
	rm -rf $(VENV) dist node_modules

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Prial needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV), which is needed only once..."
	@$(INSTALL) --editable ".$(if $(filter run,$*),,[$*])"
	@$(if $(filter run bench,$*),$(TRY_FAST))
	@touch $@
