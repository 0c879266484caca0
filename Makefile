# `make run` and `make test` need only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

SLOW := tests/browser tests/faults tests/scale tests/live/test_installing.py

.PHONY: run test test-slow lint reader heads messages docs

run: .venv/.run
	@$(BIN)/prefsite serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses=4 --dist=loadfile $(addprefix --ignore=,$(SLOW)) $(ARGS)

test-slow: .venv/.dev
	$(BIN)/pytest $(SLOW) $(ARGS)

lint: export PREFSITE_HOME = $(CURDIR)/.venv/lint-home
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/prefsite makemigrations --check --dry-run

reader: .venv/.dev
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[train]'
	$(BIN)/python -m training.train $(ARGS)
	$(BIN)/python -m training.evaluate tune
	$(BIN)/python -m training.calibrate tune

heads: .venv/.dev
	$(BIN)/python -m training.heads $(ARGS)

messages: export PREFSITE_HOME = $(CURDIR)/.venv/lint-home
messages: .venv/.dev
	$(BIN)/prefsite extract-messages
	$(BIN)/prefsite compilemessages --ignore '.*'

docs: export PREFSITE_HOME = $(CURDIR)/.venv/lint-home
docs: .venv/.dev
	$(BIN)/python docs/tables.py
	$(BIN)/prefsite spectacular --file docs/openapi.yaml

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Prefsite needs Python 3.11 or later. Try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml client/pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]' --editable ./client
	@touch $@ .venv/.run
