//! The panel in the order phase: the order being given, and what it will cause.

use super::{
    line::{GREEN, Line, MARGIN, STANCE_ON, icon},
    panel::{self, CAPTION, HEADING, HINT, ICONS, SENTENCE},
};
use crate::{
    art::skirmish::{BADGES, GOLD},
    mode::Outcome,
    skirmish::{
        Play,
        rules::{
            Fighter, Id, Manner, SKILLS, Side, Turn,
            tables::{AbilityId, Aim, Icon, Kind},
        },
    },
    ui::icons,
};
use rimekit::gfx::Point;

const TEXT_COLUMN: u8 = MARGIN + 2 * SKILLS as u8;

/// The middle of the icon of a wolf's skill.
pub fn skill_centre(place: u8) -> Point {
    Point::new(i16::from(place) * 16 + i16::from(MARGIN) * 8 + 8, i16::from(ICONS) * 8 + 8)
}

#[inline(never)]
pub fn order(line: &mut Line, play: &Play, wolf: Id, row: u8) {
    let (fighter, chosen) = (&play.battle[wolf], play.order_menu.ability);
    let ability = chosen.get();
    let is_stance = ability.kind == Kind::Passive;
    match (row, play.lesson) {
        (HEADING, _) => {
            line.at(TEXT_COLUMN).gold(ability.name).text(" ");
            if is_stance {
                line.text(if is_on(fighter, chosen) { "on" } else { "off" });
            } else if ability.rest != 0 {
                line.cell(BADGES.first).number(ability.rest.into());
            }
        }
        (ICONS, _) => skills(line, fighter, 0),
        (CAPTION, _) => {
            skills(line, fighter, 1);
            line.at(TEXT_COLUMN + u8::from(ability.text.len() < 24)).text(ability.text);
        }
        (SENTENCE, _) if is_stance || ability.kind == Kind::Buff => {
            _ = line.text(ability.buff.map_or("", |it| it.get().text[0]))
        }
        (SENTENCE, _) => foretell(line, play, wolf),
        (HINT, Some(lesson)) => _ = line.ink(&GREEN).text(lesson.text()),
        (HINT, _) if is_stance => _ = line.text(icons!("✚ Choose  Ⓐ Switch  Ⓑ Back  Ⓒ Look")),
        (HINT, _) => _ = line.text(icons!("✚ Choose  Ⓐ Next  Ⓑ Back  Ⓒ Inspect")),
        _ => {}
    }
}

fn is_on(fighter: &Fighter, stance: AbilityId) -> bool {
    stance.get().buff.is_some_and(|buff| fighter.has(buff))
}

/// A resting skill shows in how many rounds it is back.
#[inline(never)]
fn skills(line: &mut Line, fighter: &Fighter, half: u8) {
    for skill in fighter.skills() {
        let picture = skill.ability.get().icon;
        if skill.rest != 0 && half == 1 {
            line.number(skill.rest.into()).cell(BADGES.first);
        } else if picture == Icon::Stance && is_on(fighter, skill.ability) {
            line.picture(STANCE_ON, half);
        } else {
            line.picture(icon(picture), half);
        }
    }
}

/// What a fighter's turn will be, in a sentence. Where that is not its order, it says why.
#[inline(never)]
pub fn foretell(line: &mut Line, play: &Play, id: Id) {
    let (battle, prospect) = (&play.battle, play.forecast.prospect(id));
    let Some(turn) = prospect.turn else {
        line.name(&battle[id]).text(match play.forecast.future().outcome() {
            _ if prospect.falls => " falls before its turn!",
            _ if id == Id::CUB => " cannot fight.",
            None => " does not get to act.",
            Some(_) => ": the fight ends first.",
        });
        return;
    };
    let (order, ability) = (battle[id].order, turn.ability.get());
    if turn.ability != order.ability {
        line.gold("None hurt:");
    } else if turn.target == order.target || !ability.aim.is_chosen() {
        line.name(&battle[id]);
    } else if play.forecast.prospect(order.target).falls {
        line.gold("Moves on:");
    } else {
        line.gold(if ability.aim == Aim::Foe { "Provoked:" } else { "Unhurt:" });
    }
    deed(line, play, turn);
    if prospect.dodged && prospect.amount == 0 {
        line.ink(&GOLD).fit(": dodged");
    } else if prospect.most != 0 {
        line.text(if line.room() < 15 { ": " } else { " for " }).ink(&GOLD).number(prospect.most);
    }
    line.ink(&GREEN).fit(match (prospect.kills, prospect.interrupts) {
        (0, false) => "",
        (0, true) => " Stops!",
        _ => " Kills!",
    });
}

/// The verb of a turn, and whom it reaches.
#[inline(never)]
pub fn deed<'a>(line: &'a mut Line, play: &Play, turn: Turn) -> &'a mut Line {
    let ability = turn.ability.get();
    let verb = match (turn.manner, ability.kind) {
        (Manner::Stunned, _) => return line.text(" is dazed."),
        (Manner::WindUp, _) => return line.text(" winds up ").gold(ability.name),
        (_, Kind::Summon | Kind::Call) => return line.text(" calls another foe."),
        (Manner::Engage, _) => " engages ",
        (Manner::Intercept, _) => " intercepts ",
        (Manner::Flank | Manner::Rear | Manner::Massive, _) => " flanks ",
        (_, Kind::Melee | Kind::Shot | Kind::Area) => " hits ",
        (_, Kind::Heal) => " heals ",
        (_, Kind::Shield) => " shields ",
        (_, Kind::Taunt) => " taunts ",
        _ if ability.aim.is_hostile() => " weakens ",
        _ => " helps ",
    };
    line.text(verb);
    match ability.aim {
        Aim::Foes | Aim::Friends => {
            line.text(["the pack", "all foes"][turn.actor.side_for(ability.aim) as usize])
        }
        _ if turn.target == turn.actor => line.text("itself"),
        _ if !play.battle[turn.target].stands() => line.text("a newcomer"),
        _ => line.name(&play.battle[turn.target]),
    }
}

/// The panel once every wolf has its order.
#[inline(never)]
pub fn ready(line: &mut Line, play: &Play, row: u8) {
    let falling = |side| play.battle.standing(side).filter(|&id| play.forecast.prospect(id).falls);
    match (row, play.forecast.future().outcome()) {
        (HEADING, _) => _ = line.ink(&GOLD).centred("Ready?"),
        (CAPTION, _) => _ = line.centred(panel::goal(play.battle.goal)),
        (SENTENCE, Some(Outcome::Won)) if falling(Side::Pack).next().is_none() => {
            line.ink(&GREEN).centred("This round wins the fight.");
        }
        (SENTENCE, Some(Outcome::Lost)) => {
            _ = line.ink(&GOLD).centred("This round loses the fight!")
        }
        (SENTENCE, _) if let Some(wolf) = falling(Side::Pack).next() => {
            let others = falling(Side::Pack).count() as u8 - 1;
            line.ink(&GOLD).at(if others == 0 { 12 } else { 7 }).name(&play.battle[wolf]);
            if others != 0 {
                line.count(" and ", others).text(" more");
            }
            line.text(" will fall!");
        }
        (SENTENCE, _) => _ = line.ink(&GREEN).centred("None of the pack will fall."),
        (HINT, _) => _ = line.centred(icons!("Ⓐ Fight!   Ⓑ Back   Ⓒ Inspect")),
        _ => {}
    }
}
