//! The course of a Skirmish, tick by tick: from the map through a fight to its reward.

mod fight;
mod travel;

use super::{
    Field, OrderMenu,
    lessons::{Learnt, Lesson},
    order_menu::neighbour,
    rules::{Battle, FIGHTERS, Forecast, Id, Journey, Leg, Log},
    show::Show,
};
use crate::{
    mode::Outcome,
    sound::{Effect, Tune},
    ui::Keys,
};
use rimekit::{
    audio::Cues,
    input::{Buttons, Input},
};
pub use travel::{ENDING_PAGES, stop_spot};

/// How many times faster a round plays while C is held.
const HURRY: u8 = 3;
/// On each region's map, and over its rewards.
const TRAVEL_TUNES: [Tune; 3] = [Tune::DenRoots, Tune::DenBarrow, Tune::DenRime];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// What the journey has come to is yet to be set up.
    Dark,
    Map,
    /// The fighters run in, and the objective is told.
    Arrival,
    /// The foes choose their orders. Holds who is next.
    Muster(Id),
    Orders,
    Round,
    /// Holds the next wolf to grow from the fight.
    Growth(Id),
    Verdict(Outcome),
    /// The objective is lost, but the journey goes on.
    Retreat,
    Rewards,
    Ending,
}

bitflags::bitflags! {
    /// What a tick changed among the things that are shown in words.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct News: u8 {
        const SCREEN = 1 << 0;
        const TIMELINE = 1 << 1;
        const PANEL = 1 << 2;
        const BANNER = 1 << 3;
        const FORECAST = 1 << 4;
    }
}

/// The page that tells all about one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Inspection {
    pub id: Id,
    /// Whether it shows the fighter's buffs, and not its skills.
    pub shows_buffs: bool,
}

#[derive(Debug, Hash)]
pub struct Play {
    pub journey: Journey,
    /// Outside a fight, the pack alone.
    pub battle: Battle,
    pub forecast: Forecast,
    pub phase: Phase,
    pub order_menu: OrderMenu,
    pub field: Field,
    /// The stop, the offer or the page of the ending that is on show.
    pub cursor: u8,
    pub inspection: Option<Inspection>,
    pub lesson: Option<Lesson>,
    pub learnt: Learnt,
    pub(super) log: Log,
    pub(super) show: Show,
    pub(super) news: News,
    /// Whether the journey has changed since it was saved.
    pub(super) is_unsaved: bool,
    /// Since the phase began.
    pub(super) ticks: u16,
    keys: Keys,
    /// The ticks that a forecast has yet to wait.
    respite: u8,
    /// Whether the player has ever moved the cursor of an order.
    has_steered: bool,
}

impl Play {
    #[inline(always)]
    pub(super) fn new(journey: Journey) -> Self {
        Self {
            journey,
            battle: Battle::default(),
            forecast: Forecast::default(),
            phase: Phase::Dark,
            order_menu: OrderMenu::default(),
            field: Field::default(),
            cursor: 0,
            inspection: None,
            lesson: None,
            learnt: Learnt::default(),
            log: Log::default(),
            show: Show::default(),
            news: News::empty(),
            is_unsaved: false,
            ticks: 0,
            keys: Keys::default(),
            respite: 0,
            has_steered: false,
        }
    }

    /// Sets up what the journey has come to. It may take several frames.
    #[inline(never)]
    pub(super) fn set_up(&mut self, cues: &mut Cues) {
        let (leg, region) = (self.journey.leg, usize::from(self.journey.region()));
        match leg {
            Leg::Fight => {
                self.journey.begin(&mut self.battle);
                self.log.catch_up(&mut self.battle, &mut self.journey.dice);
            }
            _ => {
                self.journey.muster(&mut self.battle);
                self.log.clear();
            }
        }
        self.field.set_out(&self.battle);
        (self.show, self.cursor) = (Show::default(), 0);
        let (phase, tune) = match leg {
            Leg::Map => {
                self.open_map();
                (Phase::Map, TRAVEL_TUNES[region])
            }
            Leg::Fight if self.journey.is_at_a_boss() => (Phase::Arrival, Tune::Boss),
            Leg::Fight => (Phase::Arrival, Tune::Skirmish),
            Leg::Rewards(_) => {
                self.journey.find_offers();
                (Phase::Rewards, TRAVEL_TUNES[region])
            }
            Leg::End => {
                self.line_up();
                (Phase::Ending, Tune::Ending)
            }
        };
        cues.music(tune);
        self.enter(phase);
    }

