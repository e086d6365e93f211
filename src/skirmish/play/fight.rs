//! The phases of a fight.

use super::{News, Phase, Play};
use crate::{
    mode::Outcome,
    skirmish::{
        field::Act,
        lessons::Lesson,
        order_menu::Reply,
        rules::{FIGHTERS, Id, Leg, Side, WOLVES},
        show::{Curtain, Show},
    },
    sound::{Effect, Tune},
};
use rimekit::{audio::Cues, input::Buttons};

/// A forecast waits this long, so that the panel can answer a press first.
const RESPITE_TICKS: u8 = 3;
/// A verdict can be cut short after the first, and ends by itself after the second.
const VERDICT_TICKS: [u16; 2] = [40, 180];

impl Play {
    #[inline(never)]
    pub(super) fn muster(&mut self, first: Id) {
        // Empty places take no time, and one fighter is as much as a tick has time for.
        for id in (first.0..FIGHTERS as u8).map(Id) {
            if self.battle.revive(id) {
                self.field.run_in(&self.battle, id);
                self.phase = Phase::Muster(id);
                return;
            }
            if self.battle[id].stands() {
                self.battle.prepare(id, &mut self.journey.dice);
                self.phase = Phase::Muster(Id(id.0 + 1));
                return;
            }
        }
        self.phase = Phase::Muster(Id(FIGHTERS as u8));
        if !self.field.is_still() {
            return;
        }
        if self.log.give_orders(&mut self.battle) {
            self.begin_round();
        } else {
            self.order_menu.open(&self.battle);
            self.restart_forecast();
            self.lesson = None;
            self.enter(Phase::Orders);
        }
    }

    pub(in crate::skirmish) fn restart_forecast(&mut self) {
        self.forecast.restart();
        self.respite = RESPITE_TICKS;
    }

    #[inline(never)]
    pub(super) fn foresee(&mut self) {
        if self.respite != 0 {
            self.respite -= 1;
            return;
        }
        self.forecast.advance(&self.battle);
        if self.forecast.is_done() {
            self.show_forecast();
        }
    }

    fn show_forecast(&mut self) {
        self.lesson = Lesson::choose(self);
        self.news |= News::FORECAST;
    }

    #[inline(never)]
    pub(super) fn take_orders(&mut self, cues: &mut Cues) {
        let (keys, was_at) = (self.keys, self.order_menu.wolf);
        let reply = self.order_menu.tick(keys, &mut self.battle, cues);
        match self.lesson {
            _ if reply == Reply::Nothing => return,
            Some(lesson) if keys.has(Buttons::A) && lesson.is_met_by_an_order() => {
                self.learnt.add(lesson);
            }
            _ if keys.goes_back() && was_at.is_some() && self.order_menu.wolf.is_none() => {
                self.learnt.add(Lesson::Shortcut);
            }
            _ if keys.has(Buttons::A) && self.has_steered => self.learnt.add(Lesson::Orders),
            _ => self.has_steered |= keys.has(Buttons::DIRECTIONS),
        }
        self.news |= News::PANEL;
        match reply {
            Reply::Changed => self.restart_forecast(),
            Reply::Switched(wolf, place) => {
                self.log.note_switch(wolf, place);
                self.restart_forecast();
            }
            Reply::Fight => {
                self.log.note_orders(&self.battle);
                self.begin_round();
            }
            _ if self.forecast.is_done() => self.show_forecast(),
            _ => {}
        }
    }

    #[inline(never)]
    fn begin_round(&mut self) {
        self.battle.lock();
        self.show = Show::default();
        self.enter(Phase::Round);
    }

    #[inline(never)]
    pub(super) fn play_round(&mut self, pace: u8, cues: &mut Cues) {
        let Self { battle, field, news, .. } = self;
        match self.show.tick(battle, field, pace, news, cues) {
            None => {}
            Some(Curtain::Round) => self.enter(Phase::Muster(Id(0))),
            Some(Curtain::Fight(Outcome::Won)) => {
                self.journey.win(battle);
                battle.standing(Side::Pack).for_each(|wolf| field.act(wolf, Act::Cast, 250));
                cues.music(Tune::Victory);
                self.phase = Phase::Growth(Id(0));
            }
            Some(Curtain::Fight(Outcome::Lost)) => {
                cues.stop();
                cues.play(Effect::Death);
                if self.journey.retreat(battle) {
                    self.phase = Phase::Growth(Id(0));
                } else {
                    self.enter(Phase::Verdict(Outcome::Lost));
                }
            }
        }
    }

    #[inline(never)]
    pub(in crate::skirmish) fn grow(&mut self, id: Id) {
        self.journey.grow(&self.battle, id);
        self.phase = Phase::Growth(Id(id.0 + 1));
        if id.index() == WOLVES {
            self.is_unsaved = true;
            let retreats = self.journey.leg == Leg::Map;
            self.enter(if retreats { Phase::Retreat } else { Phase::Verdict(Outcome::Won) });
        }
    }

    pub(super) fn leave_fight(&mut self, outcome: Outcome) -> Option<Outcome> {
        if self.ticks < VERDICT_TICKS[usize::from(!self.keys.has(Buttons::A))] {
            return None;
        }
        if outcome == Outcome::Lost || self.journey.is_in_den() {
            return Some(outcome);
        }
        self.phase = Phase::Dark;
        None
    }
}
