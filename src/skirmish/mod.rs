//! The Skirmish: a pack fight in turns, with no grid.
//!
//! `rules` decide what happens. The `order_menu` takes orders from the pad, the `show` plays a round out
//! at a pace that can be followed, on the `field`, and the `view` draws them.

mod field;
mod order_menu;
mod play;
pub mod rules;
mod show;
mod view;

use crate::{
    dice::Seed,
    mode::{Exit, Game, Host, Mode, Outcome, Records, Screen, Setup},
    save::{self, Saves},
    sound::Tune,
};
pub use field::{Field, MOST_ON_A_LINE};
pub use order_menu::OrderMenu;
pub use play::{FightPhase, Play};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};
use rules::Campaign;
use view::View;

pub static GAMES: &[&Game] = &[&Game {
    about: "Lead the pack in fights by turns",
    records: Some(Records { table: save::SKIRMISH_RECORDS, tie_break: None }),
    ..Game::new("SKIRMISH", Host::Skirmish, Screen::Skirmish)
}];

/// The Den's floors from this one on have its second Skirmish.
const DEEP_FLOOR: u8 = 5;

#[derive(Debug, Hash)]
pub struct Skirmish {
    play: Play,
    view: View,
}

const _: () = assert!(size_of::<Skirmish>() < 6 * 1024, "the Den has no room for more");

impl Skirmish {
    #[inline(always)]
    pub fn start(setup: &Setup, _: &Saves) -> Self {
        Self::ladder(setup.seed)
    }

    /// The ten fights of the title menu.
    #[inline(always)]
    pub fn ladder(seed: Seed) -> Self {
        Self::new(Campaign::ladder(seed))
    }

    /// One fight in the Den, for a pack of three and one more wolf for each of its `wins`.
    #[inline(always)]
    pub fn room(seed: Seed, floor: u8, wins: u8) -> Self {
        Self::new(Campaign::room(seed, (floor >= DEEP_FLOOR).into(), wins))
    }

    #[inline(always)]
    pub fn new(campaign: Campaign) -> Self {
        Self { play: Play::new(campaign), view: View::default() }
    }

    pub const fn play(&self) -> &Play {
        &self.play
    }
}

impl Mode for Skirmish {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        if self.play.phase == FightPhase::Dark {
            self.play.begin_fight();
            let campaign = &self.play.campaign;
            let is_last = campaign.is_ladder() && campaign.next_fight().is_none();
            cues.music(if is_last { Tune::Boss } else { Tune::Skirmish });
            self.view.load(&self.play, frame);
        }
        self.view.load_plates(&self.play, frame)
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        let outcome = self.play.tick(input.pads[0], cues);
        self.view.tick(core::mem::take(&mut self.play.news));
        outcome
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.play, frame, behind);
    }

    fn wants_reload(&self) -> bool {
        self.play.phase == FightPhase::Dark
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        view::describe(frame, row)
    }

    fn resume(&mut self, frame: &mut Frame) {
        self.view.resume(frame);
    }

    fn warning(&self, _: Exit) -> Option<&'static str> {
        (self.score() > 0).then_some("The pack's climb will be lost.")
    }

    fn score(&self) -> u16 {
        self.play.campaign.score
    }
}
