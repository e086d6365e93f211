//! The course of a Skirmish, tick by tick: from one phase of a fight to the next.

use super::{
    Field, OrderMenu,
    field::Act,
    order_menu::Reply,
    rules::{Battle, Campaign, FIGHTERS, Forecast, Id, Side},
    show::{Curtain, Show},
};
use crate::{
    mode::Outcome,
    sound::{Effect, Tune},
};
use rimekit::{
    audio::Cues,
    input::{Buttons, Pad},
};

const ARRIVAL_TICKS: u8 = 100;
const ENDING_TICKS: u8 = 150;
/// A forecast waits this long, so that the panel can answer a press first.
const RESPITE_TICKS: u8 = 3;
/// How many times faster a round plays while C is held.
const HURRY: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FightPhase {
    /// The next fight is yet to be set up.
    Dark,
    /// The fighters run in. Holds the ticks left.
    Arrival(u8),
    /// The foes choose their orders, and the free walk home. Holds who is next.
    Muster(Id),
    Orders,
    Round,
    /// Holds the ticks left.
    Ending(Outcome, u8),
    /// Holds the next wolf to grow.
    Growth(Id),
    /// A choice of gear. Holds the offer under the cursor; one past the last is none.
    Camp(u8),
    /// The last fight is won, and the game waits for a press.
    Triumph,
}

bitflags::bitflags! {
    /// What a tick changed among the things that are shown in words.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct News: u8 {
        const PHASE = 1 << 0;
        const TIMELINE = 1 << 1;
        const PANEL = 1 << 2;
        const CALL = 1 << 3;
        const LESSON = 1 << 4;
        const FORECAST = 1 << 5;
    }
}

#[derive(Debug, Hash)]
pub struct Play {
    pub campaign: Campaign,
    pub battle: Battle,
    pub forecast: Forecast,
    pub phase: FightPhase,
    pub order_menu: OrderMenu,
    pub field: Field,
    pub(super) show: Show,
    pub(super) news: News,
    respite: u8,
}

impl Play {
    #[inline(always)]
    pub(super) fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            battle: Battle::default(),
            forecast: Forecast::default(),
            phase: FightPhase::Dark,
            order_menu: OrderMenu::default(),
            field: Field::default(),
            show: Show::default(),
            news: News::empty(),
            respite: 0,
        }
    }

    /// Takes several frames.
    #[inline(never)]
    pub(super) fn begin_fight(&mut self) {
        self.campaign.begin(&mut self.battle);
        self.field.set_out(&self.battle);
        self.show = Show::default();
        self.enter(FightPhase::Arrival(ARRIVAL_TICKS));
    }

    #[inline(never)]
    fn enter(&mut self, phase: FightPhase) {
        self.phase = phase;
        self.news = News::all();
    }

    pub(super) fn tick(&mut self, pad: Pad, cues: &mut Cues) -> Option<Outcome> {
        let pace = if pad.held.contains(Buttons::C) { HURRY } else { 1 };
        self.field.tick(&self.battle, pace);
        self.show.age(pace);
        match self.phase {
            FightPhase::Dark => {}
            FightPhase::Arrival(0) => self.enter(FightPhase::Muster(Id(0))),
            FightPhase::Arrival(left) => {
                self.phase = FightPhase::Arrival(left.saturating_sub(pace))
            }
            FightPhase::Muster(id) => self.muster(id),
            FightPhase::Orders => self.take_orders(pad, cues),
            FightPhase::Round => self.play_round(pace, cues),
            FightPhase::Ending(Outcome::Lost, 0) => return Some(Outcome::Lost),
            FightPhase::Ending(Outcome::Won, 0) if self.campaign.next_fight().is_none() => {
                self.enter(FightPhase::Triumph);
            }
            FightPhase::Ending(Outcome::Won, 0) => self.phase = FightPhase::Growth(Id(0)),
            FightPhase::Growth(id) if id.side() == Side::Pack => {
                self.campaign.grow(&self.battle, id);
                self.phase = FightPhase::Growth(Id(id.0 + 1));
            }
            FightPhase::Growth(_) => {
                self.campaign.find_gear();
                self.enter(FightPhase::Camp(0));
            }
            FightPhase::Ending(outcome, left) => {
                self.phase = FightPhase::Ending(outcome, left.saturating_sub(pace));
            }
            FightPhase::Camp(offer) => self.choose_gear(offer, pad, cues),
            FightPhase::Triumph => return pad.pressed.contains(Buttons::A).then_some(Outcome::Won),
        }
        None
    }

    fn muster(&mut self, id: Id) {
        if id.index() < FIGHTERS {
            self.battle.prepare(id, &mut self.campaign.dice);
            self.field.regroup(&self.battle, id);
            self.phase = FightPhase::Muster(Id(id.0 + 1));
        } else if self.field.is_still() {
            self.order_menu.open(&self.battle);
            self.restart_forecast();
            self.enter(FightPhase::Orders);
        }
    }

    fn restart_forecast(&mut self) {
        self.forecast.restart();
        self.respite = RESPITE_TICKS;
    }

    fn take_orders(&mut self, pad: Pad, cues: &mut Cues) {
        match self.order_menu.tick(pad, &mut self.battle, &self.field, cues) {
            Reply::Nothing if self.forecast.is_done() => {}
            Reply::Nothing if self.respite != 0 => self.respite -= 1,
            Reply::Nothing => {
                self.forecast.advance(&self.battle);
                self.news.set(News::FORECAST, self.forecast.is_done());
            }
            Reply::Moved => self.news |= News::PANEL | News::TIMELINE | News::LESSON,
            Reply::Changed => {
                self.news |= News::PANEL | News::TIMELINE | News::LESSON;
                self.restart_forecast();
            }
            Reply::Fight => {
                self.battle.lock();
                self.show = Show::default();
                self.enter(FightPhase::Round);
            }
        }
    }

    fn play_round(&mut self, pace: u8, cues: &mut Cues) {
        let Self { battle, field, campaign, news, .. } = self;
        match self.show.tick(battle, &mut campaign.dice, field, pace, news, cues) {
            None => {}
            Some(Curtain::Round) => self.enter(FightPhase::Muster(Id(0))),
            Some(Curtain::Fight(outcome)) => {
                if outcome == Outcome::Won {
                    campaign.win(battle);
                    battle.standing(Side::Pack).for_each(|wolf| field.act(wolf, Act::Cast, 250));
                    cues.music(Tune::Victory);
                } else {
                    cues.stop();
                    cues.play(Effect::Death);
                }
                self.enter(FightPhase::Ending(outcome, ENDING_TICKS));
            }
        }
    }

    #[inline(never)]
    fn choose_gear(&mut self, offer: u8, pad: Pad, cues: &mut Cues) {
        let last = self.campaign.offers.len() as u8;
        let next = if pad.pressed.intersects(Buttons::RIGHT | Buttons::DOWN) {
            if offer == last { 0 } else { offer + 1 }
        } else if pad.pressed.intersects(Buttons::LEFT | Buttons::UP) {
            offer.checked_sub(1).unwrap_or(last)
        } else {
            if pad.pressed.contains(Buttons::A) {
                cues.play(Effect::MenuChoose);
                self.campaign.move_on(offer);
                self.phase = FightPhase::Dark;
            }
            return;
        };
        cues.play(Effect::MenuMove);
        self.phase = FightPhase::Camp(next);
        self.news |= News::PANEL | News::LESSON;
    }
}
