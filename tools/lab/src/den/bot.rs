//! A player for the Den's rooms, with only the pad's arrows and three buttons. It acts on what it
//! saw at its last look, guesses that everything has kept its course, and overlooks some of it.

use super::{
    errand,
    field::{Field, is_safe},
    threat::{HIT, Threat},
};
use rimefang::{
    den::{
        foes::Foe,
        game::{Door, Game, Phase},
        items::{Effect, Powers},
        room::Gait,
        space::{SQUARE, Side, Square, Vector},
        wolf::Wolf,
    },
    dice::{Dice, Seed},
};
use rimekit::input::Buttons;

/// Ticks that it looks ahead.
const HORIZON: i16 = 20;
const MOVES: [u16; 9] = [0, 1, 2, 4, 8, 5, 6, 9, 10];

#[derive(Clone, Debug)]
pub struct Bot {
    /// 0 plays the wolf, 1 the cub.
    pad: usize,
    /// Ticks between its decisions in a fight: how slow it is to react.
    reaction: u16,
    /// Whether it goes into the rooms that are optional, the Vault and the Skirmish among them.
    pub curious: bool,
    held: Buttons,
    threats: Vec<Threat>,
    dice: Dice,
    /// Ticks since its last score, after which it grows bolder.
    stale: (u16, i32),
}

impl Bot {
    /// Quicker than anyone, and overlooks nothing.
    pub const FLAWLESS: u16 = 3;
    /// Reacts in a sixth of a second on average.
    pub const SHARP: u16 = 7;
    /// Reacts in a third of a second.
    pub const ORDINARY: u16 = 13;

    pub fn new(pad: usize, reaction: u16) -> Self {
        Self {
            pad,
            reaction,
            curious: false,
            held: Buttons::empty(),
            threats: Vec::new(),
            dice: Dice::new(Seed(0)),
            stale: (0, 0),
        }
    }

    pub fn buttons(&mut self, game: &Game) -> Buttons {
        let Some(wolf) = game.wolves.get(self.pad) else {
            self.held ^= Buttons::A;
            return self.held;
        };
        self.stale =
            (game.pack.score, if game.pack.score == self.stale.0 { self.stale.1 + 1 } else { 0 });
        let pace = if game.foe_count > 0 { self.reaction } else { 3 };
        let mut arrows = self.held & Buttons::from_bits_retain(15);
        if game.phase != Phase::Playing {
            arrows = Buttons::empty();
        } else if game.ticks.is_multiple_of(pace) {
            arrows = self.steer(game, wolf);
        }
        self.held = arrows | self.trigger(game, wolf) | self.item(game);
        let at_wall = errand::secret_wall(game).is_some_and(|wall| wall == wolf.at.square());
        self.held.set(Buttons::A, self.curious && at_wall && game.ticks & 1 == 0);
        self.held
    }

    /// Holds B, and lets go for a tick to turn to a foe on another side.
    fn trigger(&self, game: &Game, wolf: &Wolf) -> Buttons {
        let Some((_, foe)) = game.nearest_foe(wolf.at) else { return Buttons::empty() };
        let turns = (foe - wolf.at).side() != wolf.aim
            && wolf.wind_up < 10
            && self.held.contains(Buttons::B);
        if turns && game.ticks.is_multiple_of(self.reaction / 2) {
            Buttons::empty()
        } else {
            Buttons::B
        }
    }

    fn item(&self, game: &Game) -> Buttons {
        let ready =
            game.pack.held.map(|id| id.item()).filter(|item| game.pack.charge >= item.charge);
        let useful = ready.and_then(|item| item.hook).is_some_and(|hook| match hook.effect {
            Effect::Heal => game.pack.health + 2 <= game.build.full_health(),
            _ => game.foe_count > 4 || game.arena.bolts.len() > 4,
        });
        if useful && self.pad == 0 { Buttons::C - self.held } else { Buttons::empty() }
    }

