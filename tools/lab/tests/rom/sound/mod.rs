//! The sound, measured from what Genesis Plus GX plays. `cargo xtask prove sound` hears all of it.

mod sequencer;

use anyhow::Result;
use rimefang::sound::{Effect, Tune};
use rimefang_lab::{
    jukebox::{Jukebox, Piece},
    sound::{NTSC_FRAME, OPENING_TICKS, SILENCE, check_tune_and_time, meter::Mono},
    twin::rom,
};
use rimekit_harness::{Emulator, Gpgx, START, Setup};

#[test]
fn a_tune_is_in_tune_and_time_on_both_sides_of_the_50_60_hz_switch() -> Result<()> {
    let mut jukebox = Jukebox::open(false)?;
    for pal in [true, false] {
        jukebox.set_pal(pal);
        check_tune_and_time(Tune::Title, &jukebox.play(Piece::Tune(Tune::Title), OPENING_TICKS)?)?;
    }
    Ok(())
}

#[test]
fn both_chips_play_the_notes_that_are_written() -> Result<()> {
    const D6: f64 = 1174.66;
    const E6: f64 = 1318.51;
    for pal in [false, true] {
        let mut jukebox = Jukebox::open(pal)?;
        for (effect, last_note) in
            [(Effect::MenuChoose, D6), (Effect::Coin, E6), (Effect::Meat, E6)]
        {
            let heard = Mono::of(&jukebox.play(Piece::Effect(effect), 30)?);
            let cents = heard.cents_from(last_note, 0.15..0.3);
            println!("{effect:?}, PAL {pal}: {cents} cents");
            assert!(cents.abs() <= 10, "{effect:?}");
        }
    }
    Ok(())
}

/// The sharpest step in the sound of the next frames, whether or not the game is ticking.
fn listen(console: &mut Gpgx, frames: u32) -> f64 {
    console.record();
    (0..=frames).for_each(|_| console.frame([0; 2]));
    Mono::of(&console.take_sound()).sharpest(0.0..f64::from(frames) * NTSC_FRAME)
}

#[test]
fn reset_is_silent() -> Result<()> {
    let mut console = Gpgx::boot(&rom()?, &Setup::default())?;
    for frames in [100, 333] {
        console.hold(0, frames)?;
        assert!(listen(&mut console, 2) > 10.0 * SILENCE);
        console.reset();
        listen(&mut console, 6);
        assert!(listen(&mut console, 15) < SILENCE);
    }
    Ok(())
}

#[test]
fn a_pause_is_silent_and_the_music_comes_back() -> Result<()> {
    let mut console = Gpgx::boot(&rom()?, &Setup::default())?;
    let mut after_start = |wait| {
        console.hold(0, 60)?;
        console.hold(START, 2)?;
        console.hold(0, wait)?;
        anyhow::Ok(listen(&mut console, 30))
    };
    assert!(after_start(60)? > 10.0 * SILENCE);
    assert!(after_start(35)? < SILENCE);
    assert!(after_start(30)? > 10.0 * SILENCE);
    Ok(())
}
