//! Which tune plays.

use super::View;
use crate::{
    run::{
        chase::{Act, Chase},
        game::Game,
        stage::Scenery,
    },
    sound::Tune,
};
use rimekit::audio::{Cues, Variation};

/// For what is left of a frenzy after its jingle.
const FRENZY: Variation = Variation::new(130, &[]);

impl View {
    /// The tune of the column under the wolves.
    pub(super) fn play_music(&mut self, game: &Game, cues: &mut Cues) {
        let tune = match game.chase() {
            _ if game.is_finale() => Tune::Finale,
            Some((_, Act::Escape)) => Tune::Escape,
            Some((Chase::Avalanche, _)) => Tune::Avalanche,
            Some((Chase::Sandworm, _)) => Tune::Sandworm,
            Some((Chase::CaveIn, _)) => Tune::CaveIn,
            Some((Chase::Owl, _)) => Tune::GreatOwl,
            None => match game.track.at(game.x()).scenery {
                Scenery::Forest => Tune::RunForest,
                Scenery::Dunes => Tune::RunDunes,
                Scenery::Cavern => Tune::RunCavern,
                Scenery::Glacier => Tune::RunGlacier,
                Scenery::Sea => Tune::RunSea,
                Scenery::Peak => Tune::RunPeak,
            },
        };
        let is_frenzy = game.has_a_frenzy();
        if self.tune.replace((tune, is_frenzy)) != Some((tune, is_frenzy)) && game.is_running() {
            cues.music(tune);
            cues.vary(if is_frenzy { FRENZY } else { Variation::NONE });
        }
    }
}
