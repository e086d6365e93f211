//! Shots, loot, bombs and smoke.

use super::{Lens, turns::rotated};
use crate::{
    art::{common::FONT, den as art},
    den::{
        floor::Purpose,
        game::{Departure, Game, Loot, Phase, Prize},
        items::ItemId,
        room::Puff,
        shots::Look,
        space::Vector,
    },
};
use rimekit::gfx::{Frame, Point, Sheet, Sprite, SpriteList, SpriteSize, Tile, text};

/// Places in `pickups.png`.
const BOMB: u16 = 5;
const SHARD: u16 = 9;
pub const CROWN: u16 = 10;
const BLUE_FLAME: u16 = 11;
/// How far above its place a shot is drawn.
const SHOT_HEIGHT: i16 = 3;
/// The heights of a bounce, by the ticks that are left of it.
const BOUNCE: [u8; 16] = [0, 1, 2, 2, 1, 0, 3, 6, 8, 9, 10, 10, 9, 8, 6, 3];
const BOB: [u8; 8] = [8, 8, 9, 10, 11, 11, 10, 9];

/// Its size is a power of two, which spares a multiply.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct PuffPicture {
    sprite: Sprite,
    /// How far its corner is from its middle.
    corner: i16,
}

/// The four pictures of each kind of puff.
static PUFFS: [[PuffPicture; 4]; 3] = {
    const fn one(sheet: &Sheet, index: u16) -> PuffPicture {
        PuffPicture { sprite: sheet.picture(index), corner: -sheet.origin.x }
    }
    const fn four(sheet: &Sheet, first: u16) -> [PuffPicture; 4] {
        [one(sheet, first), one(sheet, first + 1), one(sheet, first + 2), one(sheet, first + 3)]
    }
    [four(&art::PUFFS, 0), four(&art::PUFFS, 4), four(&art::BLAST, 0)]
};

#[derive(Debug, Default)]
pub struct Things {
    /// The items whose icons are in video memory: the one held overhead, then those lying about.
    icons: [Option<ItemId>; 5],
}

/// All shots are of one size, so the sum that `Sheet::place` does for each is done once.
#[inline(always)]
fn shot(lens: Lens, at: Vector, picture: u8) -> (Point, Sprite) {
    let corner = Lens(lens.0.offset(-art::SHOTS.origin.x, -art::SHOTS.origin.y - SHOT_HEIGHT));
    (corner.show(at), art::SHOTS.picture(picture.into()))
}

#[inline(never)]
pub fn draw_bolts(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    let pulse = if game.ticks & 4 == 0 { Look::Bolt } else { Look::BoltPulse };
    for bolts in rotated(&game.arena.bolts, game.ticks) {
        sprites.extend(bolts.iter().map(|bolt| {
            shot(lens, bolt.at, if bolt.look == Look::Bolt { pulse } else { bolt.look } as u8)
        }));
    }
}

#[inline(never)]
fn draw_shots(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    for shots in rotated(&game.shots, game.ticks) {
        sprites.extend(shots.iter().map(|flying| shot(lens, flying.at, flying.look as u8)));
    }
}

#[inline(never)]
fn draw_puffs(puffs: &[Puff], lens: Lens, sprites: &mut SpriteList) {
    sprites.extend(puffs.iter().filter_map(|puff| {
        let step = 3 - (puff.life.checked_sub(1)? >> 2 & 3);
        let PuffPicture { sprite, corner } =
            PUFFS.as_flattened()[usize::from(puff.kind as u8 * 4 + step)];
        Some((lens.show(puff.at).offset(corner, corner), sprite))
    }));
}

