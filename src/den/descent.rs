//! A game of the Den from its opening to its end, as the shell sees it.

mod saving;
mod scenes;

use super::{
    checkpoint::{Draft, Wounds},
    demo,
    game::{Activity, Departure, Game, Unhashed},
    items::ItemSet,
    menu::StartMenu,
    pack::{Marks, Pack},
    progress::Progress,
    report::report,
    sound,
    story::Story,
    view::{self, View},
};
use crate::{
    dice::Seed,
    mode::{self, Exit, Host, Mode, Outcome, Records, Role, Screen, Setup},
    outfit::{Hero, Outfit},
    run::Run,
    save::{self, Rank, Saves},
    skirmish::Skirmish,
    ui::Text,
    vault::Vault,
};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};
use saving::Unsaved;
use scenes::NextScene;

pub static GAMES: &[&mode::Game] = &[&mode::Game {
    about: "A dungeon shooter, with one life",
    records: Some(Records { table: save::DEN_RECORDS, tie_break: None }),
    extra: Some(&mode::Game {
        role: Role::Page,
        ..mode::Game::new("ITEMS", Host::Book, Screen::Other)
    }),
    saved: |saves| Some(Text::from(view::FLOOR_NAMES[usize::from(Pack::saved(saves)?.floor - 1)])),
    ..mode::Game::new("DEN", Host::Den, Screen::Den)
}];

pub static DEMO: mode::Game =
    mode::Game { role: Role::Demo, ..mode::Game::new("DEN DEMO", Host::Den, Screen::Title) };

/// What is on.
#[derive(Hash)]
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Scene {
    Menu(StartMenu),
    Story(Story),
    Rooms(Unhashed<View>),
    Dash(Run),
    Vault(Vault),
    Skirmish(Skirmish),
}

#[derive(Hash)]
pub struct Den {
    progress: Progress,
    /// What the cartridge lacks of the game.
    unsaved: Unsaved,
    /// The hearts that the cartridge has.
    wounds: Wounds,
    draft: Unhashed<Draft>,
    /// Whether the game has begun, and so is on the cartridge until it is decided.
    has_begun: bool,
    /// Whether it has been won or lost, after which nothing more of it is saved.
    is_decided: bool,
    reduced_flashing: bool,
    outfit: Outfit,
    /// In the demo, the pad that plays it.
    demo: Option<Unhashed<Input>>,
    next: Option<NextScene>,
    scene: Scene,
    game: Game,
}

impl Den {
    /// The saved game, or a new one; with a winter to choose, the menu that asks comes first.
    #[inline(always)]
    pub fn start(setup: &Setup, saves: &Saves) -> Self {
        let progress = Progress::read(saves);
        let saved = Pack::saved(saves).filter(|_| setup.continued);
        let is_demo = setup.game.role == Role::Demo;
        let pack = match saved {
            _ if is_demo => demo::pack(setup.seed),
            Some(pack) => pack,
            None => Pack::new(setup.seed, progress.wins).led_by(setup.outfit.hero),
        };
        let first = (saved.is_none() && progress.wins == 0).then_some(NextScene::Opening);
        Self {
            progress,
            unsaved: Unsaved::Nothing,
            wounds: Wounds::of(&pack),
            draft: Unhashed::default(),
            has_begun: saved.is_some(),
            is_decided: false,
            reduced_flashing: setup.reduced_flashing,
            outfit: setup.outfit,
            demo: is_demo.then(Unhashed::default),
            next: if is_demo { Some(NextScene::Floor) } else { first },
            scene: Scene::Menu(StartMenu::new(&progress)),
            game: Game::with(Pack {
                lessons: if is_demo { pack.lessons } else { progress.lessons },
                ..pack
            }),
        }
    }

