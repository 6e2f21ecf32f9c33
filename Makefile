# Each target sets up what it needs in .venv. `make run ARGS="guts --players 5"` passes arguments.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint docs bench clean

run: .venv/has-run
	@$(BIN)/prial play $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-run
	$(BIN)/python docs/make_games.py

bench: .venv/has-bench
	$(BIN)/python benchmarks/playouts.py
	$(BIN)/python benchmarks/ranking.py
	$(BIN)/python benchmarks/crash.py
	$(BIN)/python benchmarks/thinking.py

clean:
	rm -rf .venv dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Prial needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv, which is needed only once..."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(if $(filter run,$*),,[$*])"
	@touch $@
