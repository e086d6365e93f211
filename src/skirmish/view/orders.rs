//! The panel in the order phase: the order being given, and what it will cause.

use super::{
    line::{Line, MARGIN, Sign},
    panel::TOP_ROW,
};
use crate::ui::icons;
use crate::{
    art::skirmish::{BADGES, GOLD, ICONS, SMALL_FONT},
    skirmish::{
        Play,
        rules::{
            Fighter, Id, Manner, SKILLS, Turn,
            tables::{AbilityId, Aim, BuffId, Icon, Kind},
        },
    },
};
use rimekit::gfx::Point;

const TEXT_COLUMN: u8 = MARGIN + 2 * SKILLS as u8;

/// The middle of the icon of a wolf's skill.
pub fn skill_centre(place: u8) -> Point {
    Point::new(i16::from(place) * 16 + i16::from(MARGIN) * 8 + 8, i16::from(TOP_ROW) * 8 + 16)
}

pub fn order(line: &mut Line, play: &Play, wolf: Id, row: u8) {
    let (fighter, ability) = (&play.battle[wolf], play.order_menu.ability.get());
    let passive = ability.kind == Kind::Passive;
    match row {
        0 => {
            let breed = fighter.breed.get();
            line.tag(wolf)
                .text(" ")
                .gold(breed.name)
                .text([" TANK", " STRIKER", " HEALER"][breed.role as usize]);
            health(line, fighter);
            buffs(line, fighter);
        }
        1 => {
            skills(line, fighter, 0);
            line.at(TEXT_COLUMN).gold(ability.name);
            if passive {
                line.text(if is_on(fighter, play.order_menu.ability) {
                    " IS ON"
                } else {
                    " IS OFF"
                });
            } else if ability.rest != 0 {
                line.text("  ").cell(BADGES.first).text("COOLDOWN ").number(ability.rest.into());
            }
        }
        2 => {
            skills(line, fighter, 1);
            line.at(TEXT_COLUMN).text(ability.text);
        }
        3 if passive => {
            line.text("SWITCHING IT TAKES NO TURN");
        }
        3 => target(line, play, wolf),
        4 if passive => {
            line.text("THEN PICK A SKILL FOR THIS TURN");
        }
        4 if !play.forecast.is_done() => {
            line.text("FORECAST: ...");
        }
        4 => {
            lead_in(line, play, wolf);
            line.font = &GOLD;
            forecast(line, play, wolf);
        }
        _ if passive => {
            line.text(icons!("<>SKILL   Ⓐ SWITCH Ⓑ BACK Ⓒ ALL DONE"));
        }
        _ => {
            line.text("<>SKILL ^")
                .cell(SMALL_FONT.glyph(b'^').flipped(true))
                .text(icons!("AIM Ⓐ OK Ⓑ BACK Ⓒ ALL DONE"));
        }
    }
}

fn is_on(fighter: &Fighter, passive: AbilityId) -> bool {
    passive.get().buff.is_some_and(|buff| fighter.has(buff))
}

/// A resting skill shows in how many rounds it is back.
#[inline(never)]
fn skills(line: &mut Line, fighter: &Fighter, half: u8) {
    for skill in fighter.skills() {
        let icon = skill.ability.get().icon;
        if skill.rest == 0 || half == 0 {
            let on = icon == Icon::Stance && is_on(fighter, skill.ability);
            line.icon(&ICONS, icon as u16 + u16::from(on), half);
        } else {
            line.number(skill.rest.into()).cell(BADGES.first);
        }
    }
}

#[inline(never)]
fn health(line: &mut Line, fighter: &Fighter) {
    line.text(" ").number(fighter.health).text("/").number(fighter.full_health);
}

/// With their names, as far as there is room.
#[inline(never)]
pub fn buffs(line: &mut Line, fighter: &Fighter) {
    fighter.buffs().for_each(|held| buff(line, held));
}

#[inline(never)]
fn buff(line: &mut Line, buff: BuffId) {
    let buff = buff.get();
    if line.room() >= 2 {
        line.text(" ").cell(BADGES.picture(buff.badge as u16).cell).fit(&[buff.name], 0);
    }
}