    /// For bots to read.
    pub const fn scene(&self) -> &Scene {
        &self.scene
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The game that is on inside this one.
    #[inline(never)]
    fn guest(&self) -> Option<&dyn Mode> {
        match &self.scene {
            Scene::Menu(_) | Scene::Rooms(_) => None,
            Scene::Story(story) => Some(story),
            Scene::Dash(run) => Some(run),
            Scene::Vault(vault) => Some(vault),
            Scene::Skirmish(skirmish) => Some(skirmish),
        }
    }

    #[inline(never)]
    fn guest_mut(&mut self) -> Option<&mut dyn Mode> {
        match &mut self.scene {
            Scene::Menu(_) | Scene::Rooms(_) => None,
            Scene::Story(story) => Some(story),
            Scene::Dash(run) => Some(run),
            Scene::Vault(vault) => Some(vault),
            Scene::Skirmish(skirmish) => Some(skirmish),
        }
    }

    /// A game that is continued keeps its wolf, which wears no other wolf's coat.
    fn fur(&self) -> crate::outfit::Fur {
        let hero = self.game.pack.hero;
        if hero == self.outfit.hero { self.outfit.fur } else { hero.fur() }
    }

    fn play_rooms(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        let departure = self.game.tick(input);
        if !self.game.arena.noises.is_empty() {
            sound::play(&self.game, cues);
        }
        self.note_changes();
        if self.game.activity == Activity::Departing(Departure::Won) && !self.is_decided {
            self.count_win();
        }
        self.leave_rooms(departure?)
    }

    fn count_win(&mut self) {
        let won = self.game.pack.winter as u8 + 1;
        self.progress.wins = self.progress.wins.saturating_add(1);
        self.progress.winters_won = self.progress.winters_won.max(won);
        (self.progress.winter, self.is_decided) = (won, true);
    }
}

impl Mode for Den {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        self.game.withheld = ItemSet(self.outfit.withheld);
        if self.is_being_taken_up() {
            return false;
        }
        if let Some(next) = self.next.take() {
            self.enter(next, cues);
        }
        let fur = self.fur();
        match &mut self.scene {
            Scene::Menu(menu) => menu.load(frame, cues),
            Scene::Rooms(Unhashed(view)) => {
                view.load(&self.game, fur, self.reduced_flashing, frame)
            }
            _ => {}
        }
        self.guest_mut().is_none_or(|guest| guest.load(frame, cues))
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        if let Some(Unhashed(pad)) = &mut self.demo {
            demo::play(&mut self.game, pad);
            if !self.game.arena.noises.is_empty() {
                sound::play(&self.game, cues);
            }
            return None;
        }
        match &mut self.scene {
            Scene::Rooms(_) => self.play_rooms(input, cues),
            Scene::Menu(menu) => {
                self.game.pack.winter = menu.tick(input, cues)?;
                self.progress.winter = self.game.pack.winter as u8;
                self.next = Some(NextScene::Opening);
                None
            }
            _ => {
                let outcome = self.guest_mut()?.tick(input, cues)?;
                self.see_off(outcome)
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        match &mut self.scene {
            Scene::Rooms(Unhashed(view)) => view.draw(&self.game, frame, behind),
            Scene::Menu(menu) => menu.draw(frame),
            _ => self.guest_mut().into_iter().for_each(|guest| guest.draw(frame, behind)),
        }
    }

    fn wants_reload(&self) -> bool {
        self.next.is_some()
            || matches!(&self.scene, Scene::Story(story) if story.wants_reload())
            || matches!(&self.scene, Scene::Vault(vault) if vault.wants_reload())
    }

    fn is_in_menu(&self) -> bool {
        matches!(self.scene, Scene::Menu(_))
    }

    /// A notice would take the sprites of a line from what can hurt.
    fn has_room_for_a_notice(&self) -> bool {
        match self.guest() {
            Some(guest) => guest.has_room_for_a_notice(),
            None => self.game.foe_count == 0 && self.game.arena.bolts.is_empty(),
        }
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        match (&self.scene, self.guest()) {
            (Scene::Rooms(_), _) => view::describe(&self.game, frame, row),
            (_, Some(guest)) => guest.describe(frame, row),
            _ => row,
        }
    }

    fn pages(&self) -> u8 {
        match &self.scene {
            Scene::Rooms(_) => 1 + view::inventory::pages(&self.game),
            _ => self.guest().map_or(1, Mode::pages),
        }
    }

    fn describe_page(&self, page: u8, frame: &mut Frame, row: u8) -> u8 {
        match self.guest() {
            Some(guest) => guest.describe_page(page, frame, row),
            None => view::inventory::describe(&self.game, page - 1, frame, row),
        }
    }

    fn resume(&mut self, frame: &mut Frame) {
        match &mut self.scene {
            Scene::Rooms(Unhashed(view)) => view.resume(&self.game, frame),
            _ => self.guest_mut().into_iter().for_each(|guest| guest.resume(frame)),
        }
    }

    fn score(&self) -> u16 {
        self.game.pack.score
    }

    fn screen(&self) -> Option<Screen> {
        match self.scene {
            Scene::Vault(_) => Some(Screen::Vault),
            Scene::Skirmish(_) => Some(Screen::Skirmish),
            _ => None,
        }
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.game.pack.seed)
    }

