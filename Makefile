PREFIX ?= /usr/local
# For flags that a machine needs, such as -Xcc -I/opt/include -Xlinker -L/opt/lib.
SWIFT_FLAGS ?=

ATSCAP := .build/release/atscap
# macOS ships the Swift runtime; elsewhere it is linked in, so that no toolchain is needed to run.
LINKING := $(if $(filter Darwin,$(shell uname)),,--static-swift-stdlib)
SAMPLE := --app Captures/ShopDemo.app --trust Captures/root.pem --config Captures/atscap.json --os ios26
ROOT := $(DESTDIR)$(PREFIX)

.PHONY: build setup demo test lint format strict reports browser-test install-test consumer-test \
	bench fuzz install uninstall dist clean

build: setup
	swift build -c release --product atscap $(LINKING) $(SWIFT_FLAGS)

setup:
	@.ci/setup libraries

# The sample run has errors on purpose, so its status must be 1.
demo: build
	$(ATSCAP) analyze Captures/run-2.pcapng $(SAMPLE); test $$? = 1

test: setup
	swift test $(SWIFT_FLAGS)

# The banned names compile on Linux, but need macOS 26 or a compatibility library.
lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	@! grep -rnE '^[^/]*(InlineArray|RawSpan|UTF8Span|[]a-z0-9)]\.(span|mutableSpan)\b)' Sources --include='*.swift' \
		| grep -vE '(self|Tag)\.span'

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests

strict: setup
	swift build --scratch-path .build/strict -Xswiftc -warnings-as-errors $(SWIFT_FLAGS)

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
	Tests/Consumer/install

consumer-test: setup
	Tests/Consumer/library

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
		tar -C dist -czf dist/$$name.tar.gz $$name && rm -r dist/$$name && echo dist/$$name.tar.gz

clean:
	rm -rf .build dist
