//! Shares the chips' channels, and each frame's time, between the music and the effects.

use super::{
    Chips, Cues,
    event::{Rights, Volume, perform},
    music::{Music, hush},
    player::{Player, Score},
};
use crate::clock::{Clock, Region};
use heapless::Vec;

/// Work that can wait is done only in a frame with fewer events than this.
const LIGHT_FRAME: u8 = 8;

/// An effect or a jingle, on channels borrowed from the music.
struct Guest {
    player: Player,
    rights: Rights,
    lead_in: u8,
    is_jingle: bool,
}

pub struct Sequencer {
    /// False while a frame would do nothing.
    awake: bool,
    /// Whether there are cues, guests or channels to mend.
    eventful: bool,
    /// Whether the music waits, for a pause or for a jingle.
    held: bool,
    paused: bool,
    /// PAL's sixth tick comes a frame later for the guests than for the music, to share the load.
    guests_owed_tick: bool,
    region: Region,
    clock: Clock,
    music_volume: Volume,
    effects_volume: Volume,
    cues: Cues,
    /// A jingle, and an effect on each of the four channels that effects may use.
    guests: Vec<Guest, 5, u8>,
    music: Music,
}

impl Sequencer {
    pub const fn new(region: Region) -> Self {
        Self {
            awake: false,
            eventful: false,
            held: false,
            paused: false,
            guests_owed_tick: false,
            region,
            clock: Clock::new(region),
            music_volume: Volume::FULL,
            effects_volume: Volume::FULL,
            cues: Cues::new(),
            guests: Vec::new(),
            music: Music::new(),
        }
    }

    /// Takes over all that the game has asked for, and leaves `cues` empty.
    #[inline(always)]
    pub fn take(&mut self, cues: &mut Cues) {
        if cues.any {
            (self.awake, self.eventful) = (true, true);
            self.cues.append(cues);
        }
    }

    /// Plays one frame.
    #[inline(always)]
    pub fn frame(&mut self, chips: &mut impl Chips) {
        if self.awake {
            self.play(chips);
        }
    }

    #[inline(never)]
    fn play(&mut self, chips: &mut impl Chips) {
        let ticks = self.clock.next_frame();
        let mut events = 0;
        if self.cues.any && self.obey(chips) {
            events = LIGHT_FRAME;
        } else if !self.held {
            let mut left = ticks;
            while left != 0 {
                events += self.music.tick(chips);
                left -= 1;
            }
        }
        if self.eventful {
            self.attend(ticks, events, chips);
        }
    }

    /// Acts on the cues. Returns whether it hushed the music, which is work enough for a frame.
    #[inline(never)]
    fn obey(&mut self, chips: &mut impl Chips) -> bool {
        self.cues.any = false;
        if let Some((music, effects)) = self.cues.levels.take() {
            self.music_volume = Volume::of_level(music);
            self.effects_volume = Volume::of_level(effects);
        }
        let stop = core::mem::take(&mut self.cues.stop);
        let tune = self.cues.music.take().filter(|&tune| stop || self.music.tune() != Some(tune));
        let jingle = self.cues.jingle.take();
        let was_paused = self.paused;
        self.paused = self.cues.paused.take().unwrap_or(was_paused);
        let changes = stop || tune.is_some();
        let hushes = changes || jingle.is_some() || self.paused && !was_paused;
        if changes {
            self.music.start(tune, self.region, chips);
        } else if hushes {
            self.music.hush(chips);
        }
        if hushes && let Some(place) = self.guests.iter().position(|guest| guest.is_jingle) {
            self.dismiss(place, chips);
        }
        if let Some(jingle) = jingle {
            self.admit(jingle.score(), true, chips);
        }
        self.settle();
        hushes
    }

    /// Decides whether the music is heard.
    fn settle(&mut self) {
        self.held = self.paused || self.guests.iter().any(|guest| guest.is_jingle);
        let silent = self.held || self.music.tune().is_none();
        self.music.set_volume(if silent { Volume::SILENT } else { self.music_volume });
    }

    /// All of a frame's work but the music's own, which took `events`.
    #[inline(never)]
    fn attend(&mut self, ticks: u8, mut events: u8, chips: &mut impl Chips) {
        if events < 2 * LIGHT_FRAME && !self.cues.effects.is_empty() {
            let effect = self.cues.effects.remove(0);
            if self.effects_volume != Volume::SILENT {
                self.admit(effect.score(), false, chips);
            }
        }
        if core::mem::replace(&mut self.guests_owed_tick, ticks > 1) {
            events = self.tick_guests(events, chips);
        }
        if !self.guests.is_empty() {
            events = self.tick_guests(events, chips);
        }
        if self.music.needs_mending() {
            if events < LIGHT_FRAME - 1 {
                self.music.mend((LIGHT_FRAME - events) / 2, chips);
            }
        } else if self.guests.is_empty() && self.cues.effects.is_empty() {
            self.awake = !self.held && self.music.tune().is_some();
            // A jingle in the music's place is watched to its end, so that the sequencer can sleep.
            self.eventful = self.music.tune().is_some_and(|tune| !tune.loops());
            self.guests_owed_tick = false;
        }
    }

    /// Returns the frame's count of `events` with the guests' added.
    #[inline(never)]
    fn tick_guests(&mut self, mut events: u8, chips: &mut impl Chips) -> u8 {
        let mut over = None;
        for (place, guest) in self.guests.iter_mut().enumerate() {
            if guest.lead_in != 0 {
                if events >= LIGHT_FRAME {
                    continue;
                }
                guest.lead_in -= 1;
            }
            let Some(due) = guest.player.tick() else {
                over = Some(place);
                continue;
            };
            let volume = if guest.is_jingle { self.music_volume } else { self.effects_volume };
            for &event in due {
                perform(event, guest.rights, volume, guest.player.pitches, chips);
            }
            events += due.len() as u8;
        }
        if let Some(place) = over {
            self.dismiss(place, chips);
            events += LIGHT_FRAME / 2;
        }
        events
    }

    /// Starts a guest on those of its channels that no higher priority holds.
    #[inline(never)]
    fn admit(&mut self, score: &'static Score, is_jingle: bool, chips: &mut impl Chips) {
        let mut rights = score.rights;
        for guest in &mut self.guests {
            if guest.player.score.priority > score.priority {
                rights &= !guest.rights;
            } else {
                guest.rights &= !score.rights;
            }
        }
        self.guests.retain(|guest| guest.rights != 0 || guest.is_jingle);
        if rights != 0 {
            let player = Player::new(score, self.region);
            let guest = Guest { player, rights, lead_in: score.lead_in, is_jingle };
            if self.guests.push(guest).is_ok() {
                self.music.lend(rights);
                hush(rights, chips);
            }
        }
    }

    #[inline(never)]
    fn dismiss(&mut self, place: usize, chips: &mut impl Chips) {
        let guest = self.guests.swap_remove(place);
        self.music.take_back(guest.rights, chips);
        if guest.is_jingle {
            self.settle();
        }
    }
}
