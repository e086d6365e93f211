//! The kit's sequencer on the game's tunes and effects, against a model of the chips.

use rimefang::sound::{Effect, Tune};
use rimekit::{
    audio::{Bank, Channel, Chips, Cues, LOUDEST, Pitch, Sample, Sequencer, Variation},
    clock::Region,
};
use tinyrand::{Rand, Seeded, Wyrand};

/// What the chips have been told.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    /// Without the pitches, which come with every note.
    fm: [[u8; 256]; 2],
    keys: [bool; 7],
    psg_levels: [u8; 4],
    psg_tones: [[u8; 2]; 3],
    /// The latest that each voice began, unless it was stopped.
    samples: [Option<*const u8>; 2],
    writes: u32,
    /// Counts what is sounded on the channels that effects borrow.
    borrowed_notes: u32,
}

impl Chips for Model {
    fn fm(&mut self, bank: Bank, register: u8, value: u8) {
        assert!(matches!(register, 0x22 | 0x30..=0x8E | 0xB0..=0xB6), "{register:X}");
        self.fm[usize::from(bank == Bank::High)][usize::from(register)] = value;
        self.writes += 1;
    }

    fn fm_pitch(&mut self, _: Bank, register: u8, &[high, _]: &Pitch) {
        assert!(matches!((register, high), (0xA0..=0xA2, ..0x40)));
        self.writes += 2;
    }

    fn fm_keys(&mut self, keys: u8) {
        let pressed = keys > 7;
        let was = core::mem::replace(&mut self.keys[usize::from(keys & 7)], pressed);
        assert!(!(was && pressed), "a note with no attack");
        self.borrowed_notes += u32::from(pressed && matches!(keys & 7, 0 | 5));
        self.writes += 1;
    }

    fn fm_mode(&mut self, mode: u8) {
        assert_eq!(mode, 0, "only an imported tune has another");
    }

    fn sample(&mut self, voice: u8, sample: Option<&'static Sample>, _: u8) {
        self.samples[usize::from(voice)] = sample.map(|sample| sample.bytes.as_ptr());
        self.borrowed_notes += u32::from(voice == 1 && sample.is_some());
        self.writes += 1;
    }

    fn psg(&mut self, command: u8) {
        assert_eq!(command & 0x90, 0x90);
        self.psg_levels[usize::from(command >> 5 & 3)] = command & 15;
        self.borrowed_notes += u32::from(command & 0x20 != 0 && command & 15 != 15);
        self.writes += 1;
    }

    fn psg_tone(&mut self, low: u8, high: u8) {
        assert!(low & 0x90 == 0x80 && high < 0x40);
        self.psg_tones[usize::from(low >> 5 & 3)] = [low, high];
        self.writes += 2;
    }
}

struct Rig {
    sequencer: Sequencer,
    chips: Model,
}

impl Rig {
    fn new(region: Region) -> Self {
        // As the driver restores a channel that the tune does not use.
        let at_rest = |register| match register {
            0x40..0x50 => 0x7F,
            0xB4.. => 0xC0,
            _ => 0xFF,
        };
        let chips = Model {
            fm: [core::array::from_fn(at_rest); 2],
            keys: [false; 7],
            psg_levels: [15; 4],
            psg_tones: [[0; 2]; 3],
            samples: [None; 2],
            writes: 0,
            borrowed_notes: 0,
        };
        Self { sequencer: Sequencer::new(region), chips }
    }

    fn playing(tune: Tune, frames: u32) -> Self {
        let mut rig = Self::new(Region::Ntsc);
        rig.cue(|cues| cues.music(tune)).run(frames);
        rig
    }

    fn cue(&mut self, ask: impl FnOnce(&mut Cues)) -> &mut Self {
        let mut cues = Cues::new();
        ask(&mut cues);
        self.sequencer.take(&mut cues);
        assert_eq!(cues, Cues::new());
        self
    }

