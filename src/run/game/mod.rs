//! One game of Run, or one round of a Race: the course, the wolves on it and their scores.

mod racing;

use super::{
    body::{Controls, Events, FORE},
    chase::{Act, Chase},
    coach::{Coach, Lesson},
    course::ColumnSource,
    generator::START_LEVEL,
    ghost::{Ghost, TapePlace},
    missions::Missions,
    progress::Progress,
    race::{Race, START_POINTS},
    start::{Course, Rival, Rules, Start},
    track::{Column, ColumnSet, Track},
    units::{COLUMN_WIDTH, Distance, Pace},
    wolf::Wolf,
};
use crate::{dice::Seed, director::StageNumber, mode::Outcome, outfit::Hero};
use rimekit::gfx::SCREEN_WIDTH;

/// Where the wolves are in the picture.
pub const WOLF_X: i16 = 64;
/// A column is made once its left edge is this near, so that nothing on it pops into sight.
const SIGHT: i16 = SCREEN_WIDTH - WOLF_X + 16;
/// Columns that are in sight at the start.
const START_COLUMNS: i16 = (WOLF_X + SIGHT) / COLUMN_WIDTH + 1;
/// How long a death is watched.
const MOURNING_TICKS: u8 = 56;

/// What the first wolf has done in this game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub meat: u16,
    pub prey: u16,
    pub longest_chain: u8,
    pub frenzies: u8,
    pub golden: u8,
    /// A bit for each `Hazard` of which it has bounced on or smashed one.
    pub kinds: u32,
    /// A bit for each `Chase` that it escaped.
    pub chases: u8,
    /// Points that it won while a ghost's course kept it in an earlier stage than it had earned. A
    /// plain run could not have had them there, so they are not ranked.
    pub unranked: u16,
    /// Whether the ghost fell while the player ran on.
    pub has_outrun: bool,
}

/// The rules' whole state.
#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub track: Track,
    /// Where the players' wolves are.
    pub at: Distance,
    pub wolves: [Wolf; 2],
    pub rules: Rules,
    pub rival: Rival,
    pub race: Option<Race>,
    pub coach: Coach,
    pub missions: Missions,
    pub tally: Tally,
    /// Ticks since `chase` changed.
    pub act_ticks: u16,
    /// The left edge of the next column to be made.
    pub frontier: i16,
    /// Whether work on that column has begun. Its dice and its making take ticks of their own.
    pub prepared: bool,
    is_finale: bool,
    chase: Option<(Chase, Act)>,
    stage: StageNumber,
    /// Whether a ghost's course keeps it in an earlier stage than it has earned.
    is_held_back: bool,
    source: ColumnSource,
    mourned: u8,
    place: TapePlace,
    recording: Ghost,
    /// An earlier run, whose course this one follows, or an empty one.
    followed: Ghost,
}

impl Game {
    /// For the host, whose stack has room for it.
    pub fn new(start: Start) -> Self {
        let mut game = Self::empty();
        game.begin(&start);
        game
    }

