//! Shots, bolts, loot and bombs.

use super::{HUD_HEIGHT, Lens, turns::rotated};
use crate::{
    art::{common::FONT, den as art},
    den::{
        floor::Purpose,
        game::{Activity, Departure, Game, Prize},
        items::{ItemId, Powers},
        shots::{Bolt, BoltKind, Look},
        space::Vector,
    },
    ui::has_time_to_draw,
};
use rimekit::gfx::{
    Frame, Point, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite, SpriteList, SpriteSize, Tile, text,
};

/// Places in `pickups.png`.
const BOMB: u16 = 5;
const SHARD: u16 = 9;
const CHEST: u16 = 7;
pub const CROWN: u16 = 10;
const BLUE_FLAME: u16 = 11;
pub const BOSS_SIGN: u16 = 12;
/// How far above its place a shot is drawn.
const SHOT_HEIGHT: i16 = 3;
/// The heights of a bounce, by the ticks that are left of it.
const BOUNCE: [u8; 16] = [0, 1, 2, 2, 1, 0, 3, 6, 8, 9, 10, 10, 9, 8, 6, 3];
const BOB: [u8; 8] = [8, 8, 9, 10, 11, 11, 10, 9];

/// The picture of each [`Look`]. The last of `shots.png` is the mark.
static LOOKS: [Sprite; 64] = {
    const FIRST_EFFECT: u16 = Look::Mark as u16 + 1;
    let (mut looks, mut look) = ([art::SHOTS.picture(0); _], 0);
    while look <= Look::Ward as u16 {
        looks[look as usize] = match look.checked_sub(FIRST_EFFECT) {
            Some(effect) => art::EFFECTS.picture(effect),
            None => art::SHOTS.picture(look),
        };
        look += 1;
    }
    looks
};

#[inline(always)]
pub const fn sprite_of(look: Look) -> Sprite {
    LOOKS[look as usize]
}

/// A look with its middle at `at`.
#[inline(always)]
pub const fn place(look: Look, at: Point) -> (Point, Sprite) {
    (at.offset(-art::SHOTS.origin.x, -art::SHOTS.origin.y), sprite_of(look))
}

#[derive(Debug, Default)]
pub struct Things {
    /// The items whose icons are in video memory: the one held overhead, then those lying about.
    icons: [Option<ItemId>; 5],
}

/// All shots are of one size, so the sum that `place` does for each is done once.
#[inline(always)]
const fn corners(lens: Lens) -> Lens {
    Lens(lens.0.offset(-art::SHOTS.origin.x, -art::SHOTS.origin.y - SHOT_HEIGHT))
}

const fn bolt_sprite(kind: BoltKind, other_half: bool) -> Sprite {
    match kind {
        BoltKind::Hail | BoltKind::Thorn => sprite_of(Look::Mark),
        BoltKind::Plain => sprite_of(if other_half { Look::BoltPulse } else { Look::Bolt }),
        BoltKind::Big => sprite_of(Look::BigBolt),
        BoltKind::Web => sprite_of(Look::Web),
        BoltKind::Returning => sprite_of(Look::Blade).mirrored(other_half),
        BoltKind::Seeking => sprite_of(Look::SeekingFlame).mirrored(other_half),
    }
}

/// The sprite of each kind of bolt, in each half of its pulse.
static BOLTS: [[Sprite; 8]; 2] = {
    use BoltKind::*;
    let kinds = [Hail, Thorn, Plain, Big, Web, Returning, Seeking];
    let (mut sprites, mut index) = ([[sprite_of(Look::Bolt); _]; _], 0);
    while index < kinds.len() {
        sprites[0][kinds[index] as usize] = bolt_sprite(kinds[index], false);
        sprites[1][kinds[index] as usize] = bolt_sprite(kinds[index], true);
        index += 1;
    }
    sprites
};

#[inline(never)]
pub fn draw_bolts(game: &Game, lens: Lens, backwards: bool, sprites: &mut SpriteList) {
    let (looks, corners) = (&BOLTS[usize::from(game.ticks & 4 != 0)], corners(lens));
    let bolts =
        game.arena.bolts.iter().map(|bolt| (corners.show(bolt.at), looks[bolt.kind as usize]));
    if backwards { sprites.extend(bolts.rev()) } else { sprites.extend(bolts) }
}

