//! What the game asks to hear.

use super::{Effect, Tune};
use heapless::Vec;

/// Levels run from 0, which is silent, to this, which is also where they start.
pub const LOUDEST: u8 = 7;

/// The requests of one frame. Of two that contradict each other, the later wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cues {
    /// Whether there are any, so that a quiet frame costs one test.
    pub(super) any: bool,
    pub(super) effects: Vec<Effect, 4>,
    pub(super) commands: Commands,
}

/// The requests that are not effects, which are rare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Commands {
    pub any: bool,
    pub stop: bool,
    pub music: Option<Tune>,
    pub jingle: Option<Tune>,
    pub paused: Option<bool>,
    /// Of the music and of the effects.
    pub levels: Option<(u8, u8)>,
}

impl Commands {
    pub const NONE: Self =
        Self { any: false, stop: false, music: None, jingle: None, paused: None, levels: None };

    fn stop(&mut self) {
        (self.stop, self.music, self.jingle) = (true, None, None);
    }

    /// Adds the commands of a later frame, and leaves that with none.
    #[inline(never)]
    pub fn append(&mut self, later: &mut Self) {
        if later.stop {
            self.stop();
        }
        self.any = true;
        self.music = later.music.or(self.music);
        self.jingle = later.jingle.or(self.jingle);
        self.paused = later.paused.or(self.paused);
        self.levels = later.levels.or(self.levels);
        *later = Self::NONE;
    }
}

impl Cues {
    /// No requests.
    pub const fn new() -> Self {
        Self { any: false, effects: Vec::new(), commands: Commands::NONE }
    }

    /// Whether nothing has been asked for.
    pub const fn is_empty(&self) -> bool {
        !self.any
    }

    fn command(&mut self) -> &mut Commands {
        (self.any, self.commands.any) = (true, true);
        &mut self.commands
    }

    /// Starts an effect. Asking twice in a frame is the same as asking once.
    pub fn play(&mut self, effect: impl Into<Effect>) {
        self.start(effect.into());
    }

    fn start(&mut self, effect: Effect) {
        self.any = true;
        if !self.effects.contains(&effect) {
            // No more than four can sound at once.
            let _ = self.effects.push(effect);
        }
    }

    /// Starts a tune, unless it is the one playing, and ends a pause. A jingle ends in silence.
    pub fn music(&mut self, tune: impl Into<Tune>) {
        self.command().music = Some(tune.into());
        self.resume();
    }

    /// Plays a jingle while the music waits, and then goes on with the music.
    pub fn jingle(&mut self, tune: impl Into<Tune>) {
        self.command().jingle = Some(tune.into());
    }

    /// Stops the music. Followed by [`Self::music`], it starts a tune afresh.
    pub fn stop(&mut self) {
        self.command().stop();
    }

    /// Silences the music and holds its place. Effects still play.
    pub fn pause(&mut self) {
        self.command().paused = Some(true);
    }

    /// Ends a pause.
    pub fn resume(&mut self) {
        self.command().paused = Some(false);
    }

    /// Sets both levels, each from 0 to [`LOUDEST`].
    pub fn levels(&mut self, music: u8, effects: u8) {
        self.command().levels = Some((music.min(LOUDEST), effects.min(LOUDEST)));
    }

    /// Forgets every request.
    pub fn clear(&mut self) {
        *self = Self::new();
    }
}
