PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run demo test lint

## Start the bot; with no token, the practice table.
run: .venv/run.installed
	@if $(BIN)/python -c 'from bot.config import Settings as S; raise SystemExit(S().discord_token is None and 3)' \
		2>/dev/null || [ $$? -ne 3 ]; then exec $(BIN)/lastcall; fi; \
	echo "No DISCORD_TOKEN is set (see .env.example), so this opens the practice table."; \
	exec $(BIN)/lastcall demo

demo: .venv/run.installed
	$(BIN)/lastcall demo

test: .venv/dev.installed
	$(BIN)/pytest --quiet --numprocesses auto

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[demo]'
	@touch $@

.venv/dev.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run.installed
