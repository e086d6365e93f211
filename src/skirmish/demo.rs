//! The title's demo: one fight of the second region, led by a rule of thumb.

use super::{
    Phase, Play,
    rules::{
        Journey, Order, draw_fight,
        tables::{Kind, Place},
    },
};
use rimekit::input::{Buttons, Input};

/// The step of the journey whose fight it shows.
const STEP: u8 = 6;
/// How long it looks at each order. A power of two.
const TICKS_A_PRESS: u16 = 32;

#[inline(never)]
pub fn begin(journey: &mut Journey) {
    let fight = draw_fight(Place::Ladder, STEP, &[], &mut journey.dice);
    journey.face(fight, fight.get().wolves, 2 * STEP);
}

/// Each wolf takes its last skill that harms, and then the round is played.
#[inline(never)]
pub fn input(play: &mut Play) -> Input {
    let mut input = Input::default();
    let waits = matches!(play.phase, Phase::Arrival | Phase::Orders);
    if waits && play.ticks % TICKS_A_PRESS == TICKS_A_PRESS - 1 {
        input.advance([Buttons::A, Buttons::empty()]);
    } else if let (Phase::Orders, Some(wolf), 4) =
        (play.phase, play.order_menu.wolf, play.ticks % TICKS_A_PRESS)
    {
        let fighter = &mut play.battle[wolf];
        let harms = |kind| matches!(kind, Kind::Melee | Kind::Shot);
        let ready = fighter.skills().filter(|it| it.rest == 0 && harms(it.ability.get().kind));
        let ability = ready.last().map_or(fighter.order.ability, |skill| skill.ability);
        let order = Order { ability, ..fighter.order };
        (play.battle[wolf].order, play.order_menu.ability) =
            (play.battle.aimed(wolf, order), ability);
        play.restart_forecast();
    }
    input
}
