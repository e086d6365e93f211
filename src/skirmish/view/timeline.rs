//! The top of a fight: a face for each turn of the round, and how the objective stands.

use super::{
    figures::face,
    line::{FALLEN, Line, MARGIN, Sign},
};
use crate::skirmish::{
    Phase, Play,
    rules::{CALLS_TO_LOSE, Id, ROUNDS_TO_LAST, tables::Goal},
};

pub const TOP_ROW: u8 = 1;
const GOAL_COLUMN: u8 = 29;
/// More than these stand with no gap between them.
const MOST_SPACED: usize = 9;

/// Its rows are the faces' two, and the carets under the one that acts and its target.
#[inline(never)]
pub fn write(line: &mut Line, play: &Play, row: u8) {
    let (timeline, marked) = match play.phase {
        Phase::Orders => {
            let menu = play.order_menu;
            (play.forecast.future().timeline(), [menu.wolf, menu.target()])
        }
        Phase::Round => (play.battle.timeline(), [play.show.turn.map(|turn| turn.actor), None]),
        Phase::Muster(_) => (&[][..], [None; 2]),
        _ => return,
    };
    objective(line.at(GOAL_COLUMN), play, row);
    let (mut column, pitch) = (MARGIN, if timeline.len() > MOST_SPACED { 2 } else { 3 });
    for &id in timeline.iter().filter(|&&id| id != Id::CUB) {
        let (fighter, prospect) = (&play.battle[id], play.forecast.prospect(id));
        line.at(column);
        column += pitch;
        if row == 2 {
            if let Some(nth) = marked.iter().position(|&it| it == Some(id)) {
                let caret = [Sign::GoldCaret, Sign::RedCaret][nth].cell();
                line.cell(caret).cell(caret.mirrored(true));
            }
            continue;
        }
        let own = face(fighter.breed.get().figure, id.0.wrapping_sub(Id::FIRST_FOE.0));
        line.picture(if fighter.stands() { own } else { FALLEN }, row);
        if row == 1 && play.phase == Phase::Orders && prospect.falls && prospect.turn.is_none() {
            line.at(column - pitch + 1).sign(Sign::Skull);
        }
    }
}

fn objective(line: &mut Line, play: &Play, row: u8) {
    let battle = &play.battle;
    match (row, battle.goal) {
        (0, goal) => line.gold(["Kill all", "Survive", "Guard cub", "Caller!"][goal as usize]),
        (2, Goal::Last) => line.count("Round ", battle.round()).count("/", ROUNDS_TO_LAST),
        (2, Goal::Caller) => line.count("Calls ", battle.calls).count("/", CALLS_TO_LOSE),
        (2, _) => line.count("Round ", battle.round()),
        _ => line,
    };
}
