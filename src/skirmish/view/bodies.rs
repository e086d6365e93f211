//! The fighters' bodies, the nearest in front.

use crate::{
    art::{
        den::{BOSSES, SMALL_STAG},
        skirmish::{BEAST, COATS, GIANTS, HOUND, ICE_WOLF, SMALL, WOLVES},
    },
    den::foes::{self, Breed},
    skirmish::{
        Play,
        field::Act,
        rules::{FIGHTERS, Id, tables::Figure},
    },
};
use rimekit::{
    clock::Behind,
    gfx::{Cell, Frame, PaletteLine, Point, Pose, Stream},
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

const fn boss(breed: Breed) -> &'static [Pose] {
    match breed.nature().figure {
        foes::Figure::Boss(boss) => BOSSES[boss as usize],
        _ => panic!("the Skirmish shows this foe of the Den as a boss"),
    }
}

/// In the order of [`Figure`].
const GIANT: [&[Pose]; 4] =
    [boss(Breed::Gullet), boss(Breed::Brood), boss(Breed::Tusk), SMALL_STAG];

const _: () = {
    let mut bosses = GIANT.as_slice();
    while let [boss, others @ ..] = bosses {
        let mut poses = *boss;
        while let [pose, later @ ..] = poses {
            assert!(
                pose.pixels.count() / 16 <= GIANTS.tiles / 2,
                "a boss is too large for `giants`"
            );
            poses = later;
        }
        bosses = others;
    }
};

fn poses(figure: Figure) -> (&'static [Pose], &'static Repertoire) {
    let after = |first: Figure| usize::from(figure as u8 - first as u8);
    match figure {
        Figure::IceWolf => (ICE_WOLF, &WOLF_POSES),
        Figure::RedWolf => (COATS[0], &WOLF_POSES),
        Figure::Hound => (HOUND, &HOUND_POSES),
        _ if figure.is_wolf() => (COATS[after(Figure::IceWolf)], &WOLF_POSES),
        _ if figure.is_giant() => (GIANT[after(Figure::Gullet)], &GIANT_POSES),
        _ => (BEAST[after(Figure::Imp)], &BEAST_POSES),
    }
}

#[derive(Clone, Copy, Debug)]
struct Body {
    stream: Stream,
    /// Whether it holds an idle pose, which lasts until the next beat.
    calm: bool,
}

impl Body {
    /// Chooses the pose, and returns where the feet are in this picture.
    #[inline(never)]
    fn pose(&mut self, play: &Play, id: Id, frame: &mut Frame, behind: Behind, beat: u16) -> Point {
        let (actor, winding) = (&play.field[id], play.battle[id].winding);
        let mut at = actor.at;
        let Some((poses, shows)) = actor.figure.map(poses) else { return at };
        let pose = match actor.act {
            Act::Down => shows.down,
            _ if actor.is_running() => {
                at = at.offset(-behind.unseen(actor.step.x), -behind.unseen(actor.step.y));
                shows.run[usize::from(beat >> 2 & 3)]
            }
            Act::Strike => shows.strike,
            Act::Cast => shows.cast,
            Act::Flinch => {
                let recoil = i16::from(actor.act_left.min(12) >> 1);
                at.x += if actor.faces_left { recoil } else { -recoil };
                shows.flinch
            }
            Act::Idle if winding => {
                at.x += (beat >> 1 & 1) as i16;
                shows.cast
            }
            Act::Idle => shows.idle[usize::from(beat >> 4 & 3)],
        };
        let held = poses.get(usize::from(pose)).is_some_and(|pose| self.stream.hold(frame, pose));
        self.calm = held && actor.act == Act::Idle && !actor.is_running() && !winding;
        at
    }
}

#[derive(Debug)]
pub struct Bodies {
    bodies: [Body; FIGHTERS],
    /// The nearest first.
    depth: [Id; FIGHTERS],
}

impl Default for Bodies {
    fn default() -> Self {
        let first = Cell::new(GIANTS.home, PaletteLine::One);
        let giants = [first, first.after(GIANTS.tiles / 2)].map(Stream::new);
        let mut rooms = WOLVES.iter().chain(&giants).chain(&SMALL).copied();
        let body = |_| Body { stream: rooms.next().unwrap_or(SMALL[0]), calm: false };
        Self {
            bodies: core::array::from_fn(body),
            depth: core::array::from_fn(|place| Id(place as u8)),
        }
    }
}

impl Bodies {
    #[inline(never)]
    pub fn draw(&mut self, play: &Play, frame: &mut Frame, behind: Behind, ticks: u16) {
        // A pass of a bubble sort in each frame keeps up with those who run.
        let mut nearer = (i16::MAX, None::<&mut Id>);
        for place in &mut self.depth {
            let id = *place;
            let (actor, body) = (&play.field[id], &mut self.bodies[id.index()]);
            if actor.figure.is_none() {
                body.calm = false;
                continue;
            }
            // Each is out of step with the next, which spreads their new tiles over frames.
            let beat = ticks.wrapping_add(u16::from(id.0) * 5);
            let same = body.calm && beat & 15 != 0 && actor.act == Act::Idle && !actor.is_running();
            let at = if same { actor.at } else { body.pose(play, id, frame, behind, beat) };
            body.stream.draw_held(&mut frame.sprites, at, actor.faces_left);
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
