# Each target sets up what it needs in a virtual environment.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: lab test lint bench coverage notebooks docs

lab: $(VENV)/.has-lab
	$(BIN)/cmx-viz lessons

test: $(VENV)/.has-test
	$(BIN)/pytest --numprocesses 2 --dist loadfile
	$(BIN)/pytest --nbval --nbval-current-env notebooks/*.ipynb

lint: $(VENV)/.has-test $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python docs/check_help.py

bench: $(VENV)/.has-bench
	$(BIN)/python benchmarks/computation.py
	$(BIN)/python benchmarks/pictures.py
	$(BIN)/python benchmarks/explorers.py

coverage: $(VENV)/.has-bench
	OPENBLAS_NUM_THREADS=1 $(BIN)/python benchmarks/simulate.py

notebooks: $(VENV)/.has-test
	$(BIN)/python notebooks/refresh.py

docs: $(VENV)/.has-lab
	$(BIN)/python docs/refresh.py

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)
