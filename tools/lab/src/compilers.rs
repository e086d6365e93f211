//! Holds a ROM against the host in every mode, and shows that a faulty compiler writes no ROM.

use crate::{endure::MODES, masher::Masher, pad::Pad, player::Player, twin::Twin};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::dice::Seed;
use rimekit_compare::stand_in::StandIn;
use rimekit_harness::Setup;
use rimekit_toolchain::{cargo, gnu::PREFIX_SETTING, root};
use std::fs;

const BOT_FRAMES: u32 = 5000;
const RANDOM_FRAMES: u32 = 2000;

/// Bots and then random presses play each mode, and all of the rules' state is compared in every
/// frame. `cargo xtask rom` runs this on a ROM from untested compilers.
pub fn rom_and_host() -> Result<String> {
    (0..MODES)
        .into_par_iter()
        .try_for_each(|mode| play(mode).with_context(|| format!("mode {mode}")))?;
    Ok(format!(
        "ROM and host agree for {} frames in each of {MODES} modes",
        BOT_FRAMES + RANDOM_FRAMES
    ))
}

fn play(mode: u16) -> Result<()> {
    let mut twin = Twin::boot(&Setup::default())?.compare_state();
    let (mut player, mut masher, mut played) = (Player::default(), Masher::new(Seed(mode)), false);
    twin.choose(mode)?;
    for frame in 0..BOT_FRAMES + RANDOM_FRAMES {
        let is_on = twin.app().screen().is_play();
        played |= is_on;
        // The bots press nothing in menus.
        let by_bot = frame < BOT_FRAMES && (is_on || !twin.app().is_showing());
        if !by_bot {
            player = Player::default();
        }
        twin.step(if by_bot { player.buttons(twin.app()) } else { masher.buttons() })?;
    }
    ensure!(played, "it was never played");
    Ok(())
}

/// Builds the ROM with a GCC of another name, which is faulty everywhere, faulty in one mode, and right.
pub fn untested() -> Result<String> {
    let out = root().join("target/untested.bin");
    let in_the_skirmish = r"/^_.*skirmish.*:$/,/\.size/s/addq.b #1,/addq.b #2,/";
    for (fault, refusal) in [
        ("s/rol.l #5,/rol.l #6,/", Some("self-test")),
        (in_the_skirmish, Some("does not play as the host does")),
        ("", None),
    ] {
        fs::write(&out, "the last good ROM")?;
        let compilers = StandIn::untested(fault)?;
        let mut build = cargo("xtask");
        let built = build
            .args(["rom", "--out"])
            .arg(&out)
            .env(PREFIX_SETTING, compilers.prefix())
            .output()?;
        let (said, is_kept) =
            (String::from_utf8_lossy(&built.stderr), fs::read(&out)? == b"the last good ROM");
        let is_right = match refusal {
            Some(words) => !built.status.success() && said.contains(words) && is_kept,
            None => built.status.success() && !is_kept,
        };
        ensure!(is_right, "with the fault `{fault}`:\n{said}");
    }
    Ok("An untested GCC writes a ROM if it is right, and none if it is wrong in one mode".into())
}
