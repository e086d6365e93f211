//! The round's timeline along the top: a face for each turn, and under it whom it is aimed at.

use super::line::{Line, MARGIN, Sign};
use crate::{
    art::skirmish::{FOES, ICONS, PACK},
    skirmish::{
        FightPhase, Play,
        rules::{
            Id, Manner, Side,
            tables::{AbilityId, Figure},
        },
    },
};
use rimekit::gfx::{Cell, Window};

const TOP_ROW: u8 = 1;
const AFTER_LABEL: u8 = 8;
/// More than these stand with no gap between them.
const MOST_SPACED: usize = 10;
/// More than these leave no room for the label.
const MOST_LABELLED: usize = 15;
const FALLEN_ICON: u16 = 15;

#[inline(never)]
pub fn write(play: &Play, window: &mut Window, row: u8) {
    let timeline = match play.phase {
        FightPhase::Orders => play.forecast.future().timeline(),
        FightPhase::Round => play.battle.timeline(),
        // The last round's stays until the next is known.
        FightPhase::Muster(_) => return,
        _ => return Line::new().show(window, TOP_ROW + row),
    };
    let mut line = Line::new();
    let mut column = MARGIN + 1;
    if timeline.len() <= MOST_LABELLED {
        line.text(["TURN ", "ORDER", "AIMS ", ""][usize::from(row & 3)]);
        column = AFTER_LABEL;
    }
    let current = match play.phase {
        FightPhase::Orders => play.order_menu.wolf,
        _ => play.show.turn.map(|turn| turn.actor),
    };
    let pitch = if timeline.len() > MOST_SPACED { 2 } else { 3 };
    for &id in timeline {
        line.at(column);
        match row {
            0 | 1 => face(&mut line, play, id, row),
            2 => {
                match aim(play, id) {
                    Ok(target) => line.cell(Sign::Arrow.cell()).cell(target),
                    Err(sign) => line.cell(sign.cell()),
                };
            }
            _ if current == Some(id) => {
                line.gold("^^");
            }
            _ => {}
        }
        column += pitch;
    }
    line.show(window, TOP_ROW + row);
}

#[inline]
fn face(line: &mut Line, play: &Play, id: Id, half: u8) {
    let fighter = &play.battle[id];
    let figure = fighter.breed.get().figure as u16;
    match id.side() {
        _ if !fighter.stands() => line.icon(&ICONS, FALLEN_ICON, half),
        Side::Pack if half == 1 => line.tag(id).cell(PACK.first.after(figure * 4 + 3)),
        Side::Pack => line.icon(&PACK, figure, half),
        Side::Foes if half == 0 => {
            let face = FOES.first.after((figure - Figure::Imp as u16) * 4);
            line.tag(id).cell(face.after(2))
        }
        Side::Foes => line.icon(&FOES, figure - Figure::Imp as u16, half),
    };
}

/// As foretold in the order phase, and as ordered in the round; or why there is none.
#[inline]
fn aim(play: &Play, id: Id) -> Result<Cell, Sign> {
    let at = |ability: AbilityId, target| {
        let aim = ability.get().aim;
        Ok(if aim.is_wide() { Sign::Everyone.cell() } else { super::plates::tag(target) })
    };
    let fighter = &play.battle[id];
    let turn = match play.phase {
        FightPhase::Orders => play.forecast.prospect(id).turn,
        _ if !fighter.stands() => None,
        _ => match play.show.turn.filter(|turn| turn.actor == id) {
            None => return at(fighter.order.ability, fighter.order.target),
            turn => turn,
        },
    };
    match turn {
        None if play.phase == FightPhase::Orders && play.forecast.prospect(id).falls => {
            Err(Sign::Skull)
        }
        Some(turn) if turn.manner == Manner::WindUp => Err(Sign::Alarm),
        Some(turn) if turn.manner != Manner::Stunned => at(turn.ability, turn.target),
        _ => Err(Sign::Nobody),
    }
}
