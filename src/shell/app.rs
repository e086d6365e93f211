//! The whole cartridge, one frame at a time: which screen is on, and the fades between them.

use crate::{
    art::common,
    dice::{Dice, Seed},
    save::{Saves, Table},
    shell::{
        Next, Overlay, PageName, Title, demo,
        stage::{Game, Match},
    },
    sound::Effect,
    ui::Keys,
};
pub use crate::{mode::Screen, shell::stage::Stage};
use rimekit::{
    audio::Cues,
    clock::{Behind, Clock, Region},
    gfx::{Display, Frame, Level, PaletteLine, Plane},
    input::{Buttons, Input},
    save::SaveRam,
};

/// How many bytes of the save a frame writes: few while a game needs the time.
const SAVE_BYTES_IN_PLAY: u16 = 16;
const SAVE_BYTES_IN_MENUS: u16 = 200;
/// Full brightness, in eighths.
const LIT: u8 = 8;

/// Where the picture is on its way from one screen to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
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
    phase: Phase,
    /// The brightness, and how much of it a fade takes in a frame.
    light: u8,
    fade_step: u8,
    /// The game on the stage, or the last one.
    playing: Match,
    /// The seed entered at the title, kept for the return there.
    chosen_seed: Option<Seed>,
    overlay: Option<Overlay>,
    stage: Stage,
    saves: Saves,
}

impl App {
    pub fn new(region: Region, ram: &mut impl SaveRam) -> Self {
        Self {
            clock: Clock::new(region),
            input: Input::default(),
            keys: Keys::default(),
            ticks: 0,
            phase: Phase::Booting,
            light: 0,
            fade_step: 1,
            playing: Match { game: Game::Run, seed: Seed::default(), seed_was_chosen: false },
            chosen_seed: None,
            overlay: None,
            stage: Stage::Title(Title::new(PageName::Menu, None)),
            saves: Saves::read(ram),
        }
    }

    /// Follows a 50/60 Hz switch.
    #[inline]
    pub fn set_region(&mut self, region: Region) {
        self.clock.set_region(region);
    }

    /// Plays the one or two ticks of a frame, and describes its picture.
    pub fn frame(
        &mut self,
        held: [Buttons; 2],
        frame: &mut Frame,
        cues: &mut Cues,
        ram: &mut impl SaveRam,
    ) {
        for _ in 0..self.clock.next_frame() {
            self.ticks = self.ticks.wrapping_add(1);
            self.input.advance(held);
            if self.phase == Phase::Showing
                && let Some(next) = self.tick(cues)
            {
                self.leave(next, cues);
            }
        }
        if self.phase != Phase::Showing || self.light != LIT {
            self.change_screens(frame, cues);
        }
        if self.light > 0 {
            self.draw(frame);
        }
        if self.saves.is_writing() {
            let in_play = self.overlay.is_none() && self.stage.mode().is_some();
            self.saves
                .write_some(ram, if in_play { SAVE_BYTES_IN_PLAY } else { SAVE_BYTES_IN_MENUS });
        }
    }

    fn tick(&mut self, cues: &mut Cues) -> Option<Next> {
        let Self { input, keys, playing, overlay, stage, saves, .. } = self;
        if let Some(open) = overlay {
            if !open.is_gone() {
                keys.advance(input);
                return open.tick(*keys, stage, playing, saves, cues);
            }
            *overlay = None;
            cues.resume();
        }
        if let Stage::Title(title) = stage {
            keys.advance(input);
            return title.tick(*keys, saves, cues);
        }
        let pressed = input.pads[0].pressed | input.pads[1].pressed;
        let way_out = match playing.game {
            Game::Demo => Some((Buttons::all(), PageName::Menu)),
            Game::Book => Some((Buttons::START, PageName::Records(Table::Den))),
            _ => None,
        };
        let mode = stage.mode_mut()?;
        if let Some((buttons, page)) = way_out {
            let ends = pressed.intersects(buttons) || mode.tick(input, cues).is_some();
            return ends.then_some(Next::Title(page));
        }
        if pressed.intersects(Buttons::START | Buttons::B) && mode.is_in_menu() {
            if pressed.contains(Buttons::B) {
                return Some(Next::Title(PageName::Menu));
            }
        } else if pressed.contains(Buttons::START) {
            *overlay = Some(Overlay::pause(cues));
            return None;
        }
        if let Some(outcome) = mode.tick(input, cues) {
            *overlay = Some(Overlay::game_over(outcome));
        }
        let wants_reload = overlay.is_none() && mode.wants_reload();
        stage.keep_progress(playing, saves);
        wants_reload.then_some(Next::Reload)
    }

