# `make ci` needs Python, cargo-deny, ruff, mypy, and the llvm-cov and llvm-profdata of rustc's LLVM.

PYTHON = $(shell git ls-files '*.py' '*.pyi')

.PHONY: test test-models ci format-check clippy doc licences python-lint coverage examples fuzz bench browser dist check-release

test:
	cargo test

# Both providers against a running server with both APIs, such as llama.cpp:
#   make test-models URL=http://127.0.0.1:8080 [MODEL=name]
test-models:
	MODEL_URL="$(URL)" MODEL_NAME="$(MODEL)" cargo test --test models -- --ignored --test-threads 1

ci: format-check clippy doc licences python-lint coverage

format-check:
	cargo fmt --all --check

clippy:
	cargo clippy --workspace --all-targets --all-features --locked -- -D warnings
	cargo clippy -p fieldwright --no-default-features --locked -- -D warnings

doc:
	RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --locked

licences:
	cargo deny --locked check licenses

python-lint:
	ruff check $(PYTHON)
	mypy --ignore-missing-imports $(filter-out tests/% crates/python/tests/%,$(PYTHON))

coverage:
	scripts/coverage planner:90 text:85 regex:85 validation:85

# Rewrites the output under each command in the README, the docs and the snapshots.
examples:
	REWRITE_EXAMPLES=1 cargo test --test engine examples::

TARGET = $(or $(CARGO_TARGET_DIR),target)

# Clicks through a report. It needs `chromium` on the PATH.
browser:
	cargo build --locked --bin fieldwright
	scripts/test-browser $(TARGET)/debug/fieldwright

# An archive of the command for this machine, in target/dist.
dist:
	cargo build --release --locked --bin fieldwright
	scripts/dist $(TARGET)/release/fieldwright $(TARGET)/dist

# Installs the last commit in each way that users can, and runs it. It takes about half an hour.
check-release: dist
	scripts/check-release $(TARGET)

# Feeds the readers mutated files. Set FUZZ_SEED to repeat a run, and FUZZ_CASES to lengthen it.
FUZZ_CASES ?= 100000
FUZZ_SEED ?= $(shell date +%s)
fuzz:
	FUZZ_CASES=$(FUZZ_CASES) FUZZ_SEED=$(FUZZ_SEED) cargo test --test formats fuzz::

# Measures against other tools; see docs/performance.md. CORPUS names folders to time, ONLY one group.
PEERS = $(TARGET)/bench/venv
bench:
	cargo build --release --locked --bin fieldwright --example timing
	test -x $(PEERS)/bin/pip || python3 -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --disable-pip-version-check -r bench/requirements.txt
	which pdftotext time >/dev/null || { apt-get update -qq && apt-get install -qq --yes poppler-utils time; }
	$(PEERS)/bin/python bench/main.py $(if $(ONLY),--only $(ONLY)) $(CORPUS)
