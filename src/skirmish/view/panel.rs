//! The six rows under the arena: what is going on, and what the buttons do.

use super::{
    camp,
    line::{Line, Sign},
    orders::{order, summary, whom},
};
use crate::ui::icons;
use crate::{
    art::skirmish::ICONS,
    skirmish::{
        FightPhase, Play,
        rules::{COLD_ROUND, Campaign, Id, Manner, Turn, tables::Kind},
        show::Call,
    },
};
use rimekit::gfx::Window;

pub const TOP_ROW: u8 = 21;
/// Repeats the call-out, for which a crowd may leave no room.
const CALL_ROW: u8 = 3;
const HINT_ROW: u8 = 5;

#[inline(never)]
pub fn write(play: &Play, window: &mut Window, row: u8) {
    let line = &mut Line::new();
    match (play.phase, play.order_menu.wolf) {
        (FightPhase::Orders, Some(wolf)) => order(line, play, wolf, row),
        (FightPhase::Orders, None) if row == HINT_ROW => {
            line.at(7).text(icons!("Ⓐ ")).gold("FIGHT!").text(icons!("    Ⓑ CHANGE ORDERS"));
        }
        (FightPhase::Orders, None) => summary(line, play, Id(row)),
        (FightPhase::Round | FightPhase::Muster(_), _) => round(line, play, row),
        (FightPhase::Arrival(_), _) => arrival(line, &play.campaign, row),
        (FightPhase::Camp(offer), _) => camp::offer(line, &play.campaign, offer, row),
        (FightPhase::Triumph, _) if row == HINT_ROW => {
            line.at(15).text(icons!("Ⓐ GO ON"));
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

fn round(line: &mut Line, play: &Play, row: u8) {
    let round = play.battle.round();
    match (row, play.show.turn.filter(|_| play.phase == FightPhase::Round)) {
        (0, _) if round + 2 >= COLD_ROUND => {
            line.text("ROUND ").number(round.into()).gold("   THE COLD HURTS FROM ");
            line.number(COLD_ROUND.into());
        }
        (0, _) => {
            line.text("ROUND ").number(round.into());
        }
        (1 | 2, Some(turn)) => {
            line.at(3).icon(&ICONS, turn.ability.get().icon as u16, row - 1).at(6);
            if row == 1 {
                line.name(&play.battle, turn.actor).text(" ").gold(turn.ability.get().name);
                line.text(" ").sign(Sign::Arrow).text(" ");
                whom(line, play, turn.ability, turn.target);
            } else {
                line.text(explain(turn));
            }
        }
        (CALL_ROW, _) if let Some(call) = play.show.call.filter(Call::is_up) => {
            line.at(6).gold(call.words).text(" ").name(&play.battle, call.over);
        }
        // Not in the muster: a crowd's orders can be under way before the row is written again.
        (HINT_ROW, _) if play.phase == FightPhase::Round => {
            line.at(12).text(icons!("HOLD Ⓒ TO HURRY"));
        }
        _ => {}
    }
}

fn explain(turn: Turn) -> &'static str {
    match turn.manner {
        Manner::Plain if turn.ability.get().kind == Kind::Area => "THE WIND-UP IS LET LOOSE",
        Manner::Plain => turn.ability.get().text,
        Manner::Engage => "ENGAGED: A SLOT IS TAKEN ON EACH",
        Manner::Intercept => "INTERCEPTED: IT MUST STRIKE BACK",
        Manner::Flank => "NO FREE SLOT: DAMAGE X1.5",
        Manner::Rear => "FLANKED AGAIN: DAMAGE X2",
        Manner::Massive => "SURROUNDED: DAMAGE X2.5",
        Manner::WindUp => "HITS ALL NEXT TURN UNLESS BROKEN",
        Manner::Stunned => "LOSES THIS TURN",
    }
}
