//! Large letters over the room: the name of a new floor, of a boss as it comes in, or of a synergy.

use super::{FLOOR_NAMES, Lens};
use crate::{
    den::{
        foes::Stance,
        game::{Entrance, Game, News},
        items::SYNERGIES,
    },
    ui::headline,
};
use rimekit::gfx::Frame;

/// Ticks for which a floor's name is shown.
const FLOOR_TICKS: u16 = 130;
/// The top of the letters: in the upper half of the room, and in the lower.
const HIGH: i16 = 66;
const LOW: i16 = 176;
/// What the words speak of is in the upper half if it is above this line.
const MIDDLE: i16 = 124;

#[derive(Debug, Default)]
pub struct Banner {
    /// The words whose letters have been loaded, and their top.
    shown: Option<(&'static str, i16)>,
    age: u16,
}

#[inline(always)]
fn words(game: &Game) -> Option<&'static str> {
    match (game.boss(), game.news) {
        (Some(boss), _) => {
            (boss.is_entering() && boss.stance != Stance::Hidden).then(|| boss.breed.nature().title)
        }
        _ if game.foe_count > 0 => None,
        (_, News::Synergy(index)) => Some(SYNERGIES[usize::from(index)].name),
        _ => (game.ticks < FLOOR_TICKS && game.entrance == Entrance::START)
            .then(|| FLOOR_NAMES[usize::from(game.pack.floor - 1)]),
    }
}

impl Banner {
    #[inline(never)]
    pub fn draw(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let Some(words) = words(game).filter(|words| words.len() <= headline::LONGEST) else {
            self.shown = None;
            return;
        };
        match self.shown {
            Some((shown, top)) if core::ptr::eq(shown, words) => {
                self.age += u16::from(self.age > 0 || frame.is_loaded());
                if self.age > 0 {
                    // It rises into its place.
                    let rise = 16 >> (self.age >> 1).min(5);
                    headline::draw(&mut frame.sprites, words, top + rise, self.age);
                }
            }
            _ => {
                let subject = lens.show(game.boss().map_or(game.wolf().at, |boss| boss.at));
                let is_high = subject.y < MIDDLE;
                (self.shown, self.age) = (Some((words, if is_high { LOW } else { HIGH })), 0);
                headline::load(frame, words);
            }
        }
    }
}