    fn run(&mut self, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| self.sequencer.frame(&mut self.chips));
        self
    }

    fn is_silent(&self) -> bool {
        self.chips.keys == [false; 7] && self.chips.psg_levels == [15; 4]
    }

    fn sounds_like(&self, other: &Self) -> bool {
        let heard = |Model { fm, keys, psg_levels, psg_tones, .. }: Model| {
            let tones = [(0, 0), (1, 1), (2, 3)]
                .map(|(tone, level)| (psg_levels[level] != 15).then_some(psg_tones[tone]));
            (fm, keys, psg_levels, tones)
        };
        heard(self.chips.clone()) == heard(other.chips.clone())
    }
}

fn pick<T: Copy>(dice: &mut Wyrand, choices: &[T]) -> T {
    choices[dice.next_lim_usize(choices.len())]
}

fn looping_tunes() -> impl Iterator<Item = Tune> {
    Tune::ALL.iter().copied().filter(|tune| tune.score().loops())
}

#[test]
fn tunes_last_45_seconds_before_they_loop_and_have_sampled_drums() {
    assert!(looping_tunes().count() >= 18);
    for tune in looping_tunes() {
        let looped = tune.score().looped_ticks();
        assert!(looped.end >= 45 * 60 && looped.len() >= 40 * 60, "{tune:?}: {looped:?}");
        assert!(!tune.score().samples.is_empty(), "{tune:?}");
    }
}

#[test]
fn a_variation_changes_the_tempo_and_the_channels_until_it_is_ended() {
    const CHORD_KEYS: usize = 4;
    let mut rig = Rig::playing(Tune::RunForest, 300);
    rig.cue(|cues| cues.vary(Variation::new(125, &[Channel::Fm(3)])));
    assert!((0..400).all(|_| !rig.run(1).chips.keys[CHORD_KEYS]));
    rig.cue(|cues| cues.vary(Variation::NONE)).run(200);
    assert!(rig.sounds_like(&Rig::playing(Tune::RunForest, 300 + 500 + 200)));
    rig.cue(|cues| cues.vary(Variation::new(150, &[Channel::Fm(3)]))).run(9);
    rig.cue(|cues| cues.music(Tune::Boss)).run(900);
    assert!(rig.sounds_like(&Rig::playing(Tune::Boss, 900)));
}

#[test]
fn effects_give_their_channels_back_as_they_found_them() {
    for tune in looping_tunes() {
        let mut dice = Wyrand::seed(tune as u64);
        let (mut plain, mut disturbed) = (Rig::playing(tune, 40), Rig::playing(tune, 40));
        for &effect in Effect::ALL {
            let (other, gap) = (pick(&mut dice, Effect::ALL), dice.next_lim_u32(40));
            disturbed.cue(|cues| cues.play(effect)).run(gap).cue(|cues| cues.play(other)).run(500);
            plain.run(gap + 500);
            assert_eq!(disturbed.chips.fm, plain.chips.fm, "{effect:?} in {tune:?}");
            assert_eq!(disturbed.chips.psg_levels, plain.chips.psg_levels);
        }
        assert!(disturbed.run(2000).sounds_like(plain.run(2000)), "{tune:?}");
    }
}

/// The chip's keys of `fm2`, `fm3` and `fm4`, which no effect borrows, and the level of each one's
/// last operator.
const OWN_CHANNELS: [(usize, (usize, usize)); 3] = [(1, (0, 0x4D)), (2, (0, 0x4E)), (4, (1, 0x4C))];

/// For how many of the next frames each of those is heard, with an effect every so many frames.
fn frames_heard(rig: &mut Rig, frames: usize, gap: Option<usize>) -> [usize; 3] {
    const FIGHT: [Effect; 5] =
        [Effect::Shot, Effect::Hit, Effect::Meat, Effect::Jump, Effect::Kill];
    let mut heard = [0; _];
    for frame in 0..frames {
        if let Some(gap) = gap.filter(|gap| frame % gap == 0) {
            rig.cue(|cues| cues.play(FIGHT[frame / gap % FIGHT.len()]));
        }
        let Model { keys, fm, .. } = &rig.run(1).chips;
        for (heard, (key, (bank, level))) in heard.iter_mut().zip(OWN_CHANNELS) {
            *heard += usize::from(keys[key] && fm[bank][level] < 127);
        }
    }
    heard
}

