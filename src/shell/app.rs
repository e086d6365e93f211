//! The whole cartridge, one frame at a time: which screen is on, and the fades between them.

use super::{
    Next, PageName, Stage, Title, demo,
    overlay::Overlay,
    pads::Pads,
    playing::{Playing, Session},
    stage::{self, DEMOS, FINALE},
    title::Question,
};
use crate::{
    art::common,
    camp::{self, Camp, CampPage, Destination, Herald, Standing, stations::Station},
    dice::{Dice, Seed},
    mode::{Game, Mode, Role, Screen, Setup},
    outfit::Outfit,
    save::{Edition, Saves},
    sound::Effect,
    ui::Keys,
};
use rimekit::{
    audio::Cues,
    clock::{Behind, Clock, Region},
    gfx::{Display, Frame, Level, PaletteLine, Plane},
    input::{Buttons, Input, PadKind},
    replace,
    save::{SaveRam, Status},
};

/// How many bytes of the save a frame writes: few while a game needs the time, and all that are
/// left while the picture is dark.
const SAVE_BYTES_WHEN_BUSY: u16 = 32;
const SAVE_BYTES_IN_PLAY: u16 = 128;
const SAVE_BYTES_IN_MENUS: u16 = 384;
/// Full brightness, in eighths.
const LIT: u8 = 8;

/// Where the picture is on its way from one screen to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Transition {
    /// After Reset, which leaves video memory blank.
    Booting,
    Showing,
    FadingOut(Next),
    /// The picture is dark, and the planes are being cleared for what comes next.
    Entering(Next),
    Clearing,
    Loading,
    Sending,
}

#[derive(Hash)]
pub struct App {
    clock: Clock,
    input: Input,
    keys: Keys,
    ticks: u32,
    transition: Transition,
    /// The brightness, and how much of it a fade takes in a frame.
    light: u8,
    fade_step: u8,
    /// The game on the stage, or the last one.
    playing: Playing,
    herald: Herald,
    pads: Pads,
    /// The seed entered at the title, kept for the return there.
    chosen_seed: Option<Seed>,
    /// Where a demo or a book leads when it ends.
    way_back: Next,
    /// How long a demo may still go on.
    demo_ticks: u16,
    overlay: Option<Overlay>,
    stage: Stage,
    saves: Saves,
}

impl App {
    /// The first frame reads the saves.
    #[inline(always)]
    pub fn new(region: Region) -> Self {
        Self {
            clock: Clock::new(region),
            input: Input::default(),
            keys: Keys::default(),
            ticks: 0,
            transition: Transition::Booting,
            light: 0,
            fade_step: 1,
            playing: Playing::new(DEMOS[0], Seed::default(), false),
            herald: Herald::default(),
            pads: Pads::default(),
            chosen_seed: None,
            way_back: Next::Title(PageName::Menu),
            demo_ticks: 0,
            overlay: None,
            stage: Stage::Title(Title::new(PageName::Menu, None)),
            saves: Saves::default(),
        }
    }

    /// Follows a 50/60 Hz switch.
    #[inline]
    pub fn set_region(&mut self, region: Region) {
        self.clock.set_region(region);
    }

    /// Tells it what is plugged in, so that a game can pause when its pad is pulled out.
    pub const fn set_pads(&mut self, kinds: [PadKind; 2]) {
        self.pads.kinds = kinds;
    }

    /// Plays the one or two ticks of a frame, and describes its picture.
    pub fn frame(
        &mut self,
        held: [Buttons; 2],
        frame: &mut Frame,
        cues: &mut Cues,
        ram: &mut impl SaveRam,
    ) {
        // First, so that after a save state has been loaded, the ticks change the cartridge's own.
        self.saves.write_some(ram, self.save_budget());
        for _ in 0..self.clock.next_frame() {
            self.ticks = self.ticks.wrapping_add(1);
            self.input.advance(held);
            if self.transition == Transition::Showing
                && let Some(next) = self.tick(cues)
            {
                self.leave(next, cues);
            }
        }
        if self.transition == Transition::Booting {
            self.boot(frame, cues, ram);
        }
        if self.transition != Transition::Showing || self.light != LIT {
            self.change_screens(frame, cues);
        }
        if self.light > 0 {
            self.draw(frame);
        }
    }

