# Every target does its own set-up; a machine needs only Python and make.
PYTHON ?= python3
UV := .envs/uv/bin/uv
BIN := .venv/bin
SQL := macros models snapshots tests/singular
INSTALL := $(UV) pip install --quiet --compile-bytecode

export DO_NOT_TRACK := 1
export DBT_SEND_ANONYMOUS_USAGE_STATS := false

.PHONY: demo test lint format setup system-packages lock bench

demo: .envs/demo/ready
	.envs/demo/bin/rowcall demo

test: lint setup system-packages
	$(BIN)/pytest -n 2 --dist loadfile -q --durations=15

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfmt --check --quiet $(SQL)

format: .venv/ready
	$(BIN)/ruff check --fix --quiet .
	$(BIN)/ruff format .
	$(BIN)/sqlfmt --quiet $(SQL)

bench: .venv/ready system-packages
	PYTHONPATH=tests $(BIN)/python ci/benchmarks/run.py $(BENCH)

lock: $(UV)
	$(UV) pip compile --quiet pyproject.toml --universal --python-version 3.10 --all-extras \
		--group dev --no-header --no-annotate --output-file requirements.lock

setup: .venv/ready .envs/bigquery-emulator/ready .envs/dbt-1.10/ready .envs/dbt-1.12/ready

system-packages:
	sh ci/system-packages.sh

$(UV):
	$(PYTHON) -m venv .envs/uv
	.envs/uv/bin/pip install --quiet uv

.venv/ready: requirements.lock | $(UV)
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info >= (3, 14) and \
		'The tests run dbt 1.10 and 1.11, which need Python 3.13 or older. Set PYTHON=.')"
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(@D)
	$(INSTALL) --python $(@D) --requirement requirements.lock --editable .
	touch $@

.envs/demo/ready: PACKAGES = --constraint requirements.lock --editable '.[duckdb]'
# The emulator pins its own DuckDB and sqlglot. uv finds or fetches a Python that suits it.
.envs/bigquery-emulator/ready: private override PYTHON = '>=3.11,<3.14'
.envs/bigquery-emulator/ready: PACKAGES = 'crucible-emulator[server]==0.1.0a2'
.envs/dbt-1.10/ready: PACKAGES = --editable . 'dbt-core~=1.10.0' dbt-duckdb dbt-postgres
# Building the parser from source downloads a binary; 1.12.0 has a wheel of it.
.envs/dbt-1.12/ready: PACKAGES = --editable . dbt-core==1.12.0 dbt-duckdb dbt-postgres \
	--only-binary dbt-core-experimental-parser --prerelease if-necessary-or-explicit \
	dbt-core-experimental-parser==2.0.0a4

.envs/%/ready: requirements.lock | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(@D)
	$(INSTALL) --python $(@D) $(PACKAGES)
	touch $@
