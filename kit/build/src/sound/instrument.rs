//! Reads `instruments.txt`: FM patches and PSG envelopes.

use super::{
    ops::{Channel, PANNING, PSG_SILENT, TIMBRE, Timbre},
    text::{Line, Parsed, Word, lines},
    wave::Wave,
};
use rimekit_formats::sound::CARRIER;
use std::collections::BTreeMap;

pub type Instruments = BTreeMap<String, Instrument>;

pub const QUIETEST: u8 = 127;
/// For each algorithm, the operators that are heard, as bits.
pub const CARRIERS: [u8; 8] = [8, 8, 8, 8, 10, 14, 14, 15];
/// The depths of vibrato that the FM chip has.
const VIBRATO_CENTS: [f64; 8] = [0.0, 3.4, 6.7, 10.0, 14.0, 20.0, 40.0, 80.0];

#[derive(Clone, Debug, Default)]
pub struct Instrument {
    pub is_fm: bool,
    algorithm: u8,
    feedback: u8,
    /// Each one's registers, in the order of a timbre's. One that is left out is silent.
    operators: [Option<[u8; 6]>; 4],
    /// A PSG note's attenuation on each tick. The last holds.
    pub levels: Vec<f64>,
    /// What is added to that on each tick after the note's end.
    pub release: Vec<f64>,
    /// Semitones added on each tick. The last holds.
    pub bend: Vec<f64>,
    /// Semitones added on each tick, round and round.
    pub trill: Vec<f64>,
    pub vibrato_cents: f64,
    pub vibrato_delay: usize,
    pub transpose: f64,
    /// The note that a drum plays.
    pub note: Option<i32>,
    /// What it plays, if it is a sample.
    pub wave: Option<Wave>,
}

/// All that a piece can name. A sample may have the name of an FM or PSG instrument.
#[derive(Default)]
pub struct Band {
    pub instruments: Instruments,
    pub samples: Instruments,
}

impl Band {
    /// The note at which a sample sounds as it was recorded: `c4`.
    pub const SAMPLE_NOTE: i32 = 60;

    pub fn add_sample(&mut self, name: &str, wave: Wave) {
        let (note, wave) = (Some(Self::SAMPLE_NOTE), Some(wave));
        self.samples
            .insert(name.to_lowercase(), Instrument { note, wave, ..Instrument::default() });
    }

    /// What a channel's words can name.
    pub const fn of(&self, channel: Channel) -> &Instruments {
        if let Channel::Pcm(_) = channel { &self.samples } else { &self.instruments }
    }
}

pub fn parse(text: &str) -> Parsed<Instruments> {
    let mut all = Instruments::new();
    let mut current = None;
    for line in lines(text) {
        if let kind @ ("fm" | "psg") = line.head.text.as_str() {
            let (name, fresh) = match &line.rest[..] {
                [name] => (name, Instrument { is_fm: kind == "fm", ..Instrument::default() }),
                [name, like, model] if like.text == "like" => (name, find(&all, model)?.clone()),
                _ => return Err(line.head.fault(format!("write `{kind} NAME [like OTHER]`"))),
            };
            if fresh.is_fm != (kind == "fm") {
                return Err(name.fault("an instrument can only be like one for the same chip"));
            }
            if all.insert(name.text.clone(), fresh).is_some() {
                return Err(name.fault(format!("there is already an instrument `{}`", name.text)));
            }
            current = Some(name.text.clone());
        } else {
            let instrument = current.as_ref().and_then(|name| all.get_mut(name));
            let fault = || line.head.fault("start an instrument with `fm NAME` or `psg NAME`");
            instrument.ok_or_else(fault)?.set(&line)?;
        }
    }
    Ok(all)
}

pub fn find<'a>(all: &'a Instruments, name: &Word) -> Parsed<&'a Instrument> {
    all.get(&name.text).ok_or_else(|| name.fault(format!("there is no instrument `{}`", name.text)))
}

/// A value for each tick. `3:4` is 3 for four ticks.
fn curve(line: &Line, range: std::ops::RangeInclusive<f64>) -> Parsed<Vec<f64>> {
    let mut values = Vec::new();
    for (value, ticks) in line.rest.iter().map(|word| word.split(':')) {
        let ticks = ticks.map_or(Ok(1), |ticks| ticks.whole(1..=255))?;
        values.extend(std::iter::repeat_n(value.decimal(range.clone())?, ticks.into()));
    }
    Ok(values)
}

