//! Bots, solvers and proofs. They run the same rules as the ROM, built for the host.

pub mod bench;
pub mod busiest;
pub mod camp;
mod compilers;
mod costliest;
pub mod den;
pub mod endure;
pub mod host;
pub mod jukebox;
pub mod masher;
mod menus;
mod mods;
#[cfg(test)]
mod overscan;
pub mod pad;
#[cfg(test)]
mod panels;
pub mod player;
pub mod proof;
pub mod run;
#[cfg(test)]
mod saves;
#[cfg(test)]
mod shaking;
pub mod shot;
pub mod skirmish;
pub mod sound;
pub mod trace;
pub mod twin;
pub mod vault;

/// Everything that `cargo xtask prove` shows.
pub const PROOFS: &[proof::Proof] = &[
    proof::Proof { name: "career", run: camp::proof::careers },
    proof::Proof { name: "compiler-opt-levels", run: rimekit_compare::proof::every_opt_level },
    proof::Proof { name: "compiler-rom", run: compilers::rom_and_host },
    proof::Proof { name: "compiler-untested", run: compilers::untested },
    proof::Proof { name: "den-crowds", run: den::crowds::prove },
    proof::Proof { name: "den-effort", run: den::effort::prove },
    proof::Proof { name: "den-floors", run: den::floors::prove },
    proof::Proof { name: "den-items", run: den::builds::prove },
    proof::Proof { name: "den-rom-alone", run: den::playthrough::alone },
    proof::Proof { name: "den-rom-cub", run: den::playthrough::with_the_cub },
    proof::Proof { name: "den-rom-pal", run: den::playthrough::on_pal },
    proof::Proof { name: "finale", run: camp::proof::ways_to_the_finale },
    proof::Proof { name: "endings", run: mods::play },
    proof::Proof { name: "mods", run: mods::prove },
    proof::Proof { name: "den-balance", run: den::balance::prove },
    proof::Proof { name: "den-habits", run: den::habits::prove },
    proof::Proof { name: "den-winters", run: den::balance::prove_winters },
    proof::Proof { name: "den-wolves", run: den::balance::prove_wolves },
    proof::Proof { name: "run", run: run::fairness::prove },
    proof::Proof { name: "hour-of-run-ntsc", run: || run::cartridge::prove_half_an_hour(false) },
    proof::Proof { name: "hour-of-run-pal", run: || run::cartridge::prove_half_an_hour(true) },
    proof::Proof { name: "run-demos", run: run::demos::prove },
    proof::Proof { name: "run-show", run: run::show::prove },
    proof::Proof { name: "run-pace", run: run::pace::prove_pace },
    proof::Proof { name: "run-boldness", run: run::balance::prove_boldness },
    proof::Proof { name: "run-wolves", run: run::balance::prove_wolves },
    proof::Proof { name: "run-replays", run: run::cartridge::prove_replays },
    proof::Proof { name: "skirmish-balance", run: skirmish::prove_balance },
    proof::Proof { name: "skirmish-forecast", run: skirmish::prove },
    proof::Proof { name: "skirmish-rom", run: skirmish::playthrough::prove },
    proof::Proof { name: "sound", run: sound::prove },
    proof::Proof { name: "vault", run: vault::prove },
    proof::Proof { name: "vault-picks", run: vault::picks::prove },
];
