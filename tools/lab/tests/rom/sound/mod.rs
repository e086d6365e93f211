//! The sound, measured from what Genesis Plus GX plays. `--nocapture` shows the figures.

mod meter;
mod sequencer;

use anyhow::{Context, Result};
use meter::{Mono, peak};
use rimefang::sound::{Effect, Tune};
use rimefang_lab::{
    jukebox::{Jukebox, Piece},
    twin::rom,
};
use rimekit::{
    audio::{Bank, Chips, Cues, Sequencer},
    clock::Region,
};
use rimekit_build::res::Res;
use rimekit_harness::{Emulator, Gpgx, START, Setup, Sound};

const NTSC_FRAME: f64 = 1.0 / 59.923;
/// From the start of a recording to a piece's first tick.
const LATENCY: f64 = 0.04;
/// Of the sharpest step in a sound: 60 dB under full scale.
const SILENCE: f64 = 0.001;
const OPENING_TICKS: u32 = 1200;

/// Notes down the pitches of the third FM channel, which has the melody.
#[derive(Default)]
struct Melody {
    tick: u32,
    /// Each one's tick and the note nearest to it, in hertz.
    pitches: Vec<(u32, f64)>,
}

impl Chips for Melody {
    fn fm_pitch(&mut self, bank: Bank, register: u8, &[high, low]: &[u8; 2]) {
        const HERTZ_A_STEP: f64 = 7_670_454.0 / 144.0 / 2_097_152.0;
        if (bank, register) == (Bank::Low, 0xA2) {
            let steps = u32::from(u16::from_be_bytes([high & 7, low])) << (high >> 3);
            let semitones = 12.0 * (f64::from(steps) * HERTZ_A_STEP / 440.0).log2();
            self.pitches.push((self.tick, 440.0 * (semitones.round() / 12.0).exp2()));
        }
    }

    fn fm(&mut self, _: Bank, _: u8, _: u8) {}
    fn fm_keys(&mut self, _: u8) {}
    fn psg(&mut self, _: u8) {}
    fn psg_tone(&mut self, _: u8, _: u8) {}
}

/// How many cents out each long note of a tune's opening melody is.
fn melody_errors(tune: Tune, heard: &Mono) -> Vec<i32> {
    let (mut sequencer, mut cues, mut melody) =
        (Sequencer::new(Region::Ntsc), Cues::new(), Melody::default());
    cues.music(tune);
    sequencer.take(&mut cues);
    for tick in 0..OPENING_TICKS - 30 {
        melody.tick = tick;
        sequencer.frame(&mut melody);
    }
    let long = melody.pitches.windows(2).filter(|pair| pair[1].0 - pair[0].0 >= 24);
    let error = |&(tick, hertz): &(u32, f64)| {
        let start = LATENCY + f64::from(tick) * NTSC_FRAME;
        heard.cents_from(hertz, start + 0.04..start + 0.28)
    };
    long.map(|pair| error(&pair[0])).collect()
}

/// How long four bars should last, by the song's own text.
fn four_bars(tune: Tune) -> Result<f64> {
    let text = Res::new("../../res", None)
        .text(&format!("sound/tunes/{}.song", Piece::Tune(tune).name()))?;
    let setting = |name| text.lines().find_map(|line| line.strip_prefix(name)?.parse::<f64>().ok());
    Ok(setting("bar ").unwrap_or(16.0) * 60.0 / setting("tempo ").context("no tempo")?)
}

fn assert_in_tune_and_time(tune: Tune, sound: &Sound, region: Region) -> Result<()> {
    let heard = Mono::of(sound);
    let errors = melody_errors(tune, &heard);
    let worst = errors.iter().map(|cents| cents.abs()).max().context("no long note")?;
    let drift = 100.0 * (heard.rhythm_period(four_bars(tune)?) - 1.0);
    println!(
        "{tune:?}, {region:?}: {} notes within {worst} cents; time {drift:+.2}%",
        errors.len()
    );
    assert!(worst <= 10, "{tune:?}: {errors:?}");
    assert!(drift.abs() < 0.5, "{tune:?}");
    Ok(())
}

#[test]
fn all_is_in_tune_and_time_with_no_clipping_and_no_click_at_a_loop() -> Result<()> {
    let mut jukebox = Jukebox::open(false)?;
    let effects = Res::new("../../res", None).text("sound/effects.txt")?;
    // Of the tunes, of the effects on the last FM channel, and of the others.
    let mut peaks = [0.0_f64; 3];
    for piece in Piece::all() {
        let sound = jukebox.play(piece, piece.ticks())?;
        let heard = Mono::of(&sound);
        assert!(peak(&sound) > 0.02, "{piece:?} cannot be heard");
        if let Piece::Tune(tune) = piece
            && tune.score().loops()
        {
            assert_in_tune_and_time(tune, &sound, Region::Ntsc)?;
            let [first, again] =
                [tune.score().looped_ticks().start, tune.score().looped_ticks().end].map(|tick| {
                    let seam = LATENCY + f64::from(tick) * NTSC_FRAME;
                    heard.sharpest(seam - 0.05..seam + 0.15)
                });
            assert!(again < first * 1.5, "{tune:?} clicks: {again} after {first}");
        } else {
            let end = f64::from(piece.ticks()) * NTSC_FRAME;
            assert!(heard.sharpest(end - 0.1..end) < SILENCE, "{piece:?} does not end");
        }
        let lines =
            effects.split("\neffect ").find(|lines| lines.starts_with(&(piece.name() + " ")));
        let group = lines.map_or(0, |lines| if lines.contains("fm6") { 1 } else { 2 });
        peaks[group] = peak(&sound).max(peaks[group]);
    }
    println!("peaks, of full scale: {peaks:.2?}");
    assert!(peaks.iter().sum::<f64>() < 1.0, "they would clip if they fell together");
    Ok(())
}

#[test]
fn pal_has_the_same_pitch_and_tempo() -> Result<()> {
    let mut jukebox = Jukebox::open(true)?;
    Tune::ALL.iter().filter(|tune| tune.score().loops()).try_for_each(|&tune| {
        assert_in_tune_and_time(tune, &jukebox.play(Piece::Tune(tune), OPENING_TICKS)?, Region::Pal)
    })
}

#[test]
fn a_flip_of_the_50_60_hz_switch_keeps_the_pitch_and_tempo() -> Result<()> {
    let mut jukebox = Jukebox::open(false)?;
    for region in [Region::Pal, Region::Ntsc] {
        jukebox.set_pal(region == Region::Pal);
        let sound = jukebox.play(Piece::Tune(Tune::Title), OPENING_TICKS)?;
        assert_in_tune_and_time(Tune::Title, &sound, region)?;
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
