//! The ROM, in real emulators. `cargo xtask test` builds what these need.

mod camp;
mod console;
mod den;
mod endurance;
mod menus;
mod modded;
mod pictures;
mod run;
mod saves;
mod skirmish;
mod sound;
mod vault;
