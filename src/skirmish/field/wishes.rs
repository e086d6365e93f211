//! Finding a fighter new ground, a few places a tick.

use super::{
    Actor, Field,
    ground::{Build, Ground, NEARBY},
    home, towards_home,
};
use crate::skirmish::rules::{Battle, Id};
use rimekit::gfx::Point;

/// The places tried for a wish in one tick.
const TRIES_A_TICK: u8 = 5;
/// How far a wolf comes out to meet a foe.
const SALLY: i16 = 56;

/// Between them and what is near them, they cover the arena.
static REFUGES: [Point; 4] =
    [Point::new(224, 88), Point::new(224, 132), Point::new(104, 88), Point::new(104, 132)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wish {
    Near(Point),
    Beside(Id),
    /// A newcomer must have ground: near its home, or else near this one of `REFUGES`, from 1.
    Anywhere(u8),
}

impl Field {
    pub(super) fn wish(&mut self, id: Id, wish: Wish) {
        self.wishes += u8::from(self.actors[id.index()].wish.replace(wish).is_none());
    }

    /// Between rounds, one that holds nobody goes home, and one that holds just one closes on it.
    pub fn regroup(&mut self, battle: &Battle, id: Id) {
        let stand = self[id].stand;
        let beyond = |to: Point, x, y| (stand.x - to.x).abs() > x || (stand.y - to.y).abs() > y;
        // Of a pair, it is the foe that moves.
        let follows = |other: Id| other < id || battle[other].engaged().nth(1).is_some();
        let mut held = battle[id].engaged();
        match (held.next(), held.next()) {
            (None, _) if battle[id].stands() && beyond(home(id), 16, 16) => {
                self.wish(id, Wish::Near(home(id)));
            }
            (Some(other), None) if beyond(self[other].stand, 56, 40) && follows(other) => {
                self.wish(id, Wish::Beside(other));
            }
            _ => {}
        }
    }

    /// Brings together two that have just engaged. One that holds others keeps its ground, and
    /// two that do not meet half way.
    pub fn gather(&mut self, battle: &Battle, one: Id, other: Id) {
        let (wolf, foe) = (one.min(other), one.max(other));
        let busy = |id: Id| battle[id].engaged().nth(1).is_some();
        match (busy(wolf), busy(foe)) {
            (true, true) => {}
            (true, false) => self.wish(foe, Wish::Beside(wolf)),
            (false, true) => self.wish(wolf, Wish::Beside(foe)),
            (false, false) => {
                self.wish(wolf, Wish::Near(home(wolf).offset(SALLY, 0)));
                self.wish(foe, Wish::Beside(wolf));
            }
        }
    }

    /// Tries a few more places for one wish. With no free ground near, a fighter stays put.
    #[inline(never)]
    pub(super) fn grant_wishes(&mut self) {
        let search = self.search.take();
        let ripe = |&id: &Id| match self[id].wish {
            Some(Wish::Beside(other)) => !matches!(self[other].wish, Some(Wish::Near(_))),
            wish => wish.is_some(),
        };
        let Some((id, tried)) = search.or_else(|| Some((Id::all().find(ripe)?, 0))) else {
            return;
        };
        let Actor { stand, build, wish, figure, placed, .. } = self[id];
        let outwards = towards_home(id);
        let wanted = match wish {
            Some(Wish::Near(point)) => point,
            Some(Wish::Beside(other)) => {
                let gap = build.half_width + self[other].build.half_width + 4;
                self[other].stand.offset(outwards * gap, 0)
            }
            Some(Wish::Anywhere(0)) => home(id),
            Some(Wish::Anywhere(refuge)) => REFUGES[usize::from(refuge - 1)],
            None => stand,
        };
        if placed {
            self.ground.free(stand, build);
        }
        let offsets = NEARBY.iter().skip(tried.into()).take(TRIES_A_TICK.into());
        let mut places = offsets.map(|by| wanted.offset(by.x * outwards, by.y));
        let found = places.find(|&place| self.is_free(id, place, build));
        match (found, wish) {
            _ if figure.is_none() => self.grant(id, None),
            (Some(_), _) => self.grant(id, found),
            _ if usize::from(tried + TRIES_A_TICK) < NEARBY.len() => {
                self.search = Some((id, tried + TRIES_A_TICK));
                if placed {
                    self.ground.take(stand, build);
                }
            }
            (_, Some(Wish::Anywhere(refuge))) if usize::from(refuge) < REFUGES.len() => {
                self.wish(id, Wish::Anywhere(refuge + 1));
            }
            _ if !placed && core::mem::take(&mut self.may_reshuffle) => self.reshuffle(),
            _ => self.grant(id, Some(stand)),
        }
    }

    /// Ends a wish, with the ground to keep if the fighter is still there.
    fn grant(&mut self, id: Id, place: Option<Point>) {
        let actor = &mut self.actors[id.index()];
        (actor.wish, self.wishes) = (None, self.wishes - 1);
        if let Some(place) = place {
            if place != actor.stand {
                (actor.stand, actor.goal, self.moving) = (place, place, true);
            }
            actor.placed = true;
            self.ground.take(place, actor.build);
        }
    }

    /// The free ground lies in slivers: everyone gives up its own and looks again from home.
    #[cold]
    fn reshuffle(&mut self) {
        self.ground = Ground::default();
        for id in Id::all() {
            self.actors[id.index()].placed = false;
            if self[id].figure.is_some() {
                self.wish(id, Wish::Anywhere(0));
            }
        }
    }

    fn is_free(&self, id: Id, place: Point, build: Build) -> bool {
        let own = &self[id];
        let in_the_way = |other: &Actor| {
            build.overlaps(place, other.build, other.stand)
                && other.placed
                && !core::ptr::eq(other, own)
        };
        Ground::contains(place, build)
            && self.ground.has_room(place, build)
            && !self.actors.iter().any(in_the_way)
    }
}