/// The ice that is about to land on a mark.
#[inline(never)]
fn draw_hail(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    let falling = |bolt: &&Bolt| bolt.kind == BoltKind::Hail && bolt.life < 20;
    sprites.extend(game.arena.bolts.iter().filter(falling).map(|bolt| {
        place(Look::Snowball, lens.show(bolt.at).offset(0, -6 * i16::from(bolt.life)))
    }));
}

#[inline(never)]
fn draw_shots(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    let corners = corners(lens);
    for shots in rotated(&game.shots, game.ticks) {
        if game.build.weapon.kind == Powers::CLAW {
            // Its pictures go east and north.
            sprites.extend(shots.iter().map(|shot| {
                let (Sprite { size, cell }, Vector { x, y }) =
                    (sprite_of(shot.look), shot.velocity);
                (
                    corners.show(shot.at),
                    Sprite { size, cell: cell.mirrored(x < -24).flipped(y > 24) },
                )
            }));
        } else {
            sprites.extend(shots.iter().map(|shot| (corners.show(shot.at), sprite_of(shot.look))));
        }
    }
}

impl Things {
    #[inline(always)]
    pub fn draw(&mut self, game: &Game, lens: Lens, is_full: bool, frame: &mut Frame) {
        let overhead = lens.show(game.wolf().at).offset(0, -26);
        if game.trophy.1 > 0 {
            self.draw_icon(0, game.trophy.0, overhead, frame);
        } else if game.activity == Activity::Departing(Departure::Won) {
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
        if !game.shots.is_empty() && (!is_full || has_time_to_draw(sprites)) {
            draw_shots(game, lens, sprites);
        }
        if !game.arena.bolts.is_empty() {
            draw_hail(game, lens, sprites);
        }
    }

    #[inline(never)]
    fn draw_loot(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let bob = i16::from(BOB[usize::from(game.ticks >> 3 & 7)]);
        let mut slot = 0;
        for loot in &game.loot {
            // What has longer to settle than a bounce takes is still falling.
            let bounce = BOUNCE.get(usize::from(loot.settling)).map(|&height| height.into());
            let at = lens
                .show(loot.at)
                .offset(0, -bounce.unwrap_or_else(|| 8 * i16::from(loot.settling - 15)));
            if loot.settling > 15 && at.y < HUD_HEIGHT + 16 {
                continue;
            }
            if loot.price > 0 {
                draw_price(game.price_of(loot), at, &mut frame.sprites);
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
                Prize::Chest => (CHEST, at),
                Prize::LockedChest => (8, at),
                Prize::Shard => (SHARD, at.offset(0, -bob)),
            };
            frame.sprites.extend([art::PICKUPS.place(picture, at, false)]);
        }
    }

    #[inline(never)]
    fn draw_icon(&mut self, slot: u16, id: ItemId, at: Point, frame: &mut Frame) {
        // A mod's room may show more items than there is room for icons.
        let Some(held) = self.icons.get_mut(usize::from(slot)) else {
            return frame.sprites.extend([art::PICKUPS.place(CHEST, at, false)]);
        };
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
    let Some(stairs) = game.arena.stairs else { return };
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

fn draw_price(price: u8, at: Point, sprites: &mut SpriteList) {
    if !(0..SCREEN_WIDTH).contains(&at.x) || !(0..SCREEN_HEIGHT).contains(&at.y) {
        return;
    }
    // As the room slides or scrolls, the price stays out of the edge that a television may hide.
    let at = Point::new(at.x.clamp(28, 296), at.y.min(199));
    let digits = text::decimal::<2>(price.into(), b' ');
    let left = if price < 10 { -12 } else { -8 };
    for (x, digit) in [left, left + 8].into_iter().zip(digits).filter(|&(_, digit)| digit != b' ') {
        sprites
            .push(at.offset(x, 9), Sprite { size: SpriteSize::new(1, 1), cell: FONT.glyph(digit) });
    }
}
