#!/bin/sh
# All checks, on a fresh Debian or Ubuntu machine that has rustup.
set -eu
cd "$(dirname "$0")"
command -v cargo-rimekit >/dev/null || cargo install --locked {{install}}
cargo fmt --check
cargo clippy --all-targets -- --deny warnings
cargo test
cargo rimekit smoke
