//! Dark shapes that rush past along the bottom of the picture, below anything that can hurt.
//!
//! Gates and chases take turns with them in one part of video memory.

use super::Shot;
use crate::{
    art::run::{BILLOW, COIL, FOREGROUND, GATE},
    run::{chase::Chase, stage::Scenery},
};
use rimekit::gfx::{Frame, Point, SpriteList};

/// The line of their tops: under the lowest ground.
const TOP: i16 = 194;
const HEIGHT: i16 = 32;
/// Each one's place in a round of 1,024 pixels, its picture, and whether that is mirrored.
static ROUND: [(i16, u16, bool); 5] =
    [(0, 0, false), (170, 1, false), (430, 0, true), (500, 1, true), (790, 1, false)];

/// What the shared tiles are used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenant {
    Foreground(Scenery),
    Gate(Scenery),
    /// The avalanche's billows, or the sandworm's coils.
    Chase(Chase),
}

#[derive(Debug, Default)]
pub struct Foreground {
    wanted: Option<Tenant>,
    held: Option<Tenant>,
    is_loaded: bool,
    /// How many lines of the shapes show. They sink out of sight before they give way.
    risen: i16,
    /// In 16ths of a pixel, wrapping.
    passed: i16,
    step: i16,
}

impl Foreground {
    /// `speed` is the ground's, in 16ths of a pixel.
    pub fn tick(&mut self, wanted: Tenant, speed: i16) {
        self.wanted = Some(wanted);
        let shows = matches!(wanted, Tenant::Foreground(_)) && self.holds(wanted);
        self.risen = (self.risen + if shows { 1 } else { -4 }).clamp(0, HEIGHT);
        self.step = 2 * speed;
        self.passed = self.passed.wrapping_add(self.step);
    }

    pub fn holds(&self, tenant: Tenant) -> bool {
        self.is_loaded && self.held == Some(tenant)
    }

    pub fn load(&mut self, frame: &mut Frame) {
        self.is_loaded = self.is_loaded || frame.is_loaded();
        let Some(wanted) = self.wanted.filter(|_| self.risen == 0 && self.wanted != self.held)
        else {
            return;
        };
        (self.held, self.is_loaded) = (Some(wanted), false);
        match wanted {
            Tenant::Foreground(scenery) => frame.load_tiles(&FOREGROUND[scenery as usize].tiles),
            Tenant::Gate(scenery) => frame.load_tiles(&GATE[scenery as usize].tiles),
            Tenant::Chase(Chase::Avalanche) => frame.load_tiles(&BILLOW.tiles),
            Tenant::Chase(Chase::Sandworm) => frame.load_tiles(&COIL.tiles),
            Tenant::Chase(Chase::CaveIn | Chase::Owl) => {}
        }
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, shot: &Shot) {
        let (Some(Tenant::Foreground(scenery)), 1..) = (self.held, self.risen) else { return };
        let passed = self.passed.wrapping_sub(shot.behind.unseen(self.step)) >> 4;
        let y = TOP + HEIGHT - self.risen - shot.corner.y.min(0);
        for &(x, picture, mirror) in &ROUND {
            let at = Point::new(((x - passed) & 1023) - 32, y);
            if at.x < 352 {
                FOREGROUND[scenery as usize].draw(sprites, picture, at, mirror);
            }
        }
    }
}