    /// Starts the fade to another screen.
    #[inline(never)]
    fn leave(&mut self, next: Next, cues: &mut Cues) {
        let (effect, fade_step) = match next {
            Next::Reload | Next::Play(Game::Demo, _) => (None, 1),
            Next::Title(_) => (self.overlay.is_some().then_some(Effect::MenuBack), 1),
            Next::Page(PageName::Menu) => (Some(Effect::MenuBack), 2),
            Next::Page(_) => (Some(Effect::MenuChoose), 2),
            // A retry must be over before the player has looked up.
            Next::Play(..) => {
                (Some(Effect::MenuChoose), if self.overlay.is_some() { LIT } else { 2 })
            }
        };
        effect.into_iter().for_each(|effect| cues.play(effect));
        if self.overlay.is_some() {
            cues.stop();
            cues.resume();
        }
        (self.phase, self.fade_step) = (Phase::FadingOut(next), fade_step);
    }

    #[inline(never)]
    fn change_screens(&mut self, frame: &mut Frame, cues: &mut Cues) {
        if self.phase == Phase::Booting {
            let options = self.saves.options();
            cues.levels(options.music, options.effects);
            frame.load_tiles(&common::TILES);
            self.phase = Phase::Loading;
        }
        if let Phase::Entering(next) = self.phase {
            self.enter(next);
            self.phase = Phase::Clearing;
        }
        if self.phase == Phase::Clearing && frame.is_loaded() {
            self.phase = Phase::Loading;
        }
        match self.phase {
            Phase::FadingOut(next) => {
                self.light = self.light.saturating_sub(self.fade_step);
                if self.light == 0 {
                    clear(frame, next);
                    self.phase = Phase::Entering(next);
                }
            }
            Phase::Loading => {
                *frame.palettes.line(PaletteLine::Zero) = common::CAST;
                if self.stage.load(frame, &self.saves, cues) {
                    self.stage.keep_progress(&mut self.playing, &mut self.saves);
                    if self.is_demo() {
                        demo::load(frame);
                    }
                    self.phase = Phase::Sending;
                }
            }
            Phase::Sending if !frame.is_loaded() => {}
            Phase::Sending | Phase::Showing => {
                self.phase = Phase::Showing;
                self.light = LIT.min(self.light + self.fade_step.min(2));
            }
            Phase::Booting | Phase::Entering(_) | Phase::Clearing => {}
        }
        frame.palettes.set_brightness(Level::eighths(self.light));
    }

    /// Puts what comes next on the stage.
    fn enter(&mut self, next: Next) {
        self.overlay = None;
        if let Stage::Title(title) = &self.stage {
            self.chosen_seed = title.chosen_seed();
        }
        match (next, &mut self.stage) {
            (Next::Reload, _) => {}
            (Next::Page(page), Stage::Title(title)) => title.turn_to(page),
            (Next::Page(page) | Next::Title(page), stage) => {
                stage.set(|| Stage::Title(Title::new(page, self.chosen_seed)));
            }
            (Next::Play(game, seed), stage) => {
                // Playing the last game's seed once more does not make it the seed of retries.
                let again = stage.mode().is_some() && game == self.playing.game;
                let seed_was_chosen = seed.is_some() && (!again || self.playing.seed_was_chosen);
                let fresh = Dice::stream(Seed(self.ticks as u16), (self.ticks >> 16) as u16).roll();
                self.playing = Match { game, seed: seed.unwrap_or(Seed(fresh)), seed_was_chosen };
                stage.start(&mut self.playing, &self.saves);
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Stage::Title(title) = &mut self.stage {
            return title.draw(frame, &self.saves);
        }
        let Some(mode) = self.stage.mode_mut() else { return };
        if let Some(overlay) = &mut self.overlay {
            return overlay.draw(frame, mode, &self.playing, &self.saves);
        }
        if self.playing.game == Game::Demo {
            demo::draw(&mut frame.sprites, self.ticks as u16);
        }
        // A picture that stands still lies behind no tick.
        let moving = self.phase == Phase::Showing;
        mode.draw(frame, if moving { self.clock.behind() } else { Behind::default() });
    }

    fn is_demo(&self) -> bool {
        self.playing.game == Game::Demo && self.stage.mode().is_some()
    }

    pub fn screen(&self) -> Screen {
        match (&self.overlay, &self.stage) {
            (Some(overlay), _) => overlay.screen(),
            (_, Stage::Title(title)) if title.page() == PageName::Menu => Screen::Title,
            (_, Stage::Title(_)) => Screen::Other,
            (_, stage) => stage.screen(self.playing.game),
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

    /// Whether the screen takes input: it is neither fading out nor loading.
    pub fn is_showing(&self) -> bool {
        self.phase == Phase::Showing
    }

    pub const fn saves(&self) -> &Saves {
        &self.saves
    }
}

/// Leaves the picture as `Mode::load` expects to find it.
fn clear(frame: &mut Frame, next: Next) {
    frame.window.clear();
    if !matches!(next, Next::Page(_)) {
        *frame.display_mut() = Display::default();
        frame.load_blank(Plane::Front);
        frame.load_blank(Plane::Back);
    }
}
