PREFIX ?= /usr/local
# For flags that a machine needs, such as -Xcc -I/opt/include -Xlinker -L/opt/lib.
SWIFT_FLAGS ?=

ATSCAP := .build/release/atscap
# macOS ships the Swift runtime; elsewhere it is linked in, so that no toolchain is needed to run.
LINKING := $(if $(filter Darwin,$(shell uname)),,--static-swift-stdlib)
SAMPLE := --app Captures/ShopDemo.app --trust Captures/root.pem --config Captures/atscap.json --os ios26
# zsh and sh leave the ~ of PREFIX=~/x alone, and so does make.
at_home = $(patsubst ~/%,$(or $(HOME),~)/%,$(patsubst ~,~/,$1))
DESTINATION := $(call at_home,$(DESTDIR))$(call at_home,$(PREFIX))
ROOT = $(if $(filter ~%,$(firstword $(DESTINATION))),$(error Give the full path of $(DESTINATION)),$(DESTINATION))

SWIFT_VERSION = $(shell swift --version 2>&1 | sed -n 's/.*Swift version \([0-9]*\.[0-9]*\).*/\1/p')
check_swift = $(if $(filter-out 3.% 4.% 5.% 6.0 6.1 6.2,$1),,$(error atscap needs Swift 6.3 \
	(Xcode 26.4 or later, or a swift.org toolchain), and this machine has $(or $1,none)))

# Debian has no ruff, and its formatting changes between releases.
RUFF_VERSION := 0.17.8
RUFF := .build/ruff-$(RUFF_VERSION)/bin/ruff

.PHONY: build setup setup-checks demo test lint format strict mac-check api-check reports browser-test \
	install-test socket-check consumer-test bench fuzz install uninstall dist clean

build: setup
	swift build -c release --product atscap $(LINKING) $(SWIFT_FLAGS)

setup:
	@$(call check_swift,$(SWIFT_VERSION)).ci/setup libraries

setup-checks:
	@$(call check_swift,$(SWIFT_VERSION)).ci/setup checks

$(RUFF): | setup-checks
	python3 -m pip install --quiet --target .build/ruff-$(RUFF_VERSION) ruff==$(RUFF_VERSION)

# The sample run has errors on purpose, so its status must be 1.
demo: build
	$(ATSCAP) analyze Captures/run-2.pcapng --log Captures/release.log $(SAMPLE); test $$? = 1

test: setup
	swift test $(SWIFT_FLAGS)

lint: setup-checks $(RUFF)
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	$(RUFF) check .
	$(RUFF) format --check .
	python3 -m unittest discover --start-directory Tests/Mac

format: $(RUFF)
	swift format --in-place --recursive --parallel Package.swift Sources Tests
	$(RUFF) format .

# It has a folder of its own, since a change of flags rebuilds everything.
strict:
	$(MAKE) test SWIFT_FLAGS='--scratch-path .build/strict -Xswiftc -warnings-as-errors $(SWIFT_FLAGS)'

mac-check: setup setup-checks
	Tests/Mac/compile.py $(SWIFT_FLAGS)

api-check: build setup-checks
	Tests/Consumer/api.py $(dir $(ATSCAP))

# Run 2 fails against run 1, so its status must be 1.
reports: build
	$(ATSCAP) analyze Captures/run-1.pcapng $(SAMPLE) -o Reports/run-1.json > Reports/run-1.txt
	$(ATSCAP) analyze Captures/run-2.pcapng $(SAMPLE) --baseline Reports/run-1.json \
		$(foreach ending,json html md csv sarif xml,-o Reports/run-2.$(ending)) > Reports/run-2.txt; \
		test $$? = 1
	$(ATSCAP) suggest Captures/run-2.pcapng $(SAMPLE) > Reports/run-2.plist

browser-test: build
	@.ci/setup browser
	python3 Tests/Browser/run.py $(ATSCAP)

install-test: build
	Tests/Consumer/install $(ATSCAP)

socket-check: build
	python3 Tests/Consumer/sockets.py $(dir $(ATSCAP))

consumer-test: setup
	Tests/Consumer/library $(SWIFT_FLAGS)

bench: build
	@.ci/setup bench
	python3 Tests/Bench/run.py $(ATSCAP)

fuzz: setup
	Tests/Fuzz/run $(FUZZ_SECONDS)

install: build
	install -d "$(ROOT)/bin" "$(ROOT)/share/man/man1" "$(ROOT)/share/bash-completion/completions" \
		"$(ROOT)/share/zsh/site-functions" "$(ROOT)/share/fish/vendor_completions.d"
	install -s $(ATSCAP) "$(ROOT)/bin/atscap"
	$(ATSCAP) manual > "$(ROOT)/share/man/man1/atscap.1"
	$(ATSCAP) completions bash > "$(ROOT)/share/bash-completion/completions/atscap"
	$(ATSCAP) completions zsh > "$(ROOT)/share/zsh/site-functions/_atscap"
	$(ATSCAP) completions fish > "$(ROOT)/share/fish/vendor_completions.d/atscap.fish"

uninstall:
	cd "$(ROOT)" && rm -f bin/atscap share/man/man1/atscap.1 share/bash-completion/completions/atscap \
		share/zsh/site-functions/_atscap share/fish/vendor_completions.d/atscap.fish

dist: build
	name=atscap-$$($(ATSCAP) --version | sed -n 's/^atscap //p')-$$(uname -s)-$$(uname -m) && \
		rm -rf dist/$$name && $(MAKE) install DESTDIR= PREFIX="$(CURDIR)/dist/$$name" && \
		COPYFILE_DISABLE=1 tar -C dist -czf dist/$$name.tar.gz $$name && \
		rm -r dist/$$name && echo dist/$$name.tar.gz

clean:
	rm -rf .build dist
