PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format benchmarks docs pictures lock

run: .venv/.app
	$(BIN)/forethought

test: .venv/.dev
	$(BIN)/python -m scripts.chromium
	$(BIN)/pytest --numprocesses 3 --dist loadfile

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npm run --silent format

benchmarks: .venv/.dev
	$(BIN)/pip install --quiet -e ".[benchmarks]"
	$(BIN)/python -m benchmarks
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.tasks
	$(BIN)/python -m benchmarks.long_runs
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.load --async-mode threading
	$(BIN)/python -m benchmarks.load --churn-minutes 10
	$(BIN)/python -m benchmarks.studies

docs: .venv/.dev
	$(BIN)/python -m scripts.reference

pictures: .venv/.dev
	$(BIN)/python -m scripts.pictures

lock: .venv/.dev
	echo "-e ." | $(BIN)/uv pip compile - --quiet --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements.txt

.venv/.app: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Forethought needs Python 3.11 or newer: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/pip install --quiet -r requirements.txt -e ".[dev]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