fn operator(line: &Line) -> Parsed<[u8; 6]> {
    let [multiple, detune, level, attack, decay, knee, sustain, release, scaling] =
        line.exactly("MULTIPLE DETUNE LEVEL ATTACK DECAY KNEE SUSTAIN RELEASE SCALING")?;
    let detune = detune.decimal(-3.0..=3.0)?;
    let detune = detune.abs() as u8 | u8::from(detune < 0.0) << 2;
    Ok([
        level.whole(0..=QUIETEST)?,
        detune << 4 | multiple.whole(0..=15)?,
        scaling.whole(0..=3)? << 6 | attack.whole(0..=31)?,
        decay.whole(0..=31)?,
        sustain.whole(0..=31)?,
        knee.whole(0..=15)? << 4 | release.whole(0..=15)?,
    ])
}

impl Instrument {
    fn set(&mut self, line: &Line) -> Parsed<()> {
        let levels = 0.0..=f64::from(PSG_SILENT);
        match (line.head.text.as_str(), self.is_fm) {
            ("algorithm", true) => self.algorithm = line.exactly::<1>("0-7")?[0].whole(0..=7)?,
            ("feedback", true) => self.feedback = line.exactly::<1>("0-7")?[0].whole(0..=7)?,
            (name @ ("op1" | "op2" | "op3" | "op4"), true) => {
                self.operators[usize::from(name.as_bytes()[2] - b'1')] = Some(operator(line)?);
            }
            ("levels", false) => self.levels = curve(line, levels)?,
            ("release", false) => self.release = curve(line, levels)?,
            ("bend", _) => self.bend = curve(line, -48.0..=48.0)?,
            ("trill", _) => self.trill = curve(line, -48.0..=48.0)?,
            ("vibrato", _) => {
                let [cents, delay] = line.exactly("CENTS DELAY")?;
                self.vibrato_cents = cents.decimal(0.0..=80.0)?;
                self.vibrato_delay = delay.whole(0..=255)?.into();
            }
            ("transpose", _) => {
                self.transpose = line.exactly::<1>("SEMITONES")?[0].decimal(-48.0..=48.0)?;
            }
            ("note", _) => self.note = Some(line.exactly::<1>("NOTE")?[0].note()?),
            (other, is_fm) => {
                let own = if is_fm { "algorithm, feedback, op1 to op4" } else { "levels, release" };
                let known = format!("{own}, bend, trill, vibrato, transpose, note");
                return Err(line.head.fault(format!("`{other}` is none of {known}")));
            }
        }
        Ok(())
    }

    /// The registers for a note `decibels` softer, with `speakers` as the panning bits.
    pub fn timbre(&self, decibels: f64, speakers: u8, with_vibrato: bool) -> Timbre {
        let mut timbre = [0; TIMBRE];
        for (slot, operator) in self.operators.iter().enumerate() {
            let mut registers = operator.unwrap_or([QUIETEST, 0, 0, 0, 0, 0xFF]);
            if CARRIERS[usize::from(self.algorithm)] >> slot & 1 != 0 {
                let softer = registers[0] + (decibels / 0.75).round().min(127.0) as u8;
                registers[0] = softer.min(QUIETEST) | CARRIER;
            }
            for (group, value) in registers.into_iter().enumerate() {
                timbre[4 * group + slot] = value;
            }
        }
        let cents = if with_vibrato { self.vibrato_cents } else { 0.0 };
        let miss = |depth: &usize| (VIBRATO_CENTS[*depth] - cents).abs();
        let depth = (0..VIBRATO_CENTS.len()).min_by(|a, b| miss(a).total_cmp(&miss(b)));
        timbre[PANNING - 1] = self.feedback << 3 | self.algorithm;
        timbre[PANNING] = speakers | depth.unwrap_or_default() as u8;
        timbre
    }

    /// How long an FM note takes to fall by 55 dB once it is let go, up to a second.
    pub fn ring_ticks(&self) -> usize {
        const AT_RELEASE_7: usize = 30;
        let heard = (0..4).filter(|slot| CARRIERS[usize::from(self.algorithm)] >> slot & 1 != 0);
        let slowest = heard.filter_map(|slot| Some(self.operators[slot]?[5] & 15)).min();
        ((AT_RELEASE_7 << 7) >> slowest.unwrap_or(15)).clamp(1, 60)
    }

    /// Whether a place in the timbre can be heard: of an absent operator, only the level matters.
    pub fn uses(&self, place: usize) -> bool {
        !(4..PANNING - 1).contains(&place) || self.operators[place % 4].is_some()
    }
}
