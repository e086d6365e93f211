//! What a wolf's paws and back meet in one tick.

use super::{Body, Events, KICKER_LIP, Motion, throw::Throw};
use crate::run::{
    hazard::Hazard,
    track::{Column, Ground, Shelf, Slope, Track},
    units::{COLUMN_WIDTH, Height, pixels},
};

/// A corner missed by no more than this is not missed. Running paws follow a slope or a floe as far.
const ASSIST: Height = pixels(8);
/// How far from the wolf's middle a hazard hurts, and how far prey is caught.
const TENDER: i16 = 10;
const POUNCE: i16 = 16;
/// Falling paws catch prey if they were at least this far above its foot.
const POUNCE_HEIGHT: Height = pixels(3);
/// How fast a guarded wolf runs up a ledge or out of a pit.
const CLIMB: Height = pixels(8);

/// What the paws stand on. If they touch two kinds, the one that is listed later counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Footing {
    None,
    Crumbling,
    Sand,
    Branch,
    Geyser,
    Firm,
}

/// What one tick's meetings with columns need, and what they found.
pub(super) struct Contact {
    before: Height,
    height: Height,
    was_grounded: bool,
    /// On or beside a slope: the ground under the wolf's middle, which then stands for all paws.
    pub slope: Option<Height>,
    pub footing: Footing,
    /// How far ahead the middle of the column with that footing is.
    footing_ahead: i16,
    /// How far ahead the prey is that it landed on.
    prey: Option<i16>,
    pub events: Events,
}

impl Contact {
    /// For a body that has yet to move.
    #[inline(always)]
    pub fn new(body: &Body, height: Height) -> Self {
        Self {
            before: body.feet,
            height,
            was_grounded: body.is_grounded(),
            slope: None,
            footing: Footing::None,
            footing_ahead: 0,
            prey: None,
            events: Events::empty(),
        }
    }

    /// What throws a wolf whose middle is at `x` in `here`, and how far ahead that is.
    #[inline(always)]
    pub fn throw(&self, here: &Column, x: i16) -> Option<(Throw, i16)> {
        if let Some(ahead) = self.prey {
            return Some((Throw::Bounce, ahead));
        }
        match (self.footing, here.ground) {
            (Footing::Branch, _) => Some((Throw::Branch, self.footing_ahead)),
            (Footing::Geyser, _) => Some((Throw::Geyser, self.footing_ahead)),
            (Footing::Firm, Ground::Geyser) => Some((Throw::Geyser, Track::middle(x) - x)),
            (Footing::Firm, Ground::Kicker) if x & (COLUMN_WIDTH - 1) >= KICKER_LIP => {
                Some((Throw::Kicker, 0))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn stand(&mut self, footing: Footing, ahead: i16) {
        if footing > self.footing {
            (self.footing, self.footing_ahead) = (footing, ahead);
        }
    }
}

impl Body {
    /// Settles the wolf against one column, whose middle lies `ahead` of its own.
    #[inline(always)]
    pub(super) fn meet(&mut self, column: &Column, ahead: i16, contact: &mut Contact) {
        if let Some(shelf) = column.shelf {
            self.meet_shelf(shelf, column, ahead, contact);
        }
        if !column.pit || self.guarded {
            self.meet_ground(column, ahead, contact);
        }
        if self.guarded {
            return;
        }
        let lowest_fit = column.ceiling + contact.height;
        if self.feet < lowest_fit {
            if self.feet.max(contact.before) + ASSIST >= lowest_fit {
                (self.feet, self.fall) = (lowest_fit, self.fall.max(Height::ZERO));
                self.motion = Motion::Falling;
            } else {
                contact.events |= Events::CRASHED;
            }
        }
        if let Some(hazard) = column.hazard {
            self.meet_hazard(hazard, column, ahead, contact);
        }
    }

    #[inline(always)]
    fn meet_ground(&mut self, column: &Column, ahead: i16, contact: &mut Contact) {
        let top = match contact.slope {
            Some(top) => self.follow(top, contact),
            // Over a pit, with the fore paws on a slope beyond it.
            None if ahead > 0 && column.slope != Slope::Flat => column.surface(0),
            None => column.level,
        };
        if self.feet < top {
            return;
        }
        let footing = match column.ground {
            Ground::Sand if !self.guarded => Footing::Sand,
            Ground::Geyser => Footing::Geyser,
            Ground::Firm | Ground::Sand | Ground::Ice | Ground::Kicker => Footing::Firm,
        };
        if self.mount(top, footing, ahead, contact) {
        } else if self.guarded {
            self.feet = self.feet.min(contact.before - CLIMB);
            if self.fall >= Height::ZERO {
                contact.stand(Footing::Firm, ahead);
            }
        } else {
            contact.events |= Events::CRASHED;
        }
    }

    /// Keeps running paws on a surface that has dropped a little. Returns `top`.
    #[inline]
    fn follow(&mut self, top: Height, contact: &Contact) -> Height {
        let is_free = contact.was_grounded && contact.footing == Footing::None;
        if is_free && (top - ASSIST..top).contains(&self.feet) {
            self.feet = top;
        }
        top
    }

    #[inline(never)]
    fn meet_hazard(&mut self, hazard: Hazard, column: &Column, ahead: i16, contact: &mut Contact) {
        let (foot, size) = (hazard.foot(ahead), hazard.size());
        let (below, ahead) = (column.perch() + pixels(foot.y), ahead + foot.x);
        let above = below - pixels(size.y);
        if self.feet <= above || self.feet - contact.height >= below {
            return;
        }
        let is_rising = self.fall < Height::ZERO;
        let pounces =
            !is_rising && !contact.was_grounded && contact.before <= below - POUNCE_HEIGHT;
        if column.prey && pounces && ahead.abs() < size.x + POUNCE {
            (self.feet, contact.prey) = (above, Some(ahead));
        } else if column.prey && is_rising && self.motion == Motion::Bouncing {
            // It has just been killed, or is brushed aside by a wolf that cannot steer.
        } else if ahead.abs() < size.x + TENDER {
            contact.events |= Events::STUNG;
        }
    }

    #[inline(never)]
    fn meet_shelf(&mut self, shelf: Shelf, column: &Column, ahead: i16, contact: &mut Contact) {
        let falling = self.fall >= Height::ZERO;
        let top = match shelf {
            Shelf::Floe => self.follow(column.floe_top(ahead), contact),
            Shelf::Free | Shelf::Crumbling | Shelf::Log | Shelf::Branch => column.shelf_top,
        };
        if self.feet < top {
            return;
        }
        let footing = match shelf {
            Shelf::Log if self.guarded || self.feet - contact.height >= top + Column::SLAB => {
                return;
            }
            Shelf::Log => {
                let mounted = self.mount(top, Footing::Firm, ahead, contact);
                return contact.events |= if mounted { Events::empty() } else { Events::CRASHED };
            }
            Shelf::Crumbling if self.has_broken_through() => return,
            Shelf::Crumbling => Footing::Crumbling,
            Shelf::Free | Shelf::Floe => Footing::Firm,
            Shelf::Branch => Footing::Branch,
        };
        if falling {
            self.mount(top, footing, ahead, contact);
        }
    }

    /// Puts feet that have sunk into a surface on top of it, unless they came at it from the side.
    #[inline(always)]
    fn mount(&mut self, top: Height, footing: Footing, ahead: i16, contact: &mut Contact) -> bool {
        let near = self.feet.min(contact.before) <= top + ASSIST;
        if near {
            self.feet = top;
            if self.fall >= Height::ZERO {
                contact.stand(footing, ahead);
            }
        }
        near
    }
}
