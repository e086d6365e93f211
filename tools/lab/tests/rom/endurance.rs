//! Random play, resets, and the hardware's rules in every mode.

use anyhow::{Context, Result};
use rimefang::dice::{Dice, Seed};
use rimefang_lab::{
    endure,
    masher::Masher,
    pad::Pad,
    player::Player,
    run::lines::Watch,
    trace,
    twin::{Twin, rom},
};
use rimekit_harness::{Setup, probe::Probe};

const TEN_MINUTES: u32 = 36_000;

#[test]
fn ten_minutes_of_random_presses_give_no_fault_and_no_lag_frame() -> Result<()> {
    let (mut twin, mut masher) = (Twin::boot(&Setup::all()[1])?, Masher::new(Seed(1)));
    let mut screens = std::collections::BTreeSet::new();
    for _ in 0..TEN_MINUTES {
        twin.step(masher.buttons())?;
        screens.insert(twin.status.screen);
    }
    assert_eq!(twin.status.lag_frames, 0);
    assert!(screens.len() >= 5, "the presses reached only screens {screens:?}");
    Ok(())
}

#[test]
fn resets_and_pulled_pads_do_no_harm() -> Result<()> {
    let tally = endure::sitting(&Setup::all()[3], Dice::new(Seed(2)), 10_000, 12)?;
    assert!(tally.resets == 12 && tally.replugs > 0, "{tally}");
    Ok(())
}

#[test]
fn every_mode_keeps_the_hardware_rules_on_the_bus() -> Result<()> {
    for (mode, setup) in (0..endure::MODES)
        .flat_map(|mode| [0, 3].map(|console| (mode, Setup::all()[console].clone())))
    {
        let (mut twin, mut player, mut masher) =
            (Twin::boot(&setup)?, Player::default(), Masher::new(Seed(mode)));
        twin.choose(mode)?;
        // Two wolves can fill a line. The watch holds that the ROM then loses only decoration.
        let mut watch = Watch::default();
        for frame in 0..1800 {
            let held = if frame < 900 { player.buttons(twin.app()) } else { masher.buttons() };
            watch.step(&mut twin, held)?;
        }
        assert_eq!(watch.faults.first(), None);
        let check = match watch.crowded {
            0 => trace::check_hardware,
            _ => trace::check_hardware_but_for_full_lines,
        };
        check(&setup, &twin.host.presses)
            .with_context(|| format!("mode {mode}, PAL {}", setup.pal))?;
    }
    Ok(())
}

/// Genesis Plus GX resets only between frames, when the 68000 is mostly asleep.
#[test]
fn reset_in_the_midst_of_a_vblanks_work_starts_the_game_again() -> Result<()> {
    /// The transfers, the pads and the music are done within this.
    const BUSY_CYCLES: u16 = 20_000;
    let (mut probe, mut dice) = (Probe::boot(&rom()?, &Setup::default()), Dice::new(Seed(3)));
    for _ in 0..300 {
        (0..dice.below(30)).try_for_each(|_| probe.step([0; 2]).map(drop))?;
        let status = probe.reset_after(dice.below(BUSY_CYCLES))?;
        assert_eq!((status.screen, status.ticks), (0, 1));
    }
    assert!(probe.breaches().is_empty(), "{:?}", probe.breaches());
    Ok(())
}
