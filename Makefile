PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
# Given to every debug build alike, since a change of flags rebuilds everything.
SWIFT_FLAGS ?=

# On Linux, the installed binary then runs where there is no Swift toolchain.
RELEASE_FLAGS := $(if $(filter Linux,$(shell uname)),--static-swift-stdlib)
# macOS allows a process 256 open files, and the tests run side by side.
MORE_DESCRIPTORS := $(if $(filter Darwin,$(shell uname)),ulimit -S -n 4096 &&)
# Tests otherwise all start at once, and one that waits for a reply then waits behind every other until it times out.
export SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH ?= 12
PYTHON_TOOLS := .build/python-tools
CONFORMANCE_TOOLS := .build/conformance-tools

.PHONY: demo test scenarios install lint docs browser interop conformance soak corpus fuzz tsan consumer bench \
	bundle prebuilt examples templates setup
.NOTPARALLEL:

demo: examples
	swift run $(SWIFT_FLAGS) BlogDemo

test: setup
	$(MORE_DESCRIPTORS) swift test $(SWIFT_FLAGS)

# The programs of Tests/Scenarios, or those whose folders match SCENARIOS, such as 'writes/*'.
scenarios: setup
	swift build $(SWIFT_FLAGS)
	$(MORE_DESCRIPTORS) python3 -B Tests/Scenarios/run.py .build/debug '$(or $(SCENARIOS),*)'

install: setup
	@Scripts/install-dependencies static
	RESTGEN_ONLY=products swift build -c release --product restgen $(RELEASE_FLAGS)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -s .build/release/restgen "$(DESTDIR)$(PREFIX)/bin/restgen"

# The package .build/restgen-prebuilt, whose plugins run a release generator from an artifact bundle.
bundle: setup
	Scripts/build-generator .build/generators
	python3 Scripts/bundle.py .build/generators .build/restgen-prebuilt

lint:
	@Scripts/install-dependencies shellcheck
	@Scripts/install-dependencies python $(PYTHON_TOOLS) Scripts/lint-requirements.txt
	find . -name .build -prune -o -name '*.swift' -exec swift format lint --strict --parallel {} +
	shellcheck .ci/run Benchmarks/run Fuzz/run Interop/start-nginx Interop/with-servers \
		Scripts/build-generator Scripts/consumer-support.sh Scripts/install-dependencies Scripts/test-consumer Scripts/test-prebuilt \
		$$(grep -l '^#!/bin/sh' Tests/Scenarios/*/*/check)
	$(PYTHON_TOOLS)/bin/ruff check --no-cache --line-length 120 Benchmarks/*.py Interop Tests/Browser \
		Tests/Conformance Tests/Scenarios Tests/Soak Scripts/*.py $$(grep -l '^#!.*python' Tests/Scenarios/*/*/check)
	$(PYTHON_TOOLS)/bin/mypy --cache-dir .build/mypy --disallow-untyped-defs --ignore-missing-imports Interop/django \
		Interop/fastapi/shop.py Interop/jsonapi Tests/Browser Tests/Conformance Tests/Scenarios/*.py Tests/Scenarios/support Tests/Soak Benchmarks/*.py Scripts/*.py

# The libraries' reference, into .build/documentation. A warning or a missing doc comment fails it.
docs: setup
	swift build $(SWIFT_FLAGS)
	python3 Scripts/documentation.py .build/debug .build/documentation

# The mock's page, in headless Chromium.
browser: setup
	@Scripts/install-dependencies browser
	swift build $(SWIFT_FLAGS) --product restgen
	python3 -B -m unittest discover --start-directory Tests/Browser

# Generated clients against real Rails, Django, FastAPI and Laravel apps, and nginx.
interop: setup
	swift build $(SWIFT_FLAGS) --build-tests
	Interop/with-servers swift test --skip-build --filter RestGenInteropTests

# Each schema's OpenAPI export, against a validator and against the schema's mock.
conformance: setup
	@Scripts/install-dependencies python $(CONFORMANCE_TOOLS) Tests/Conformance/requirements.txt
	swift build $(SWIFT_FLAGS) --product restgen
	$(CONFORMANCE_TOOLS)/bin/python -B Tests/Conformance/check_export.py .build/debug/restgen Schemas/*.yaml \
		Tests/Conformance/shapes.yaml

# 200 connections to the mock, some slow and some dropped: no lost write and no leak. Linux only.
soak: setup
	swift build $(SWIFT_FLAGS) --product restgen
	python3 -B Tests/Soak/soak.py .build/debug/restgen

# Every OpenAPI document of the corpus, generated and compiled. CORPUS=--small leaves out the large ones.
corpus: setup
	swift build $(SWIFT_FLAGS)
	python3 Scripts/corpus.py .build/debug $(CORPUS)

# libFuzzer and AddressSanitizer over each parser, or over those of FUZZ_TARGETS, for FUZZ_SECONDS each.
FUZZ_SECONDS ?= 60
fuzz: setup
	Fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# The tests of all that threads share, under ThreadSanitizer.
tsan: setup
	SWIFT_BACKTRACE=enable=no swift test --scratch-path .build/tsan --sanitize=thread \
		--filter '^RestGen(Client|GeneratedClient|HTTP|Live|Mock|Store|Web|Work)Tests\.'

# Both plugins, from a package outside this checkout. CONSUMER=--debug-only leaves out its release build.
consumer: setup
	swift build $(SWIFT_FLAGS) --product restgen
	Scripts/test-consumer .build/debug/restgen $(CONSUMER)

# The prebuilt plugins, from a package outside this checkout that cannot use libyaml's header.
prebuilt: bundle
	Scripts/test-prebuilt .build/restgen-prebuilt

# Every figure of docs/performance.md, or those of the parts in BENCH.
bench: setup
	SWIFT_FLAGS="$(SWIFT_FLAGS)" Benchmarks/run $(BENCH)

# Brings the generator's copy of Templates/ up to date.
templates:
	python3 Scripts/embed_templates.py

# Brings the checked-in example up to date.
examples: setup
	swift run $(SWIFT_FLAGS) restgen generate Schemas/blog.yaml -o Examples/CheckedIn/Sources/BlogDemo/Generated

setup:
	@Scripts/install-dependencies build
