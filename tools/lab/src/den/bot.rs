//! A player for the Den's rooms, with only the pad's arrows and three buttons. It acts on what it
//! saw at its last look, guesses that everything has kept its course, and overlooks some of it.

use super::{
    field::{Field, is_safe},
    route::Route,
    threat::{HIT, Threat},
};
use rimefang::{
    den::{
        foes::{Foe, Stance, Traits},
        game::{Activity, Door, Game, HOLDING},
        items::Effect,
        room::{Gait, Ground},
        space::{SQUARE, Side, Square, Vector},
        wolf::Wolf,
    },
    dice::{Dice, Seed},
};
use rimekit::input::Buttons;

/// Ticks that it looks ahead.
const HORIZON: i16 = 20;
pub const MOVES: [u16; 9] = [0, 1, 2, 4, 8, 5, 6, 9, 10];
/// What it thinks a pounce costs, since it will then have none for a while.
const POUNCE_COST: i32 = 700;
/// After so long without a score it goes through webs, since a mod's foe may never come out to it.
const WADING_TICKS: i32 = 3 * 3600;

#[derive(Clone, Debug)]
pub struct Bot {
    /// 0 plays the wolf, 1 the cub.
    pad: usize,
    /// Ticks between its decisions in a fight: how slow it is to react.
    reaction: u16,
    pub route: Route,
    held: Buttons,
    /// Ticks for which it still holds C.
    pressing: u8,
    /// The tick that it last saw, which a hit's stop shows more than once.
    seen: Option<u16>,
    threats: Vec<Threat>,
    dice: Dice,
    /// The score, and the ticks since it last changed. After many, it moves more at random.
    stale: (u16, i32),
}

impl Bot {
    /// Quicker than anyone, and overlooks nothing.
    pub const FLAWLESS: u16 = 3;
    /// Reacts in a sixth of a second on average.
    pub const SHARP: u16 = 7;
    /// Reacts in a third of a second. This is the explorer, for whom the game is tuned: change the
    /// game, and not this.
    pub const ORDINARY: u16 = 13;