/// Whom an order is aimed at, and what a foe that it is aimed at will do.
fn target(line: &mut Line, play: &Play, wolf: Id) {
    let (battle, order) = (&play.battle, play.battle[wolf].order);
    line.text("AT ");
    whom(line, play, order.ability, order.target);
    if !order.ability.get().aim.is_chosen() {
        return;
    }
    let target = &battle[order.target];
    health(line, target);
    if order.ability.get().aim == Aim::Foe {
        let intent = target.order.ability.get();
        let lead = if target.winding { ", READY: " } else { ", PLANS " };
        line.fit(&[lead, ", "], intent.name.len() + 4).text(intent.name);
        if intent.aim.is_chosen() {
            line.sign(Sign::Arrow).tag(target.order.target);
            let turn =
                play.forecast.prospect(order.target).turn.filter(|_| play.forecast.is_done());
            if let Some(turn) = turn.filter(|turn| turn.target != target.order.target) {
                line.fit(&[" NOW"], 2).sign(Sign::Arrow).tag(turn.target);
            }
        }
    }
    buffs(line, target);
}

#[inline(never)]
pub fn whom(line: &mut Line, play: &Play, ability: AbilityId, target: Id) {
    match ability.get().aim {
        Aim::Foes | Aim::Friends => line.text(["THE PACK", "ALL FOES"][target.side() as usize]),
        _ => line.name(&play.battle, target),
    };
}

/// Heads the forecast, or tells why the wolf will do something other than its order.
fn lead_in(line: &mut Line, play: &Play, wolf: Id) {
    let (prospect, order) = (play.forecast.prospect(wolf), play.battle[wolf].order);
    let strays = |turn: &Turn| {
        turn.ability != order.ability
            || turn.target != order.target && turn.ability.get().aim.is_chosen()
    };
    let Some(turn) = prospect.turn.filter(strays) else {
        line.text("FORECAST: ");
        return;
    };
    let hits = turn.ability.get().aim == Aim::Foe;
    if turn.ability != order.ability {
        line.text("NONE HURT: ");
    } else if prospect.too_late && play.forecast.prospect(order.target).falls {
        line.tag(order.target).text(" DIES FIRST: ");
    } else if hits {
        line.text("PROVOKED: ");
    } else {
        line.tag(order.target).text(" IS UNHURT: ");
    }
    line.text(if hits { "HITS " } else { "HELPS " }).tag(turn.target).text(", ");
}

/// What a wolf's turn will cause, more briefly where there is little room.
#[inline(never)]
fn forecast(line: &mut Line, play: &Play, wolf: Id) {
    let prospect = play.forecast.prospect(wolf);
    let Some(turn) = prospect.turn else {
        line.text(match play.forecast.future().outcome() {
            _ if prospect.falls => "FALLS FIRST!",
            None => "INTERRUPTED!",
            Some(_) => "WON BY THEN",
        });
        return;
    };
    let ability = turn.ability.get();
    if let Some(call) = turn.manner.call() {
        line.text(call).text(" ");
    }
    if matches!(turn.manner, Manner::WindUp | Manner::Stunned) {
        return;
    }
    let shares_kill = prospect.kills != 0
        && ability.aim == Aim::Foe
        && prospect.amount < play.battle[turn.target].health;
    let short = shares_kill
        || line.room() < if prospect.kills != 0 || prospect.interrupts { 17 } else { 10 };
    match ability.kind {
        Kind::Heal => line.text("HEALS ").number(prospect.amount),
        Kind::Shield => line.text("SHIELDS ").number(prospect.amount),
        Kind::Taunt => line.text("TAUNTS"),
        Kind::Buff | Kind::Passive | Kind::Summon => {
            line.text(ability.buff.map_or("", |buff| buff.get().name))
        }
        _ if short => line.number(prospect.amount),
        _ => line.number(prospect.amount).text(" DAMAGE"),
    };
    if prospect.kills != 0 {
        let shared = &[", HELPS KILL", ", HELPS", "+"];
        line.fit(if shares_kill { shared } else { &[" KILLS"] }, 1).sign(Sign::Skull);
    } else if prospect.interrupts {
        line.fit(&[" BREAKS"], 0);
    }
}

pub fn summary(line: &mut Line, play: &Play, wolf: Id) {
    let fighter = &play.battle[wolf];
    if !fighter.stands() {
        return;
    }
    let ordered = (fighter.order.ability, fighter.order.target);
    let turn = play.forecast.prospect(wolf).turn;
    let (ability, target) = turn.map_or(ordered, |turn| (turn.ability, turn.target));
    let ability = ability.get();
    line.tag(wolf).text(" ").text(ability.name).at(13).sign(Sign::Arrow);
    if ability.aim.is_wide() {
        line.sign(Sign::Everyone);
    } else {
        line.tag(target);
    }
    line.at(16).font = &GOLD;
    forecast(line, play, wolf);
}
