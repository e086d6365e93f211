//! Makes a Vault from a seed and a plan: the floor, its plants, and the legs down and up.

use super::{
    carve::{Carving, Exits},
    flood::Flood,
    grid::{Place, Places, columns},
    leg::{LONGEST_ROUTE, Leg},
    series::Plan,
};
use crate::dice::Dice;

/// Floors carved before settling for the best.
const TRIES: u8 = 8;

/// Which leg is being walked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Season {
    /// Down from the entrance to the first crystal.
    #[default]
    Frozen,
    /// Up to the second.
    Thawed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maze {
    pub rows: u8,
    /// They grow on islands.
    pub plants: Places,
    /// The holes beside plants, which are floor after the thaw.
    pub bridges: Places,
    legs: [Leg; 2],
}

/// A carved floor, and how near it comes to its plan.
#[derive(Default)]
struct Draft {
    exits: Exits,
    floor: Places,
    islands: Places,
    /// How well its detour fits, and then its island tiles, as far as the plan asks for them.
    merit: (u8, u8),
}

impl Draft {
    /// The first of eight floors that has the plan's detour and islands, else the best.
    fn choose(plan: &Plan, dice: &mut Dice) -> Self {
        let exits = Exits::roll(dice, plan.rows);
        let mut best = Self { exits, floor: Places::rows(plan.rows), ..Self::default() };
        // Detours and islands come from the later holes, so the tries share the first half.
        let mut shared = Carving::new(plan.rows, exits);
        shared.remove(plan.holes / 2, dice);
        for _ in 0..TRIES {
            let mut carving = shared.clone();
            carving.remove(plan.holes.div_ceil(2), dice);
            let floor = carving.floor;
            let mut flood = Flood::new(&floor, exits.lower);
            let length = flood.reach(exits.entrance, None);
            let detour = length - exits.entrance.steps_to(exits.lower);
            let fit = u8::MAX - detour.abs_diff(detour.max(plan.detour).min(plan.most_detour));
            if fit < best.merit.0 || flood.reach(exits.far, None) > LONGEST_ROUTE {
                continue;
            }
            let islands = flood.cut_off();
            let merit = (fit, islands.count().min(plan.islands.into()) as u8);
            if merit >= best.merit {
                best = Self { exits, floor, islands, merit };
            }
            if merit == (u8::MAX, plan.islands) {
                break;
            }
        }
        best
    }

    /// Plants on some of the islands' tiles, spread evenly.
    fn sow(&self, plants: u8, dice: &mut Dice) -> Places {
        let (mut wanted, mut left) = (u16::from(plants), self.islands.count());
        let mut sown = Places::default();
        for (row, &bits) in (0..).zip(&self.islands.0) {
            for column in columns(bits) {
                if dice.chance(wanted, left) {
                    sown.toggle(Place::new(column, row));
                    wanted -= 1;
                }
                left -= 1;
            }
        }
        sown
    }
}

impl Maze {
    /// Makes a maze in place. It takes many frames.
    #[inline(never)]
    pub fn make(&mut self, plan: &Plan, dice: &mut Dice) {
        let draft = Draft::choose(plan, dice);
        let Draft { exits, floor, .. } = &draft;
        self.rows = plan.rows;
        self.plants = draft.sow(plan.plants, dice);
        let holes = Places::rows(plan.rows).with(floor, |all, floor| all & !floor);
        self.bridges = self.plants.neighbours().with(&holes, |beside, holes| beside & holes);
        let thawed = floor.with(&self.bridges, |floor, bridges| floor | bridges);
        self.legs[0].lay(floor, exits.entrance, exits.lower, plan, dice);
        self.legs[1].lay(&thawed, exits.lower, exits.far, plan, dice);
    }

    #[inline]
    pub fn leg(&self, season: Season) -> &Leg {
        match season {
            Season::Frozen => &self.legs[0],
            Season::Thawed => &self.legs[1],
        }
    }
}
