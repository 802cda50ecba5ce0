PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/installed-demo
	@$(BIN)/python -m bot start

test: .venv/installed-test
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/installed-test .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-test
	$(BIN)/python -m bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hardtack needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed-%: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing what is needed into .venv. This happens once."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
