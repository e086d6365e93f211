//! Smoke, blasts and flying chips, which harm nothing.

use super::{Lens, things::sprite_of};
use crate::{
    art::den as art,
    den::{
        room::{Puff, PuffKind, Wave},
        shots::Look,
        space::Angle,
    },
};
use rimekit::gfx::{Sheet, Sprite, SpriteList};

/// Its size is a power of two, which spares a multiply.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Picture {
    sprite: Sprite,
    /// How far its corner is from its middle.
    corner: i16,
    /// Whether it is shown at all.
    shown: bool,
}

const fn four_of(sheet: &Sheet, first: u16) -> [Picture; 4] {
    const fn one(sheet: &Sheet, index: u16) -> Picture {
        Picture { sprite: sheet.picture(index), corner: -sheet.origin.x, shown: true }
    }
    [one(sheet, first), one(sheet, first + 1), one(sheet, first + 2), one(sheet, first + 3)]
}

/// One picture, which flips to and fro for `steps` of the four.
const fn flicker(look: Look, steps: u8) -> [Picture; 4] {
    const fn one(look: Look, step: u8, steps: u8) -> Picture {
        Picture { sprite: sprite_of(look).mirrored(step & 1 != 0), corner: -8, shown: step < steps }
    }
    [one(look, 0, steps), one(look, 1, steps), one(look, 2, steps), one(look, 3, steps)]
}

const fn pictures(kind: PuffKind) -> [Picture; 4] {
    match kind {
        PuffKind::Smoke | PuffKind::Burst => four_of(&art::PUFFS, 0),
        PuffKind::Splash | PuffKind::Chips => four_of(&art::PUFFS, 4),
        PuffKind::Blast => four_of(&art::BLAST, 0),
        PuffKind::Clang => flicker(Look::Clang, 2),
        PuffKind::Bite => flicker(Look::Bite, 3),
        PuffKind::Thorn => flicker(Look::Thorn, 4),
    }
}

static PICTURES: [[Picture; 4]; 8] = {
    use PuffKind::*;
    let kinds = [Smoke, Splash, Blast, Burst, Chips, Clang, Bite, Thorn];
    let (mut all, mut index) = ([pictures(Smoke); _], 0);
    while index < kinds.len() {
        all[kinds[index] as usize] = pictures(kinds[index]);
        index += 1;
    }
    all
};

/// How far a chip has flown across and up, by the ticks that are left of its puff.
static ARC: [(i8, i8); 16] = [
    (18, -6),
    (17, -3),
    (17, 0),
    (16, 2),
    (15, 4),
    (14, 6),
    (13, 7),
    (12, 8),
    (11, 9),
    (10, 9),
    (9, 8),
    (8, 8),
    (7, 6),
    (5, 5),
    (4, 3),
    (2, 2),
];

#[inline(never)]
pub fn draw(puffs: &[Puff], lens: Lens, sprites: &mut SpriteList) {
    sprites.extend(puffs.iter().filter_map(|puff| {
        let step = 3 - (puff.life.checked_sub(1)? >> 2 & 3);
        let Picture { sprite, corner, shown } =
            PICTURES.as_flattened()[usize::from(puff.kind as u8 * 4 + step)];
        shown.then_some((lens.show(puff.at).offset(corner, corner), sprite))
    }));
}

/// Two chips from each hit, and four from each burst.
#[inline(never)]
pub fn draw_chips(puffs: &[Puff], lens: Lens, sprites: &mut SpriteList) {
    let (chip, other) = (const { art::DEBRIS.picture(0) }, const { art::DEBRIS.picture(1) });
    for puff in puffs {
        if puff.life > 0 && matches!(puff.kind, PuffKind::Burst | PuffKind::Chips | PuffKind::Bite)
        {
            let (across, up) = ARC[usize::from((puff.life - 1) & 15)];
            let (at, across, up) =
                (lens.show(puff.at).offset(-4, -4), i16::from(across), i16::from(up));
            sprites.extend([(at.offset(across, -up), chip), (at.offset(-across, 2 - up), other)]);
            if puff.kind == PuffKind::Burst {
                let (across, up) = (across >> 1, up + up);
                sprites
                    .extend([(at.offset(across, -up), other), (at.offset(-across, 5 - up), chip)]);
            }
        }
    }
}

#[inline(never)]
pub fn draw_wave(wave: Wave, lens: Lens, sprites: &mut SpriteList) {
    // It slows as it spreads.
    let radius = 120 - (u16::from(wave.life) * u16::from(wave.life) / 5) as u8;
    let sprite = if wave.life > 4 { sprite_of(Look::Clang) } else { art::PUFFS.picture(7) };
    let middle = lens.show(wave.at).offset(-8, -12);
    for step in (0..32).step_by(4) {
        let way = Angle(step + wave.life / 4).times(radius);
        let (x, y) = (way.x, way.y - (way.y >> 2));
        sprites.extend([middle.offset(x, y), middle.offset(-x, -y)].map(|at| (at, sprite)));
    }
}
