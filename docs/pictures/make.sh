#!/bin/sh
# Makes the pictures in this folder again, from the ROM.
set -eu
cd "$(dirname "$0")"
cargo xtask shot --zoom 2 40 b start down down start score:17 150 vault.png
cargo xtask shot 240 snap up a 30 left left snap b 30 down a 30 score:300 1500 snap up a 40 up up a 30 snap menus.png
# From the cartridge that a career leaves, which the last presses erase for the picture of winter.
cargo xtask prove career
cargo xtask shot --save ../../target/proof/career-12.sav 60 up up up start 40 c 4 c 4 c 4 c 4 c 4 c 4 300 right:19 70 snap right:41 20 a 30 up up up up up up up up up up up up 6 snap b 30 left:112 20 a 30 up up up 20 snap b 30 b 40 up a 30 up up a right a b 30 up up a 60 snap camp.png
# The sandworm, and each scenery. Their times move when res/run/hunt.csv changes.
cargo xtask shot 211 start bot:7600 record bot:660 run.gif
cargo xtask shot --across 3 211 start bot:2900 snap bot:5000 snap bot:5700 snap bot:3000 snap bot:4200 snap bot:4000 snap sceneries.png
cargo xtask prove run-show && cp ../../target/proof/run-eight-minutes.png .
cargo xtask prove run && cp ../../target/proof/refused.png .
cargo xtask survival --games 40 --plot survival.svg
cargo xtask shot --zoom 2 90 down down down start score:1100 bot:300 60 a 120 a 90 skirmish.png
cargo xtask shot --zoom 2 40 down start 30 a 50 bot:4490 den.png
