//! Shares the chips' channels, and each frame's time, between the music and the effects.

use super::{
    Chips, Cues, Score,
    cues::Orders,
    event::Volume,
    guests::{BUSY_FRAME, Guest},
    music::Music,
    player::pace,
};
use crate::clock::Region;

/// Mending fills a frame up to this many events.
const LIGHT_FRAME: u16 = 8;
/// What obeying orders counts for, in events.
const ORDERS_WORK: u16 = 12;

/// How much a frame has to see to. One test of its sign tells the three apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
#[repr(i8)]
enum Duty {
    Nothing = 0,
    Music = 1,
    Everything = -1,
}

pub struct Sequencer {
    duty: Duty,
    pace: i16,
    region: Region,
    /// Whether the music plays on: there is a tune, and neither a pause nor a jingle.
    flowing: bool,
    paused: bool,
    /// Whether this frame has spent time on taking cues.
    took_cues: bool,
    music_volume: Volume,
    orders: Orders,
    /// The jingle, and then a place for each of the four channels that effects may borrow.
    guests: [Guest; 5],
    music: Music,
}

impl Sequencer {
    #[inline(always)]
    pub fn new(region: Region) -> Self {
        Self {
            duty: Duty::Nothing,
            pace: pace(region),
            region,
            flowing: false,
            paused: false,
            took_cues: false,
            music_volume: Volume::FULL,
            orders: Orders::NONE,
            guests: core::array::from_fn(|_| Guest::absent()),
            music: Music::new(),
        }
    }

    /// Follows a 50/60 Hz switch: the tempo at once, and each channel's pitch from its next note.
    pub fn set_region(&mut self, region: Region) {
        (self.region, self.pace) = (region, pace(region));
        self.music.player.retune(region);
        self.guests.iter_mut().for_each(|guest| guest.player.retune(region));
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
        if self.duty == Duty::Nothing {
            return;
        }
        if self.duty > Duty::Nothing {
            self.play_music(chips);
        } else {
            self.attend(chips);
        }
    }

    /// Lets a frame of the tune pass, and returns how many events it held.
    #[inline(always)]
    fn play_music(&mut self, chips: &mut impl Chips) -> u16 {
        if !self.music.player.count_down(self.pace) {
            return 0;
        }
        let events = self.music.play(chips);
        if self.music.player.is_due() { events + self.music.play(chips) } else { events }
    }

    #[inline(never)]
    fn take_some(&mut self, cues: &mut Cues) {
        (self.duty, self.took_cues) = (Duty::Everything, true);
        if cues.orders.any {
            self.orders.append(&mut cues.orders);
            if let Some((music, effects)) = self.orders.levels.take() {
                self.set_levels(music, effects);
            }
        }
        if self.guests[1].volume != Volume::SILENT {
            cues.effects.iter().for_each(|effect| self.admit(effect.0, 1));
        }
        cues.effects.clear();
        cues.any = false;
    }

    #[cold]
    fn set_levels(&mut self, music: u8, effects: u8) {
        self.music_volume = Volume::of_level(music);
        let [jingle, others @ ..] = &mut self.guests;
        jingle.volume = self.music_volume;
        others.iter_mut().for_each(|guest| guest.volume = Volume::of_level(effects));
    }

    /// Starts a guest in the first free place from `place` on, on those of its channels that no
    /// higher priority holds.
    #[inline(never)]
    fn admit(&mut self, score: &'static Score, place: usize) {
        let had_jingle = self.guests[0].rights != 0;
        let kept = self.guests.iter_mut().fold(0, |kept, guest| kept | guest.make_way(score));
        let rights = score.rights & !kept;
        if let Some(guest) = self.guests[place..].iter_mut().find(|guest| guest.rights == 0) {
            guest.start(score, rights, self.region);
        }
        self.music.lend(rights);
        self.orders.any |= had_jingle && self.guests[0].rights == 0;
    }

    /// Acts on the orders, and returns the work that it took, in events.
    #[inline(never)]
    fn obey(&mut self, chips: &mut impl Chips) -> u16 {
        let Orders { stop, music, jingle, paused, .. } = self.orders;
        self.orders = Orders::NONE;
        let pauses = paused == Some(true) && !self.paused;
        self.paused = paused.unwrap_or(self.paused);
        let tune = music.filter(|&tune| stop || self.music.tune != Some(tune));
        let hushes = stop || pauses || jingle.is_some();
        if hushes && self.flowing {
            self.music.hush(chips);
        }
        if (hushes || tune.is_some()) && self.guests[0].rights != 0 {
            let channels = self.guests[0].dismiss(chips);
            self.music.take_back(channels);
        }
        match tune {
            Some(tune) => self.music.start(tune, self.region),
            None if stop => self.music.tune = None,
            None => {}
        }
        if let Some(jingle) = jingle {
            self.admit(jingle.0, 0);
        }
        self.flowing = self.music.tune.is_some() && !self.paused && self.guests[0].rights == 0;
        self.music.set_volume(if self.flowing { self.music_volume } else { Volume::SILENT });
        if hushes || tune.is_some() { ORDERS_WORK } else { 0 }
    }

    /// A frame with more than the music to see to.
    #[inline(never)]
    fn attend(&mut self, chips: &mut impl Chips) {
        let mut events = if self.orders.any { self.obey(chips) } else { 0 };
        if self.flowing && events == 0 {
            events = self.play_music(chips);
        }
        if core::mem::take(&mut self.took_cues) {
            if events >= BUSY_FRAME {
                return;
            }
            events += 1;
        }
        let mut any_guest = false;
        for (place, guest) in self.guests.iter_mut().enumerate() {
            if guest.rights != 0 {
                any_guest = true;
                let freed = guest.frame(self.pace, &mut events, chips);
                if freed != 0 {
                    self.music.take_back(freed);
                    // Empty orders have the music go on after a jingle.
                    self.orders.any |= place == 0;
                }
            }
        }
        if self.music.needs_mending() {
            self.music.mend(LIGHT_FRAME.saturating_sub(events), chips);
        } else if !any_guest && !self.orders.any {
            match self.music.tune.filter(|_| self.flowing) {
                Some(tune) if tune.0.loops() => self.duty = Duty::Music,
                // A jingle in the music's place is watched to its end.
                Some(_) => {}
                None => (self.duty, self.flowing) = (Duty::Nothing, false),
            }
        }
    }
}
