#!/bin/sh
# Makes the pictures in this folder again, from the ROM.
set -eu
cd "$(dirname "$0")"
cargo xtask shot --zoom 2 40 b start down down start score:8 330 bot:170 20 vault.png
