//! What the menus can start, and what each of those keeps in the save.

use super::{ghost::Ghost, start::Rules};
use crate::{
    mode::{Game, Host, Records, Role, Screen},
    save::{self, Saves},
};
use rimekit::save::Section;

/// The title's RUN.
pub static GAMES: &[&Game] = &[&HUNT, &CLASSIC];
pub static RACE: &[&Game] = &[&Game {
    about: "Two wolves, one course, best of 3",
    players: 2,
    ..Game::new("RACE", Host::Run, Screen::Run)
}];
pub static DEMO: Game = Game { role: Role::Demo, ..Game::new("DEMO", Host::Run, Screen::Title) };

/// The last run, with the credits.
pub static FINALE: Game = Game::new("SPRING", Host::Run, Screen::Run);

static HUNT: Game = Game {
    about: "Bounce on prey and outrun giants",
    records: Some(Records { table: save::HUNT_RECORDS, tie_break: None }),
    extra: Some(&HUNT_GHOST),
    ..Game::new("HUNT", Host::Run, Screen::Run)
};
static CLASSIC: Game = Game {
    about: "The plain run: one slip ends it",
    records: Some(Records { table: save::CLASSIC_RECORDS, tie_break: None }),
    extra: Some(&CLASSIC_GHOST),
    ..Game::new("CLASSIC", Host::Run, Screen::Run)
};
static HUNT_GHOST: Game = Game {
    records: Some(Records { table: save::HUNT_RECORDS, tie_break: None }),
    retry: Some(&HUNT),
    is_available: |saves| saved_ghost(saves, Rules::Hunt).is_some(),
    ..Game::new("HUNT THE GHOST", Host::Run, Screen::Run)
};
static CLASSIC_GHOST: Game = Game {
    records: Some(Records { table: save::CLASSIC_RECORDS, tie_break: None }),
    retry: Some(&CLASSIC),
    is_available: |saves| saved_ghost(saves, Rules::Classic).is_some(),
    ..Game::new("RACE THE GHOST", Host::Run, Screen::Run)
};

pub(super) fn rules(game: &Game) -> Rules {
    if game == &CLASSIC || game == &CLASSIC_GHOST { Rules::Classic } else { Rules::Hunt }
}

pub(super) fn has_ghost(game: &Game) -> bool {
    game == &HUNT_GHOST || game == &CLASSIC_GHOST
}

pub(super) const fn ghost_section(rules: Rules) -> Section {
    match rules {
        Rules::Hunt => save::HUNT_GHOST,
        Rules::Classic => save::CLASSIC_GHOST,
    }
}

/// The bytes of the best run, if it can still be replayed.
pub(super) fn saved_ghost(saves: &Saves, rules: Rules) -> Option<&[u8]> {
    Some(saves.bytes(ghost_section(rules))).filter(|bytes| Ghost::replays(bytes, rules))
}
