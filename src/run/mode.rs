//! Run as the shell sees it: a game, its view, and what is saved of it.

use super::{
    body::{Controls, Events},
    game::Game,
    games,
    missions::Tidings,
    pages,
    progress::Progress,
    race::Race,
    stage::Scenery,
    start::{Rival, Rules, Start},
    view::View,
};
use crate::{
    dice::Seed,
    mode::{Exit, Looks, Mode, Outcome, Role, Setup},
    outfit::{Fur, Outfit},
    save::{self, Fact, Rank, Saves},
    ui::panel,
};
use core::hash::{Hash, Hasher};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input, replace};

/// The first bytes of some ghosts of HUNT, which `cargo xtask prove` has a bot record.
pub static DEMOS: &[u8] = include_bytes!("demos.bin");
pub const DEMO_BYTES: usize = 256;

#[derive(Debug)]
pub struct Run {
    game: Game,
    view: View,
    seed: Seed,
    /// Whether the picture neither flashes nor shakes.
    is_calm: bool,
    plays_itself: bool,
    /// Whether it began in the first scenery, and so counts for the records.
    is_ranked: bool,
    outfit: Outfit,
    /// What the player had when the game began, if it adds to that.
    progress: Option<Progress>,
    /// The lessons that are in the save, and whether anything else has been won since it was written.
    saved_lessons: u32,
    is_unsaved: bool,
    /// The chapter of a dash that has yet to begin.
    dash: Option<u8>,
    /// The round of a Race that begins behind the next fade.
    next_round: Option<Race>,
}

impl Run {
    /// Makes an empty one the game that the shell asks for.
    #[inline(never)]
    pub fn start(&mut self, setup: &Setup, saves: &Saves) {
        let (game, rules) = (setup.game, games::rules(setup.game));
        let progress = game.records.map(|_| saves.get::<Progress>(save::RUN).unwrap_or_default());
        let ghost = games::saved_ghost(saves, rules).filter(|_| games::has_ghost(game));
        let start = match ghost {
            Some(ghost) => Start::following(ghost, rules),
            None if game.role == Role::Demo => Start::demo(demo(setup.seed.0)),
            None if game.players == 2 => Start::round(setup.seed, Race::default()),
            None if game == &games::FINALE => Start::finale(setup.seed),
            None if rules == Rules::Hunt
                && let Some(&scenery) = Scenery::ALL
                    .get(usize::from(setup.outfit.scenery))
                    .filter(|_| setup.outfit.scenery != 0) =>
            {
                self.is_ranked = false;
                Start::in_scenery(setup.seed, scenery)
            }
            None => Start::alone(setup.seed, rules),
        };
        self.outfit = setup.outfit;
        let is_calm = setup.reduced_flashing || game.role == Role::Demo;
        self.begin(&Start { progress: progress.as_ref(), ..start }, is_calm);
        self.view.set_best(if self.is_ranked { setup.best } else { 0 });
    }

    /// The Den's short run after a chapter, counted from 0. It is won at its finish.
    #[inline(always)]
    pub fn dash(seed: Seed, chapter: u8, looks: Looks) -> Self {
        let outfit = Outfit { fur: looks.fur, ..Outfit::default() };
        Self::waiting(seed, outfit, looks.is_calm, Some(chapter))
    }

    /// Any game at all, for the host, whose stack has room for it.
    pub fn open(start: Start, is_calm: bool) -> Self {
        let mut run = Self::empty();
        run.outfit = Outfit { hero: start.hero, fur: start.fur, ..Outfit::default() };
        run.begin(&start, is_calm);
        run
    }

    /// rustc builds only a literal in place, with no copy on the stack. So the shell starts with
    /// this, and then calls `start`.
    #[inline(always)]
    pub fn empty() -> Self {
        Self::waiting(Seed(0), Outfit::default(), false, None)
    }

    #[inline(always)]
    fn waiting(seed: Seed, outfit: Outfit, is_calm: bool, dash: Option<u8>) -> Self {
        Self {
            game: Game::empty(),
            view: View::default(),
            seed,
            is_calm,
            plays_itself: false,
            is_ranked: true,
            outfit,
            progress: None,
            saved_lessons: 0,
            is_unsaved: false,
            dash,
            next_round: None,
        }
    }

    #[inline(never)]
    fn begin(&mut self, start: &Start, is_calm: bool) {
        let start = &Start { hero: self.outfit.hero, fur: self.outfit.fur, ..*start };
        self.game.begin(start);
        replace(&mut self.view, || View::new(start, is_calm));
        (self.seed, self.is_calm) = (start.seed, is_calm);
        self.plays_itself = start.followed.is_some() && start.rival == Rival::None;
        self.progress = start.progress.cloned();
        self.saved_lessons = self.game.coach.learnt;
    }

