//! Makes a Vault from a seed and a plan: the floor, its plants, and the legs down and up.

use super::{
    carve::{Carving, Outline},
    grid::{Floor, Grid, Place, Tile, Way},
    leg::Leg,
    series::Plan,
    survey::{Effort, Survey},
};
use crate::dice::Dice;

/// Floors that are carved, of which the best is kept. Glaze changes the routes, and needs the time.
const FLOORS: u8 = 4;
const FLOORS_FOR_GLAZE: u8 = 2;
/// More forks than this in a leg are no better.
const ENOUGH_FORKS: u8 = 8;
/// What the making of a Vault may take, which keeps it within 45 frames.
const MOST_EFFORT: Effort = 49_000;
/// What a floor and each of its holes cost, apart from the survey.
const FLOOR_EFFORT: Effort = 300;
const HOLE_EFFORT: Effort = 10;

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
    pub outline: Outline,
    /// They grow on islands, and bridge the holes beside them in the thaw.
    pub plants: Grid<bool>,
    pub legs: [Leg; 2],
}

impl Maze {
    /// Makes a maze in place. It takes many frames, about in step with the effort that it returns.
    #[inline(never)]
    pub fn make(&mut self, plan: &Plan, dice: &mut Dice) -> Effort {
        let survey = &mut Survey::default();
        self.outline = Outline::roll(plan.columns, plan.rows, dice);
        self.carve(plan, survey, dice);
        self.sow(plan.plants, survey, dice);
        let Self { outline, legs: [down, up], .. } = self;
        (down.start, down.goal) = (outline.entrance, outline.lower);
        (up.start, up.goal) = (outline.lower, outline.far);
        down.lay(plan, outline, survey, survey.effort.midpoint(MOST_EFFORT), dice);
        up.lay(plan, outline, survey, MOST_EFFORT, dice);
        survey.effort
    }

    #[inline(never)]
    fn carve(&mut self, plan: &Plan, survey: &mut Survey, dice: &mut Dice) {
        let mut shared = Carving::new(&self.outline);
        self.legs[0].floor.clone_from(&shared.floor);
        // Detours and islands come from the later holes, so the floors share the first half.
        shared.remove(plan.holes - plan.holes / 2, dice);
        let mut best = i16::MIN;
        for _ in 0..if plan.glaze > 0 { FLOORS_FOR_GLAZE } else { FLOORS } {
            let mut carving = shared.clone();
            carving.remove(plan.holes / 2, dice);
            survey.effort += FLOOR_EFFORT + HOLE_EFFORT * Effort::from(plan.holes / 2);
            if let Some(merit) = self.merit(&carving.floor, plan, survey)
                && merit > best
            {
                best = merit;
                self.legs[0].floor.clone_from(&carving.floor);
            }
        }
    }

    /// A good floor has the plan's detour and islands, and a choice of routes in both legs.
    #[inline(never)]
    fn merit(&self, floor: &Floor, plan: &Plan, survey: &mut Survey) -> Option<i16> {
        let Outline { entrance, lower, far, .. } = self.outline;
        survey.spread(floor, lower);
        let tiles = (plan.rows * plan.columns).saturating_sub(plan.holes);
        let islands = tiles.saturating_sub(survey.wave.count);
        let mut merit = 3 * i16::from(islands.min(plan.islands)) + if islands > 0 { 8 } else { 0 };
        let mut fewest = ENOUGH_FORKS;
        for exit in [entrance, far] {
            let detour = survey.trace(floor, exit, None)? - exit.steps_to(lower);
            let misfit = detour.abs_diff(detour.max(plan.detour).min(plan.most_detour));
            let forks = survey.routes.forks().min(ENOUGH_FORKS);
            fewest = fewest.min(forks);
            merit += 2 * i16::from(forks) - 3 * i16::from(misfit);
        }
        Some(merit + 4 * i16::from(fewest))
    }

    /// Plants on some of the islands' tiles, spread evenly, and the floor of the thaw.
    #[inline(never)]
    fn sow(&mut self, plants: u8, survey: &mut Survey, dice: &mut Dice) {
        let Self { outline, plants: sown, legs: [down, up] } = self;
        survey.spread(&down.floor, outline.lower);
        let is_island = |&it: &Place| down.floor[it] == Tile::Ice && survey.wave.stamps[it] == 0;
        let mut left = Place::all().filter(is_island).count() as u16;
        let mut wanted = u16::from(plants);
        *sown = Grid::default();
        up.floor.clone_from(&down.floor);
        for place in Place::all().filter(is_island) {
            if dice.chance(wanted, left) {
                (sown[place], wanted) = (true, wanted - 1);
                let beside = Way::ALL.iter().map(|&way| place.next(way));
                beside.filter(|&it| outline.has(it)).for_each(|it| up.floor[it] = Tile::Ice);
            }
            left -= 1;
        }
    }

    #[inline]
    pub fn leg(&self, season: Season) -> &Leg {
        match season {
            Season::Frozen => &self.legs[0],
            Season::Thawed => &self.legs[1],
        }
    }
}
