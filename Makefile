PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test test-ci test-full test-browser test-other-slow lab lint notebooks

demo: $(INSTALLED)  ## Grade a sample class
	$(BIN)/pegboard demo

test: $(INSTALLED)  ## The quick tests, and every source notebook against its stored outputs
	$(BIN)/pytest -q -n auto --dist loadscope --nbval source tests

test-ci: $(INSTALLED)  ## The answer bank, a browser test for each board, Colab's versions, an install
	$(BIN)/pytest -q -n auto --dist worksteal -m ci

test-full: test  ## Every test: also the other seeds, the mutants, Wine and the other Pythons
	$(MAKE) --no-print-directory --jobs 2 --keep-going test-browser test-other-slow
	bash .ci/other-pythons

test-browser: $(INSTALLED)
	$(BIN)/pytest -q -m slow tests/browser

# The browser tests spend much of their time waiting. These run meanwhile, and give way to them.
test-other-slow: $(INSTALLED)
	nice -n 5 $(BIN)/pytest -q -m slow -n auto --dist worksteal --ignore tests/browser

lab: $(INSTALLED)  ## Open a student's copy of the notebooks; work already in lab/ is kept
	@mkdir -p lab
	@for notebook in release/*/*.ipynb; do \
		test -e "lab/$${notebook##*/}" || cp "$$notebook" lab/; \
	done
	@$(BIN)/python scripts/write_front_page.py lab/START_HERE.ipynb
	$(BIN)/jupyter lab --ServerApp.root_dir=lab \
		--LabApp.default_url=/lab/tree/START_HERE.ipynb $(LAB_FLAGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

notebooks: $(INSTALLED)  ## After a change to source/ or the kit
	$(BIN)/python scripts/refresh_notebooks.py

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pegboard needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@echo "Installing Pegboard and Jupyter into .venv. This takes a minute or two, once."
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	@touch $@
