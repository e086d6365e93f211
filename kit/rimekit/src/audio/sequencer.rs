//! Shares the chips' channels, and each frame's time, between the music and the effects.

use super::{
    Channel, Chips, Cues, Effect, Score, Variation,
    borrower::{BUSIER_FRAME, BUSY_FRAME, Borrower},
    cues::Commands,
    event::Volume,
    music::Music,
    player::pace,
};
use crate::clock::Region;
use heapless::Vec;

/// Restoring fills a frame up to this much [`Work`](rimekit_formats::sound::Work).
const LIGHT_FRAME: u16 = 28;
/// The same in a frame in which it goes before the effects.
const RESTORING_FRAME: u16 = 36;
/// The frames for which effects may put off the loading or restoring of the music's own channels, and
/// the restoring of those that they borrow.
const SHORT_WAIT: u8 = 1;
const LONG_WAIT: u8 = 12;
/// The work of each write that restores a channel.
const WRITE_WORK: u16 = 4;
/// After this much work, all else waits for the next frame. Commands that end notes take as much.
const HEAVY_FRAME: u16 = 38;
/// The work of finding an effect its place, of repeating one, and of its turn in each frame.
const START_WORK: u16 = 27;
const REPEAT_WORK: u16 = 9;
const TURN_WORK: u16 = 2;

/// How much a frame has to see to. One test of its sign tells the three apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
#[repr(i8)]
enum Activity {
    Nothing = 0,
    Music = 1,
    Everything = -1,
}

/// The sound driver. The console has one, and a test on the host can run its own.
pub struct Sequencer {
    activity: Activity,
    /// How much of a tick a frame is.
    pace: i16,
    /// The same for the music, whose tempo may be varied.
    music_pace: i16,
    tempo: u8,
    region: Region,
    /// Whether the music plays on: there is a tune, and neither a pause nor a jingle.
    is_playing: bool,
    paused: bool,
    /// Frames since the music last had time to load or restore, or needed none.
    waited: u8,
    /// Those that have been asked for, and not yet started.
    effects: Vec<Effect, 4>,
    /// The place of the effect that has the first turn in a frame. It goes round, and stays with
    /// one that has yet to be heard.
    first: u8,
    music_volume: Volume,
    commands: Commands,
    /// The jingle, and then a place for each of the channels that effects may borrow.
    borrowers: [Borrower; 1 + Channel::BORROWED.len()],
    music: Music,
}

impl Sequencer {
    /// A silent one, with the pitches and the pace of a region.
    #[inline(always)]
    pub fn new(region: Region) -> Self {
        Self {
            activity: Activity::Nothing,
            pace: pace(region),
            music_pace: pace(region),
            tempo: Variation::NONE.tempo,
            region,
            is_playing: false,
            paused: false,
            waited: 0,
            effects: Vec::new(),
            first: 0,
            music_volume: Volume::FULL,
            commands: Commands::NONE,
            borrowers: core::array::from_fn(|_| Borrower::absent()),
            music: Music::new(),
        }
    }

    /// Follows a 50/60 Hz switch: the tempo at once, and each channel's pitch from its next note.
    pub fn set_region(&mut self, region: Region) {
        (self.region, self.pace) = (region, pace(region));
        self.set_tempo(self.tempo);
        self.music.player.retune(region);
        self.borrowers.iter_mut().for_each(|borrower| borrower.player.retune(region));
    }

    fn set_tempo(&mut self, tempo: u8) {
        (self.tempo, self.music_pace) = (tempo, (self.pace as u16 * u16::from(tempo) / 128) as i16);
    }

    /// Takes over all that the game has asked for, and leaves `cues` empty.
    #[inline(always)]
    pub fn take(&mut self, cues: &mut Cues) {
        if cues.any {
            self.take_some(cues);
        }
    }

    /// Plays one frame.
    #[inline(always)]
    pub fn frame(&mut self, chips: &mut impl Chips) {
        if self.activity == Activity::Nothing {
            return;
        }
        if self.activity > Activity::Nothing {
            self.play_music(chips);
        } else {
            self.play_all(chips);
        }
    }

    /// Lets a frame of the tune pass, and returns the work that it took.
    #[inline(always)]
    fn play_music(&mut self, chips: &mut impl Chips) -> u16 {
        if self.music.player.count_down(self.music_pace) { self.music.play(chips) } else { 0 }
    }

