set positional-arguments

# List the recipes.
default:
    @just --list

# Build target/release/ctyck.
build:
    cargo build --release

# Run the tests that need only Rust, or those whose names hold FILTER.
test *FILTER:
    cargo test --workspace -- "$@"

# Run the C tests on the release binary, or those whose names hold FILTER.
test-release *FILTER:
    cargo test --release -p ctyck --test testsuite -- "$@"

# Run all that CI runs. On Debian, this installs the programs that some tests drive.
ci:
    .ci/run

# Run the C tests under valgrind, or those whose names hold FILTER.
valgrind *FILTER:
    CTYCK_BINARY="valgrind --quiet --error-exitcode=9 '$(realpath -m "${CARGO_TARGET_DIR:-target}")/debug/ctyck'" \
        cargo test -p ctyck --test testsuite -- "$@"

# Time ctyck beside gcc, clang and tcc, on a compile database or on generated input. See `just bench --help`.
bench *DATABASE: build
    cargo run --quiet -p ctyck --example bench -- "$@"

# Write docs/diagnostics.md from the catalog, and the README's picture from a real run.
docs:
    cargo run --quiet -p ctyck -- --explain all > docs/diagnostics.md
    cargo run --quiet -p ctyck --example picture -- "${CARGO_TARGET_DIR:-target}/debug/ctyck" > docs/output.svg

# Make an archive in dist/ with the binary, its man page and shell completions, laid out as /usr/local is, and pack the extension for VS Code.
dist: build
    #!/usr/bin/env bash
    set -euo pipefail
    ctyck="${CARGO_TARGET_DIR:-target}/release/ctyck"
    name="$("$ctyck" --version | tr ' ' -)-$(rustc --print host-tuple)"
    root="dist/$name"
    rm -rf "$root"
    mkdir -p "$root"/{bin,share/{doc/ctyck,man/man1,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}}
    cp "$ctyck" "$root/bin"
    cp -r README.md LICENSE docs "$root/share/doc/ctyck"
    "$ctyck" --generate man > "$root/share/man/man1/ctyck.1"
    "$ctyck" --generate bash > "$root/share/bash-completion/completions/ctyck"
    "$ctyck" --generate zsh > "$root/share/zsh/site-functions/_ctyck"
    "$ctyck" --generate fish > "$root/share/fish/vendor_completions.d/ctyck.fish"
    tar -C dist -czf "$root.tar.gz" "$name"
    echo "$root.tar.gz"
    extension="dist/$("$ctyck" --version | tr ' ' -).vsix"
    crates/ctyck/setup/vscode-extension/pack "$extension"
    echo "$extension"
