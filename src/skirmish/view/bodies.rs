//! The fighters' bodies, the nearest in front.

use super::figures::{self, Art, Look, SMALL_TILES};
use crate::{
    art::skirmish::{GIANTS, SMALL, WOLVES},
    outfit::Fur,
    skirmish::{
        Play,
        field::{Act, Actor},
        rules::{FIGHTERS, Id, Side, tables::Figure},
    },
    ui::fur::FurStream,
};
use rimekit::{
    clock::Behind,
    gfx::{Cell, Frame, PaletteLine, Point, Sprite, SpriteList},
};

/// About how many lines of the frame it takes to dye a wolf's pose.
const DYEING_LINES: u8 = 40;
const NO_PICTURE: u8 = u8::MAX;

#[derive(Clone, Copy, Debug)]
struct Body {
    figure: Figure,
    look: &'static Look,
    first: Cell,
    /// For a figure that has poses.
    stream: FurStream,
    is_dyed: bool,
    /// The one in video memory.
    picture: u8,
}

/// The first tile of a place's room. The foes' first two have room for giants.
fn room(id: Id) -> Cell {
    match u16::from(id.0).checked_sub(Id::FIRST_FOE.0.into()) {
        None => WOLVES[id.index()].first,
        Some(nth @ 0..2) => {
            Cell::new(GIANTS.home, PaletteLine::One).after(nth * (GIANTS.tiles / 2))
        }
        Some(nth) => Cell::new(SMALL.home, PaletteLine::One).after((nth - 2) * SMALL_TILES),
    }
}

impl Body {
    #[inline(never)]
    fn new(id: Id, figure: Figure, leader: Fur, frame: &mut Frame) -> Self {
        figures::load_face(figure, id.0.wrapping_sub(Id::FIRST_FOE.0), frame);
        let (fur, first) = (if id == Id(0) { leader } else { figures::fur(figure) }, room(id));
        let (look, stream) = (figures::look(figure), FurStream::new(first, fur));
        Self { figure, look, first, stream, is_dyed: fur != Fur::Ice, picture: NO_PICTURE }
    }

    #[inline(never)]
    fn hold(&mut self, picture: u8, frame: &mut Frame) {
        let is_sent = match self.look.0 {
            Art::Poses(poses) => {
                poses.get(usize::from(picture)).is_some_and(|pose| self.stream.hold(frame, pose))
            }
            Art::Sheet(sheet) => {
                frame.put_tiles(&sheet.tiles_of(picture.into(), self.first.tile()))
            }
        };
        if is_sent {
            self.picture = picture;
        }
    }

    #[inline(always)]
    fn draw(&self, sprites: &mut SpriteList, at: Point, mirror: bool) {
        match self.look.0 {
            Art::Poses(_) => self.stream.draw_held(sprites, at, mirror),
            Art::Sheet(_) if self.picture == NO_PICTURE => {}
            Art::Sheet(sheet) => {
                let sprite = Sprite { size: sheet.size, cell: self.first.mirrored(mirror) };
                sprites.push(sheet.place(0, at, mirror).0, sprite);
            }
        }
    }

    /// The picture that it should show, and where its feet are.
    #[inline(always)]
    fn pose(&self, actor: &Actor, is_winding: bool, behind: Behind, beat: u16) -> (u8, Point) {
        let (shows, at) = (self.look.1, actor.at);
        match actor.act {
            Act::Down => (shows.down, at),
            _ if actor.is_running() => {
                let at = at.offset(-behind.unseen(actor.step.x), -behind.unseen(actor.step.y));
                (shows.run[usize::from(beat >> 2 & 3)], at)
            }
            Act::Idle if is_winding => (shows.cast, at.offset((beat >> 1 & 1) as i16, 0)),
            Act::Idle => (shows.idle[usize::from(beat >> 4 & 3)], at),
            Act::Strike => (shows.strike, at),
            Act::Cast => (shows.cast, at),
            Act::Flinch => {
                let recoil = i16::from(actor.act_left.min(12) >> 1);
                (shows.flinch, at.offset(if actor.faces_left { recoil } else { -recoil }, 0))
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Bodies {
    bodies: [Option<Body>; FIGHTERS],
    pub leader: Fur,
    /// Whether this frame may still dye a pose. It has time for one at most.
    may_dye: bool,
}

impl Bodies {
    /// Returns about how many lines of the frame went on dyeing.
    #[inline(never)]
    pub fn draw(
        &mut self,
        play: &Play,
        frame: &mut Frame,
        behind: Behind,
        ticks: u16,
        may_dye: bool,
    ) -> u8 {
        self.may_dye = may_dye;
        if let Some(inspection) = play.inspection {
            let mut actor = play.field[inspection.id];
            let figure = play.battle[inspection.id].breed.get().figure;
            (actor.figure, actor.step) = (Some(figure), Point::default());
            actor.at = super::inspect::PORTRAIT.offset(0, actor.reach().y);
            actor.faces_left = inspection.id.side() == Side::Foes;
            self.draw_one(inspection.id, &actor, false, frame, behind, ticks);
        } else {
            // An attacker is in front of its target, and each side is in order from the top.
            let attacker = play.show.turn.map(|turn| turn.actor);
            let others = (0..FIGHTERS as u8).rev().map(Id).filter(|&id| Some(id) != attacker);
            for id in attacker.into_iter().chain(others) {
                let actor = &play.field[id];
                if actor.figure.is_some() {
                    self.draw_one(id, actor, play.battle[id].winding, frame, behind, ticks);
                }
            }
        }
        if self.may_dye == may_dye { 0 } else { DYEING_LINES }
    }

    #[inline(never)]
    fn draw_one(
        &mut self,
        id: Id,
        actor: &Actor,
        is_winding: bool,
        frame: &mut Frame,
        behind: Behind,
        ticks: u16,
    ) {
        let Some(figure) = actor.figure else { return };
        let body = match &mut self.bodies[id.index()] {
            Some(body) if body.figure == figure => body,
            place => place.insert(Body::new(id, figure, self.leader, frame)),
        };
        // Each is out of step with the next, which spreads their new tiles over frames.
        let (picture, at) =
            body.pose(actor, is_winding, behind, ticks.wrapping_add(u16::from(id.0) * 5));
        if picture != body.picture && (!body.is_dyed || core::mem::take(&mut self.may_dye)) {
            body.hold(picture, frame);
        }
        body.draw(&mut frame.sprites, at, actor.faces_left);
    }
}