    #[inline(never)]
    fn take_some(&mut self, cues: &mut Cues) {
        self.activity = Activity::Everything;
        if cues.commands.any {
            if cues.commands.paused == Some(true) {
                self.effects.clear();
            }
            self.commands.append(&mut cues.commands);
            if let Some((music, effects)) = self.commands.levels.take() {
                self.set_levels(music, effects);
            }
        }
        if self.borrowers[1].volume != Volume::SILENT {
            // More would not be heard among the others.
            cues.effects.iter().for_each(|&effect| _ = self.effects.push(effect));
        }
        cues.effects.clear();
        cues.any = false;
    }

    #[cold]
    fn set_levels(&mut self, music: u8, effects: u8) {
        self.music_volume = Volume::of_level(music);
        let [jingle, others @ ..] = &mut self.borrowers;
        jingle.volume = self.music_volume;
        others.iter_mut().for_each(|borrower| borrower.volume = Volume::of_level(effects));
    }

    /// Starts a borrower in the first free place from `place` on, on those of its channels that no
    /// higher priority holds.
    #[inline(never)]
    fn start_borrower(&mut self, score: &'static Score, place: usize) {
        let had_jingle = self.borrowers[0].channels != 0;
        let kept =
            self.borrowers.iter_mut().fold(0, |kept, borrower| kept | borrower.yield_to(score));
        let channels = score.channels & !kept;
        let mut places = (0..).zip(&mut self.borrowers[place..]);
        if channels != 0
            && let Some((nth, borrower)) = places.find(|(_, it)| it.channels == 0)
        {
            borrower.start(score, channels, self.region);
            self.favour(nth, score);
        }
        self.music.lend(channels);
        self.commands.any |= had_jingle && self.borrowers[0].channels == 0;
    }

    /// Gives the first turn to the effect that has just started, unless a stronger one has yet to be heard.
    #[inline(always)]
    fn favour(&mut self, nth: u8, score: &Score) {
        if !self.borrowers[1..].get(usize::from(self.first)).is_some_and(|it| it.goes_before(score))
        {
            self.first = nth;
        }
    }

    /// Starts the effect that has waited longest, and returns the work that it took.
    #[inline(never)]
    fn start_effect(&mut self) -> u16 {
        let Effect(score) = self.effects.remove(0);
        if let Some(nth) = self.borrowers[1..].iter_mut().position(|it| it.repeat(score)) {
            self.favour(nth as u8, score);
            return REPEAT_WORK;
        }
        self.start_borrower(score, 1);
        START_WORK
    }

    /// Acts on the commands, and returns the work that it took.
    #[inline(never)]
    fn run_commands(&mut self, chips: &mut impl Chips) -> u16 {
        let Commands { stop, music, jingle, paused, variation, .. } = self.commands;
        self.commands = Commands::NONE;
        let pauses = paused == Some(true) && !self.paused;
        self.paused = paused.unwrap_or(self.paused);
        let tune = music.filter(|&tune| stop || self.music.tune != Some(tune));
        let ends_notes = stop || pauses || jingle.is_some();
        if ends_notes && self.is_playing {
            self.music.end_notes(chips);
        }
        if pauses {
            self.end_effects(chips);
        }
        if (ends_notes || tune.is_some()) && self.borrowers[0].channels != 0 {
            let channels = self.borrowers[0].stop(chips);
            self.music.take_back(channels);
        }
        match tune {
            Some(tune) => self.music.start(tune, self.region),
            None if stop => self.music.tune = None,
            None => {}
        }
        if let Some(variation) = variation.or(tune.map(|_| Variation::NONE)) {
            self.set_tempo(variation.tempo);
            self.music.mute(variation.muted, chips);
        }
        if let Some(jingle) = jingle {
            self.start_borrower(jingle.0, 0);
        }
        self.is_playing =
            self.music.tune.is_some() && !self.paused && self.borrowers[0].channels == 0;
        self.music.set_volume(if self.is_playing { self.music_volume } else { Volume::SILENT });
        if ends_notes || tune.is_some() { HEAVY_FRAME } else { 0 }
    }

