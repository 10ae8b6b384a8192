PYTHON ?= python3
BIN := .venv/bin
TOOLS := .ci/node_modules/.bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary

.PHONY: run test quick lint bench messages generated

run: .venv/.run
	@$(BIN)/python manage.py serve $(if $(filter-out 0,$(LAN)),--lan)

test: .venv/.test
	$(BIN)/python -m pytest -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

quick: .venv/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile -m 'not processes' $(ARGS)

lint: .venv/.test .venv/.lint .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(TOOLS)/biome ci --error-on-warnings
	$(TOOLS)/tsc --project .ci/tsconfig.json
	$(TOOLS)/eslint --config .ci/eslint.config.js static/js
	$(TOOLS)/stylelint --config .ci/stylelint.config.js 'static/css/**/*.css'

bench: .venv/.test
	$(BIN)/python -m tests.bench $(ARGS)

messages: .venv/.test
	$(BIN)/python -m tests.catalogs

generated: .venv/.test
	$(BIN)/python -m tests.generated

$(BIN)/python:
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 16) or sys.exit("Natural Nine needs Python 3.11 to 3.15. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	@echo 'Installing into .venv (the first time takes a minute)'
	@$(PIP) --editable '.$(if $(filter postgres%,$(DATABASE_URL)),[postgres])'
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(PIP) --editable '.[$*]'
	@touch $@

.ci/node_modules: .ci/package.json
	npm install --prefix .ci --no-package-lock --no-audit --no-fund
	@touch $@
