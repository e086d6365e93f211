//! A player that sees only the rules' state, with a reaction time and an unsteady thumb.
//!
//! It tries its possible jumps on the game's own physics, as far as it has taken the course in,
//! and aims for the moment that is best when its own error is allowed for.

use super::solver::HOLDS;
use rimefang::{
    dice::{Dice, Seed},
    run::{
        body::{Body, Controls, Events, FORE, Motion},
        game::{Game, WOLF_X},
        track::{Column, Prize, Track},
        units::{COLUMN_WIDTH, Distance},
        wolf::{Guard, METER_FULL, Wolf},
    },
};
use rimekit::input::Buttons;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug)]
pub struct Skill {
    pub name: &'static str,
    /// Ticks before it has taken in a new column, or seen how its own jump went.
    pub reaction: i16,
    /// The standard deviation of each press and release, in ticks.
    pub aim: f32,
    pub appetite: Appetite,
}

/// What things are worth to it, beside its life.
#[derive(Clone, Copy, Debug)]
pub struct Appetite {
    meat: f32,
    bounce: f32,
    golden: f32,
}

impl Appetite {
    /// It takes the meat that is safe, and bounces only where that is safer.
    pub const CAREFUL: Self = Self { meat: 0.3, bounce: -1.0, golden: 0.3 };
    pub const PLAIN: Self = Self { meat: 1.0, bounce: 0.5, golden: 2.0 };
    /// It goes by what they are worth in points, and so stakes its life on golden meat.
    pub const BOLD: Self = Self { meat: 1.0, bounce: 12.0, golden: 60.0 };
}

impl Skill {
    pub const BEGINNER: Self = Self::new("beginner", 24, 4.5);
    pub const REGULAR: Self = Self::new("regular", 18, 3.0);
    pub const GOOD: Self = Self::new("good", 13, 1.7);
    /// For tests that need a long game.
    pub const FLAWLESS: Self = Self::new("flawless", 0, 0.0);

    const fn new(name: &'static str, reaction: i16, aim: f32) -> Self {
        Self { name, reaction, aim, appetite: Appetite::PLAIN }
    }
}

/// What living is worth, in pieces of meat; and what a press costs, so that it jumps for a reason.
const LIFE: f32 = 20.0;
const EFFORT: f32 = 0.15;
/// It commits to a press that is this near, and otherwise thinks again within a third as long.
const COMMIT: i16 = 12;
/// In a chase the picture has the wolf this much further right, and so shows less of what comes.
const CHASE_SHIFT: i16 = 48;
const CORNERED_SHIFT: i16 = 80;
/// A hop, a leap, and a ride on a gust.
const GUST_HOLDS: [i16; 3] = [HOLDS[0], HOLDS[1], 44];

#[derive(Clone, Debug)]
pub struct Bot {
    skill: Skill,
    dice: Dice,
    /// The buttons of the ticks to come, the next one last.
    intent: Vec<bool>,
    held: bool,
    /// Where its wolf was when it was last asked.
    was_at: Distance,
}

impl Bot {
    pub fn new(skill: Skill, seed: Seed) -> Self {
        let (dice, was_at) = (Dice::stream(seed, 7), Distance::default());
        Self { skill, dice, intent: Vec::new(), held: false, was_at }
    }

    /// What to hold in the next tick, for one of the game's wolves.
    pub fn buttons(&mut self, game: &Game, wolf: usize) -> Buttons {
        let (controls, mut buttons) = (self.controls(game, wolf), Buttons::empty());
        buttons.set(Buttons::A, controls.hold);
        buttons.set(Buttons::DOWN, controls.down);
        buttons
    }