    pub fn new(pad: usize, reaction: u16) -> Self {
        Self {
            pad,
            reaction,
            route: Route::default(),
            held: Buttons::empty(),
            pressing: 0,
            seen: None,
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
        if self.seen.replace(game.ticks) == Some(game.ticks) {
            return self.held;
        }
        self.stale =
            (game.pack.score, if game.pack.score == self.stale.0 { self.stale.1 + 1 } else { 0 });
        self.pressing = self.pressing.saturating_sub(1);
        let pace = if game.foe_count > 0 { self.reaction } else { 3 };
        let (mut arrows, mut bomb) = (self.held & Buttons::DIRECTIONS, false);
        if game.activity != Activity::Playing {
            arrows = Buttons::empty();
        } else if game.ticks.is_multiple_of(pace) {
            arrows = self.steer(game, wolf);
            bomb = self.pad == 0 && self.wants_to_bomb(game);
            if self.pad == 0 && !self.held.contains(Buttons::C) && wants_its_item(game) {
                self.pressing = HOLDING + 1;
            }
        }
        self.held = arrows | self.trigger(game, wolf);
        self.held.set(Buttons::C, self.pressing > 0);
        self.held.set(Buttons::A, bomb);
        self.held
    }

    /// Holds B, and lets go for a tick to turn to a foe that lies another way.
    fn trigger(&self, game: &Game, wolf: &Wolf) -> Buttons {
        let firing = self.held.contains(Buttons::B);
        if game.foe_count == 0 || !firing || !game.ticks.is_multiple_of(self.reaction / 2) {
            return if game.foe_count > 0 { Buttons::B } else { Buttons::empty() };
        }
        let elsewhere = |(_, foe): (usize, Vector)| (foe - wolf.at).angle().eighth() != wolf.aim;
        let turns = wolf.wind_up < 10 && game.nearest_foe(wolf.at).is_some_and(elsewhere);
        if turns { Buttons::empty() } else { Buttons::B }
    }

    /// At a wall or a rock that hides something, or beside a dazed boss with bombs to spare.
    fn wants_to_bomb(&self, game: &Game) -> bool {
        let at = game.wolf().at;
        let helpless = |boss: &Foe| boss.stance == Stance::Dazed && boss.at.within(at, 2 * SQUARE);
        self.route.bombing_place(game) == Some(at.square())
            || (game.pack.bombs.0 > 2 && game.bombs.is_empty() && game.boss().is_some_and(helpless))
    }

    fn steer(&mut self, game: &Game, wolf: &Wolf) -> Buttons {
        let target = game.nearest_foe(wolf.at).and_then(|(slot, _)| game.foes[slot]);
        let fighting = game.foe_count > 0;
        let own;
        let field = if fighting || self.pad > 0 {
            own = self.goal_in_a_fight(game, wolf, target);
            &own
        } else {
            self.route.next(game)
        };
        // The longer nothing comes of what it does, the more it tries something else.
        let whim = 4 + (self.stale.1 / 8).min(600) as u16 * u16::from(self.stale.1 > 900);
        let (late, wades) = (self.reaction as i16, self.stale.1 > WADING_TICKS);
        let look = Look { game, field, target, threats: &self.threats, late, wades };
        let moves = MOVES.map(Buttons::from_bits_retain);
        let runs = moves.map(|arrows| (look.cost(*wolf, arrows), arrows, false));
        let cheapest = runs.iter().map(|run| run.0 - field.way_from(wolf.at).unwrap_or(0)).min();
        // It thinks of a pounce two times in three, when cornered or faced with a guard.
        let ready = fighting && (wolf.winded == 0 || wolf.snared > 0) && self.pressing == 0;
        let urged =
            cheapest > Some(POUNCE_COST) || wolf.snared > 0 || target.is_some_and(is_guarded);
        let pounces = if ready && urged && self.dice.chance(2, 3) { &moves[1..] } else { &[] };
        let pounces =
            pounces.iter().map(|&arrows| (look.cost_of_pounce(*wolf, arrows), arrows, true));
        let best = runs
            .into_iter()
            .chain(pounces)
            .min_by_key(|&(cost, ..)| cost + i32::from(self.dice.below(whim)));
        let overlooked = self.reaction - Self::FLAWLESS;
        self.threats.clear();
        self.threats
            .extend(Threat::all(game, wolf.at).filter(|_| !self.dice.chance(overlooked, 48)));
        let (_, arrows, pounces) = best.unwrap_or_default();
        self.pressing = self.pressing.max(pounces.into());
        arrows
    }

    fn goal_in_a_fight(&self, game: &Game, wolf: &Wolf, target: Option<Foe>) -> Field {
        let grid = &game.arena.grid;
        let to = |goals: &mut dyn Iterator<Item = Square>| Field::towards(grid, goals, wolf.at);
        let heaps = game.foes.iter().flatten().filter(|foe| foe.stance == Stance::Fallen);
        let mut heaps =
            heaps.filter(|heap| target.is_none() || heap.at.within(wolf.at, 3 * SQUARE));
        let cold =
            game.arena.braziers.iter().filter(|&&square| grid.get(square) == Ground::Brazier);
        match (heaps.next(), target) {
            _ if game.foe_count == 0 => to(&mut [game.wolf().at.square()].into_iter()),
            (Some(heap), _) => to(&mut [heap.at.square()].into_iter()),
            _ if game.arena.is_dark() && self.pad == 0 && game.boss().is_some() => {
                to(&mut cold.flat_map(|square| Side::ALL.map(|side| square.beside(side))))
            }
            (_, Some(foe)) => to(&mut firing_places(game, &foe).into_iter()),
            (_, None) => to(&mut [game.arena.middle].into_iter()),
        }
    }
}

fn is_guarded(foe: Foe) -> bool {
    !foe.is(Traits::IMMUNE)
        && (foe.stance == Stance::Guarding || (foe.is(Traits::SHIELD) && foe.bites()))
}

fn wants_its_item(game: &Game) -> bool {
    let hook = game.pack.held.filter(|_| game.can_use_item()).and_then(|id| id.item().hook);
    hook.is_some_and(|hook| match hook.effect {
        Effect::Heal => game.pack.health + 2 <= game.build.full_health(),
        Effect::Reroll => false,
        _ => game.foe_count > 4 || game.arena.bolts.len() > 4,
    })
}

/// What the bot knows as it decides.
struct Look<'a> {
    game: &'a Game,
    field: &'a Field,
    target: Option<Foe>,
    threats: &'a [Threat],
    /// Ticks since it saw the threats.
    late: i16,
    /// Whether it takes webs and roots for bare floor.
    wades: bool,
}

