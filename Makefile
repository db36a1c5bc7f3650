PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint docs bench

run: .venv/run.stamp
	$(BIN)/chainmail run --or-demo

demo: .venv/run.stamp
	$(BIN)/chainmail demo

test: .venv/dev.stamp
	$(BIN)/pytest -q -n auto

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/dev.stamp
	$(BIN)/python -m tests.support.manual

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks.kills
	$(BIN)/python -m benchmarks.random_play
	-$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.speed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "The bot needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt -e ".[demo]"
	@touch $@

.venv/dev.stamp: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt -c requirements-dev.txt -e ".[demo,postgres,dev]"
	@touch $@ .venv/run.stamp