impl Things {
    #[inline(always)]
    pub fn draw(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let overhead = lens.show(game.wolf().at).offset(0, -26);
        if game.trophy.1 > 0 {
            self.draw_icon(0, game.trophy.0, overhead, frame);
        } else if game.phase == Phase::Departing(Departure::Won) {
            frame.sprites.extend([art::PICKUPS.place(SHARD, overhead, game.ticks & 8 != 0)]);
        }
        if !game.loot.is_empty() {
            self.draw_loot(game, lens, frame);
        }
        let sprites = &mut frame.sprites;
        if game.foe_count == 0 && game.purpose() != Purpose::Fight {
            draw_beacon(game, lens, sprites);
        }
        for bomb in &game.bombs {
            let red = bomb.fuse & if bomb.fuse < 30 { 2 } else { 8 } != 0;
            sprites.extend([art::PICKUPS.place(BOMB + u16::from(red), lens.show(bomb.at), false)]);
        }
        for fire in &game.blue_fires {
            sprites.extend([art::PICKUPS.place(
                BLUE_FLAME,
                lens.show(fire.centre()),
                game.ticks & 8 != 0,
            )]);
        }
        if !game.shots.is_empty() {
            draw_shots(game, lens, sprites);
        }
        draw_puffs(&game.arena.puffs, lens, sprites);
    }

    #[inline(never)]
    fn draw_loot(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let bob = i16::from(BOB[usize::from(game.ticks >> 3 & 7)]);
        let mut slot = 0;
        for loot in &game.loot {
            let at =
                lens.show(loot.at).offset(0, -i16::from(BOUNCE[usize::from(loot.settling & 15)]));
            if loot.price > 0 {
                draw_price(loot, at, &mut frame.sprites);
            }
            let glint = u16::from(game.ticks & 56 == 0);
            let (picture, at) = match loot.prize {
                Prize::Item(id) => {
                    slot += 1;
                    self.draw_icon(
                        slot,
                        id,
                        at.offset(0, if loot.price > 0 { 0 } else { -bob }),
                        frame,
                    );
                    continue;
                }
                Prize::Coin => (glint, at),
                Prize::Purse => {
                    frame.sprites.extend(
                        [(-4, 2), (4, 2)]
                            .map(|(x, y)| art::PICKUPS.place(0, at.offset(x, y), false)),
                    );
                    (glint, at.offset(0, -3))
                }
                Prize::Heart => (2, at),
                Prize::HalfHeart => (3, at),
                Prize::Key => (4, at),
                Prize::Bomb => (BOMB, at),
                Prize::Chest => (7, at),
                Prize::LockedChest => (8, at),
                Prize::Shard => (SHARD, at.offset(0, -bob)),
            };
            frame.sprites.extend([art::PICKUPS.place(picture, at, false)]);
        }
    }

    #[inline(never)]
    fn draw_icon(&mut self, slot: u16, id: ItemId, at: Point, frame: &mut Frame) {
        let Some(held) = self.icons.get_mut(usize::from(slot)) else { return };
        let icon = art::ICONS[usize::from(id.0)].at(Tile(art::ICON_SPACE.home.0 + slot * 4));
        if *held == Some(id) || frame.put_tiles(&icon.tiles) {
            *held = Some(id);
            frame.sprites.extend([icon.place(0, at, false)]);
        }
    }
}

/// Sparks that rise from the way down, which is small and dark.
#[inline(never)]
fn draw_beacon(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    let Some(stairs) = game.stairs() else { return };
    let spark = |(x, start): (i16, u16)| {
        let height = (game.ticks.wrapping_add(start) >> 1 & 15) as i16;
        art::SHOTS.place(
            Look::Spark as u16,
            lens.show(stairs.centre()).offset(x, 4 - height),
            false,
        )
    };
    sprites.extend([(-9, 0), (9, 16)].map(spark));
}

fn draw_price(loot: &Loot, at: Point, sprites: &mut SpriteList) {
    let digits = text::decimal::<2>(loot.price.into(), b' ');
    let left = if loot.price < 10 { -12 } else { -8 };
    for (x, digit) in [left, left + 8].into_iter().zip(digits).filter(|&(_, digit)| digit != b' ') {
        sprites
            .push(at.offset(x, 9), Sprite { size: SpriteSize::new(1, 1), cell: FONT.glyph(digit) });
    }
}
