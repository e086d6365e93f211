//! What the bot is afraid of.

use rimefang::den::{
    foes::Stance,
    game::Game,
    shots::Look,
    space::{PIXEL, Vector},
};

/// What a hit costs, in the units of the way still to go.
pub const HIT: i32 = 900;

/// Something that hurts, as it was when the bot last looked.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    at: Vector,
    velocity: Vector,
    /// How near it hurts, and how much further the bot would rather keep.
    harm: i16,
    unease: i16,
}

impl Threat {
    pub fn all(game: &Game) -> impl Iterator<Item = Self> {
        let bolts = game.arena.bolts.iter().map(|bolt| Self {
            at: bolt.at,
            velocity: bolt.velocity,
            harm: if bolt.look == Look::Mark { 12 * PIXEL } else { 7 * PIXEL },
            unease: 6 * PIXEL,
        });
        let foes = game.foes.iter().flatten().filter(|foe| foe.stance != Stance::Hidden);
        bolts.chain(foes.map(|foe| Self {
            at: foe.at,
            velocity: foe.velocity,
            harm: foe.radius + 4 * PIXEL,
            unease: 20 * PIXEL,
        }))
    }

    /// What it costs to be at a place, if this keeps its course for `ticks`.
    pub fn danger(&self, at: Vector, ticks: i16) -> i32 {
        let way = self.at + Vector::new(self.velocity.x * ticks, self.velocity.y * ticks) - at;
        match way.x.abs().max(way.y.abs()) - self.harm {
            ..0 => HIT,
            gap => i32::from((self.unease - gap).max(0)) * 200 / i32::from(self.unease),
        }
    }
}
