//! What the game asks to hear.

use super::{Effect, Tune};
use heapless::Vec;
use rimekit_formats::sound::{Channel, ChannelMask};

/// Levels run from 0, which is silent, to this, which is also where they start.
pub const LOUDEST: u8 = 7;

/// Another way to play a tune: faster or slower, and without some of its channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variation {
    /// In 128ths of the tune's own.
    pub(super) tempo: u8,
    pub(super) muted: ChannelMask,
}

impl Variation {
    /// The tune as it is written.
    pub const NONE: Self = Self::new(100, &[]);

    /// At 50 to 150 per cent of its tempo. `Channel::Fm(0)` is a song's `fm1`.
    pub const fn new(per_cent: u16, mut without: &[Channel]) -> Self {
        assert!(50 <= per_cent && per_cent <= 150, "a tempo is from 50 to 150 per cent");
        let mut muted = 0;
        while let [channel, rest @ ..] = without {
            (muted, without) = (muted | channel.mask(), rest);
        }
        Self { tempo: (per_cent * 128 / 100) as u8, muted }
    }
}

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
    pub variation: Option<Variation>,
    /// Of the music and of the effects.
    pub levels: Option<(u8, u8)>,
}

impl Commands {
    pub const NONE: Self = Self {
        any: false,
        stop: false,
        music: None,
        jingle: None,
        paused: None,
        variation: None,
        levels: None,
    };

    fn stop(&mut self) {
        (self.stop, self.music, self.jingle, self.variation) = (true, None, None, None);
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
        self.variation = later.variation.or(self.variation);
        self.levels = later.levels.or(self.levels);
        *later = Self::NONE;
    }
}

impl Cues {
    /// No requests.
    pub const fn new() -> Self {
        Self { any: false, effects: Vec::new(), commands: Commands::NONE }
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
            // A fifth in one frame would not be heard among the others.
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

    /// Plays the tune another way from where it is, until the next variation or the next tune.
    pub fn vary(&mut self, variation: Variation) {
        self.command().variation = Some(variation);
    }

    /// Stops the music. Followed by [`Self::music`], it starts a tune afresh.
    pub fn stop(&mut self) {
        self.command().stop();
    }

    /// Silences the music and holds its place, and ends all effects. New ones still play.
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