    pub fn controls(&mut self, game: &Game, wolf: usize) -> Controls {
        let wolf = &game.wolves[wolf];
        // On PAL it is asked once for a frame of two ticks, through which its buttons stayed as they were.
        let moved = std::mem::replace(&mut self.was_at, wolf.at).to(wolf.at.pixel());
        if moved >= 2 * game.track.pace(wolf.at).speed().to_num::<i16>() {
            self.intent.pop_if(|held| *held == self.held);
        }
        if self.intent.is_empty() && wolf.is_alive() {
            self.think(game, wolf);
        }
        let hold = self.intent.pop().unwrap_or(false);
        let was_held = std::mem::replace(&mut self.held, hold);
        let down =
            wolf.perk().holds_frenzy && wolf.meter == METER_FULL && wolf.guard == Guard::None;
        Controls { press: hold && !was_held, hold, down }
    }

    fn error(&mut self) -> i16 {
        let even: f32 = (0..3).map(|_| f32::from(self.dice.roll()) / 32768.0 - 1.0).sum();
        (even * self.skill.aim).round() as i16
    }

    fn think(&mut self, game: &Game, wolf: &Wolf) {
        let (at, body) = (wolf.at, wolf.body);
        let unseen = self.skill.reaction * game.track.pace(game.at).speed().to_num::<i16>();
        let shift = if wolf.is_cornered { CORNERED_SHIFT } else { CHASE_SHIFT };
        let unseen = unseen + if game.chase().is_some() { shift } else { 0 };
        let horizon = rimekit::gfx::SCREEN_WIDTH - WOLF_X - FORE - unseen;
        let mut mind = Mind {
            track: &game.track,
            from: at,
            horizon,
            appetite: self.skill.appetite,
            guard: wolf.guard,
            rushes: wolf.is_frenzied() && game.race.is_none(),
            known: FxHashMap::default(),
        };
        let (wait, hold) = mind.choose(Moment { at, body }, self.skill.aim.max(0.8));
        let (wait, hold) = if hold == 0 || wait > COMMIT {
            (if body.is_grounded() { COMMIT / 3 } else { 1 + self.skill.reaction / 8 }, 0)
        } else {
            ((wait + self.error()).max(0), (hold + self.error()).max(2))
        };
        // A thumb needs a moment between presses, and the eye a part of its reaction time.
        let pause = if hold == 0 { 0 } else { (self.skill.reaction - hold).max(0) / 2 + 1 };
        let stretches = [(pause, false), (hold, true), (wait, false)];
        self.intent
            .extend(stretches.into_iter().flat_map(|(ticks, held)| (0..ticks).map(move |_| held)));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    at: Distance,
    body: Body,
}

struct Mind<'a> {
    track: &'a Track,
    from: Distance,
    horizon: i16,
    appetite: Appetite,
    guard: Guard,
    rushes: bool,
    /// The best that can be made of moments on the ground, and in a throw.
    known: FxHashMap<Moment, f32>,
}

