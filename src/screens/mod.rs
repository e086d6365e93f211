//! The menus: the title with its pages, and the panels that drop over a game.

pub(crate) mod demo;
mod editor;
mod game_over;
mod headline;
mod keys;
mod overlay;
pub mod panel;
mod pause;
mod title;

pub(crate) use keys::Keys;
pub(crate) use overlay::Overlay;
pub use title::{PageName, Title};

use crate::{dice::Seed, stage::Game};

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
