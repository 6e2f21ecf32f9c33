# Each target sets up what it needs in .venv. `make play ARGS="guts --players 5"` passes arguments.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run host play test lint docs book bench clean

run: .venv/has-run
	@$(BIN)/prial serve $(ARGS)

host: .venv/has-run
	@$(BIN)/prial serve --lan $(ARGS)

play: .venv/has-run
	@$(BIN)/prial play $(ARGS)

# Without Node, the tests skip the accessibility checks and say so.
test: .venv/has-test $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/has-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc --checkJs

docs: .venv/has-run
	$(BIN)/python docs/make_games.py

book: .venv/has-run
	$(BIN)/python -m prial._solver.book

bench: .venv/has-bench
	$(BIN)/python benchmarks/playouts.py
	$(BIN)/python benchmarks/ranking.py
	$(BIN)/python benchmarks/environments.py
	$(BIN)/python benchmarks/shuffles.py
	$(BIN)/python benchmarks/load.py
	$(BIN)/python benchmarks/faults.py
	$(BIN)/python benchmarks/crash.py
	$(BIN)/python benchmarks/thinking.py
	$(BIN)/python benchmarks/solver.py

clean:
	rm -rf .venv dist node_modules

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Prial needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv, which is needed only once..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