impl Look<'_> {
    fn cost_of_pounce(&self, mut wolf: Wolf, arrows: Buttons) -> i32 {
        let (from, freed) = (wolf.at, wolf.snared > 0);
        wolf.spring(arrows, &self.game.build);
        let breaks_a_guard = self.target.filter(|&foe| is_guarded(foe)).is_some_and(|foe| {
            let place =
                |ticks: i16| from + Vector::new(wolf.velocity.x * ticks, wolf.velocity.y * ticks);
            [4, 8, 11].into_iter().any(|ticks| place(ticks).within(foe.at, foe.radius + SQUARE / 4))
        });
        if breaks_a_guard {
            wolf.safe += 12;
        }
        self.cost(wolf, arrows) + if breaks_a_guard || freed { -2 * HIT } else { POUNCE_COST }
    }

    /// How bad it would be to hold some arrows: for the harm on the way, and the way still to go.
    fn cost(&self, mut wolf: Wolf, arrows: Buttons) -> i32 {
        let (game, grid, safe) = (self.game, &self.game.arena.grid, i16::from(wolf.safe));
        let (fighting, blinking) = (game.foe_count > 0, wolf.reeling > 0);
        let mut cost = 0;
        for tick in 1..=if fighting { HORIZON } else { 6 } {
            if wolf.pounce > 0 {
                wolf.count_down();
            }
            wolf.run(arrows, &game.build, &game.arena);
            if tick == if fighting { 8 } else { 5 } {
                let skid = if grid.at(wolf.at) == Ground::Ice { 4 } else { 0 };
                let ahead = wolf.at + Vector::new(wolf.velocity.x * skid, wolf.velocity.y * skid);
                cost += self.field.way_from(ahead).unwrap_or(20_000);
                // Leaning on a locked door counts as getting nearer.
                let leans = |door: &Door| {
                    wolf.facing == door.exit.side.eighths()
                        && door.square.centre().within(wolf.at, SQUARE)
                };
                cost -=
                    40 * i32::from(!fighting && !arrows.is_empty() && game.doors.iter().any(leans));
                let offset = self.target.map_or(Vector::ZERO, |foe| foe.at - wolf.at);
                cost += i32::from(offset.x.abs().min(offset.y.abs()).min(SQUARE));
            }
            if tick % 2 == 0 && safe < tick + if blinking { 10 } else { 0 } {
                let ground = match grid.at(wolf.at) {
                    Ground::Roots | Ground::Web if fighting && !self.wades => HIT / 30,
                    ground => HIT * i32::from(ground.hurts()),
                };
                let dangers = self.threats.iter().map(|it| it.danger(wolf.at, tick + self.late));
                cost += (dangers.sum::<i32>() + ground) * i32::from(HORIZON + 8 - tick) / 8;
            }
        }
        cost
    }
}

/// Squares in line with where a foe is heading, in range, with nothing between. A foe that is on
/// its guard is pounced on from near by.
fn firing_places(game: &Game, foe: &Foe) -> Vec<Square> {
    let (grid, weapon) = (&game.arena.grid, &game.build.weapon);
    let reach = i16::from(weapon.speed) * i16::from(weapon.life) + weapon.reach + foe.radius;
    let boss = usize::from(foe.is(Traits::BOSS));
    let range = if is_guarded(*foe) { 2 + boss } else { (reach / SQUARE - 1).clamp(3, 6) as usize };
    let ahead = foe.at + Vector::new(foe.velocity.x * 8, foe.velocity.y * 8);
    let from = if grid.at(ahead).stops(Gait::Shot) { foe.at } else { ahead }.square();
    let beyond = |near: usize| -> Vec<_> {
        let line = |side| {
            let line = std::iter::successors(Some(from), move |square| Some(square.beside(side)));
            let clear = line.skip(1).take(range).take_while(|&it| !grid.get(it).stops(Gait::Shot));
            clear.skip(near).filter(|&square| is_safe(grid, square))
        };
        Side::ALL.into_iter().flat_map(line).collect()
    };
    [2 + boss, 1 + boss, 0].into_iter().map(beyond).find(|it| !it.is_empty()).unwrap_or_default()
}
