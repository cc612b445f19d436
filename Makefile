# The Python that makes .venv. By default, a supported one that is installed.
PYTHON ?=
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PYTEST := $(BIN)/pytest --quiet --numprocesses auto --dist worksteal
# Prints "no" only when the settings are sound and hold no token. The bot itself explains a wrong setting.
HAS_TOKEN := $(BIN)/python -c 'from bot import config; print("yes" if config.load().discord_token else "no")'

.PHONY: run demo test test-slow lint bench races train talk pictures reference release

## Start the bot; with no token, the practice table.
run: .venv/run.installed
	@if [ "$$($(HAS_TOKEN) 2>/dev/null)" = no ]; then \
		echo "No DISCORD_TOKEN is set (see .env.example), so this opens the practice table."; \
		exec $(BIN)/lastcall demo; \
	else \
		exec $(BIN)/lastcall; \
	fi

## Open the practice table.
demo: .venv/run.installed
	$(BIN)/lastcall demo

test: .venv/dev.installed
	$(PYTEST) -m "not slow"

## Run the whole evenings, the tests of processes, and others that take seconds.
test-slow: .venv/dev.installed
	$(PYTEST) -m slow

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Measure speed and memory.
bench: .venv/dev.installed
	$(BIN)/python -m tools.benchmarks

## Count wrong cards while five press at once and the bot is killed.
races: .venv/dev.installed
	$(BIN)/python -m tools.races

## Train the creation chat's models on the examples in bot/locales/*/talk/.
train: .venv/dev.installed
	$(BIN)/python -m tools.talk.train

## Count what the creation chat reads right, asks about and reads wrong, on messages that it never learned.
talk: .venv/dev.installed
	$(BIN)/python -m tools.talk.measure

## Take the docs' pictures from the practice table.
pictures: .venv/dev.installed
	$(BIN)/python -m tools.pictures

## Write the command reference from the command tree.
reference: .venv/dev.installed
	$(BIN)/python -m tools.reference

## Record what the version in pyproject.toml offers and stores, in tests/released/.
release: .venv/dev.installed
	$(BIN)/python -m tools.release

.venv/run.installed: pyproject.toml constraints.txt
	@sh tools/make-venv "$(PYTHON)"
	$(INSTALL) --editable '.[demo]'
	@touch $@

.venv/dev.installed: pyproject.toml constraints.txt
	@sh tools/make-venv "$(PYTHON)"
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run.installed