    #[cold]
    fn end_effects(&mut self, chips: &mut impl Chips) {
        let effects = self.borrowers[1..].iter_mut();
        let channels = effects.fold(0, |all, effect| all | core::mem::take(&mut effect.channels));
        self.music.hush(channels, chips);
        self.music.take_back(channels);
        chips.sample(1, None, 0);
    }

    /// Lets a frame of the jingle pass, and returns the frame's work after that.
    #[inline(never)]
    fn play_jingle(&mut self, mut work: u16, chips: &mut impl Chips) -> u16 {
        let freed = self.borrowers[0].frame(self.pace, &mut work, chips);
        if freed != 0 {
            self.music.take_back(freed);
            // Empty commands have the music go on after a jingle.
            self.commands.any = true;
        }
        work
    }

    #[inline(always)]
    fn jingle_loads(&self) -> bool {
        self.borrowers[0].channels != 0 && self.borrowers[0].player.is_loading()
    }

    #[inline(always)]
    fn music_loads(&self) -> bool {
        self.is_playing && self.music.player.is_loading()
    }

    /// Loads some of a jingle's or a tune's instruments, or else restores channels up to `most` work,
    /// if the frame has room. Returns the frame's work after that.
    #[inline(never)]
    fn prepare(&mut self, work: u16, most: u16, chips: &mut impl Chips) -> u16 {
        let after = if self.jingle_loads() {
            self.play_jingle(work, chips)
        } else if !self.music_loads() {
            work + WRITE_WORK * self.music.restore(most.saturating_sub(work) / WRITE_WORK, chips)
        } else if work < BUSY_FRAME / 2 {
            self.music.claim_channels();
            work + self.play_music(chips)
        } else {
            work
        };
        if after != work {
            self.waited = 0;
        }
        after
    }

    /// A frame with more than the music to see to. The notes of a tune or a jingle come first, then
    /// the effects, and last its loading and restoring, unless that has waited too long.
    #[inline(never)]
    fn play_all(&mut self, chips: &mut impl Chips) {
        let mut work = if self.commands.any { self.run_commands(chips) } else { 0 };
        let has_jingle = self.borrowers[0].channels != 0;
        let loads = self.jingle_loads() || self.music_loads();
        let jingle_plays = has_jingle && !loads;
        if self.is_playing && work == 0 && !loads {
            work = self.play_music(chips).saturating_sub(self.music.player.steady_work());
        }
        let mut is_unready = loads || self.music.needs_restoring();
        self.waited = if is_unready { self.waited.saturating_add(1) } else { 0 };
        if work >= HEAVY_FRAME {
            return;
        }
        if self.waited > SHORT_WAIT
            && !jingle_plays
            && (self.waited > LONG_WAIT
                || loads
                || self.is_playing && self.music.lacks_its_own_channels())
        {
            (work, is_unready) = (self.prepare(work, RESTORING_FRAME, chips), false);
        }
        while work < BUSIER_FRAME && !self.effects.is_empty() {
            work += self.start_effect();
        }
        if jingle_plays {
            work = self.play_jingle(work, chips);
        }
        if work >= HEAVY_FRAME {
            return;
        }
        let mut any_borrower = has_jingle || !self.effects.is_empty();
        let first = usize::from(self.first).min(Channel::BORROWED.len() - 1);
        let (later, sooner) = self.borrowers[1..].split_at_mut(first);
        if !sooner[0].is_waiting() {
            self.first = if sooner.len() > 1 { self.first + 1 } else { 0 };
        }
        for effect in sooner.iter_mut().chain(later).filter(|effect| effect.channels != 0) {
            any_borrower = true;
            let freed = effect.frame(self.pace, &mut work, chips);
            if freed != 0 {
                self.music.take_back(freed);
            }
            work += TURN_WORK;
            if work >= HEAVY_FRAME {
                return;
            }
        }
        if is_unready {
            self.prepare(work, LIGHT_FRAME, chips);
        } else if !any_borrower && !self.commands.any && !self.music.needs_restoring() {
            match self.music.tune.filter(|_| self.is_playing) {
                Some(tune) if tune.0.loops() && !self.music.player.is_loading() => {
                    self.activity = Activity::Music;
                }
                // A jingle in the music's place is watched to its end.
                Some(_) => {}
                None => (self.activity, self.is_playing) = (Activity::Nothing, false),
            }
        }
    }
}
