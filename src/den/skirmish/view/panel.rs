//! The six rows under the arena: the order being given, what it will cause, and the buttons.

use super::{
    camp,
    line::{Line, Sign},
};
use crate::{
    art::{
        common::FONT,
        skirmish::{BADGES, GOLD, ICONS},
    },
    den::skirmish::{
        Phase, Play,
        rules::{
            COLD_ROUND, Campaign, Fighter, Id, Manner, Turn,
            tables::{AbilityId, Aim, Icon, Kind},
        },
    },
    gfx::{Point, Window},
};

const TOP_ROW: u8 = 22;
const HINT_ROW: u8 = 5;
const TEXT_COLUMN: u8 = 14;

/// The middle of the icon of a wolf's skill.
pub fn skill_centre(place: u8) -> Point {
    Point::new(i16::from(place) * 16 + 16, i16::from(TOP_ROW) * 8 + 16)
}

#[inline(never)]
pub fn write(play: &Play, window: &mut Window, row: u8) {
    let line = &mut Line::new();
    match (play.phase, play.desk.wolf) {
        (Phase::Orders, Some(wolf)) => order(line, play, wolf, row),
        (Phase::Orders, None) if row == HINT_ROW => {
            line.at(7).text("a ").gold("FIGHT!").text("    b CHANGE ORDERS");
        }
        (Phase::Orders, None) => summary(line, play, Id(row)),
        (Phase::Round | Phase::Muster(_), _) => round(line, play, row),
        (Phase::Arrival(_), _) => arrival(line, &play.campaign, row),
        (Phase::Camp(offer), _) => camp::offer(line, &play.campaign, offer, row),
        (Phase::Spoils, _) if row == HINT_ROW => {
            line.at(15).text("a GO ON");
        }
        _ => {}
    }
    line.show(window, TOP_ROW + row);
}

fn arrival(line: &mut Line, campaign: &Campaign, row: u8) {
    let tip = campaign.fight.get().tip;
    if row == 1 && campaign.is_ladder() {
        line.at(13).gold("FIGHT ").number(u16::from(campaign.wins) + 1);
        line.gold(" OF ").number(Campaign::ladder_length().into());
    } else if row == 1 {
        line.at(3).gold("WIN A NEW WOLF, OR LOSE ONE HEART");
    } else if row == 3 {
        line.at(20 - tip.len() as u8 / 2).text(tip);
    }
}