    #[inline]
    fn save_budget(&self) -> u16 {
        match self.light {
            _ if !self.saves.is_writing() => 0,
            0 => u16::MAX,
            _ if self.screen().is_play() => match self.stage.mode() {
                Some(mode) if mode.is_busy() => SAVE_BYTES_WHEN_BUSY,
                _ => SAVE_BYTES_IN_PLAY,
            },
            _ => SAVE_BYTES_IN_MENUS,
        }
    }

    #[inline(never)]
    fn boot(&mut self, frame: &mut Frame, cues: &mut Cues, ram: &mut impl SaveRam) {
        self.saves.load(ram, Edition::THIS);
        if let (Status::Foreign, Stage::Title(title)) = (self.saves.status(), &mut self.stage) {
            title.turn_to(PageName::Question(Question::ForeignSave));
        }
        let options = self.saves.options();
        cues.levels(options.music, options.effects);
        frame.load_tiles(&common::TILES);
        self.transition = Transition::Loading;
    }

    fn tick(&mut self, cues: &mut Cues) -> Option<Next> {
        let Self { input, keys, pads, playing, overlay, stage, saves, .. } = self;
        let Some(mode) = stage.mode_mut() else { return self.tick_menus(cues) };
        let is_pulled = pads.follow(input);
        if let Some(open) = overlay {
            if is_pulled && open.is_leaving() {
                open.reopen(cues);
            }
            if !open.is_gone() {
                keys.advance(input);
                return open.tick(*keys, &mut Session { mode, playing, saves }, cues);
            }
            *overlay = None;
            pads.resume();
            cues.resume();
            // The pause may have saved a report.
            self.herald.listen(true, &saves.reported, cues);
        }
        let pressed = input.pads[0].pressed | input.pads[1].pressed;
        let role = playing.game.role;
        if role != Role::Play {
            if role == Role::Demo && !pressed.is_empty() {
                return Some(Next::Title(PageName::Menu));
            }
            self.demo_ticks -= u16::from(role == Role::Demo);
            let is_over = self.demo_ticks == 0 || pressed.contains(Buttons::START);
            let ends = is_over || mode.tick(input, cues).is_some();
            let next = if ends { self.way_back } else { Next::Reload };
            return (ends || mode.wants_reload()).then_some(next);
        }
        if (is_pulled || pressed.intersects(Buttons::START | Buttons::B)) && mode.is_in_menu() {
            if pressed.contains(Buttons::B) {
                return Some(Next::Title(PageName::Menu));
            }
        } else if is_pulled || pressed.contains(Buttons::START) {
            *overlay = Some(Overlay::pause(cues));
            return None;
        }
        let outcome = mode.tick(&pads.arrange(input), cues);
        let has_reported = playing.follow(mode, outcome.is_some(), saves);
        self.herald.listen(has_reported, &saves.reported, cues);
        *overlay = outcome.map(Overlay::summary);
        (outcome.is_none() && mode.wants_reload()).then_some(Next::Reload)
    }

    /// A tick of the title or the camp.
    #[inline(never)]
    fn tick_menus(&mut self, cues: &mut Cues) -> Option<Next> {
        self.keys.advance(&self.input);
        let held = self.input.pads[0].held | self.input.pads[1].held;
        match &mut self.stage {
            Stage::Title(title) => title.tick(self.keys, &mut self.saves, cues),
            Stage::Camp(camp) => Some(match camp.tick(self.keys, held, &mut self.saves, cues)? {
                Destination::Page(page) => Next::CampPage(page),
                Destination::Title => Next::Title(PageName::Menu),
                Destination::BookOfItems => Next::Play(stage::book_of_items()?, None),
                Destination::Finale => Next::Play(FINALE, self.chosen_seed),
            }),
            _ => None,
        }
    }

