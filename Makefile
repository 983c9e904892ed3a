PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
LOWEST ?= .venv-lowest
# Requirements that replace a lowest version, as in EXCEPT=torch==2.13.0.
EXCEPT ?=

.PHONY: quick compiled test test-fast test-docs test-lowest lint docs bench wheel-check

quick: $(VENV)/.installed
	$(BIN)/imbench run quick

# The tests start many processes, each of which would compile the source where Python may not cache it.
compiled: $(VENV)/.installed-all
	$(BIN)/python -m compileall -q imbench plugins

test: compiled
	$(BIN)/pytest --numprocesses auto --dist loadfile

test-fast: compiled
	$(BIN)/pytest --numprocesses auto --dist loadfile -m "not slow"

test-docs: compiled
	$(BIN)/pytest --numprocesses auto tests/docs

test-lowest: $(LOWEST)/.installed
	$(LOWEST)/bin/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.installed-all
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.installed-all
	$(BIN)/mkdocs build

bench: $(VENV)/.installed-all
	$(BIN)/python -m benchmarks $(ONLY)

wheel-check: $(VENV)/.installed-all
	bash .ci/check-wheel $(BIN)/python

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed-all: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[boosting,credit,dask,dev,docs,pretrained]'
	touch $@ $(VENV)/.installed

$(LOWEST)/.installed: pyproject.toml .ci/lowest-versions.py
	$(PYTHON) -m venv $(LOWEST)
	$(LOWEST)/bin/python .ci/lowest-versions.py $(EXCEPT) > $(LOWEST)/constraints.txt
	$(LOWEST)/bin/python -m pip install --quiet --constraint $(LOWEST)/constraints.txt \
		--editable '.[boosting,credit,dask,dev]'
	touch $@
