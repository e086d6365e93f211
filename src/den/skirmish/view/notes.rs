//! Words over the arena: call-outs, the first fight's lessons, and the rules on the pause panel.

use super::{
    camp,
    line::{Line, MARGIN, tall_cell},
};
use crate::{
    art::common::FONT,
    den::skirmish::{
        Phase, Play,
        rules::{Id, Manner, Side, tables::Kind},
    },
    gfx::{Cell, Frame, Point, SCREEN_COLUMNS, Spot, Window},
    mode::Outcome,
    screens::panel,
};

const GROWTH_ROW: u8 = 1;
const LESSON_ROW: u8 = 5;
/// Call-outs keep clear of the timeline.
const FIRST_CALL_ROW: i16 = 5;
const TITLE_PLACE: Point = Point::new(160, 88);

/// The one call-out on show.
#[derive(Debug, Default)]
pub struct Banner {
    at: Spot,
    columns: u8,
}

impl Banner {
    #[inline(never)]
    pub fn write(&mut self, play: &Play, window: &mut Window) {
        window.fill(self.at, core::mem::take(&mut self.columns), 2, Cell::BLANK);
        let (words, over, loud) = match (play.phase, play.show.call) {
            (Phase::Arrival(_), _) => (play.campaign.fight.get().name, TITLE_PLACE, true),
            (Phase::Ending(Outcome::Won, _), _) => ("VICTORY!", TITLE_PLACE, true),
            (Phase::Ending(Outcome::Lost, _), _) => ("THE PACK FALLS", TITLE_PLACE, true),
            (Phase::Camp(_), _) if !play.campaign.offers.is_empty() => {
                ("CHOOSE ONE PIECE OF GEAR", TITLE_PLACE.offset(40, 0), true)
            }
            (Phase::Triumph, _) if play.campaign.is_ladder() => {
                ("THE LADDER IS YOURS", TITLE_PLACE, true)
            }
            (Phase::Triumph, _) => ("A WOLF JOINS YOU", TITLE_PLACE, true),
            (Phase::Round, Some(call)) => (call.words, call.over, call.loud),
            _ => return,
        };
        self.columns = words.len() as u8;
        let length = i16::from(self.columns);
        let column =
            (((over.x + 4) >> 3) - (length >> 1)).min(i16::from(SCREEN_COLUMNS - MARGIN) - length);
        let row = ((over.y - 8) >> 3) - 2;
        self.at = Spot::new(column.max(MARGIN.into()) as u8, row.max(FIRST_CALL_ROW) as u8);
        let lower = Spot { row: self.at.row + 1, ..self.at };
        if loud {
            window.put(self.at, words.bytes().map(|ascii| tall_cell(ascii, 0)));
            window.put(lower, words.bytes().map(|ascii| tall_cell(ascii, 1)));
        } else {
            window.print(lower, &FONT, words);
        }
    }
}

/// Parts 0 and 1 are the rows of a lesson; the others share the box that tells of growth.
#[inline(never)]
pub fn write(play: &Play, window: &mut Window, part: u8) {
    match (play.phase, part) {
        (Phase::Camp(_), 2..) => {
            for row in (part - 2) * 2..(part - 1) * 2 {
                camp::growth(&play.campaign, row).show(window, GROWTH_ROW + row);
            }
        }
        (Phase::Camp(_), _) | (_, 2..) => {}
        _ => {
            let mut line = Line::new();
            let text = lesson(play)[usize::from(part)];
            if !text.is_empty() {
                line = Line::strip();
                line.at(20 - text.len().div_ceil(2) as u8).text(text);
            }
            line.show(window, LESSON_ROW + part);
        }
    }
}

/// A pack with no win yet is told what the order under the cursor means; others get the tip.
fn lesson(play: &Play) -> [&'static str; 2] {
    let first_round = play.battle.round() == 1;
    if play.phase != Phase::Orders {
        return [""; 2];
    }
    if play.campaign.wins != 0 {
        return [if first_round { play.campaign.fight.get().tip } else { "" }, ""];
    }
    let Some(wolf) = play.desk.wolf else {
        return ["THE FASTEST ACT FIRST: SEE THE TOP.", "YELLOW HEALTH IS ABOUT TO BE LOST."];
    };
    let order = play.battle[wolf].order;
    let untouched = order.ability == play.battle[wolf].breed.get().attack
        && order.target == play.battle.natural_target(wolf, order.ability.get().aim);
    if first_round && wolf == Id(0) && untouched {
        return ["GIVE EACH WOLF A SKILL AND A TARGET", "WITH d, THEN PRESS a."];
    }
    let manner = play.forecast.prospect(wolf).turn.map(|turn| turn.manner);
    match (play.desk.ability.get().kind, manner) {
        (Kind::Passive, _) => ["A STANCE STAYS ON UNTIL YOU", "SWITCH IT OFF."],
        (Kind::Heal, _) => ["A HEALER WITH NOBODY TO HEAL", "ATTACKS A FOE INSTEAD."],
        (Kind::Taunt, _) => {
            ["A TAUNT PULLS A FOE OFF A FRIEND.", "TANKS HAVE THE SLOTS TO HOLD IT."]
        }
        (Kind::Shot, _) => ["A SHOT TAKES NO SLOT. RED DOTS SHOW", "WHOM ITS TARGET WILL STRIKE."],
        (_, Some(Manner::Intercept)) => {
            ["INTERCEPT: BITE A FOE BEFORE IT ACTS", "AND IT MUST FIGHT YOU INSTEAD."]
        }
        (_, Some(manner)) if manner.is_unopposed() => {
            ["FLANK: ALL ITS SLOTS ARE TAKEN,", "SO EACH NEW ATTACKER HITS HARDER."]
        }
        (Kind::Melee, Some(_)) => {
            ["A BITE HOLDS A FOE AND TAKES A SLOT:", "THE DOTS UNDER EACH HEALTH BAR."]
        }
        _ if play.battle.count(Side::Foes) > 1 => {
            ["THE TOP ROW SHOWS WHO ACTS WHEN,", "AND AT WHOM EACH WILL AIM."]
        }
        _ => [""; 2],
    }
}

pub fn describe(frame: &mut Frame, row: u8) -> u8 {
    const LINES: [&str; 19] = [
        "d ACROSS: SKILL   UP, DOWN: TARGET",
        "a OK   b BACK   c DONE, OR HURRY",
        "",
        "SLOTS     THE DOTS UNDER HEALTH.",
        "          MELEE TAKES ONE ON EACH",
        "          SIDE, IF ONE IS FREE.",
        "",
        "INTERCEPT REACH A FREE FOE FIRST AND",
        "          IT MUST STRIKE YOU.",
        "",
        "FLANK     NO FREE SLOT: X1.5, THEN",
        "          REAR X2, THEN MASSIVE X2.5",
        "",
        "WIND-UP   HITS ALL NEXT TURN. BREAK",
        "          IT BY A FLANK OR A SKILL.",
        "",
        "FORECAST  YELLOW HEALTH WILL GO, AND",
        "          A SKULL WILL FALL, BARRING",
        "          DODGES AND CRITICAL HITS.",
    ];
    for (row, text) in (row + 1..).zip(LINES) {
        panel::print(&mut frame.window, Spot::new(2, row), text);
    }
    row + 1 + LINES.len() as u8
}