    /// Starts the fade to another screen.
    #[inline(never)]
    fn leave(&mut self, next: Next, cues: &mut Cues) {
        let (effect, fade_step) = match next {
            Next::Reload => (None, 1),
            Next::Play(game, _) if game.role == Role::Demo => (None, 1),
            Next::Title(_) => {
                let is_chosen = self.overlay.is_some() || matches!(self.stage, Stage::Camp(_));
                (is_chosen.then_some(Effect::MenuBack), 1)
            }
            Next::Page(PageName::Menu) | Next::CampPage(CampPage::Scene) => {
                (Some(Effect::MenuBack), 2)
            }
            Next::Page(_) | Next::Camp | Next::CampPage(_) => (Some(Effect::MenuChoose), 2),
            // A retry must be over before the player has looked up.
            Next::Play(..) | Next::Replace(..) | Next::Continue(_) => {
                (Some(Effect::MenuChoose), if self.overlay.is_some() { LIT } else { 2 })
            }
        };
        if let Next::Play(game, _) | Next::Replace(game, _) | Next::Continue(game) = next {
            self.pads.start(game.players, &self.input);
        }
        effect.into_iter().for_each(|effect| cues.play(effect));
        if self.overlay.is_some() {
            cues.stop();
            cues.resume();
        }
        (self.transition, self.fade_step) = (Transition::FadingOut(next), fade_step);
    }

    #[inline(never)]
    fn change_screens(&mut self, frame: &mut Frame, cues: &mut Cues) {
        if let Transition::Entering(next) = self.transition {
            self.enter(next);
            self.transition = Transition::Clearing;
        }
        if self.transition == Transition::Clearing && frame.is_loaded() {
            self.transition = Transition::Loading;
        }
        match self.transition {
            Transition::FadingOut(next) => {
                self.light = self.light.saturating_sub(self.fade_step);
                if self.light == 0 {
                    clear(frame, next);
                    // The picture that is on is still lit, so this frame must not run late.
                    frame.allow_unpacking(0);
                    self.transition = Transition::Entering(next);
                }
            }
            Transition::Loading => {
                *frame.palettes.line(PaletteLine::Zero) = common::CAST;
                if self.load(frame, cues) {
                    self.transition = Transition::Sending;
                }
            }
            Transition::Sending if !frame.is_loaded() => {}
            Transition::Sending | Transition::Showing => {
                self.transition = Transition::Showing;
                self.light = LIT.min(self.light + self.fade_step.min(2));
            }
            Transition::Booting | Transition::Entering(_) | Transition::Clearing => {}
        }
        frame.palettes.set_brightness(Level::eighths(self.light));
    }

