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

# Fuzz the preprocessor, or the parser and all after it, starting from the C tests. It needs cargo-fuzz and a C++ compiler.
fuzz TARGET SECONDS="1800":
    mkdir -p "fuzz/corpus/$1"
    # Names are interned for the life of a process, so a new one takes over now and then.
    # The entropic schedule and the tracing of comparisons would take three quarters of the time.
    cargo fuzz run --sanitizer none --no-trace-compares "$1" "fuzz/corpus/$1" testsuite -- \
        -fork=1 -entropic=0 -ignore_timeouts=0 -ignore_ooms=0 -timeout=60 -max_len=4096 -max_total_time="$2"

# Time ctyck beside gcc, clang and tcc, on a compile database or on generated input. See `just bench --help`.
bench *DATABASE: build
    cargo run --quiet -p ctyck --example bench -- "$@"

# Write docs/diagnostics.md from the catalog, and the README's picture from a real run.
docs:
    cargo run --quiet -p ctyck -- --explain all > docs/diagnostics.md
    cargo run --quiet -p ctyck --example picture -- "${CARGO_TARGET_DIR:-target}/debug/ctyck" > docs/output.svg

# Make an archive and a wheel in dist/, for a Rust target or this machine. With no TARGET, also pack the extension for VS Code.
dist *TARGET:
    .ci/dist.py "$@"
    @[ $# -gt 0 ] || crates/ctyck/setup/vscode-extension/pack "dist/ctyck-$(cargo pkgid -p ctyck | sed 's/.*[#@]//').vsix"

# Pack the committed crates in dist/source, from where `cargo publish --workspace` can upload them.
package:
    rm -rf dist/source
    mkdir -p dist/source
    git archive HEAD | tar -C dist/source -x
    # A package loses its workspace's profiles, and cargo warns at every build if a member has its own.
    sed -n '/^\[profile.release]/,/^$/p' Cargo.toml >> dist/source/crates/ctyck/Cargo.toml
    cargo package --manifest-path dist/source/Cargo.toml --workspace --no-verify
