//! The moving picture of a beast or a prize beside a list, made of the art that the modes have.

use super::tables::{Beast, BeastKind, GUESTS, Prey, Prize};
use crate::{
    art::{
        camp::{PORTRAIT, SIT},
        common::CAST,
        den, run,
    },
    den::foes::Figure,
    run::chase::Chase,
    ui::fur::FurStream,
};
use rimekit::gfx::{Cell, Colour, DoubleStream, Frame, Palette, PaletteLine, Point, Pose, Sheet};

const FIRST: Cell = Cell::new(PORTRAIT.home, PaletteLine::One);
const SILHOUETTE: Colour = Colour::new(0, 0, 1);

#[derive(Clone, Copy, Debug, Default)]
enum Art {
    #[default]
    None,
    /// With how many of its pictures are its way of moving.
    Sheet(&'static Sheet, u8),
    Poses(&'static [Pose], DoubleStream),
    Wolf(FurStream),
}

#[derive(Debug, Default)]
pub struct Portrait {
    art: Art,
    /// Whether a sheet's tiles are still on their way.
    is_loading: bool,
}

/// It is no part of the rules' state.
impl core::hash::Hash for Portrait {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

const fn whole(sheet: &'static Sheet) -> Art {
    Art::Sheet(sheet, sheet.pictures)
}

fn prize_art(prize: Prize) -> Art {
    /// A trail shows the prey of its scenery.
    const PREY: [Prey; 6] =
        [Prey::Frog, Prey::Scarab, Prey::Bat, Prey::Penguin, Prey::Fish, Prey::Ram];
    let wolf = |fur| Art::Wolf(FurStream::new(FIRST, fur));
    match prize {
        Prize::Shard => Art::None,
        Prize::Meat(_) => whole(&run::MEAT),
        Prize::Wolf(hero) => wolf(hero.fur()),
        Prize::Coat(fur) => wolf(fur),
        Prize::Item(id) => whole(&den::ICONS[usize::from(id.0)]),
        Prize::Guest(row) => GUESTS[usize::from(row)].sheet().map_or(Art::None, whole),
        Prize::Start(scenery) => beast_art(BeastKind::Prey(PREY[usize::from(scenery)], "")),
    }
}

#[inline(never)]
fn beast_art(kind: BeastKind) -> Art {
    let poses = |all: &'static [Pose]| {
        // Poses of which two would not fit are not shown in turn: the first stands still.
        let fits = all.iter().all(|pose| pose.tiles() <= PORTRAIT.tiles / 2);
        let moving = all.get(..if fits { 4 } else { 1 }).unwrap_or(all);
        Art::Poses(moving, DoubleStream::new(FIRST, if fits { PORTRAIT.tiles / 2 } else { 0 }))
    };
    match kind {
        BeastKind::Prey(prey, _) => whole(match prey {
            Prey::Frog => &run::FROG,
            Prey::Bee => &run::BEE,
            Prey::Scarab => &run::SCARAB,
            Prey::Bat => &run::BAT,
            Prey::Penguin => &run::PENGUIN,
            Prey::Fish => &run::FISH,
            Prey::Ram => &run::RAM,
            Prey::Wisp => &run::WISP,
        }),
        BeastKind::Chaser(chase, _) => poses(match chase {
            Chase::Avalanche => run::AVALANCHE,
            Chase::Sandworm => run::SANDWORM,
            Chase::CaveIn => run::BOULDER,
            Chase::Owl => run::OWL,
        }),
        BeastKind::Foe(breed) => match breed.nature().figure {
            Figure::Runner { runner, .. } => Art::Sheet(&den::RUNNERS[usize::from(runner)], 3),
            Figure::Beast { beast, .. } => Art::Sheet(&den::BEASTS[usize::from(beast)], 4),
            Figure::Boss(boss) => poses(den::BOSSES[usize::from(boss)]),
        },
    }
}

/// The middle of a pose, from its origin.
fn middle(pose: &Pose) -> Point {
    let (mut least, mut most) = (Point::new(i16::MAX, i16::MAX), Point::new(-200, -200));
    for piece in pose.pieces {
        let (columns, rows) = (i16::from(piece.size.columns()), i16::from(piece.size.rows()));
        least = Point::new(least.x.min(piece.x), least.y.min(piece.y));
        most = Point::new(most.x.max(piece.x + 8 * columns), most.y.max(piece.y + 8 * rows));
    }
    Point::new((least.x + most.x) / 2, (least.y + most.y) / 2)
}

impl Portrait {
    /// One that is not known shows as a shadow.
    pub fn load_beast(&mut self, frame: &mut Frame, beast: &Beast, is_known: bool) {
        let colours = match beast.kind {
            _ if !is_known => &[SILHOUETTE; _],
            BeastKind::Foe(_) => &den::BEAST_COLOURS,
            BeastKind::Prey(..) | BeastKind::Chaser(..) => &CAST,
        };
        self.load(frame, beast_art(beast.kind), colours);
    }

    pub fn load_prize(&mut self, frame: &mut Frame, prize: Prize) {
        self.load(frame, prize_art(prize), &CAST);
    }

    #[inline(never)]
    fn load(&mut self, frame: &mut Frame, art: Art, colours: &Palette) {
        *self = Self { art, is_loading: true };
        if let Art::Sheet(sheet, _) = art {
            frame.load_tiles(&sheet.at(PORTRAIT.home).tiles);
        }
        *frame.palettes.line(PaletteLine::One) = *colours;
    }

    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, at: Point, ticks: u16) {
        match &mut self.art {
            Art::None => {}
            Art::Wolf(stream) => {
                let pose = &SIT[usize::from(ticks / 16 % SIT.len() as u16)];
                stream.draw(frame, pose, at.offset(0, 10), true);
            }
            Art::Sheet(..) if self.is_loading => self.is_loading = !frame.is_loaded(),
            Art::Sheet(sheet, pictures) => {
                let (size, picture) = (sheet.size, ticks / 8 % u16::from(*pictures));
                let corner = at.offset(-4 * i16::from(size.columns()), -4 * i16::from(size.rows()));
                frame.sprites.push(corner, sheet.with_first(FIRST).picture(picture));
            }
            Art::Poses(poses, stream) => {
                let (pose, middle) =
                    (&poses[usize::from(ticks / 8 % poses.len() as u16)], middle(&poses[0]));
                stream.draw(frame, pose, at.offset(-middle.x, -middle.y), false);
            }
        }
    }
}
