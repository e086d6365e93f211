//! What the game asks to hear.

use super::{Effect, Tune};
use heapless::Vec;

/// Levels run from 0, which is silent, to this, which is also where they start.
pub const LOUDEST: u8 = 7;

/// The requests of one frame. Of two that contradict each other, the later wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    /// Whether any other field is set, so that a quiet frame costs one test.
    pub(super) any: bool,
    pub(super) effects: Vec<Effect, 4, u8>,
    pub(super) stop: bool,
    pub(super) music: Option<Tune>,
    pub(super) jingle: Option<Tune>,
    pub(super) paused: Option<bool>,
    /// Of the music and of the effects.
    pub(super) levels: Option<(u8, u8)>,
}

impl Cues {
    pub const fn new() -> Self {
        Self {
            any: false,
            effects: Vec::new(),
            stop: false,
            music: None,
            jingle: None,
            paused: None,
            levels: None,
        }
    }

    /// Starts an effect. Asking twice in a frame is the same as asking once.
    pub fn play(&mut self, effect: Effect) {
        self.any = true;
        if !self.effects.contains(&effect) {
            // No more than four can sound at once.
            let _ = self.effects.push(effect);
        }
    }

    /// Starts a tune, unless it is the one playing, and ends a pause. A jingle ends in silence.
    pub fn music(&mut self, tune: Tune) {
        self.music = Some(tune);
        self.resume();
    }

    /// Plays a jingle while the music waits, and then goes on with the music.
    pub fn jingle(&mut self, tune: Tune) {
        self.any = true;
        self.jingle = Some(tune);
    }

    /// Stops the music. Followed by [`Self::music`], it starts a tune afresh.
    pub fn stop(&mut self) {
        self.any = true;
        (self.stop, self.music, self.jingle) = (true, None, None);
    }

    /// Silences the music and holds its place. Effects still play.
    pub fn pause(&mut self) {
        self.any = true;
        self.paused = Some(true);
    }

    pub fn resume(&mut self) {
        self.any = true;
        self.paused = Some(false);
    }

    /// Sets both levels, each from 0 to [`LOUDEST`].
    pub fn levels(&mut self, music: u8, effects: u8) {
        self.any = true;
        self.levels = Some((music.min(LOUDEST), effects.min(LOUDEST)));
    }

    /// Forgets every request.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Adds the requests of a later frame, and leaves that empty.
    #[inline(never)]
    pub(super) fn append(&mut self, later: &mut Self) {
        if later.stop {
            self.stop();
        }
        later.effects.iter().for_each(|&effect| self.play(effect));
        self.any = true;
        self.music = later.music.or(self.music);
        self.jingle = later.jingle.or(self.jingle);
        self.paused = later.paused.or(self.paused);
        self.levels = later.levels.or(self.levels);
        later.clear();
    }

    /// The effects asked for so far.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }
}
