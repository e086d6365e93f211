//! A region's map: where the trails lead, and which fight waits at each stop.

use super::tables::{FightId, Place};
use crate::dice::{Dice, Seed};
use core::ops::Range;
use heapless::Vec;

pub const REGIONS: u8 = 3;
/// The stops that lie side by side at each depth of a region. The last is its boss.
pub static DEPTHS: [Range<u8>; 4] = [0..2, 2..5, 5..8, 8..9];
/// The stops that each leads on to, as the maps' pictures show.
pub static TRAILS: [Range<u8>; STOPS] = [2..4, 3..5, 5..7, 6..8, 7..8, 8..9, 8..9, 8..9, 0..0];
pub const STOPS: usize = 9;
/// The fights of a journey.
pub const STEPS: u8 = REGIONS * DEPTHS.len() as u8;
const FIRST_STREAM: u16 = 0x5B00;

/// What a win at a stop brings, beyond the usual choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bonus {
    #[default]
    Nothing,
    /// A recruit is among the choices. The foes are stronger.
    Stray,
    /// Half of all wounds heal.
    Spring,
    /// Two choices in place of one. The foes are stronger.
    Hoard,
    /// Two choices, and a recruit among them if the pack is small.
    Boss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stop {
    pub fight: FightId,
    pub bonus: Bonus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Map(pub [Stop; STOPS]);

/// A fight for a step, counted from 1: one that is not `taken` if there is any, and one that is
/// meant for the nearest step if none is for this.
#[inline(never)]
pub fn draw(place: Place, step: u8, taken: &[Stop], dice: &mut Dice) -> FightId {
    let (mut best, mut least) = (Vec::<FightId, 255, u8>::new(), u8::MAX);
    for fight in FightId::all().filter(|fight| fight.get().place == place) {
        let row = fight.get();
        let distance = row.first.saturating_sub(step) + step.saturating_sub(row.last);
        let misfit = 2 * distance + u8::from(taken.iter().any(|stop| stop.fight == fight));
        if misfit < least {
            best.clear();
            least = misfit;
        }
        if misfit == least {
            let _a_table_has_no_more = best.push(fight);
        }
    }
    dice.pick(&best).copied().unwrap_or_default()
}

impl Map {
    /// It depends on nothing but the seed and the region.
    #[inline(never)]
    pub fn generate(&mut self, seed: Seed, region: u8) {
        use Bonus::{Boss, Hoard, Nothing, Spring, Stray};
        let dice = &mut Dice::stream(seed, FIRST_STREAM + u16::from(region));
        let mut bonuses = [Nothing, Nothing, Stray, Spring, Hoard, Spring, Nothing, Nothing, Boss];
        let middle = &mut bonuses[2..8];
        (1..middle.len()).for_each(|at| middle.swap(at, dice.below(at as u16 + 1).into()));
        let mut step = region * DEPTHS.len() as u8;
        for stops in &DEPTHS {
            step += 1;
            for stop in stops.clone().map(usize::from) {
                let fight = draw(Place::Ladder, step, &self.0[..stop], dice);
                self.0[stop] = Stop { fight, bonus: bonuses[stop] };
            }
        }
    }
}
