//! The example mod in tests/mod.

use anyhow::Result;
use rimefang::{
    app::Screen,
    save::{Memory, Saves, Table},
};
use rimefang_emulator::{Emulator, Gpgx, JUMP, Setup, smoke};
use rimefang_toolchain::root;
use std::fs;

fn best_run(bytes: &[u8]) -> u16 {
    let mut battery = Memory::default();
    battery.0.copy_from_slice(bytes);
    Saves::read(&mut battery).best_score(Table::Run)
}

#[test]
fn the_example_mod_plays_and_leaves_the_plain_games_save_alone() -> Result<()> {
    let mut save = fs::read(root().join("tests/saves/format-1.sav"))?;
    save.resize(size_of::<Memory>(), 0xFF);
    let mut console = Gpgx::boot(
        &fs::read(root().join("target/modded.bin"))?,
        &Setup { save: save.clone(), ..Setup::default() },
    )?;
    smoke::play(&mut console, 2)?;
    crate::pictures::assert_stored("modded", &console.picture())?;
    let hops = [(JUMP, 14), (0, 17)].into_iter().cycle().take(400);
    let mut statuses =
        hops.map(|(buttons, frames)| console.hold(buttons, frames).expect("no fault"));
    let end = statuses.find(|status| status.screen == Screen::GameOver as u16 && status.score > 0);
    assert!(end.is_some(), "hopping blindly should end a run with a score");
    console.hold(0, 120)?;

    let after = console.save();
    let (plain, own) = (..0x2000, 0x2000..);
    assert!(
        after[plain] == save[plain] && best_run(&after) > 0,
        "the plain game's save is untouched"
    );
    assert!(after[own.clone()] != save[own], "the mod has saved its record");
    Ok(())
}
