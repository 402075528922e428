# Each target makes its own virtual environment. All it takes is Python 3.11 or newer.
RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(RECENT)' 2>/dev/null && echo $$p && break; done)
VENV ?= .venv
PYTEST_ARGS ?= -n auto

RUNTIME := $(VENV)-runtime
DEMO := $(VENV)-demo
DEV := $(VENV)-dev
BASELINE := $(VENV)-bench

.PHONY: help run demo test lint pytest soak bench screenshots docs clean
.DELETE_ON_ERROR:

help:
	@sed -n 's/^\([a-z]*\):.*## /make \1: /p' Makefile

run: $(RUNTIME)/ready ## run the bot on Discord
	@exec $(RUNTIME)/bin/leadline run

demo: $(DEMO)/ready ## play at a local table in the browser, with no token
	@exec $(DEMO)/bin/leadline demo

test: lint pytest ## lint, types and tests

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

pytest: $(DEV)/ready
	$(DEV)/bin/python -m pytest $(PYTEST_ARGS)

soak: $(DEV)/ready ## the hosting tests at full length
	SOAK=1 $(DEV)/bin/python -m pytest -rsP --show-capture=stdout tests/hosting

bench: $(RUNTIME)/ready $(BASELINE)/ready ## measure the bot beside simpler ones
	BASELINE_PYTHON="$(abspath $(BASELINE))/bin/python" $(RUNTIME)/bin/python -m bench $(BENCH_ARGS)

screenshots: $(DEV)/ready ## retake the pictures in the docs
	$(DEV)/bin/python -m tests.screenshots

docs: $(DEV)/ready ## rewrite docs/commands.md
	$(DEV)/bin/python -m tests.reference

clean: ## remove the virtual environments
	rm -rf $(RUNTIME) $(DEMO) $(DEV) $(BASELINE)

$(VENV)-%/ready: requirements/%.txt $(wildcard requirements/*.txt) pyproject.toml
	@test -n "$(PYTHON)" || { echo "Leadline needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	$(if $(filter bench,$*),,$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps -e .)
	@touch $@