fn order(line: &mut Line, play: &Play, wolf: Id, row: u8) {
    let (fighter, ability) = (&play.battle[wolf], play.desk.ability.get());
    let passive = ability.kind == Kind::Passive;
    match row {
        0 => {
            let breed = fighter.breed.get();
            line.tag(wolf)
                .gold(breed.name)
                .text([" TANK", " STRIKER", " HEALER"][breed.role as usize]);
            health(line, fighter);
            buffs(line, fighter);
        }
        1 => {
            skills(line, fighter, 0);
            line.at(TEXT_COLUMN).gold(ability.name);
            if passive {
                line.text(if is_on(fighter, play.desk.ability) { " IS ON" } else { " IS OFF" });
            } else if ability.rest != 0 {
                line.text(" THEN RESTS ").number(ability.rest.into());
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
        4 if passive => {}
        4 => {
            line.font = &GOLD;
            line.text("FORECAST: ");
            forecast(line, play, wolf);
        }
        _ if passive => {
            line.text("<>SKILL  aSWITCH  bBACK  cALL SET");
        }
        _ => {
            line.text("<>SKILL ^")
                .cell(FONT.glyph(b'^').flipped(true))
                .text("TARGET aOK bBACK cALL SET");
        }
    }
}

fn is_on(fighter: &Fighter, passive: AbilityId) -> bool {
    passive.get().buff.is_some_and(|buff| fighter.has(buff))
}

/// A resting skill shows in how many rounds it is back.
fn skills(line: &mut Line, fighter: &Fighter, half: u8) {
    for skill in fighter.skills() {
        let icon = skill.ability.get().icon;
        if skill.rest == 0 {
            let on = icon == Icon::Stance && is_on(fighter, skill.ability);
            line.icon(&ICONS, icon as u16 + u16::from(on), half);
        } else if half == 0 {
            line.text("  ");
        } else {
            line.cell(BADGES.first).number(skill.rest.into());
        }
    }
}

fn health(line: &mut Line, fighter: &Fighter) {
    line.text(" ").number(fighter.health).text("/").number(fighter.full_health);
}

/// With their names, as far as there is room.
fn buffs(line: &mut Line, fighter: &Fighter) {
    for buff in fighter.buffs().map(|buff| buff.get()) {
        if line.room() >= 2 {
            line.text(" ").cell(BADGES.picture(buff.badge as u16).cell);
        }
        if line.room() >= buff.name.len() {
            line.text(buff.name);
        }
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
        line.text(if target.winding { ", READY: " } else { ", PLANS " }).text(intent.name);
        if intent.aim.is_chosen() {
            line.cell(Sign::Arrow.cell()).tag(target.order.target);
        }
    }
    buffs(line, target);
}

fn whom(line: &mut Line, play: &Play, ability: AbilityId, target: Id) {
    match ability.get().aim {
        Aim::Foes | Aim::Friends => line.text(["THE PACK", "ALL FOES"][target.side() as usize]),
        _ => line.name(&play.battle, target),
    };
}

/// What a wolf's order will cause, in no more than 28 cells.
fn forecast(line: &mut Line, play: &Play, wolf: Id) {
    let (prospect, order) = (play.forecast.prospect(wolf), play.battle[wolf].order);
    let Some(turn) = prospect.turn else {
        line.text(match play.forecast.future().outcome() {
            _ if prospect.falls => "FALLS FIRST!",
            None => "INTERRUPTED!",
            Some(_) => "WON BY THEN",
        });
        return;
    };
    let ability = turn.ability.get();
    if turn.ability != order.ability {
        line.text("NONE HURT: ");
    }
    if turn.target != order.target && ability.aim.is_chosen() {
        line.cell(Sign::Arrow.cell()).tag(turn.target).text(" ");
    }
    if let Some(call) = turn.manner.call() {
        line.text(call).text(" ");
    }
    if matches!(turn.manner, Manner::WindUp | Manner::Stunned) {
        return;
    }
    let short = line.room() < 17;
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
        line.text(if short { " " } else { " KILLS" }).cell(Sign::Skull.cell());
    } else if prospect.interrupts {
        line.text(" BREAKS");
    }
}

fn summary(line: &mut Line, play: &Play, wolf: Id) {
    let fighter = &play.battle[wolf];
    if !fighter.stands() {
        return;
    }
    let ability = fighter.order.ability.get();
    line.tag(wolf).text(" ").text(ability.name).at(12).cell(Sign::Arrow.cell());
    if ability.aim.is_wide() {
        line.cell(Sign::Everyone.cell());
    } else {
        line.tag(fighter.order.target);
    }
    line.at(15).font = &GOLD;
    forecast(line, play, wolf);
}

fn round(line: &mut Line, play: &Play, row: u8) {
    let round = play.battle.round();
    match (row, play.show.turn.filter(|_| play.phase == Phase::Round)) {
        (0, _) if round + 2 >= COLD_ROUND => {
            line.text("ROUND ").number(round.into()).gold("   THE COLD HURTS FROM ");
            line.number(COLD_ROUND.into());
        }
        (0, _) => {
            line.text("ROUND ").number(round.into());
        }
        (2 | 3, Some(turn)) => {
            line.at(3).icon(&ICONS, turn.ability.get().icon as u16, row - 2).at(6);
            if row == 2 {
                line.name(&play.battle, turn.actor).text(" ").gold(turn.ability.get().name);
                line.text(" ").cell(Sign::Arrow.cell()).text(" ");
                whom(line, play, turn.ability, turn.target);
            } else {
                line.text(explain(turn));
            }
        }
        (HINT_ROW, _) => {
            line.at(12).text("HOLD c TO HURRY");
        }
        _ => {}
    }
}

fn explain(turn: Turn) -> &'static str {
    match turn.manner {
        Manner::Plain if turn.ability.get().kind == Kind::Area => "THE WIND-UP IS LET LOOSE",
        Manner::Plain => turn.ability.get().text,
        Manner::Engage => "ENGAGED: A SLOT IS TAKEN ON EACH",
        Manner::Intercept => "NOW IT MUST STRIKE BACK",
        Manner::Flank => "NO FREE SLOT: DAMAGE X1.5",
        Manner::Rear => "FLANKED AGAIN: DAMAGE X2",
        Manner::Massive => "SURROUNDED: DAMAGE X2.5",
        Manner::WindUp => "HITS ALL NEXT TURN, IF NOT BROKEN",
        Manner::Stunned => "LOSES THIS TURN",
    }
}
