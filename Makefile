PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint catalogue

run: .venv/.run
	$(BIN)/python -m streamlit run app.py

test: .venv/.develop
	$(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes --package typescript@5.9 tsc --project bncore/toolkit/widgets/js

# Brings the Chinese catalogue in line with the source. New entries are left empty, to be filled in.
catalogue: .venv/.run
	$(BIN)/python -m tests.catalogue

.venv/.run: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or newer is needed: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# Dependency groups need pip 25.1.
.venv/.develop: .venv/.run pyproject.toml
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --group test --group lint --group peers
	touch $@
