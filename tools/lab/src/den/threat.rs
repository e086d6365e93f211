//! What the bot is afraid of.

use rimefang::den::{
    foes::{Stance, Traits},
    game::Game,
    space::{PIXEL, SQUARE, Vector},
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
    /// All that is near enough to a wolf `at` a place to matter. In the dark it sees less far.
    pub fn all(game: &Game, at: Vector) -> impl Iterator<Item = Self> {
        let bolts = game.arena.bolts.iter().map(|bolt| Self {
            at: bolt.at,
            velocity: bolt.velocity,
            harm: if bolt.kind.is_mark() { 12 * PIXEL } else { 7 * PIXEL },
            unease: 6 * PIXEL,
        });
        let sight = if game.arena.is_dark() { 4 * SQUARE } else { 12 * SQUARE };
        let foes =
            game.foes.iter().flatten().filter(move |foe| {
                foe.stance < Stance::Dazed && foe.at.within(at, sight + foe.radius)
            });
        let foes = foes.map(|foe| {
            let aloft = foe.is(Traits::SOARS) && foe.lift > 0;
            Self {
                at: if aloft { foe.landing() } else { foe.at },
                velocity: if aloft { Vector::ZERO } else { foe.velocity },
                harm: foe.radius + 4 * PIXEL,
                unease: 20 * PIXEL,
            }
        });
        let bombs = game.bombs.iter().filter(|bomb| bomb.fuse < 60).map(|bomb| Self {
            at: bomb.at,
            velocity: Vector::ZERO,
            harm: 24 * PIXEL,
            unease: 20 * PIXEL,
        });
        bolts.filter(move |bolt| bolt.at.within(at, 9 * SQUARE)).chain(foes).chain(bombs)
    }

    /// What it costs to be at a place, if this keeps its course for `ticks`.
    #[inline]
    pub fn danger(&self, at: Vector, ticks: i16) -> i32 {
        let way = self.at + Vector::new(self.velocity.x * ticks, self.velocity.y * ticks) - at;
        match way.x.abs().max(way.y.abs()) - self.harm {
            ..0 => HIT,
            gap if gap >= self.unease => 0,
            gap => i32::from(self.unease - gap) * 200 / i32::from(self.unease),
        }
    }
}
