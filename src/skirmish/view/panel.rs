//! The panel under the arena: what is going on, and what the buttons do.

use super::{
    line::{GREEN, Line, icon},
    orders,
};
use crate::{
    art::skirmish::GOLD,
    mode::Outcome,
    skirmish::{
        Phase, Play,
        play::ENDING_PAGES,
        rules::{
            COLD_ROUND, Id, Manner, STEPS, Turn,
            tables::{Goal, Kind},
        },
    },
    ui::icons,
};

/// Its rows. The heading is on a tab, between the columns of the lines.
pub const HEADING: u8 = 20;
pub const ICONS: u8 = 21;
pub const CAPTION: u8 = 22;
pub const SENTENCE: u8 = 24;
pub const HINT: u8 = 26;

pub const fn goal(goal: Goal) -> &'static str {
    match goal {
        Goal::Kill => "Defeat every foe.",
        Goal::Last => "Last five rounds. The fallen return.",
        Goal::Guard => "Defeat every foe. The cub must live.",
        Goal::Caller => "Fell the caller before its 2nd call.",
    }
}

#[inline(never)]
pub fn write(line: &mut Line, play: &Play, row: u8) {
    let (journey, is_in_den) = (&play.journey, play.journey.is_in_den());
    match (play.phase, row) {
        (Phase::Orders, _) => match play.order_menu.wolf {
            Some(wolf) => orders::order(line, play, wolf, row),
            None => orders::ready(line, play, row),
        },
        (Phase::Round, _) => round(line, play, row),
        (Phase::Ending, HEADING) => _ = line.centred("Dawn"),
        (_, HEADING) if is_in_den => _ = line.centred("In the Den"),
        (_, HEADING) => _ = line.at(15).count("Fight ", journey.step() + 1).count("/", STEPS),
        (Phase::Arrival, CAPTION) if is_in_den => {
            line.ink(&GOLD).centred("Win a companion, or lose a heart.");
        }
        (Phase::Arrival, CAPTION) => _ = line.ink(&GOLD).centred(goal(play.battle.goal)),
        (Phase::Arrival, SENTENCE) => _ = line.centred(journey.fight.get().tip),
        (Phase::Arrival, HINT) => _ = line.centred(icons!("Ⓐ Begin")),
        (Phase::Verdict(Outcome::Won), CAPTION) if is_in_den => {
            line.ink(&GREEN).centred("A friend follows you into the Den.");
        }
        (Phase::Verdict(Outcome::Won), CAPTION) => {
            line.at(15).count("Score ", journey.tally.score);
        }
        (Phase::Retreat, SENTENCE) => _ = line.centred("The pack gets away, but only once."),
        (Phase::Verdict(Outcome::Lost) | Phase::Retreat, CAPTION) => {
            _ = line.ink(&GOLD).centred(defeat(play))
        }
        (Phase::Ending, CAPTION | SENTENCE) => {
            line.centred(ENDING_PAGES[usize::from(play.cursor)][usize::from(row == SENTENCE)]);
        }
        (Phase::Verdict(_) | Phase::Retreat | Phase::Ending, HINT) => {
            _ = line.centred(icons!("Ⓐ Go on"))
        }
        _ => {}
    }
}

/// Why a fight was lost.
pub fn defeat(play: &Play) -> &'static str {
    match play.battle.goal {
        Goal::Guard if !play.battle[Id::CUB].stands() => "The cub fell",
        Goal::Caller if play.battle.is_called() => "The call was heard",
        _ => "The pack fell",
    }
}

fn round(line: &mut Line, play: &Play, row: u8) {
    match (row, play.show.turn) {
        (HEADING, Some(turn)) => _ = line.ink(&GOLD).centred(turn.ability.get().name),
        (ICONS | CAPTION, Some(turn)) => {
            line.picture(icon(turn.ability.get().icon), row - ICONS).at(5);
            if row == CAPTION {
                orders::deed(line.name(&play.battle[turn.actor]), play, turn);
            }
        }
        (SENTENCE, Some(turn)) => _ = line.at(5).text(explain(turn)),
        (HINT, _) if play.battle.round() + 2 >= COLD_ROUND => {
            line.ink(&GOLD).count("The cold hurts all from round ", COLD_ROUND);
        }
        (HINT, _) => _ = line.centred(icons!("Hold Ⓒ to hurry")),
        _ => {}
    }
}

fn explain(turn: Turn) -> &'static str {
    match (turn.manner, turn.ability.get().kind) {
        (Manner::Plain, Kind::Area | Kind::Call) => "The wind-up is let loose.",
        (Manner::Plain, _) => turn.ability.get().text,
        (Manner::Engage, _) => "A slot is taken on each.",
        (Manner::Intercept, _) => "It must strike back instead.",
        (Manner::Flank, _) => "No free slot: damage x1.5",
        (Manner::Rear, _) => "From the rear: damage x2",
        (Manner::Massive, _) => "Surrounded: damage x2.5",
        (Manner::WindUp, _) => "It lands next turn unless broken.",
        (Manner::Stunned, _) => "It loses this turn.",
    }
}
