//! A tick of a Race: two wolves that run level, and vie for the same meat.

use super::Game;
use crate::{
    mode::Outcome,
    run::{
        body::{Controls, Events, Motion},
        race::{FALL_POINTS, STOLEN_POINTS},
        track::Column,
        units::{Height, pixels},
        wolf::{Guard, Wolf},
    },
};

/// How far a wolf's back is above its paws.
const BACK: Height = pixels(22);

impl Game {
    /// The wolves of a Race run level, so neither is faster in a frenzy.
    #[inline(never)]
    pub(super) fn race_on(&mut self, controls: [Controls; 2]) -> Option<Outcome> {
        let scores = self.wolves.each_ref().map(|wolf| wolf.score);
        let race = self.race.as_mut()?;
        let (is_over, is_finished) = (race.tick(scores), race.is_finished());
        if race.is_counting() {
            return None;
        }
        self.move_on(self.track.advance(self.at));
        let (x, was_at) = (self.x(), self.wolves.each_ref().map(|wolf| wolf.body.feet));
        for (wolf, controls) in self.wolves.iter_mut().zip(controls) {
            wolf.body.guarded |= is_finished;
            wolf.run(controls, &self.track, false);
            if !is_finished {
                wolf.hunt(controls, &self.track, x);
            }
            if !wolf.is_alive() {
                wolf.reel();
                wolf.score = wolf.score.saturating_sub(FALL_POINTS);
            }
        }
        if !is_finished {
            self.share_meat(Wolf::jaws(x));
            self.rob(was_at);
        }
        is_over.then_some(Outcome::Won)
    }

    /// A wolf that comes down from a throw or a second jump robs a rival that it finds on the ground.
    fn rob(&mut self, was_at: [Height; 2]) {
        let thief = usize::from(self.wolves[0].body.is_grounded());
        let Ok([above, below]) = self.wolves.get_disjoint_mut([thief, 1 - thief]) else { return };
        let back = below.body.feet - BACK;
        let is_open = below.body.is_grounded() && below.guard == Guard::None;
        let is_bold = above.body.motion == Motion::Bouncing || !above.body.has_air_jump;
        if is_open
            && is_bold
            && above.guard != Guard::Reeling
            && (was_at[thief]..above.body.feet).contains(&back)
        {
            above.gain = below.score.min(STOLEN_POINTS);
            above.score = above.score.saturating_add(above.gain);
            below.score -= above.gain;
            above.events |= Events::ROBBED;
        }
    }

    /// A prize goes to the first jaws. Of two at once it goes to the nearer, or else to the wolf with
    /// fewer points, or else by turns. A wolf that reels takes none.
    fn share_meat(&mut self, jaws: i16) {
        let can = |wolf: &Wolf| wolf.guard != Guard::Reeling && wolf.can_eat(&self.track, jaws);
        let column = self.track.at(jaws);
        let claim = |wolf: &Wolf| ((wolf.body.feet - Column::SLAB - column.meat).abs(), wolf.score);
        let [first, second] = &self.wolves;
        let index = match (can(first), can(second)) {
            (false, false) => return,
            _ if self.eaten().contains(jaws) => return,
            (true, true) if claim(first) == claim(second) => usize::from(column.number & 1),
            (true, true) => usize::from(claim(second) < claim(first)),
            (_, second) => usize::from(second),
        };
        self.wolves[index].eat(&self.track, jaws, true);
    }
}
