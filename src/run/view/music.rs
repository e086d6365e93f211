//! Which tune plays.

use crate::{
    run::{
        chase::{Act, Chase},
        game::Game,
        stage::Scenery,
    },
    sound::{Effect, Tune},
};
use rimekit::audio::{Cues, Variation};

/// For what is left of a frenzy after its jingle.
const FRENZY: Variation = Variation::new(130, &[]);
/// An escape's fanfare, with its loading. It outlasts the escape itself.
const FANFARE_TICKS: u8 = 230;

#[derive(Debug, Default)]
pub(super) struct Music {
    tune: Option<Tune>,
    is_frenzy: bool,
    /// Ticks until the fanfare is over.
    fanfare: u8,
}

impl Music {
    /// Announces a frenzy, with a jingle unless that would cut the fanfare short.
    pub fn begin_frenzy(&self, cues: &mut Cues) {
        cues.play(Effect::Buff);
        if self.fanfare == 0 {
            cues.jingle(Tune::Frenzy);
        }
    }

    /// Plays the tune of the column under the wolves.
    pub fn tick(&mut self, game: &Game, cues: &mut Cues) {
        self.fanfare = self.fanfare.saturating_sub(1);
        let tune = match game.chase() {
            _ if game.is_finale() => Tune::Finale,
            Some((_, Act::Escape)) => Tune::Escape,
            Some((Chase::Avalanche, _)) => Tune::Avalanche,
            Some((Chase::Sandworm, _)) => Tune::Sandworm,
            Some((Chase::CaveIn, _)) => Tune::CaveIn,
            Some((Chase::Owl, _)) => Tune::GreatOwl,
            None if self.fanfare > 0 => Tune::Escape,
            None => match game.track.at(game.x()).scenery {
                Scenery::Forest => Tune::RunForest,
                Scenery::Dunes => Tune::RunDunes,
                Scenery::Cavern => Tune::RunCavern,
                Scenery::Glacier => Tune::RunGlacier,
                Scenery::Sea => Tune::RunSea,
                Scenery::Peak => Tune::RunPeak,
            },
        };
        // A fanfare that was hurried would end before its time is up.
        let is_frenzy = game.has_a_frenzy() && tune != Tune::Escape;
        let is_new = self.tune.replace(tune) != Some(tune);
        if is_new && game.is_running() {
            cues.music(tune);
            self.fanfare = if tune == Tune::Escape { FANFARE_TICKS } else { 0 };
        }
        if (core::mem::replace(&mut self.is_frenzy, is_frenzy) != is_frenzy || is_new)
            && game.is_running()
        {
            cues.vary(if is_frenzy { FRENZY } else { Variation::NONE });
        }
    }
}
