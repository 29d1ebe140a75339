# Each target sets up what it needs in .venv. Only Python 3.11 or later is assumed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: docs demo test rules vsix

demo: .venv/installed
	cd examples/apiary && ../../$(BIN)/coherence check --fail-on never

test: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# In this order: each step reads what the one before wrote.
rules: .venv/installed-rules
	$(BIN)/python -m tools.build_units
	$(BIN)/python -m tools.build_coto
	$(BIN)/python -m tools.build_retrieval
	$(BIN)/python -m tools.build_rulebase
	$(BIN)/python -m tools.build_concepts

docs: .venv/installed
	$(BIN)/python -m tools.build_docs

# Needs Node.js 22.18 or later.
vsix: editors/vscode/node_modules/installed
	mkdir -p dist
	cd editors/vscode && npm run --silent package -- --out ../../dist/coherence.vsix

editors/vscode/node_modules/installed: editors/vscode/package.json
	cd editors/vscode && npm install --silent
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ .venv/installed