    #[inline]
    fn begin_dash(&mut self) {
        if let Some(chapter) = self.dash.take() {
            self.begin(&Start::dash(self.seed, chapter), self.is_calm);
        }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn fur(&self) -> Fur {
        self.outfit.fur
    }

    pub const fn view(&self) -> &View {
        &self.view
    }

    /// The player's progress, with what this game has added to it so far.
    fn progress(&self) -> Option<Progress> {
        self.progress.as_ref().map(|before| self.game.progress(before))
    }

    #[inline(never)]
    fn save_progress(&mut self, saves: &mut Saves) {
        (self.is_unsaved, self.saved_lessons) = (false, self.game.coach.learnt);
        if let Some(progress) = self.progress() {
            saves.set(save::RUN, &progress);
            saves.report(Fact::Escapes, progress.chases.into());
            self.report(saves);
        }
    }

    /// Whether the latest tick did what the camp may reward.
    fn has_news(&self) -> bool {
        const FEATS: Events = Events::ESCAPED.union(Events::FRENZY).union(Events::GOLDEN);
        let wolf = &self.game.wolves[0];
        wolf.events.intersects(FEATS)
            || wolf.events.contains(Events::BOUNCED) && wolf.chain == self.game.tally.longest_chain
    }

    /// Tells what a run of HUNT has come to.
    fn report(&self, saves: &mut Saves) {
        let (tally, here) = (&self.game.tally, self.game.track.at(self.game.x()));
        if self.game.rules == Rules::Hunt {
            let reached = if here.night { Scenery::ALL.len() } else { here.scenery as usize };
            // The scenery that a trail begins in has not been reached by this run.
            if self.is_ranked || reached > usize::from(self.outfit.scenery) {
                saves.report(Fact::Scenery, reached as u16 + 1);
            }
            saves.report(Fact::Chain, tally.longest_chain.into());
            saves.report(Fact::Frenzies, tally.frenzies.into());
            saves.report(Fact::GoldenMeat, tally.golden.into());
            saves.report_prey(tally.kinds);
        }
    }
}

/// One of the title's demos, counted round.
fn demo(number: u16) -> &'static [u8] {
    let demos = DEMOS.as_chunks::<DEMO_BYTES>().0;
    &demos[usize::from(number) % demos.len()]
}

impl Mode for Run {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        if let Some(race) = self.next_round.take() {
            replace(&mut self.game, Game::empty);
            self.begin(&Start::round(self.seed, race), self.is_calm);
        }
        self.begin_dash();
        self.view.load(&self.game, frame, cues)
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        self.begin_dash();
        let mut controls = [Controls::from(input.pads[0]), Controls::from(input.pads[1])];
        if self.plays_itself {
            let Some(replayed) = self.game.replay() else { return Some(Outcome::Won) };
            controls[0] = replayed;
        }
        let outcome = self.game.tick(controls);
        self.view.tick(&self.game, cues);
        self.is_unsaved |= matches!(self.game.missions.tidings(), Some(Tidings::Done(_)))
            || self.game.is_running() && self.has_news();
        if outcome.is_some() {
            self.next_round = self.game.race.as_ref().and_then(Race::next_round);
        }
        outcome.filter(|_| self.next_round.is_none())
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.game, frame, behind);
    }

    fn wants_reload(&self) -> bool {
        self.next_round.is_some()
    }

    fn score(&self) -> u16 {
        let [first, second] = &self.game.wolves;
        if self.game.race.is_some() { first.score.max(second.score) } else { first.score }
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.seed)
    }

    fn save(&mut self, saves: &mut Saves) {
        let is_due = self.is_unsaved || self.saved_lessons != self.game.coach.learnt;
        if is_due && self.progress.is_some() && self.view.takes_time_to_save() {
            self.save_progress(saves);
        }
    }

    fn catch_up(&mut self, saves: &mut Saves) {
        self.save_progress(saves);
    }

    /// From the frame after a death, since the death's own has no time left to enter a record.
    fn is_decided(&self) -> bool {
        self.game.is_past_death()
    }

    fn is_busy(&self) -> bool {
        self.game.is_running()
    }

    fn has_room_for_a_notice(&self) -> bool {
        self.view.has_room_for_a_notice()
    }

    fn ranked_score(&self) -> u16 {
        if self.is_ranked { self.game.ranked_score() } else { 0 }
    }

    fn finish(&mut self, rank: Option<Rank>, saves: &mut Saves) {
        self.view.leave_time_for_a_record();
        self.save_progress(saves);
        if self.game.is_finale() && self.game.source().is_finished(0) {
            saves.report(Fact::Finale, 1);
        }
        if rank == Some(Rank(0)) {
            let ghost = self.game.recording();
            saves.set_bytes(games::ghost_section(ghost.rules()), ghost.used_bytes());
        }
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        match self.progress().filter(|_| self.pages() > 1) {
            Some(progress) => pages::missions(frame, row + 1, &self.game, &progress),
            None => pages::controls(frame, row, self.game.rules),
        }
    }

    fn pages(&self) -> u8 {
        1 + u8::from(self.game.rules == Rules::Hunt && self.progress.is_some())
    }

    fn describe_page(&self, _: u8, frame: &mut Frame, row: u8) -> u8 {
        let totals =
            self.progress().map(|progress| [pages::totals(&progress), pages::rank(&progress)]);
        let row = pages::controls(frame, row, self.game.rules);
        panel::lines(frame, row, totals.as_slice().as_flattened())
    }

    /// A run that is left still enters its score, but a Race has nothing to show for its rounds.
    fn warning(&self, _: Exit) -> Option<&'static str> {
        self.game.race.filter(|race| race.round != 0).map(|_| "The rounds so far will be lost.")
    }

    fn focus(&self) -> Option<i16> {
        Some(self.view.focus())
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn resume(&mut self, _: &mut Frame) {
        self.view.resume();
    }

    fn heading(&self) -> Option<&'static str> {
        if self.game.is_finale() {
            return Some("SPRING!");
        }
        let winner = self.game.race.as_ref()?.winner();
        Some(
            winner
                .map_or("A DEAD HEAT!", |wolf| ["WOLF 1 WINS!", "WOLF 2 WINS!"][usize::from(wolf)]),
        )
    }

    fn summarise(&self, frame: &mut Frame, row: u8) -> u8 {
        pages::summary(frame, row, &self.game, self.progress().as_ref(), self.is_ranked)
    }
}

impl Hash for Run {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}
