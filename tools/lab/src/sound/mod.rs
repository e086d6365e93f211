//! The sound, measured from what Genesis Plus GX plays.

pub mod meter;

use crate::{
    endure,
    jukebox::{Jukebox, Piece},
    pad::Pad,
    player::Player,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use meter::{Mono, loudness, width};
use rayon::prelude::*;
use rimefang::sound::{Effect, Tune};
use rimekit::{
    audio::{Bank, Chips, Cues, Sample, Sequencer},
    clock::Region,
};
use rimekit_build::res::Res;
use rimekit_harness::{Setup, Sound};

pub const NTSC_FRAME: f64 = 1.0 / 59.923;
/// Of the sharpest step in a sound: 60 dB under full scale.
pub const SILENCE: f64 = 0.001;
/// How much of a tune has its pitch and its tempo measured.
pub const OPENING_TICKS: u32 = 1200;
/// From the start of a recording to a piece's first tick.
const LATENCY: f64 = 0.04;
/// In decibels: how far the tunes' loudness may differ, and how far their sides may lie under their middle.
const LOUDNESS_SPREAD: f64 = 3.0;
const NARROWEST: f64 = -11.0;
/// How long the bots play each mode, for the peak of a real mix.
const PLAYED_FRAMES: u32 = 3000;

fn res() -> Res {
    Res::new(rimekit_toolchain::root().join("res"), None)
}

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
    fn fm_mode(&mut self, _: u8) {}
    fn sample(&mut self, _: u8, _: Option<&'static Sample>, _: u8) {}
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
    let text = res().text(&format!("sound/tunes/{}.song", Piece::Tune(tune).name()))?;
    let setting = |name| text.lines().find_map(|line| line.strip_prefix(name)?.parse::<f64>().ok());
    Ok(setting("bar ").unwrap_or(16.0) * 60.0 / setting("tempo ").context("no tempo")?)
}

/// Holds a recording of a tune's opening to its pitch and its tempo, and says how near it is.
pub fn check_tune_and_time(tune: Tune, sound: &Sound) -> Result<String> {
    let heard = Mono::of(sound);
    let errors = melody_errors(tune, &heard);
    let worst = errors.iter().map(|cents| cents.abs()).max().context("no long note")?;
    let drift = 100.0 * (heard.rhythm_period(four_bars(tune)?) - 1.0);
    ensure!(worst <= 10, "{tune:?} is out of tune, by these cents: {errors:?}");
    ensure!(drift.abs() < 0.5, "{tune:?} is {drift:+.2}% out of time");
    Ok(format!("{worst} cents, {drift:+.2}%"))
}

/// What a recording of one piece shows.
struct Heard {
    piece: Piece,
    peak: f32,
    /// Of a tune that loops: its loudness, its width, and a line of figures.
    tune: Option<(f64, f64, String)>,
}

fn hear(jukebox: &mut Jukebox, piece: Piece) -> Result<Heard> {
    let sound = jukebox.play(piece, piece.ticks())?;
    let (heard, peak) = (Mono::of(&sound), sound.peak());
    ensure!(peak > 0.02, "{piece:?} cannot be heard");
    let tune = match piece {
        Piece::Tune(tune) if tune.score().loops() => tune,
        _ => {
            let end = f64::from(piece.ticks()) * NTSC_FRAME;
            ensure!(heard.sharpest(end - 0.1..end) < SILENCE, "{piece:?} does not end");
            return Ok(Heard { piece, peak, tune: None });
        }
    };
    let looped = tune.score().looped_ticks();
    let [first, again] = [looped.start, looped.end].map(|tick| {
        let seam = LATENCY + f64::from(tick) * NTSC_FRAME;
        heard.sharpest(seam - 0.05..seam + 0.15)
    });
    ensure!(again < first * 1.5, "{tune:?} clicks at its loop: {again} after {first}");
    let ntsc = check_tune_and_time(tune, &sound)?;
    let pal = check_tune_and_time(tune, &Jukebox::open(true)?.play(piece, OPENING_TICKS)?)?;
    let (loudness, width, seconds) = (loudness(&sound), width(&sound), looped.end / 60);
    let line = format!(
        "{:<12} {seconds} s, {loudness:.1} LUFS, sides {width:.1} dB, peak {peak:.2}; NTSC {ntsc}; PAL {pal}\n",
        piece.name()
    );
    Ok(Heard { piece, peak, tune: Some((loudness, width, line)) })
}

/// The highest peak while the bots play a mode.
fn peak_in_play(mode: u16) -> Result<f32> {
    let (mut twin, mut player) = (Twin::boot(&Setup::default())?, Player::default());
    twin.choose(mode)?;
    twin.rom.record();
    (0..PLAYED_FRAMES).try_for_each(|_| twin.step(player.buttons(twin.app())))?;
    Ok(twin.rom.take_sound().peak())
}

/// Every tune and effect is in tune and in time, ends or loops cleanly, and leaves room for others.
pub fn prove() -> Result<String> {
    let listen = |jukebox: &mut Result<Jukebox>, piece| match jukebox {
        Ok(jukebox) => hear(jukebox, piece),
        Err(fault) => Err(anyhow::anyhow!("{fault:#}")),
    };
    let pieces = Vec::from_iter(Piece::all()).into_par_iter().with_min_len(8);
    let all: Vec<_> = pieces.map_init(|| Jukebox::open(false), listen).collect::<Result<_>>()?;
    let tunes = Vec::from_iter(all.iter().filter_map(|heard| heard.tune.as_ref()));
    let mut report: String = tunes.iter().map(|tune| tune.2.as_str()).collect();
    let levels = tunes.iter().map(|tune| tune.0);
    let spread = levels.clone().fold(f64::MIN, f64::max) - levels.fold(f64::MAX, f64::min);
    let narrowest = tunes.iter().map(|tune| tune.1).fold(0.0, f64::min);

    // Of the tunes, of the effects that borrow the last FM channel, and of the others.
    let mut peaks = [0.0_f32; 3];
    let borrows =
        |effect: Effect| effect.score().channels & rimekit::audio::Channel::Fm(5).mask() != 0;
    for Heard { piece, peak, .. } in all.iter() {
        let group =
            if let Piece::Effect(effect) = *piece { 2 - usize::from(borrows(effect)) } else { 0 };
        peaks[group] = peak.max(peaks[group]);
    }
    let played: Vec<_> =
        (0..endure::MODES).into_par_iter().map(peak_in_play).collect::<Result<_>>()?;
    report += &format!(
        "Loudness within {spread:.1} dB. Peaks of the tunes and of two kinds of effect {peaks:.2?}; in play {played:.2?}"
    );
    ensure!(spread <= LOUDNESS_SPREAD, "the tunes are not equally loud\n{report}");
    ensure!(narrowest >= NARROWEST, "a tune is nearly mono\n{report}");
    let has_room = peaks.iter().sum::<f32>() < 1.0 && played.iter().all(|&peak| peak < 0.99);
    ensure!(has_room, "a mix can clip\n{report}");
    Ok(report)
}
