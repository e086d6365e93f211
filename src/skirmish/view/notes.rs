//! Words over the arena: lessons, the names of icons, and the rules on the pause panel.

use super::{
    camp,
    line::{Line, Sign},
    orders,
    panel::TOP_ROW,
};
use crate::ui::icons;
use crate::{
    skirmish::{
        FightPhase, Play,
        rules::{Id, Manner, Side, tables::Kind},
    },
    ui::panel,
};
use rimekit::gfx::{Frame, Spot, Window};

const GROWTH_ROW: u8 = 1;
const LESSON_ROW: u8 = 5;
const NEED_ROW: u8 = TOP_ROW - 2;
const SLOTS_LESSON: [&str; 2] =
    ["DOTS UNDER HEALTH ARE SLOTS: EACH", "HOLDS ONE FOE. FULL? THE REST FLANK."];

/// Parts 0 and 1 are the rows of a lesson, or of what gear needs; the others share
/// the box that tells of growth.
#[inline(never)]
pub fn write(play: &Play, window: &mut Window, part: u8) {
    match (play.phase, part) {
        (FightPhase::Camp(_), 2..) => {
            for row in (part - 2) * 2..(part - 1) * 2 {
                camp::growth(&play.campaign, row).show(window, GROWTH_ROW + row);
            }
        }
        (FightPhase::Camp(offer), _) => {
            camp::need(&play.campaign, offer, part).show(window, NEED_ROW + part)
        }
        (_, 2..) => {}
        (FightPhase::Orders, 0) if play.campaign.wins != 0 => legend(play).show(window, LESSON_ROW),
        _ => {
            if matches!(play.phase, FightPhase::Arrival(_)) {
                Line::new().show(window, NEED_ROW + part);
            }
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

/// Names the target's badges. If it has none, gives the fight's tip or names the timeline's signs.
fn legend(play: &Play) -> Line {
    let mut line = Line::strip();
    let target = play.order_menu.wolf.map(|wolf| play.battle[wolf].order.target);
    if let Some(target) = target.filter(|&id| play.battle[id].buffs().next().is_some()) {
        line.name(&play.battle, target).text(":");
        orders::buffs(&mut line, &play.battle[target]);
    } else if play.battle.round() == 1 && play.order_menu.wolf == Some(Id(0)) {
        line.text(play.campaign.fight.get().tip);
    } else {
        line.sign(Sign::Arrow).text(" AIM   ").sign(Sign::Everyone).text(" ALL   ");
        line.sign(Sign::Alarm).text(" WIND-UP   ").sign(Sign::Skull).text(" DIES");
    }
    line
}

/// A pack with no win yet is told what the order under the cursor means.
fn lesson(play: &Play) -> [&'static str; 2] {
    let first_round = play.battle.round() == 1;
    if play.phase != FightPhase::Orders || play.campaign.wins != 0 {
        return [""; 2];
    }
    let Some(wolf) = play.order_menu.wolf else {
        // Every player comes this way before the first blow.
        return if first_round {
            SLOTS_LESSON
        } else {
            ["THE FASTEST ACT FIRST: SEE THE TOP.", "YELLOW HEALTH IS ABOUT TO BE LOST."]
        };
    };
    let order = play.battle[wolf].order;
    let untouched = order.ability == play.battle[wolf].breed.get().attack
        && order.target == play.battle.natural_target(wolf, order.ability.get().aim);
    if first_round && wolf == Id(0) && untouched {
        return [
            "GIVE EACH WOLF A SKILL AND A TARGET",
            icons!("WITH ✚, THEN Ⓐ. Ⓒ ENDS THE ORDERS."),
        ];
    }
    let manner = play.forecast.prospect(wolf).turn.map(|turn| turn.manner);
    match (play.order_menu.ability.get().kind, manner) {
        (Kind::Passive, _) => ["A STANCE STAYS ON UNTIL YOU", "SWITCH IT OFF."],
        (Kind::Heal, _) => ["A HEALER WITH NOBODY TO HEAL", "ATTACKS A FOE INSTEAD."],
        (Kind::Taunt, _) => {
            ["A TAUNT PULLS A FOE OFF A FRIEND.", "GRIM HOLDS THREE: SEE HIS DOTS."]
        }
        (Kind::Shot, _) if play.forecast.prospect(order.target).turn.is_none() => {
            ["A SHOT HOLDS NOBODY. A SKULL MARKS", "ONE WHO WILL FALL IN THIS ROUND."]
        }
        (Kind::Shot, _) => {
            ["A SHOT HOLDS NOBODY. THE RED TRAIL", "SHOWS WHOM ITS TARGET WILL STRIKE."]
        }
        (_, Some(Manner::Intercept)) => {
            ["INTERCEPT: BITE A FOE BEFORE IT ACTS", "AND IT MUST FIGHT YOU INSTEAD."]
        }
        (_, Some(manner)) if manner.is_unopposed() => {
            ["THE FOE'S SLOTS (ITS DOTS) WILL BE", "FULL, SO YOU FLANK AND HIT HARDER."]
        }
        (Kind::Melee, Some(_)) => SLOTS_LESSON,
        _ if play.battle.count(Side::Foes) > 1 => {
            ["THE TOP ROW SHOWS WHO ACTS WHEN,", "AND AT WHOM EACH WILL AIM."]
        }
        _ => [""; 2],
    }
}

pub fn describe(frame: &mut Frame, row: u8) -> u8 {
    const LINES: [&str; 19] = [
        icons!("✚ ACROSS: SKILL   UP, DOWN: TARGET"),
        icons!("Ⓐ OK  Ⓑ BACK  Ⓒ ALL DONE, HURRY"),
        "",
        "SLOTS     THE DOTS UNDER HEALTH.",
        "          MELEE TAKES ONE ON EACH",
        "          SIDE, IF ONE IS FREE.",
        "",
        "INTERCEPT REACH A FREE FOE FIRST AND",
        "          IT MUST STRIKE YOU.",
        "",
        "FLANK     TARGET'S SLOTS FULL: X1.5,",
        "          REAR X2, MASSIVE X2.5",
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
