//! Small sprites: cursors, lines of aim, engagements, sparks and numbers.

use super::{
    line::{Sign, in_sight, tall_picture},
    margin::Marks,
    orders, plates,
};
use crate::{
    art::skirmish::{EFFECTS, HALO, TALL},
    skirmish::{
        FightPhase, Play,
        rules::{
            Id, Mark, Side,
            tables::{Aim, Kind},
        },
        show::Popup,
    },
};
use rimekit::gfx::{PaletteLine, Point, Sprite, text::decimal};

/// The pictures of `effects.png`. The first four begin three each.
const SPARK: u16 = 0;
const GLITTER: u16 = 3;
const RING: u16 = 6;
const SMOKE: u16 = 9;
const MISSILES: u16 = 12;
const POINTER: u16 = 14;
const BRACKET: u16 = 15;
const CLASH: u16 = 16;
/// Blades further than this from their wolf carry its tag.
const CLOSE: Point = Point::new(32, 12);

fn effect(sprites: &mut Marks, picture: u16, at: Point, mirror: bool) {
    let (at, sprite) = EFFECTS.place(picture, at, mirror);
    sprites.push(at, sprite);
}

#[inline(never)]
pub fn draw_front(play: &Play, sprites: &mut Marks, ticks: u16) {
    play.show.popups.iter().flatten().for_each(|popup| draw_popup(popup, sprites));
    if let Some(missile) = &play.show.missile {
        effect(sprites, MISSILES + missile.side as u16, missile.at, missile.to.x < missile.at.x);
    }
    let (FightPhase::Orders, Some(wolf)) = (play.phase, play.order_menu.wolf) else { return };
    let mut skills = play.battle[wolf].skills();
    let place = skills.position(|skill| skill.ability == play.order_menu.ability).unwrap_or(0);
    effect(sprites, BRACKET, orders::skill_centre(place as u8), false);
    let target = &play.field[aimed_at(play, wolf, ticks)];
    let bob = [0, 1, 3, 1][usize::from(ticks >> 3 & 3)];
    effect(sprites, POINTER, target.at.offset(0, bob - target.height() - 8), false);
}

/// Whom the skill under the cursor is aimed at. One for a whole side points at each in turn.
fn aimed_at(play: &Play, wolf: Id, ticks: u16) -> Id {
    let aim = play.order_menu.ability.get().aim;
    match aim {
        Aim::Foe | Aim::Friend => play.battle[wolf].order.target,
        Aim::Itself => wolf,
        Aim::Foes | Aim::Friends => {
            let mut side = play.battle.standing(wolf.side_for(aim));
            let count = play.battle.count(wolf.side_for(aim)).max(1);
            side.nth(((ticks >> 3) % u16::from(count)).into()).unwrap_or(wolf)
        }
    }
}

fn draw_popup(popup: &Popup, sprites: &mut Marks) {
    let harms = matches!(popup.mark, Mark::Damage | Mark::Cold);
    if popup.amount != 0 {
        let digits = decimal::<3>(popup.amount, b' ');
        let digits = digits.trim_ascii_start();
        let text = (!harms).then_some(&b'+').into_iter().chain(digits);
        let half_width = (digits.len() as i16 + i16::from(!harms)) * 4;
        let mut at = popup.at.offset(-half_width, -8 - i16::from(popup.age.min(10)));
        at.x = in_sight(at.x, 2 * half_width);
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

/// Crossed blades between each two that hold each other.
#[inline(never)]
pub fn draw_engagements(play: &Play, sprites: &mut Marks) {
    for id in Side::Pack.places().map(Id) {
        let wolf = &play.field[id];
        for held in play.battle[id].engaged() {
            let foe = &play.field[held];
            if wolf.is_at_rest() && foe.is_at_rest() {
                // Next to the foe's head, since a tank's three would meet at its own.
                let reach = foe.half_width() + 2;
                let apart = Point::new(wolf.at.x - foe.at.x, wolf.at.y - foe.at.y);
                let slot = play.battle[held].engaged().take_while(|&holder| holder != id).count();
                let x = if apart.x > 0 { reach } else { -reach };
                let at = foe.at.offset(x, -8 - slot as i16 * 12);
                if apart.x.abs() > reach + CLOSE.x || apart.y.abs() > CLOSE.y {
                    sprites.push_small(at.offset(-4, -1), plates::tag(id).behind());
                }
                let (at, blades) = EFFECTS.place(CLASH, at, false);
                sprites.push(at, Sprite { cell: blades.cell.behind(), ..blades });
            }
        }
    }
}

#[inline(never)]
pub fn draw_behind(play: &Play, sprites: &mut Marks, ticks: u16) {
    let (FightPhase::Orders, Some(wolf)) = (play.phase, play.order_menu.wolf) else { return };
    let ability = play.order_menu.ability.get();
    let (at, halo) = HALO.place(ticks >> 4 & 1, play.field[wolf].at, false);
    sprites.push(at, halo);
    if ability.aim.is_chosen() && ability.kind != Kind::Passive {
        let target = play.battle[wolf].order.target;
        arc(play, sprites, [wolf, target], Sign::GoldDot, ticks);
        let answer = play.forecast.prospect(target).turn.filter(|_| play.forecast.is_done());
        if let Some(turn) = answer.filter(|turn| turn.ability.get().aim == Aim::Foe) {
            let dot = if target.side() == Side::Foes { Sign::RedDot } else { Sign::GoldDot };
            arc(play, sprites, [target, turn.target], dot, ticks);
        }
    }
}

/// Dots that march from one fighter to another: the pack's over the top, the foes' underneath.
#[inline(never)]
fn arc(play: &Play, sprites: &mut Marks, [from, to]: [Id; 2], dot: Sign, ticks: u16) {
    const DOTS: i16 = 8;
    /// The way is cut into 32 parts.
    const PARTS_A_DOT: i16 = 4;
    let (start, end) = (play.field[from].middle(), play.field[to].middle());
    let way = Point::new(end.x - start.x, end.y - start.y);
    let bow = (way.x.abs() >> 3).min(16) * if from.side() == Side::Pack { -1 } else { 1 };
    let dots = if way.x.abs() + way.y.abs() < 80 { 0 } else { DOTS };
    let (corner, cell) = (start.offset(-4, -4), dot.cell());
    let mut part = (ticks >> 2 & 3) as i16;
    for _ in 0..dots {
        let rise = (part * (32 - part) * bow) >> 8;
        sprites.push_small(corner.offset((way.x * part) >> 5, ((way.y * part) >> 5) + rise), cell);
        part += PARTS_A_DOT;
    }
}
