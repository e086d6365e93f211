//! The example mod in tests/mod.

use crate::saves::{format_1, press, with_save};
use anyhow::Result;
use rimefang::{
    save::{self, Saves},
    shell::Screen,
};
use rimefang_smoke as smoke;
use rimekit::{
    input::Buttons,
    save::{Memory, Name},
};
use rimekit_harness::{B as JUMP, Emulator, Gpgx};
use rimekit_toolchain::root;
use std::fs;

/// Where a mod's part of the save begins.
const OWN_AREA: usize = 0x2000;

/// Plays the mod on a cartridge that holds a save of the plain game, which must come to no harm.
/// Returns the save RAM before and after.
fn saves_around(play: impl FnOnce(&mut Gpgx) -> Result<()>) -> Result<[Vec<u8>; 2]> {
    let setup = with_save(format_1()?);
    let mut console = Gpgx::boot(&fs::read(root().join("target/modded.bin"))?, &setup)?;
    play(&mut console)?;
    console.hold(0, 120)?;
    let after = console.save();
    assert!(after[..OWN_AREA] == setup.save[..OWN_AREA], "the plain game's save is touched");
    Ok([setup.save, after])
}

#[test]
fn its_run_is_on_the_glacier_and_its_record_is_saved_apart() -> Result<()> {
    let [before, after] = saves_around(|console| {
        // Its director is CLASSIC's.
        console.play("60 right")?;
        smoke::play(console, 2)?;
        crate::pictures::assert_stored("modded", &console.picture())?;
        let hops = [(JUMP, 14), (0, 17)].into_iter().cycle().take(400);
        let mut statuses =
            hops.map(|(buttons, frames)| console.hold(buttons, frames).expect("no fault"));
        let is_over = statuses.any(|now| now.screen == Screen::GameOver as u16 && now.score > 0);
        assert!(is_over, "hopping blindly should end a run with a score");
        Ok(())
    })?;
    assert!(after[OWN_AREA..] != before[OWN_AREA..], "the mod has not saved its record");
    Ok(())
}

/// The game's own first room is bare, so the item can only have come from the mod's.
#[test]
fn its_item_is_found_in_its_first_room() -> Result<()> {
    let [_, after] = saves_around(|console| {
        // Into the Den, and past its opening.
        press(console, &[Buttons::DOWN, Buttons::START])?;
        press(console, &[Buttons::B; 6])?;
        console.hold(Buttons::UP.bits(), 35).map(drop)
    })?;
    let mut saves = Saves::default();
    saves.open_as_mod(&mut Memory(after.try_into().expect("save RAM is whole")), "TESTS MOD");
    assert!(saves.is_working(), "the save bears the mod's name");
    assert_eq!(saves.get(save::DEN), Some((0_u8, 0_u8, 1_u8, Name::of("Smoked fish"))));
    Ok(())
}