    fn hero(&self) -> Option<Hero> {
        Some(self.game.pack.hero)
    }

    fn save(&mut self, saves: &mut Saves) {
        if self.is_decided || self.demo.is_some() {
            return;
        }
        match &mut self.scene {
            Scene::Vault(vault) => vault.save(saves),
            Scene::Skirmish(skirmish) => skirmish.save(saves),
            _ => {}
        }
        self.save_a_step(saves);
    }

    fn catch_up(&mut self, saves: &mut Saves) {
        if let Scene::Vault(vault) = &mut self.scene {
            vault.catch_up(saves);
        }
    }

    fn is_decided(&self) -> bool {
        self.is_decided
    }

    fn finish(&mut self, _: Option<Rank>, saves: &mut Saves) {
        if self.demo.is_some() {
            return;
        }
        self.is_decided = true;
        report(&self.game, saves);
        self.progress.note(&self.game.pack);
        self.progress.write(saves);
        saves.clear(save::DEN_GAME);
        saves.clear(save::DEN_HEARTS);
    }

    fn suspend(&mut self, saves: &mut Saves) -> bool {
        self.catch_up(saves);
        if self.draft.0.is_open() && matches!(self.scene, Scene::Rooms(_)) && !self.is_decided {
            self.write(Unsaved::Floor, saves);
        } else if self.pay_for_dash() {
            self.write(Unsaved::Pack, saves);
        }
        report(&self.game, saves);
        self.has_begun && !self.is_decided
    }

    fn restart_name(&self) -> &'static str {
        "NEW GAME"
    }

    fn warning(&self, exit: Exit) -> Option<&'static str> {
        match exit {
            Exit::Restart => self.has_begun.then_some("This game will be lost for good."),
            Exit::Quit => self
                .game
                .pack
                .marks
                .contains(Marks::FIGHTING)
                .then_some("This fight will restart, tougher."),
        }
    }

    fn focus(&self) -> Option<i16> {
        match &self.scene {
            Scene::Rooms(Unhashed(view)) => Some(view.focus()),
            _ => self.guest()?.focus(),
        }
    }

    fn summarise(&self, frame: &mut Frame, row: u8) -> u8 {
        view::summarise(&self.game, &self.progress, frame, row)
    }

    fn is_busy(&self) -> bool {
        // A hit's stop leaves time to spare, and so a wound is saved at once in any crowd.
        let is_fighting = || self.game.arena.hit_stop < 2 && self.game.is_busy();
        self.guest().map_or_else(is_fighting, Mode::is_busy)
    }

    fn is_real_time(&self) -> bool {
        self.guest().is_none_or(Mode::is_real_time)
    }
}
