//! The fighters' bodies, the nearest in front.

use crate::{
    art::skirmish::{BEAST, COATS, GIANT, GIANTS, HOUND, ICE_WOLF, SMALL, WOLVES},
    clock::Behind,
    den::skirmish::{
        Play,
        field::{Act, Actor},
        rules::{FIGHTERS, Id, tables::Figure},
    },
    gfx::{Frame, Point, Pose, Stream},
};

/// Which of a figure's poses show what.
struct Repertoire {
    idle: [u8; 4],
    run: [u8; 4],
    strike: u8,
    cast: u8,
    flinch: u8,
    down: u8,
}

const WOLF_POSES: Repertoire =
    Repertoire { idle: [0, 0, 1, 1], run: [2, 3, 4, 5], strike: 6, cast: 7, flinch: 8, down: 9 };
const BEAST_POSES: Repertoire =
    Repertoire { idle: [0, 1, 2, 3], run: [0, 1, 2, 3], strike: 5, cast: 4, flinch: 4, down: 4 };
const GIANT_POSES: Repertoire = Repertoire { strike: 6, cast: 5, ..BEAST_POSES };
const HOUND_POSES: Repertoire =
    Repertoire { idle: [4, 4, 5, 5], run: [3, 4, 5, 4], strike: 3, cast: 4, flinch: 5, down: 5 };

fn poses(figure: Figure) -> (&'static [Pose], &'static Repertoire) {
    let after = |first: Figure| usize::from(figure as u8 - first as u8);
    match figure {
        Figure::IceWolf => (ICE_WOLF, &WOLF_POSES),
        Figure::RedWolf => (COATS[0], &WOLF_POSES),
        Figure::Hound => (HOUND, &HOUND_POSES),
        _ if figure.is_wolf() => (COATS[after(Figure::IceWolf)], &WOLF_POSES),
        _ if figure.is_giant() => (GIANT[after(Figure::Tusk)], &GIANT_POSES),
        _ => (BEAST[after(Figure::Imp)], &BEAST_POSES),
    }
}

/// Where an actor's feet are in this picture.
#[inline]
fn feet(actor: &Actor, behind: Behind) -> Point {
    if behind == Behind::default() || actor.at == actor.stand {
        return actor.at;
    }
    actor.at.offset(-behind.unseen(actor.step.x), -behind.unseen(actor.step.y))
}

#[derive(Debug)]
pub struct Bodies {
    streams: [Stream; FIGHTERS],
    /// The nearest first. A pass of a bubble sort in each frame keeps up with those who run.
    depth: [Id; FIGHTERS],
}

impl Default for Bodies {
    fn default() -> Self {
        let mut rooms = WOLVES.iter().chain(&GIANTS).chain(&SMALL).copied();
        Self {
            streams: core::array::from_fn(|_| rooms.next().unwrap_or(SMALL[0])),
            depth: core::array::from_fn(|place| Id(place as u8)),
        }
    }
}

impl Bodies {
    #[inline(never)]
    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind, ticks: u16) {
        let mut nearer = (i16::MAX, None::<&mut Id>);
        for place in &mut self.depth {
            let id = *place;
            let actor = &play.field[id];
            if let Some(figure) = actor.figure {
                // Each is out of step with the next, which also spreads their new tiles over frames.
                let beat = ticks.wrapping_add(u16::from(id.0) * 5);
                let (poses, shows) = poses(figure);
                let mut at = feet(actor, behind);
                let pose = match actor.act {
                    Act::Down => shows.down,
                    _ if actor.step != Point::default() => shows.run[usize::from(beat >> 2 & 3)],
                    Act::Strike => shows.strike,
                    Act::Cast => shows.cast,
                    Act::Flinch => {
                        let recoil = i16::from(actor.act_left.min(12) >> 1);
                        at.x += if actor.faces_left { recoil } else { -recoil };
                        shows.flinch
                    }
                    Act::Idle if play.battle[id].winding => {
                        at.x += (beat >> 1 & 1) as i16;
                        shows.cast
                    }
                    Act::Idle => shows.idle[usize::from(beat >> 4 & 3)],
                };
                if let Some(pose) = poses.get(usize::from(pose)) {
                    self.streams[id.index()].draw(frame, pose, at, actor.faces_left);
                }
            }
            let mut y = actor.at.y;
            if let (before, Some(other)) = nearer
                && before < y
            {
                core::mem::swap(other, place);
                y = before;
            }
            nearer = (y, Some(place));
        }
    }
}
