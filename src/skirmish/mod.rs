//! The Skirmish: a pack's journey through fights in turns, with no grid and no luck.
//!
//! `rules` decide what happens. `play` goes from phase to phase: the `order_menu` takes orders from
//! the pad, and the `show` plays a round out on the `field`. The `view` draws them.

mod demo;
mod field;
mod lessons;
mod order_menu;
mod play;
pub mod rules;
mod saving;
mod show;
mod view;

use crate::{
    dice::Seed,
    mode::{Exit, Game, Host, Looks, Mode, Outcome, Records, Role, Screen, Setup},
    outfit::Hero,
    save::{self, Rank, Saves},
    ui::Text,
};
pub use field::Field;
pub use lessons::{Learnt, Lesson};
pub use order_menu::OrderMenu;
pub use play::{Phase, Play};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};
use rules::{Journey, Leg, STEPS};
use view::View;

pub static GAMES: &[&Game] = &[&Game {
    about: "Lead the pack in battles by turns",
    records: Some(Records { table: save::SKIRMISH_RECORDS, tie_break: None }),
    saved: |saves| {
        let wins = Journey::stored_wins(&mut saving::stored(saves).1)?;
        Some(Text::from("Fight ").number((wins + 1).into()).then(" of ").number(STEPS.into()))
    },
    ..Game::new("SKIRMISH", Host::Skirmish, Screen::Skirmish)
}];

pub static DEMO: Game =
    Game { role: Role::Demo, ..Game::new("SKIRMISH DEMO", Host::Skirmish, Screen::Title) };

/// The Den's floors from this one on have its second Skirmish.
const DEEP_FLOOR: u8 = 5;

/// Why a Skirmish is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Purpose {
    Journey,
    /// Holds the Den's floor, and the Skirmishes won on the way down to it.
    Room(u8, u8),
    Demo,
}

#[derive(Debug, Hash)]
pub struct Skirmish {
    play: Play,
    view: View,
    purpose: Purpose,
    /// Whether it goes on from the save.
    continued: bool,
    /// With the leader's fur.
    looks: Looks,
    /// The lessons that the cartridge has, once it has been read.
    stored: Option<Learnt>,
    has_begun: bool,
}

const _: () = assert!(size_of::<Skirmish>() < 8 * 1024, "the Den has no room for more");

impl Skirmish {
    #[inline(always)]
    pub fn start(setup: &Setup, _: &Saves) -> Self {
        let purpose = if setup.game.role == Role::Demo { Purpose::Demo } else { Purpose::Journey };
        Self::new(purpose, setup.continued, setup.seed, setup.outfit.hero, setup.looks())
    }

    /// One fight in the Den, for its wolf at the head of three, and one more for each of its `wins`.
    /// If the Den is `continued` in it, it goes on where it was left.
    #[inline(always)]
    pub fn room(
        seed: Seed,
        floor: u8,
        wins: u8,
        continued: bool,
        hero: Hero,
        looks: Looks,
    ) -> Self {
        Self::new(Purpose::Room(floor, wins), continued, seed, hero, looks)
    }

    #[inline(always)]
    fn new(purpose: Purpose, continued: bool, seed: Seed, hero: Hero, looks: Looks) -> Self {
        let (play, view) = (Play::new(Journey::empty(seed, hero)), View::default());
        Self { play, view, purpose, continued, looks, stored: None, has_begun: false }
    }

    pub const fn play(&self) -> &Play {
        &self.play
    }

    /// Returns false while a saved game has yet to be read.
    #[inline(never)]
    fn begin(&mut self) -> bool {
        let journey = &mut self.play.journey;
        match self.purpose {
            _ if self.continued && self.stored.is_none() => return false,
            Purpose::Journey if self.continued => return true,
            Purpose::Journey => journey.set_out(),
            Purpose::Room(floor, wins) => journey.enter_room((floor >= DEEP_FLOOR).into(), wins),
            Purpose::Demo => {
                demo::begin(journey);
                self.play.learnt = Learnt::ALL;
            }
        }
        self.play.is_unsaved = true;
        true
    }
}

impl Mode for Skirmish {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        self.has_begun = self.has_begun || self.begin();
        if self.has_begun && self.play.phase == Phase::Dark {
            self.play.set_up(cues);
            self.view.load(&self.play, self.looks.fur, frame);
        }
        self.has_begun
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        let own = (self.purpose == Purpose::Demo).then(|| demo::input(&mut self.play));
        let outcome = self.play.tick(own.as_ref().unwrap_or(input), cues);
        self.view.tick(core::mem::take(&mut self.play.news));
        outcome.or((own.is_some() && self.wants_reload()).then_some(Outcome::Won))
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.play, frame, behind, self.looks.is_calm);
    }

    /// The other pages have words of their own in that place.
    fn has_room_for_a_notice(&self) -> bool {
        matches!(self.play.phase, Phase::Map | Phase::Round)
    }

    fn wants_reload(&self) -> bool {
        self.play.phase == Phase::Dark
    }

    fn score(&self) -> u16 {
        self.play.journey.tally.score
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.play.journey.seed)
    }

    fn hero(&self) -> Option<Hero> {
        Some(self.play.journey.hero)
    }

    fn save(&mut self, saves: &mut Saves) {
        self.keep_save_current(saves);
    }

    fn is_decided(&self) -> bool {
        self.play.phase == Phase::Verdict(Outcome::Lost) || self.play.journey.leg == Leg::End
    }

    fn finish(&mut self, _: Option<Rank>, saves: &mut Saves) {
        self.write_journey(saves, false);
    }

    fn suspend(&mut self, saves: &mut Saves) -> bool {
        while let Phase::Growth(id) = self.play.phase {
            self.play.grow(id);
        }
        self.write_journey(saves, true);
        true
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        self.describe_page(0, frame, row)
    }

    fn pages(&self) -> u8 {
        view::RULES.len() as u8
    }

    fn describe_page(&self, page: u8, frame: &mut Frame, row: u8) -> u8 {
        view::describe(page, frame, row)
    }

    fn warning(&self, exit: Exit) -> Option<&'static str> {
        let has_struck = self.play.phase == Phase::Round || self.play.battle.round() > 1;
        let has_begun = self.score() > 0 || has_struck;
        (exit == Exit::Restart && has_begun).then_some("The journey will be lost.")
    }

    fn resume(&mut self, frame: &mut Frame) {
        self.view.resume(frame);
    }

    fn summarise(&self, frame: &mut Frame, row: u8) -> u8 {
        view::summarise(&self.play, frame, row)
    }
}