impl Mind<'_> {
    /// The wait before the best press, and its length, which is 0 for no press.
    fn choose(&mut self, mut now: Moment, spread: f32) -> (i16, i16) {
        let holds = self.holds(now, HOLDS.len());
        let mut worths: Vec<Vec<f32>> = vec![Vec::new(); holds.len()];
        let mut meat = 0.0;
        let was_grounded = now.body.is_grounded();
        let waiting = loop {
            // In the air it only asks whether to jump before it lands.
            if worths[0].len() as i16 > 3 * COMMIT || !was_grounded && now.body.is_grounded() {
                break meat + self.worth(now);
            }
            for (&hold, worths) in holds.iter().zip(&mut worths) {
                worths.push(meat + self.worth_of_press(now, hold));
            }
            match self.step(&mut now, false, false) {
                Ok(eaten) => meat += eaten,
                Err(end) => break meat + end,
            }
        };
        let mut best = (waiting, 0, 0);
        for (&hold, worths) in holds.iter().zip(&worths) {
            for wait in 0..worths.len() as i16 {
                let (mut sum, mut weights) = (0.0, 0.0);
                for error in -8..=8 {
                    let weight = (-0.5 * (f32::from(error) / spread).powi(2)).exp();
                    sum += weight * worths.get((wait + error).max(0) as usize).unwrap_or(&waiting);
                    weights += weight;
                }
                if sum / weights > best.0 + 1e-3 {
                    best = (sum / weights, wait, hold);
                }
            }
        }
        (best.1, best.2)
    }

    /// The presses that it thinks of: on the ground, the first `most` of `HOLDS`.
    fn holds(&self, now: Moment, most: usize) -> &'static [i16] {
        let is_gusty =
            (0..3).any(|ahead| self.track.at(now.at.pixel() + ahead * COLUMN_WIDTH).gust);
        match (now.body.is_grounded(), is_gusty) {
            (true, true) => &GUST_HOLDS,
            (true, false) => &HOLDS[..most],
            (false, true) => &GUST_HOLDS[2..],
            (false, false) => &HOLDS[..1],
        }
    }

    /// The meat eaten in one tick, or what the end that it came to is worth.
    fn step(&self, now: &mut Moment, press: bool, hold: bool) -> Result<f32, f32> {
        let before = Track::middle(now.at.pixel() + 20);
        let pace = self.track.pace(now.at);
        now.at = now.at.after(if self.rushes { pace.rushing() } else { pace });
        let events = now.body.step(Controls { press, hold, down: false }, self.track, now.at);
        let (x, gone) = (now.at.pixel() + 20, self.from.to(now.at.pixel()));
        if events.intersects(Events::DIED) {
            return Err(f32::from(gone) / 1000.0);
        }
        if matches!(self.guard, Guard::Fading | Guard::Reeling) {
            now.body.drop_guard(self.track, now.at);
        }
        if gone >= self.horizon {
            // It cannot know what comes, and would rather meet it with a jump in hand.
            let below = self.track.at(now.at.pixel());
            let sunk =
                now.body.feet > below.level - Column::SLAB && below.pit && !now.body.is_grounded();
            let spent = !now.body.has_air_jump;
            return Err(LIFE
                - 3.0 * f32::from(spent)
                - 4.0 * f32::from(sunk) * (1.0 + f32::from(spent)));
        }
        let column = self.track.at(before);
        let eats =
            Track::middle(x) != before && column.has_prize() && now.body.reaches(column.meat);
        let prize = match column.prize {
            _ if !eats => 0.0,
            Prize::Meat => self.appetite.meat,
            Prize::Golden => self.appetite.golden,
            Prize::Coat | Prize::Magnet => 4.0,
        };
        Ok(prize + if events.contains(Events::BOUNCED) { self.appetite.bounce } else { 0.0 })
    }

    fn worth_of_press(&mut self, mut now: Moment, hold: i16) -> f32 {
        let mut meat = -EFFORT * if now.body.is_grounded() { 1.0 } else { 4.0 };
        for tick in 0..hold + 3 {
            match self.step(&mut now, tick == 0, tick < hold) {
                Ok(eaten) => meat += eaten,
                Err(end) => return meat + end,
            }
        }
        meat + self.worth(now)
    }

    /// The best that can be made of a moment. It jumps in the air only to save its life.
    fn worth(&mut self, now: Moment) -> f32 {
        let grounded = now.body.is_grounded();
        let is_kept = grounded || now.body.motion == Motion::Bouncing;
        if is_kept && let Some(&known) = self.known.get(&now) {
            return known;
        }
        let mut next = now;
        let mut best = self
            .step(&mut next, false, false)
            .map_or_else(|end| end, |meat| meat + self.worth(next));
        // Later presses are tried about every third tick, and must work a tick later too.
        if now.at.pixel() % 12 < self.track.pace(now.at).speed().to_num::<i16>() {
            let can_save = now.body.has_air_jump || self.track.at(now.at.pixel()).gust;
            let presses = grounded || can_save && best < LIFE * 0.85;
            for &hold in if presses { self.holds(now, 2) } else { &[] } {
                let worth = self.worth_of_press(now, hold) - 2.0 * EFFORT;
                if worth > best && grounded == next.body.is_grounded() {
                    best = best.max(worth.min(self.worth_of_press(next, hold) + 1.0));
                }
            }
        }
        if is_kept {
            self.known.insert(now, best);
        }
        best
    }
}