    /// rustc builds only a literal in place, with no copy on the stack. So the console starts with
    /// this, and then calls `begin`.
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self {
            track: Track::filled(Column::flat(START_LEVEL, Pace::ALL[0])),
            at: Distance::at_pixel(WOLF_X),
            wolves: [Wolf::starting(WOLF_X); 2],
            rules: Rules::Classic,
            rival: Rival::None,
            race: None,
            coach: Coach::new(Coach::ALL_LEARNT, false),
            missions: Missions::default(),
            tally: Tally::default(),
            act_ticks: 0,
            frontier: START_COLUMNS * COLUMN_WIDTH,
            prepared: false,
            is_finale: false,
            chase: None,
            stage: StageNumber(0),
            is_held_back: false,
            source: ColumnSource::new(&Start::alone(Seed(0), Rules::Classic)),
            mourned: 0,
            place: TapePlace::default(),
            recording: Ghost::empty(),
            followed: Ghost::empty(),
        }
    }

    /// Makes an empty game the one that `start` describes.
    #[inline(never)]
    pub(super) fn begin(&mut self, start: &Start) {
        (self.rules, self.rival, self.race) = (start.rules, start.rival, start.race);
        (self.stage, self.source) = (start.first_number(), ColumnSource::new(start));
        self.is_finale = start.course == Course::Finale;
        if let Some(bytes) = start.followed {
            self.followed.fill(bytes, start.rules);
        }
        // A demo is its ghost. The wolves of a Race are alike, so that it is fair.
        let own = match (start.rules, start.rival, start.followed) {
            (Rules::Classic, ..) | (_, Rival::Player, _) => Hero::Sleet,
            (Rules::Hunt, Rival::None, Some(_)) => self.followed.hero(),
            (Rules::Hunt, ..) => start.hero,
        };
        self.wolves = [own, self.followed.hero()].map(|hero| Self::starting_wolf(start, hero));
        let bare = *self.source.upcoming();
        for column in 0..Track::COLUMNS as i16 {
            *self.track.at_mut(column * COLUMN_WIDTH) =
                if column < START_COLUMNS { self.source.column(self.stage, 0) } else { bare };
        }
        let learnt = match (start.progress, start.course) {
            (Some(progress), _) => progress.lessons,
            // It comes in the middle of another game, whose buttons are different.
            (None, Course::Dash(_)) => Coach::ALL_LEARNT & !Lesson::Hop.bit(),
            (None, Course::Endless(_) | Course::Finale) => Coach::ALL_LEARNT,
        };
        self.coach = Coach::new(learnt, start.rules == Rules::Hunt);
        if let (Some(progress), Rules::Hunt) = (start.progress, start.rules) {
            self.missions = Missions::new(progress);
        }
        self.recording.begin(start.seed, start.rules, self.stage, START_COLUMNS as u16);
        if start.rules == Rules::Hunt {
            self.recording.set_hero(own);
        }
    }

    /// Most hunters have a coat for their first mistake. A racer has points to lose.
    const fn starting_wolf(start: &Start, hero: Hero) -> Wolf {
        let mut wolf = Wolf::starting(WOLF_X);
        wolf.hero = hero;
        match (start.race.is_some(), start.rules) {
            (true, _) => wolf.score = START_POINTS,
            (false, Rules::Hunt) => wolf.coat = wolf.perk().coat,
            (false, Rules::Classic) => {}
        }
        wolf
    }

    /// Plays one tick. The second controls count only in a Race.
    #[inline(always)]
    pub fn tick(&mut self, controls: [Controls; 2]) -> Option<Outcome> {
        if self.race.is_some() {
            return self.race_on(controls);
        }
        if !self.is_running() {
            return self.mourn();
        }
        self.move_on(self.wolves[0].next_place(&self.track, true));
        self.recording.record(controls[0]);
        self.step(0, controls[0]);
        while self.rival == Rival::Ghost && self.gap(&self.wolves[1]) > 0 && self.step_ghost() {}
        self.keep_tally();
        self.source.is_finished(self.recording.columns()).then_some(Outcome::Won)
    }

    fn move_on(&mut self, to: Distance) {
        self.at = to;
        if self.extends_at(to) {
            self.extend();
        } else {
            self.source.go_on();
        }
        let here = self.track.at(to.pixel());
        let chase = here.chase.map(|chase| (chase, here.act));
        let goes_on = core::mem::replace(&mut self.chase, chase) == chase;
        self.act_ticks = if goes_on { self.act_ticks.saturating_add(1) } else { 0 };
    }

    /// One tick of a wolf that has the course's meat to itself.
    #[inline(never)]
    fn step(&mut self, index: usize, controls: Controls) {
        let (wolf, hunts) = (&mut self.wolves[index], self.rules == Rules::Hunt);
        wolf.run(controls, &self.track, true);
        let x = self.frontier.wrapping_sub(wolf.at.to(self.frontier));
        if hunts {
            wolf.hunt(controls, &self.track, x);
        }
        if self.is_finale && !wolf.is_alive() {
            wolf.reel();
        }
        if wolf.can_eat(&self.track, Wolf::jaws(x)) {
            wolf.eat(&self.track, Wolf::jaws(x), hunts);
        }
    }

    /// The ghost keeps level with the player and not with the clock, since either may be faster in a
    /// frenzy. Returns whether it moved.
    fn step_ghost(&mut self) -> bool {
        if !self.wolves[1].is_alive() {
            self.tally.has_outrun = true;
            return false;
        }
        match self.replay() {
            Some(controls) => self.step(1, controls),
            // A ghost whose tape ran out before it died just leaves.
            None => self.rival = Rival::None,
        }
        true
    }

    /// The next tick's controls of the run that this one follows.
    pub fn replay(&mut self) -> Option<Controls> {
        self.followed.replay(&mut self.place)
    }

    /// A ghost hurries on out of the picture, past the course's last column.
    #[inline(never)]
    fn mourn(&mut self) -> Option<Outcome> {
        self.mourned = self.mourned.saturating_add(1);
        self.missions.tick(&self.wolves[0], &self.track, self.x());
        for _ in 0..2 {
            let ghost = &mut self.wolves[1];
            if self.rival != Rival::Ghost || self.mourned > MOURNING_TICKS || !ghost.is_alive() {
            } else if ghost.at.to(self.frontier) > FORE + COLUMN_WIDTH {
                self.step_ghost();
            } else {
                (ghost.at, ghost.events) = (self.track.advance(ghost.at), Events::empty());
            }
        }
        (self.mourned >= MOURNING_TICKS).then_some(Outcome::Lost)
    }

    fn keep_tally(&mut self) {
        let (wolf, x) = (&self.wolves[0], self.x());
        self.coach.tick(wolf);
        self.missions.tick(wolf, &self.track, x);
        if wolf.gain == 0 && !wolf.events.contains(Events::FRENZY) || !wolf.is_alive() {
            return;
        }
        let (tally, did) = (&mut self.tally, |event| u16::from(wolf.events.contains(event)));
        tally.meat = tally.meat.saturating_add(did(Events::ATE));
        tally.prey = tally.prey.saturating_add(did(Events::BOUNCED));
        tally.longest_chain = tally.longest_chain.max(wolf.chain);
        tally.frenzies = tally.frenzies.saturating_add(did(Events::FRENZY) as u8);
        tally.golden = tally.golden.saturating_add(did(Events::GOLDEN) as u8);
        if wolf.events.intersects(Events::BOUNCED | Events::SMASHED)
            && let Some(hazard) = self.track.at(wolf.blow.x).hazard
        {
            tally.kinds |= 1 << hazard as u8;
        }
        if let Some((chase, _)) = self.chase.filter(|_| wolf.events.contains(Events::ESCAPED)) {
            tally.chases |= 1 << chase as u8;
        }
        if self.is_held_back {
            tally.unranked = tally.unranked.saturating_add(wolf.gain);
        }
    }

    #[inline]
    const fn extends_at(&self, at: Distance) -> bool {
        at.to(self.frontier) < SIGHT + if self.prepared { 0 } else { COLUMN_WIDTH / 2 }
    }

    #[inline(never)]
    fn extend(&mut self) {
        let made = self.recording.columns();
        self.prepared = !self.prepared;
        if self.prepared {
            let earned = self.source.due(self.stage, self.ranked_score());
            if earned < self.stage {
                // The last lap begins again, and a ghost has only each stage's first start.
                self.followed.forget_course();
            }
            let recorded = self.followed.stage_at(made, self.stage);
            self.stage = recorded.unwrap_or(earned);
            self.is_held_back = self.stage < earned;
            return self.source.prepare(self.stage, made);
        }
        self.recording.record_column(self.stage);
        let column = self.track.at_mut(self.frontier);
        *column = self.source.column(self.stage, made);
        self.coach.see(column, &self.wolves[0]);
        self.wolves.iter_mut().for_each(|wolf| wolf.forget(self.frontier));
        self.frontier = self.frontier.wrapping_add(COLUMN_WIDTH);
    }

    /// The pixel of `at`, counted as `frontier` is: it wraps only after 65,536.
    #[inline]
    pub const fn x(&self) -> i16 {
        self.frontier.wrapping_sub(self.at.to(self.frontier))
    }

    /// How far behind `x` a wolf is.
    #[inline]
    pub const fn gap(&self, wolf: &Wolf) -> i16 {
        wolf.at.to(self.at.pixel())
    }

    /// Whether the player's wolf is alive. In a Race neither dies.
    #[inline]
    pub const fn is_running(&self) -> bool {
        self.wolves[0].is_alive()
    }

    /// Whether a player's wolf is in a frenzy. A ghost's does not count.
    #[inline]
    pub fn has_a_frenzy(&self) -> bool {
        let [first, second] = &self.wolves;
        first.is_frenzied() || self.rival == Rival::Player && second.is_frenzied()
    }

    /// Whether the player's wolf died before the latest frame, which may have had two ticks.
    pub const fn is_past_death(&self) -> bool {
        self.mourned >= 2
    }

    /// The first wolf's score.
    #[inline]
    pub const fn score(&self) -> u16 {
        self.wolves[0].score
    }

    /// As much of that as goes into the records.
    pub const fn ranked_score(&self) -> u16 {
        self.score().saturating_sub(self.tally.unranked)
    }

    /// How many points the player has more than the ghost had here, or when it fell.
    pub fn lead(&self) -> Option<i32> {
        let lead = || i32::from(self.score()) - i32::from(self.wolves[1].score);
        (self.rival == Rival::Ghost).then(lead)
    }

    /// The chase that the wolf is in, and how far that has come.
    #[inline]
    pub const fn chase(&self) -> Option<(Chase, Act)> {
        self.chase
    }

    pub const fn is_finale(&self) -> bool {
        self.is_finale
    }

    /// The stage that the director asks for.
    pub const fn stage(&self) -> StageNumber {
        self.stage
    }

    /// The columns whose prizes are gone. A ghost has meat of its own.
    #[inline]
    pub fn eaten(&self) -> ColumnSet {
        let [first, second] = self.wolves.each_ref().map(Wolf::eaten);
        if self.race.is_some() { first | second } else { first }
    }

    /// Whether its hazard, log or wall is gone. In a Race each wolf has to strike it for itself.
    #[inline]
    pub const fn is_struck(&self, x: i16) -> bool {
        self.wolves[0].has_struck(x) && (self.race.is_none() || self.wolves[1].has_struck(x))
    }

    /// The column at `x`, which may be the one that is about to be made.
    #[inline]
    pub fn column(&self, x: i16) -> &Column {
        if x == self.frontier { self.source.upcoming() } else { self.track.at(x) }
    }

    pub const fn source(&self) -> &ColumnSource {
        &self.source
    }

    /// The first wolf's run so far. A Race has no presses in it.
    pub const fn recording(&self) -> &Ghost {
        &self.recording
    }

    /// `before`, which the game began with, and all that it has added so far.
    pub fn progress(&self, before: &Progress) -> Progress {
        let mut progress = Progress {
            lessons: self.coach.learnt,
            chases: before.chases | self.tally.chases,
            meat: before.meat.saturating_add(self.tally.meat.into()),
            ..*before
        };
        self.missions.enter(&mut progress);
        progress
    }
}
