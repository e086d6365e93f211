//! Which screen is on: the title with its pages, the camp, a game, and the panels that drop over one.
//!
//! Only `stage` knows the modes. All else works on [`Mode`](crate::mode::Mode) and [`Game`].

mod app;
mod demo;
mod overlay;
mod pads;
mod pause;
mod playing;
mod stage;
mod summary;
mod title;

pub use crate::mode::Screen;
pub use app::App;
pub use stage::Stage;
pub use title::{PageName, Title};

use crate::{camp::CampPage, dice::Seed, mode::Game};

/// Where a menu leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Next {
    /// A page of the title, with its scene loaded afresh.
    Title(PageName),
    /// Another page of the title.
    Page(PageName),
    Camp,
    CampPage(CampPage),
    /// A new game, on a given seed or a fresh one.
    Play(&'static Game, Option<Seed>),
    /// The same, after the saved one has been given up.
    Replace(&'static Game, Option<Seed>),
    /// A game that was saved.
    Continue(&'static Game),
    /// The same game, which wants to load again.
    Reload,
}
