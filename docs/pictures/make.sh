#!/bin/sh
# Makes the pictures in this folder again, from the ROM.
set -eu
cd "$(dirname "$0")"