    /// Returns true once all is queued.
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        match &mut self.stage {
            Stage::Title(title) => title.load(frame, &mut self.saves, cues),
            Stage::Camp(camp) => camp.load(frame, cues),
            _ => {}
        }
        let Some(mode) = self.stage.mode_mut() else { return true };
        let is_loaded = mode.load(frame, cues);
        self.playing.seed = mode.seed().unwrap_or(self.playing.seed);
        if self.playing.game.role == Role::Play && self.playing.follow(mode, false, &mut self.saves)
        {
            self.herald.listen(true, &self.saves.reported, cues);
        }
        is_loaded
    }

    /// Puts what comes next on the stage.
    fn enter(&mut self, next: Next) {
        self.overlay = None;
        match &self.stage {
            Stage::Title(title) => {
                (self.chosen_seed, self.way_back) =
                    (title.chosen_seed(), Next::Title(title.sequel()));
            }
            Stage::Camp(_) => self.way_back = Next::Camp,
            _ => {}
        }
        match (next, &mut self.stage) {
            (Next::Reload, _) => {}
            (Next::Page(page), Stage::Title(title)) => title.turn_to(page),
            (Next::Page(page) | Next::Title(page), stage) => {
                replace(stage, || Stage::Title(Title::new(page, self.chosen_seed)));
            }
            (Next::CampPage(page), Stage::Camp(camp)) => camp.turn_to(page),
            (Next::Camp | Next::CampPage(_), stage) => {
                let at =
                    if matches!(stage, Stage::Book(_)) { Station::Items } else { Station::Heart };
                replace(stage, || Stage::Camp(Camp::new(at, &mut self.saves)));
            }
            (Next::Play(game, seed), _) => self.start(game, seed, false),
            (Next::Replace(game, seed), _) => {
                self.give_up(game);
                self.start(game, seed, false);
                self.playing.seed_was_chosen = seed.is_some();
            }
            (Next::Continue(game), _) => self.start(game, None, true),
        }
    }

    /// Ends a saved game as its pause would, so that it has its record and its bounty.
    #[inline(never)]
    fn give_up(&mut self, game: &'static Game) {
        self.start(game, None, true);
        if let Some(mode) = self.stage.mode_mut() {
            // A mode reads its saved game the first time that it is asked to save.
            mode.save(&mut self.saves);
            self.playing.seed = mode.seed().unwrap_or(self.playing.seed);
            self.playing.follow(mode, true, &mut self.saves);
        }
    }

    #[inline(never)]
    fn start(&mut self, game: &'static Game, chosen: Option<Seed>, continued: bool) {
        // The title's seed holds for a retry, even after a ghost has brought its own.
        let is_retry = self.stage.mode().is_some() && game.retry.is_none();
        let chosen = chosen.or(self.chosen_seed.filter(|_| is_retry));
        // Playing the last game's seed once more does not make it the seed of retries.
        let again = self.stage.mode().is_some() && game == self.playing.game;
        let seed_was_chosen = chosen.is_some() && (!again || self.playing.seed_was_chosen);
        let is_replay = match &self.stage {
            Stage::Title(title) => matches!(title.page(), PageName::Records(_)),
            _ => again && self.playing.is_replay,
        };
        let fresh = Dice::stream(Seed(self.ticks as u16), (self.ticks >> 16) as u16).roll();
        let standing = match game.role {
            Role::Play => camp::set_out(&mut self.saves),
            Role::Page | Role::Demo => Standing::read(&self.saves),
        };
        let outfit = if game.role == Role::Demo { Outfit::default() } else { standing.outfit() };
        let outfit = Outfit { scenery: if is_replay { 0 } else { outfit.scenery }, ..outfit };
        (self.herald, self.demo_ticks) = (Herald::new(&standing), demo::TICKS);
        let setup = Setup {
            game,
            seed: chosen.unwrap_or(Seed(fresh)),
            continued,
            reduced_flashing: self.saves.options().reduced_flashing,
            best: game.records.map_or(0, |records| self.saves.best_score(records.table)),
            outfit,
        };
        self.stage.start(&setup, &self.saves);
        let seed = self.stage.mode().and_then(Mode::seed).unwrap_or(setup.seed);
        self.playing = Playing { is_replay, ..Playing::new(game, seed, seed_was_chosen) };
    }

    fn draw(&mut self, frame: &mut Frame) {
        let Some(mode) = self.stage.mode_mut() else {
            return match &mut self.stage {
                Stage::Title(title) => title.draw(frame, &self.saves),
                Stage::Camp(camp) => camp.draw(frame),
                _ => {}
            };
        };
        if let Some(overlay) = &mut self.overlay {
            return overlay.draw(frame, mode, &self.playing, &self.saves);
        }
        if self.playing.game.role == Role::Demo {
            demo::draw(&mut frame.sprites, self.ticks as u16);
        }
        if self.herald.has_a_notice() && mode.has_room_for_a_notice() {
            self.herald.draw(&mut frame.sprites);
        }
        // A picture that stands still lies behind no tick.
        let moving = self.transition == Transition::Showing;
        mode.draw(frame, if moving { self.clock.behind() } else { Behind::default() });
    }

    pub fn screen(&self) -> Screen {
        match (&self.overlay, &self.stage) {
            (Some(overlay), _) => overlay.screen(),
            (_, Stage::Title(title))
                if matches!(title.page(), PageName::Menu | PageName::Tale(_)) =>
            {
                Screen::Title
            }
            (_, Stage::Title(_) | Stage::Camp(_)) => Screen::Other,
            (_, stage) => stage.mode().and_then(Mode::screen).unwrap_or(self.playing.game.screen),
        }
    }

    /// Since Reset, on every screen.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// That of the game on the stage, or 0.
    pub fn score(&self) -> u16 {
        self.stage.mode().map_or(0, |mode| mode.score())
    }

    /// That of the game on the stage, or of the last one.
    pub const fn seed(&self) -> Seed {
        self.playing.seed
    }

    /// What is on, for bots to read.
    pub const fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Whether the screen takes input: it is not fading out, loading or coming out of a pause.
    pub fn is_showing(&self) -> bool {
        self.transition == Transition::Showing
            && !self.overlay.as_ref().is_some_and(Overlay::is_leaving)
    }

    pub const fn saves(&self) -> &Saves {
        &self.saves
    }
}

/// Leaves the picture as `Mode::load` expects to find it.
fn clear(frame: &mut Frame, next: Next) {
    frame.window.clear();
    if !matches!(next, Next::Page(_) | Next::CampPage(_)) {
        *frame.display_mut() = Display::default();
        frame.load_blank(Plane::Front);
        frame.load_blank(Plane::Back);
    }
}