    fn steer(&mut self, game: &Game, wolf: &Wolf) -> Buttons {
        let target = game.nearest_foe(wolf.at).and_then(|(slot, _)| game.foes[slot]);
        let field = match target {
            Some(foe) => Field::new(&game.arena.grid, firing_places(game, &foe)),
            None if game.foe_count > 0 => Field::new(&game.arena.grid, [game.arena.middle]),
            None if self.pad > 0 => Field::new(&game.arena.grid, [game.wolf().at.square()]),
            None => errand::next(game, self.curious),
        };
        // The longer nothing comes of what it does, the more it tries something else.
        let whim = 4 + (self.stale.1 / 8).min(600) as u16 * u16::from(self.stale.1 > 900);
        let costs = MOVES.map(Buttons::from_bits_retain).map(|arrows| {
            (
                self.cost(game, *wolf, arrows, &field, target) + i32::from(self.dice.below(whim)),
                arrows,
            )
        });
        let overlooked = self.reaction - Self::FLAWLESS;
        self.threats = Threat::all(game).filter(|_| !self.dice.chance(overlooked, 48)).collect();
        costs
            .into_iter()
            .min_by_key(|&(cost, _)| cost)
            .map(|(_, arrows)| arrows)
            .unwrap_or_default()
    }

    /// How bad it would be to hold some arrows: for the harm on the way, and the way still to go.
    fn cost(
        &self,
        game: &Game,
        mut wolf: Wolf,
        arrows: Buttons,
        field: &Field,
        target: Option<Foe>,
    ) -> i32 {
        let grid = &game.arena.grid;
        let fighting = game.foe_count > 0;
        let mut cost = 0;
        for tick in 1..=if fighting { HORIZON } else { 6 } {
            wolf.run(arrows, game.build.pace(), game.build.powers.contains(Powers::FLIGHT), grid);
            if tick == if fighting { 8 } else { 5 } {
                cost += field.way_from(wolf.at).unwrap_or(20_000);
                // Leaning on a locked door counts as getting nearer.
                let leans = |door: &&Door| wolf.facing == door.exit.side.eighths();
                let at_door = game
                    .doors
                    .iter()
                    .filter(leans)
                    .any(|door| door.square.centre().within(wolf.at, SQUARE));
                cost -= 40 * i32::from(!fighting && at_door && !arrows.is_empty());
                let offset = target.map_or(Vector::ZERO, |foe| foe.at - wolf.at);
                cost += i32::from(offset.x.abs().min(offset.y.abs()).min(SQUARE));
            }
            if tick % 2 == 0 && i16::from(wolf.safe) < tick + 10 {
                let urgency = i32::from(HORIZON + 8 - tick);
                let dangers = self
                    .threats
                    .iter()
                    .map(|threat| threat.danger(wolf.at, tick + self.reaction as i16));
                cost += (dangers.sum::<i32>() + HIT * i32::from(grid.at(wolf.at).hurts()))
                    * urgency
                    / 8;
            }
        }
        cost
    }
}

/// Squares in line with where a foe is heading, in range, with nothing between.
fn firing_places(game: &Game, foe: &Foe) -> Vec<Square> {
    let (grid, weapon) = (&game.arena.grid, &game.build.weapon);
    let range =
        (i16::from(weapon.speed) * i16::from(weapon.life) / SQUARE - 1).clamp(3, 6) as usize;
    let ahead = foe.at + Vector::new(foe.velocity.x * 8, foe.velocity.y * 8);
    let from = if grid.at(ahead).stops(Gait::Shot) { foe.at } else { ahead }.square();
    let lines = Side::ALL.map(|side| {
        let line = std::iter::successors(Some(from), |square| Some(square.beside(side))).skip(1);
        line.take(range)
            .take_while(|&square| !grid.get(square).stops(Gait::Shot))
            .collect::<Vec<_>>()
    });
    let beyond = |near| -> Vec<_> {
        lines
            .iter()
            .flat_map(|line| line.iter().skip(near))
            .copied()
            .filter(|&square| is_safe(grid, square))
            .collect()
    };
    [2 + usize::from(foe.breed.is_boss()), 1, 0]
        .map(beyond)
        .into_iter()
        .find(|places| !places.is_empty())
        .unwrap_or_default()
}