    #[inline(never)]
    fn enter(&mut self, phase: Phase) {
        (self.phase, self.ticks) = (phase, 0);
        self.news |= News::TIMELINE | News::PANEL | News::BANNER;
    }

    /// Saves the journey as it is now, and goes on to its next leg behind a fade.
    fn move_on(&mut self) {
        (self.phase, self.is_unsaved) = (Phase::Dark, true);
    }

    pub const fn is_forecasting(&self) -> bool {
        matches!(self.phase, Phase::Orders) && !self.forecast.is_done()
    }

    pub(super) fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        self.keys.advance(input);
        let hurries = input.pads[0].held.contains(Buttons::C);
        let pace = if hurries && self.phase == Phase::Round { HURRY } else { 1 };
        self.ticks = self.ticks.saturating_add(1);
        if self.phase != Phase::Orders {
            self.field.tick(pace);
            self.show.age(pace);
        }
        if self.keys.pressed.is_empty() {
            if self.is_forecasting() {
                self.foresee();
            }
        } else if self.inspect(cues) {
            return None;
        }
        match self.phase {
            Phase::Map | Phase::Orders | Phase::Rewards if self.keys.pressed.is_empty() => {}
            Phase::Dark => {}
            Phase::Map => self.choose_stop(cues),
            Phase::Arrival if self.keys.has(Buttons::ABC) => self.enter(Phase::Muster(Id(0))),
            Phase::Arrival => {}
            Phase::Muster(id) => self.muster(id),
            Phase::Orders => self.take_orders(cues),
            Phase::Round => self.play_round(pace, cues),
            Phase::Growth(id) => self.grow(id),
            Phase::Verdict(outcome) => return self.leave_fight(outcome),
            Phase::Retreat => return self.leave_fight(Outcome::Won),
            Phase::Rewards => self.choose_offer(cues),
            Phase::Ending => return self.tell_ending(cues),
        }
        None
    }

    /// Opens, turns and closes the page about a fighter. Returns whether the press was for that.
    #[inline(never)]
    fn inspect(&mut self, cues: &mut Cues) -> bool {
        let keys = self.keys;
        let effect = match &mut self.inspection {
            None => {
                let id = match self.phase {
                    _ if !keys.has(Buttons::C) => return false,
                    Phase::Orders => self.order_menu.target().or(self.order_menu.wolf),
                    Phase::Rewards => self.journey.offers[usize::from(self.cursor)].wearer(),
                    Phase::Map => None,
                    _ => return false,
                };
                let id = id.or_else(|| Id::all().find(|&id| self.battle[id].stands()));
                self.inspection = id.map(|id| Inspection { id, shows_buffs: false });
                self.learnt.add(Lesson::Inspect);
                self.lesson.take_if(|lesson| *lesson == Lesson::Inspect);
                Effect::MenuChoose
            }
            Some(_) if keys.has(Buttons::ABC) => {
                self.inspection = None;
                Effect::MenuBack
            }
            Some(Inspection { id, .. }) if keys.has(Buttons::UP | Buttons::DOWN) => {
                let stands = |place| self.battle[Id(place)].stands();
                id.0 = neighbour(0..FIGHTERS as u8, id.0, keys.has(Buttons::DOWN), &stands);
                Effect::MenuMove
            }
            Some(Inspection { shows_buffs, .. }) => {
                *shows_buffs ^= true;
                Effect::MenuMove
            }
        };
        cues.play(effect);
        self.news |= News::SCREEN;
        true
    }
}
