//! Small sprites: cursors, sparks and numbers.

use super::{banner::tall_picture, orders};
use crate::{
    art::skirmish::{EFFECTS, HALO, TALL},
    skirmish::{
        Phase, Play,
        rules::{Mark, Side},
        show::Popup,
    },
};
use rimekit::gfx::{PaletteLine, Point, Sprite, SpriteList, text::decimal};

/// The pictures of `effects.png`. The first four begin three each.
const SPARK: u16 = 0;
const GLITTER: u16 = 3;
const RING: u16 = 6;
const SMOKE: u16 = 9;
const MISSILES: u16 = 12;
const POINTER: u16 = 14;
const BRACKET: u16 = 15;
pub const CLASH: u16 = 16;
const SIGHT: u16 = 17;
/// Further right, a sight would cover the first digit of a foe's health.
const SIGHT_LIMIT: i16 = 241;

#[inline(never)]
fn effect(sprites: &mut SpriteList, picture: u16, at: Point, mirror: bool) {
    EFFECTS.draw(sprites, picture, at, mirror);
}

/// A pointer that bobs over a place.
#[inline(never)]
pub fn point_at(sprites: &mut SpriteList, at: Point, ticks: u16) {
    let bob = [0, 1, 3, 1][usize::from(ticks >> 3 & 3)];
    effect(sprites, POINTER, at.offset(0, bob - 6), false);
}

#[inline(never)]
pub fn draw_front(play: &Play, sprites: &mut SpriteList, ticks: u16) {
    play.show.popups.iter().flatten().for_each(|popup| draw_popup(popup, sprites));
    if let Some(missile) = &play.show.missile {
        effect(sprites, MISSILES + missile.side as u16, missile.at, missile.side == Side::Foes);
    }
    let (Phase::Orders, Some(wolf)) = (play.phase, play.order_menu.wolf) else { return };
    let skill = orders::skill_centre(play.order_menu.place(&play.battle, wolf));
    effect(sprites, BRACKET, skill, false);
    if let Some(target) = play.order_menu.target() {
        let (actor, pulse) = (&play.field[target], (ticks >> 4 & 1) as i16);
        let reach = actor.reach().x - 4 + pulse;
        effect(sprites, SIGHT, actor.middle().offset(-reach, 0), false);
        let right = actor.middle().offset(reach, 0);
        effect(sprites, SIGHT, Point { x: right.x.min(SIGHT_LIMIT), ..right }, true);
    }
}

#[inline(never)]
fn draw_popup(popup: &Popup, sprites: &mut SpriteList) {
    let harms = matches!(popup.mark, Mark::Damage | Mark::Cold);
    if popup.amount != 0 {
        let digits = decimal::<3>(popup.amount, b' ');
        let digits = digits.trim_ascii_start();
        let text = (!harms).then_some(&b'+').into_iter().chain(digits);
        let half_width = (digits.len() as i16 + i16::from(!harms)) * 4;
        let mut at = popup.at.offset(-half_width, -8 - i16::from(popup.age.min(10)));
        for picture in text.filter_map(|&ascii| tall_picture(ascii)) {
            let Sprite { size, cell } = TALL.picture(picture);
            let line = if harms { PaletteLine::Zero } else { PaletteLine::One };
            sprites.push(at, Sprite { size, cell: cell.in_line(line) });
            at.x += 8;
        }
    }
    let (first, picture) = match popup.mark {
        _ if popup.killed => (SMOKE, popup.age >> 3),
        Mark::Damage | Mark::Cold => (SPARK, popup.age >> 2),
        Mark::Heal => (GLITTER, popup.age >> 3),
        Mark::Shield | Mark::Buff | Mark::Taunt => (RING, popup.age >> 2),
        Mark::Dodge | Mark::Summon => (SMOKE, popup.age >> 2),
    };
    if picture < 3 {
        effect(sprites, first + u16::from(picture), popup.at.offset(0, 4), false);
    }
}

/// The ring under the wolf that is being given its order.
pub fn draw_halo(play: &Play, sprites: &mut SpriteList, ticks: u16) {
    if let (Phase::Orders, Some(wolf)) = (play.phase, play.order_menu.wolf) {
        HALO.draw(sprites, ticks >> 4 & 1, play.field[wolf].at, false);
    }
}

/// Sparkles that rise over the ending.
#[inline(never)]
pub fn draw_sparkles(sprites: &mut SpriteList, ticks: u16) {
    for nth in 0..10 {
        let age = ticks.wrapping_add(nth * 47);
        let at = Point::new(24 + 30 * nth as i16, 156 - (age & 127) as i16);
        effect(sprites, [SPARK, SPARK + 2, SPARK + 2, RING][usize::from(age >> 4 & 3)], at, false);
    }
}
