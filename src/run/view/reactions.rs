//! The sounds, dust and shakes that answer what happens in a tick.

use super::{View, effects::Kind};
use crate::{
    run::{
        body::{Events, FORE, HIND, Motion},
        game::Game,
        hazard::Hazard,
        start::Rival,
        track::{Shelf, Track},
        units::COLUMN_WIDTH,
        wolf::Wolf,
    },
    sound::Effect,
};
use rimekit::{audio::Cues, gfx::Point};

const BIG_SHAKE: u8 = 15;
const SMALL_SHAKE: u8 = 4;
const FLASH_TICKS: u8 = 4;
/// How far ahead a creature is when it is heard.
const EARSHOT: i16 = 200;

impl View {
    #[inline]
    pub(super) fn react(&mut self, game: &Game, cues: &mut Cues) {
        let events = self.figures[0].tick(&game.wolves[0], game, self.speed);
        self.answer(events, &game.wolves[0], game, cues);
        if game.rival != Rival::None {
            let events = self.figures[1].tick(&game.wolves[1], game, self.speed);
            if game.rival == Rival::Player {
                self.answer(events, &game.wolves[1], game, cues);
            }
        }
        if self.speed != 0 {
            self.watch_course(game, cues);
        }
    }

    #[inline]
    fn answer(&mut self, events: Events, wolf: &Wolf, game: &Game, cues: &mut Cues) {
        let scuffs = wolf.body.motion == Motion::Sliding || wolf.body.is_on_crumbling_ledge();
        if scuffs && self.time.is_multiple_of(4) && wolf.is_alive() && wolf.body.is_grounded() {
            self.effects.add(Kind::Dust, feet(wolf, game), -1);
        }
        if !events.is_empty() {
            self.answer_events(events, wolf, game, cues);
        }
    }

    #[inline(never)]
    fn answer_events(&mut self, events: Events, wolf: &Wolf, game: &Game, cues: &mut Cues) {
        let feet = feet(wolf, game);
        let along = |by: i16| Point::new(feet.x.wrapping_add(by), feet.y);
        if events.contains(Events::LANDED) {
            cues.play(Effect::Land);
            self.effects.add(Kind::Dust, along(-HIND), 0);
            self.effects.add(Kind::Dust, along(FORE), 1);
        }
        if events.intersects(Events::JUMPED | Events::THROWN) {
            cues.play(Effect::Jump);
            self.effects.add(Kind::Dust, along(-HIND).offset(0, 5), 0);
        }
        if events.contains(Events::FLIPPED) {
            cues.play(Effect::AirJump);
            self.effects.add(Kind::Dust, along(-HIND).offset(0, 8), 1);
            self.effects.add(Kind::Sparkle, along(0).offset(0, 4), 1);
        }
        if events.contains(Events::SLID) {
            cues.play(Effect::Slide);
        }
        if events.contains(Events::ATE) {
            cues.play(Effect::Meat);
            let at = wolf.bite;
            self.things.bite(at.x);
            self.effects.add(Kind::Sparkle, at, 2);
        }
        if events.intersects(Events::DIED) {
            if !game.is_running() {
                cues.stop();
            }
            cues.play(Effect::Death);
            for drift in [-2, 0, 2] {
                self.effects.add(
                    Kind::Sparkle,
                    along(FORE).offset(0, -12 + 3 * i16::from(drift)),
                    drift,
                );
            }
            self.jolt(BIG_SHAKE);
            self.flash = if self.calm { 0 } else { FLASH_TICKS };
        }
    }

    fn jolt(&mut self, ticks: u8) {
        self.shake = if self.calm { 0 } else { self.shake.max(ticks) };
    }

    /// The middle of the column that has just come within `distance` of the wolves, if one has.
    #[inline]
    fn arrival(&self, game: &Game, distance: i16) -> Option<i16> {
        let edge = game.x().wrapping_add(distance + COLUMN_WIDTH / 2);
        let moved = self.was_at.to(game.at.pixel());
        (edge & (COLUMN_WIDTH - 1) < moved).then(|| Track::middle(edge).wrapping_sub(COLUMN_WIDTH))
    }

    #[inline]
    fn watch_course(&mut self, game: &Game, cues: &mut Cues) {
        if let Some(x) = self.arrival(game, EARSHOT) {
            match game.track.at(x).hazard {
                Some(Hazard::Frog) => cues.play(Effect::Frog),
                Some(Hazard::LowBee | Hazard::HighBee) => cues.play(Effect::Bee),
                // A glint draws the eye to it as it lets go.
                Some(Hazard::Icicle) => self.effects.add(Kind::Sparkle, Point::new(x, 24), 0),
                _ => {}
            }
            let pace = game.track.pace(game.at);
            if core::mem::replace(&mut self.pace, pace) < pace {
                self.hud.announce("FASTER!");
                cues.play(Effect::Stage);
            }
        }
        if let Some(x) = self.arrival(game, Hazard::ICICLE_STRIKES)
            && game.track.at(x).hazard == Some(Hazard::Icicle)
        {
            self.shatter(
                Point::new(x, game.track.at(x).level.to_num::<i16>() - 4),
                Effect::Icicle,
                cues,
            );
        }
        // A ledge falls once the last wolf has left it behind, or when it no longer bears that one.
        let second_is_last = game.rival == Rival::Player && game.wolves[1].is_alive();
        let last = &game.wolves[usize::from(second_is_last)];
        let reach = if last.body.has_broken_through() { FORE } else { -HIND - COLUMN_WIDTH - 4 };
        let edge = reach - if second_is_last { game.gap(last) } else { 0 };
        if game.x().wrapping_add(edge).wrapping_sub(self.fallen) >= 0 {
            let column = game.track.at(self.fallen);
            if column.shelf == Some(Shelf::Crumbling) {
                let at =
                    Point::new(Track::middle(self.fallen), column.shelf_top.to_num::<i16>() + 8);
                self.shatter(at, Effect::Crumble, cues);
            }
            self.fallen = self.fallen.wrapping_add(COLUMN_WIDTH);
        }
    }

    #[inline(never)]
    fn shatter(&mut self, at: Point, sound: Effect, cues: &mut Cues) {
        cues.play(sound);
        self.effects.add(Kind::Debris, Point::new(at.x.wrapping_sub(6), at.y), -1);
        self.effects.add(Kind::Debris, Point::new(at.x.wrapping_add(6), at.y - 3), 1);
        self.jolt(SMALL_SHAKE);
    }
}

/// On the course.
fn feet(wolf: &Wolf, game: &Game) -> Point {
    Point::new(game.x().wrapping_sub(game.gap(wolf)), wolf.body.feet.to_num())
}