#[test]
fn endless_effects_keep_no_tune_or_jingle_from_starting_or_going_on() {
    const MOST_FRAMES_LOST: usize = 90;
    type Change = fn(&mut Rig, Tune);
    let changes: [(&str, Change); 4] = [
        ("a new tune", |rig, tune| _ = rig.cue(Cues::stop).cue(|cues| cues.music(tune))),
        ("a jingle", |rig, _| _ = rig.cue(|cues| cues.jingle(Tune::Frenzy))),
        ("a pause", |rig, _| _ = rig.cue(Cues::pause).run(60).cue(Cues::resume)),
        ("a new tune after a jingle", |rig, tune| {
            rig.cue(Cues::stop).cue(|cues| cues.music(tune)).cue(|cues| cues.jingle(Tune::Floor));
        }),
    ];
    for (tune, region) in looping_tunes().flat_map(|it| [(it, Region::Ntsc), (it, Region::Pal)]) {
        for (name, change) in changes {
            let heard = |gap| {
                let mut rig = Rig::new(region);
                change(rig.cue(|cues| cues.music(tune)).run(700), tune);
                frames_heard(&mut rig, 600, gap)
            };
            let quiet = heard(None);
            for gap in [3, 7, 12] {
                let lost =
                    quiet.iter().zip(heard(Some(gap))).map(|(all, it)| all.saturating_sub(it));
                let lost = lost.max().unwrap();
                assert!(
                    lost <= MOST_FRAMES_LOST,
                    "{name}: {tune:?}, {region:?}, every {gap}: {lost}"
                );
            }
        }
    }
}

/// The frames from each of many cues of an effect until it is heard, in order, under a hurried tune
/// that has left its channels to it. It comes every `gap` frames.
fn delays(effect: Effect, tune: Tune, region: Region, gap: u32) -> Vec<u32> {
    let mut rig = Rig::new(region);
    let hurried = Variation::new(130, &Channel::BORROWED);
    rig.cue(|cues| cues.music(tune)).cue(|cues| cues.vary(hurried)).run(300);
    let delay = |_| {
        rig.cue(|cues| cues.play(effect)).chips.borrowed_notes = 0;
        (0..gap).filter(|_| rig.run(1).chips.borrowed_notes == 0).count() as u32
    };
    let mut delays = Vec::from_iter((0..60).map(delay));
    delays.sort_unstable();
    delays
}

#[test]
fn effects_are_heard_soon_under_the_densest_music() {
    // The most frames of the median delay, and of any. The last comes again while it sounds, and would
    // never be heard if it loaded its instrument each time.
    let bounds = [
        (Effect::Jump, 41, [4, 30]),
        (Effect::Hurt, 41, [4, 30]),
        (Effect::RoarSnow, 151, [4, 30]),
        (Effect::Smash, 61, [20, 60]),
        (Effect::WholeArc, 13, [5, 13]),
    ];
    for (effect, gap, [median, most]) in bounds {
        for (tune, region) in looping_tunes().flat_map(|it| [(it, Region::Ntsc), (it, Region::Pal)])
        {
            let delays = delays(effect, tune, region, gap);
            assert!(delays[30] <= median && delays[59] <= most, "{effect:?} {tune:?}: {delays:?}");
        }
    }
}

#[test]
fn a_borrowed_channel_comes_back_while_effects_go_on_elsewhere() {
    for tune in looping_tunes() {
        let mut rig = Rig::playing(tune, 300);
        rig.cue(|cues| cues.play(Effect::Spring));
        (0..50).for_each(|_| _ = rig.cue(|cues| cues.play(Effect::Land)).run(3));
        assert_eq!(rig.chips.fm, Rig::playing(tune, 450).chips.fm, "{tune:?}");
    }
}

#[test]
fn a_pause_ends_every_effect() {
    for &effect in Effect::ALL {
        let mut rig = Rig::playing(Tune::Skirmish, 300);
        rig.cue(|cues| cues.play(effect)).run(8);
        rig.cue(|cues| cues.play(Effect::Jump)).cue(Cues::pause);
        assert!((0..100).all(|_| rig.run(1).is_silent()), "{effect:?}");
    }
}

