ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: run test lint format benchmarks docs types pictures lock

run: .venv/.app
	$(BIN)/forethought

test: .venv/.dev
	$(BIN)/python -m scripts.chromium
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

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
	$(BIN)/python -m benchmarks.load private watchers --async-mode gevent
	$(BIN)/python -m benchmarks.load private watchers --async-mode threading
	$(BIN)/python -m benchmarks.load worlds growth --memory-mb 250
	$(BIN)/python -m benchmarks.load --churn-minutes 2
	$(BIN)/python -m benchmarks.own_models
	$(BIN)/python -m benchmarks.studies
	$(BIN)/python -m benchmarks.verdicts

docs: .venv/.dev
	$(BIN)/python -m scripts.reference

types: .venv/.dev
	$(BIN)/python -m scripts.page_types

pictures: .venv/.dev
	$(BIN)/python -m scripts.pictures

lock: .venv/.dev
	echo . | $(BIN)/uv pip compile - --quiet --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements.txt
	$(BIN)/python -m scripts.check_wheels

# Platforms get a copy of the project, which may move after the build. Here it is used in place.
.venv/libraries.txt: pyproject.toml requirements.txt
	@$(PYTHON) scripts/check_python.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	grep -vxF . requirements.txt > $@

.venv/.app: .venv/libraries.txt
	$(BIN)/pip install --quiet -r $< -e .
	touch $@

.venv/.dev: .venv/libraries.txt
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python .venv -r $< -e ".[dev]"
	touch .venv/.app $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
