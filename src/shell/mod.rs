//! Which screen is on: the title with its pages, a game, and the panels that drop over one.

mod app;
mod demo;
mod game_over;
mod overlay;
mod pause;
pub mod stage;
mod title;

pub use app::{App, Screen, Stage};
pub(crate) use overlay::Overlay;
pub use title::{PageName, Title};

use crate::{dice::Seed, shell::stage::Game};

/// Where a menu leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Next {
    /// The title, from a game.
    Title(PageName),
    /// Another page of the title.
    Page(PageName),
    /// A game, on a given seed or a fresh one.
    Play(Game, Option<Seed>),
    /// The same game, which wants to load again.
    Reload,
}