#[test]
fn a_weak_effect_does_not_cut_a_strong_one_short() {
    let (mut alone, mut crowded) = (Rig::new(Region::Ntsc), Rig::new(Region::Ntsc));
    for rig in [&mut alone, &mut crowded] {
        rig.cue(|cues| cues.play(Effect::Death)).run(10);
    }
    crowded.cue(|cues| cues.play(Effect::Land)).run(100);
    assert_eq!(crowded.chips, alone.run(100).chips);
}

#[test]
fn a_pause_is_silent_and_keeps_the_place() {
    let mut paused = Rig::playing(Tune::RunForest, 500);
    assert!(paused.cue(Cues::pause).run(1).is_silent());
    assert_eq!(paused.chips.samples, [None; 2]);
    let writes = paused.run(20).chips.writes;
    assert_eq!(paused.run(300).chips.writes, writes);
    assert!(!paused.cue(|cues| cues.play(Effect::MenuMove)).run(2).is_silent());
    assert!(paused.run(30).is_silent());
    assert!(paused.cue(Cues::resume).run(200).sounds_like(&Rig::playing(Tune::RunForest, 700)));
}

#[test]
fn the_music_goes_on_after_a_jingle() {
    let mut rig = Rig::playing(Tune::Den, 500);
    rig.cue(|cues| cues.jingle(Tune::Item)).run(600);
    let mut plain = Rig::playing(Tune::Den, 900);
    let in_step = |_| {
        plain.run(1);
        (0..200).all(|_| rig.run(1).sounds_like(plain.run(1)))
    };
    let waited = 200 - (0..200).position(in_step).expect("it goes on from where it stopped");
    assert!(waited.abs_diff(Tune::Item.score().looped_ticks().end as usize) < 10, "{waited}");
}

#[test]
fn a_tune_starts_afresh_only_after_a_stop() {
    let mut rig = Rig::playing(Tune::Boss, 300);
    rig.cue(|cues| cues.music(Tune::Boss)).run(300);
    assert_eq!(rig.chips, Rig::playing(Tune::Boss, 600).chips);
    rig.cue(Cues::stop).cue(|cues| cues.music(Tune::Boss)).run(400);
    assert!(rig.sounds_like(&Rig::playing(Tune::Boss, 400)));
}

#[test]
fn levels_turn_down_the_carriers_alone_and_silence_takes_the_modulators_too() {
    const BASS_LEVELS: [usize; 4] = [0x41, 0x49, 0x45, 0x4D];
    let mut rig = Rig::playing(Tune::RunForest, 300);
    let loud = BASS_LEVELS.map(|register| rig.chips.fm[0][register]);
    rig.cue(|cues| cues.levels(LOUDEST - 3, 0)).run(30);
    let soft = BASS_LEVELS.map(|register| rig.chips.fm[0][register]);
    assert_eq!(soft, [loud[0], loud[1] + 16, loud[2], loud[3] + 16]);
    rig.cue(|cues| cues.levels(0, 0)).run(30);
    assert_eq!(BASS_LEVELS.map(|register| rig.chips.fm[0][register]), [127; 4]);
    rig.cue(Cues::stop).run(30);
    assert!(rig.cue(|cues| cues.play(Effect::Coin)).run(3).is_silent());
}

#[test]
fn any_storm_of_cues_is_bounded_and_ends_in_silence() {
    for seed in 0..40 {
        let mut dice = Wyrand::seed(seed);
        let mut rig = Rig::new(pick(&mut dice, &[Region::Ntsc, Region::Pal]));
        for _ in 0..3000 {
            rig.cue(|cues| match dice.next_lim_u16(200) {
                0 => cues.music(pick(&mut dice, Tune::ALL)),
                1 => cues.jingle(pick(&mut dice, Tune::ALL)),
                2 => cues.stop(),
                3 => cues.pause(),
                4 | 5 => cues.resume(),
                6 => cues.levels(dice.next_lim_u16(9) as u8, dice.next_lim_u16(9) as u8),
                7..30 => (0..seed % 7).for_each(|_| cues.play(pick(&mut dice, Effect::ALL))),
                _ => {}
            });
            let before = rig.chips.writes;
            assert!(rig.run(1).chips.writes - before <= 50, "seed {seed}");
        }
        let writes = rig.cue(Cues::stop).run(300).chips.writes;
        assert!(rig.is_silent() && rig.run(100).chips.writes == writes, "seed {seed}");
    }
}
