# If the user sets PYTHON, .venv must use that interpreter. Otherwise any working .venv is kept.
IS_PYTHON_SET := $(if $(PYTHON),yes)
PYTHON ?= $(if $(shell python3.15 -V 2>/dev/null),python3.15,python3)
BIN := .venv/bin
# Each file records that a dependency group of pyproject.toml is installed.
BOOK_PACKAGES := .venv/book-installed
DEV_PACKAGES := .venv/dev-installed
INSTALL := $(BIN)/uv pip install --python .venv --constraints requirements.txt

# uv compiles no bytecode, so Python must be free to cache it when it first imports a module.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book test test-browser test-install lint snapshots serve lab pdf clean create-venv

book: $(BOOK_PACKAGES)
	@$(BIN)/python -m coursetools build

serve: $(BOOK_PACKAGES)
	@$(BIN)/python -m coursetools serve

test: $(DEV_PACKAGES)
	$(BIN)/python -m pytest -n auto

test-browser: book $(DEV_PACKAGES)
	$(BIN)/python -m pytest -n 2 tests/browser

test-install: $(DEV_PACKAGES)
	$(BIN)/python -m pytest -n 2 tests/install

lint: $(DEV_PACKAGES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.13 ci

snapshots: $(BOOK_PACKAGES)
	$(BIN)/python -m coursetools snapshots

lab: $(BOOK_PACKAGES)
	$(BIN)/python -m coursetools copies --out lab
	$(BIN)/jupyter lab lab/index.ipynb --notebook-dir lab

pdf: book
	$(BIN)/python -m coursetools pdf

clean:
	rm -rf _build

# Prints an interpreter's base installation and version; nothing if it is broken or too old.
IDENTIFY := -c 'import os, sys; sys.version_info >= (3, 15) and print(os.path.realpath(sys.base_prefix), sys.version_info[:2])' 2>/dev/null
ACTUAL := $(shell test -x $(BIN)/uv && $(BIN)/python $(IDENTIFY))
EXPECTED := $(if $(IS_PYTHON_SET),$(shell $(PYTHON) $(IDENTIFY)),$(ACTUAL))
IS_VENV_USABLE := $(and $(ACTUAL),$(findstring $(ACTUAL),$(EXPECTED)),$(findstring $(EXPECTED),$(ACTUAL)))

$(BOOK_PACKAGES): requirements.txt pyproject.toml $(if $(IS_VENV_USABLE),,create-venv)
	$(INSTALL) --group book --editable .
	@touch $@

$(DEV_PACKAGES): $(BOOK_PACKAGES)
	$(INSTALL) --group dev
	@touch $@

create-venv:
	@test -n "$$($(PYTHON) $(IDENTIFY))" || { \
	  echo "This needs Python 3.15 or later, but $(PYTHON) gives: $$($(PYTHON) --version 2>&1)"; \
	  echo "Install it, or give its path, as in: make PYTHON=/usr/local/bin/python3.15"; exit 1; } >&2
	@python=$$($(PYTHON) -c 'import sys; print(sys._base_executable)') && \
	  echo "Creating .venv with $$python" && rm -rf .venv && "$$python" -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt uv
