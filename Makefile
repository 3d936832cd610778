PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
RUN_ENV := .venv/.run
DEV_ENV := .venv/.dev
WEB_ENV := web/node_modules/.package-lock.json
# --inexact, so that installing for `make run` doesn't remove what `make test` installed.
SYNC := $(UV) sync --frozen --inexact --compile-bytecode --python .tools/bin/python --extra local

export AWS_EC2_METADATA_DISABLED := true
# Container images often set this. Every process that a test starts would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo check test test-web lint format bench reference sdk node

run: $(RUN_ENV)
	@exec $(BIN)/gammonhall serve $(ARGS)

demo: $(RUN_ENV)
	@$(BIN)/gammonhall demo $(ARGS)

check: $(WEB_ENV) $(DEV_ENV)
	@$(MAKE) --no-print-directory -j2 lint test-web
	$(BIN)/pytest -n 2 --dist loadgroup -q -m "not slow" $(ARGS)

test: test-web $(DEV_ENV)
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

test-web: $(WEB_ENV)
	npm --prefix web test

lint: $(WEB_ENV) $(DEV_ENV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm --prefix web run lint

format: $(DEV_ENV)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: $(DEV_ENV)
	$(SYNC) --group bench
	$(BIN)/python -m gammonhall_local.bench $(ARGS)

reference: $(DEV_ENV) $(WEB_ENV)
	$(BIN)/python -m gammonhall_local.reference
	node web/sdk/generate.js

sdk: $(WEB_ENV)
	rm -rf build/sdk dist/gammonhall-client-*.tgz
	mkdir -p build/sdk dist
	cp -R web/sdk/package.json web/sdk/index.d.ts web/sdk/examples build/sdk
	cp -R web/public/js/client build/sdk/src
	cp docs/javascript-client.md build/sdk/README.md
	web/node_modules/.bin/tsc -p web/sdk --noEmit false --incremental false --tsBuildInfoFile null --declaration --emitDeclarationOnly --outDir build/sdk/src
	npm pack --silent ./build/sdk --pack-destination dist

node:
	@command -v npm >/dev/null && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' || { \
		echo "This needs Node.js 20 or later, with npm. Install it from https://nodejs.org or with your package manager."; \
		exit 1; }

$(UV):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet 'uv>=0.9'

$(RUN_ENV): uv.lock pyproject.toml | $(UV)
	$(SYNC) --no-dev
	$(SYNC) --no-dev --extra review || echo "bgsage can't be installed here, so match review is off."
	@touch $@

$(DEV_ENV): uv.lock pyproject.toml | $(RUN_ENV)
	$(SYNC)
	@touch $@

$(WEB_ENV): web/package-lock.json | node
	npm --prefix web ci --no-audit --no-fund

include infra/infra.mk
