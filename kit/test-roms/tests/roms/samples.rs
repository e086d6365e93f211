//! The sample player in Genesis Plus GX and on the watched bus, by way of the program `samples`.

use crate::built;
use anyhow::Result;
use rimekit::input::Buttons;
use rimekit_harness::{Emulator, Gpgx, Setup, Sound, probe::Probe};
use std::sync::LazyLock;

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| built("samples"));

fn after(presses: &[Buttons], pal: bool) -> Result<Gpgx> {
    let mut console = Gpgx::boot(&ROM, &Setup { pal, ..Setup::default() })?;
    console.hold(0, 5)?;
    presses.iter().try_for_each(|button| console.hold(button.bits(), 1).map(drop))?;
    console.hold(0, 30)?;
    Ok(console)
}

fn listen(console: &mut Gpgx, held: Buttons, frames: u32) -> Sound {
    console.record();
    (0..frames).for_each(|_| console.frame([held.bits(), 0]));
    console.take_sound()
}

#[test]
fn a_tone_is_pure_and_in_tune_under_the_heaviest_frames() -> Result<()> {
    let (none, mut worst) = (Buttons::empty(), (0.0, f64::MIN));
    for pal in [false, true] {
        for (presses, held, hertz) in [
            (&[Buttons::A][..], none, 1000.0),
            (&[Buttons::UP], none, 500.0),
            (&[Buttons::B, Buttons::C], none, 1000.0),
            (&[Buttons::B, Buttons::C], Buttons::DOWN, 1000.0),
        ] {
            let tone = listen(&mut after(presses, pal)?, held, 30).tone();
            let cents = 1200.0 * (tone.hertz / hertz).log2();
            println!(
                "PAL {pal}, {presses:?}, {held:?}: {cents:+.1} cents, {:.1} dB",
                tone.sideband
            );
            worst = (cents.abs().max(worst.0), tone.sideband.max(worst.1));
        }
    }
    assert!(worst.0 < 4.0 && worst.1 < -20.0, "{worst:?}");
    Ok(())
}

#[test]
fn its_pitch_follows_a_flip_of_the_50_60_hz_switch() -> Result<()> {
    let mut console = after(&[Buttons::A], false)?;
    console.set_pal(true);
    console.hold(0, 5)?;
    let tone = listen(&mut console, Buttons::empty(), 25).tone();
    assert!((tone.hertz - 1000.0).abs() < 2.5, "{tone:?}");
    Ok(())
}

#[test]
fn both_voices_keep_the_hardware_rules_and_leave_no_long_gap() -> Result<()> {
    for pal in [false, true] {
        let mut probe = Probe::boot(&ROM, &Setup { pal, ..Setup::default() });
        let none = Buttons::empty();
        let (late, import) = (Buttons::DOWN, Buttons::LEFT);
        for held in [none, Buttons::B, Buttons::A, late, Buttons::UP, import, Buttons::START] {
            (0..40).try_for_each(|_| probe.step([held.bits(), 0]).map(drop))?;
        }
        let gap = probe.dac().longest_gap();
        println!("PAL {pal}: the longest gap is {gap:.2} periods");
        assert!(probe.breaches().is_empty(), "{:?}", probe.breaches());
        assert!(probe.dac().outputs > 40_000 && gap <= 3.0);
    }
    Ok(())
}

/// The largest step from one level to the next.
fn swing(sound: &Sound) -> Option<u16> {
    sound.samples.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0])).max()
}

#[test]
fn the_dac_is_switched_on_and_off_with_no_click() -> Result<()> {
    let sound = listen(&mut after(&[], false)?, Buttons::C, 150);
    assert!(swing(&sound) < Some(30), "{:?}", swing(&sound));
    Ok(())
}

#[test]
fn a_pause_and_reset_silence_both_voices() -> Result<()> {
    let stops: [fn(&mut Gpgx); 2] = [|it| it.frame([Buttons::START.bits(), 0]), Gpgx::reset];
    for stop in stops {
        let mut console = after(&[Buttons::B, Buttons::A], false)?;
        assert!(swing(&listen(&mut console, Buttons::empty(), 2)) > Some(200));
        stop(&mut console);
        listen(&mut console, Buttons::empty(), 4);
        assert!(swing(&listen(&mut console, Buttons::empty(), 20)) < Some(30));
    }
    Ok(())
}

/// `tracked.vgz` has PAL's clocks and frames. It opens with a sample of 1 kHz for a second and a
/// rest. Its loop is a second long: 440 Hz on the fourth FM channel, and a fifth of a second's rest.
#[test]
fn an_imported_tune_keeps_its_pitch_and_its_tempo_and_lends_its_channel() -> Result<()> {
    const SECOND: usize = Sound::RATE as usize;
    let cents = |sound: &Sound, start: usize, hertz: f64| {
        let part = Sound { samples: sound.samples[start..][..SECOND / 2].to_vec() };
        1200.0 * (part.tone().hertz / hertz).log2()
    };
    // Where a sound starts after a twentieth of a second of silence.
    let onsets = |sound: &Sound| {
        let moves = |&at: &usize| sound.samples[at][0].abs_diff(sound.samples[at - 1][0]) > 40;
        let moving = Vec::from_iter((1..sound.samples.len()).filter(moves));
        let gaps = moving.windows(2).filter(|pair| pair[1] - pair[0] > SECOND / 20);
        Vec::from_iter(gaps.map(|pair| pair[1]))
    };
    for pal in [false, true] {
        let mut console = after(&[Buttons::LEFT], pal)?;
        let sound = listen(&mut console, Buttons::empty(), 400);
        let beats = onsets(&sound);
        let errors = [cents(&sound, 0, 1000.0), cents(&sound, beats[4], 440.0)];
        let drift = 100.0 * ((beats[5] - beats[0]) as f64 / (5 * SECOND) as f64 - 1.0);
        println!("PAL {pal}: {errors:+.1?} cents, {drift:+.2}%");
        assert!(errors.iter().all(|cents| cents.abs() < 4.0) && drift.abs() < 0.5);

        let sound = listen(&mut console, Buttons::RIGHT, 240);
        assert!(cents(&sound, SECOND / 2, 880.0).abs() < 4.0);
        let after_it = onsets(&sound).into_iter().find(|&at| at > 2 * SECOND).expect("it returns");
        assert!(cents(&sound, after_it, 440.0).abs() < 4.0);
    }
    Ok(())
}
