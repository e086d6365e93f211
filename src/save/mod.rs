//! What this game stores, in the kit's [`Store`]. docs/saves.md has the format.

mod format_1;
mod options;
mod records;
mod report;
mod sections;
#[cfg(test)]
pub(crate) mod tests;
mod identity {
    use rimekit::save::Name;
    include!(concat!(env!("OUT_DIR"), "/identity.rs"));
}

pub use options::Options;
pub use records::{Initials, LETTERS, RANKS, Rank, Record};
pub use report::{Fact, Report};
pub use sections::*;

use crate::dice::Seed;
use core::ops::{Deref, DerefMut};
use rimekit::save::{Name, SaveRam, Status, Store, room};

rimekit::stored!(Seed { 0 });

/// Which ROM a save is for.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Edition {
    /// `None` for the plain game.
    pub mod_name: Option<&'static str>,
    /// The rows of the mod's own table of items, if it has one.
    pub mod_items: Option<&'static [Name]>,
}

impl Edition {
    /// The one that is being built.
    pub const THIS: Self = Self { mod_name: identity::MOD_NAME, mod_items: identity::MOD_ITEMS };
}

/// The store, with the options and the records. A mode reads and sets its own sections.
#[derive(Clone, Debug)]
pub struct Saves {
    store: Store<{ room(SECTIONS) }>,
    /// What the game in hand has told of itself.
    pub reported: Report,
}

impl core::hash::Hash for Saves {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.store.hash(state);
    }
}

/// Blank, and on no cartridge.
impl Default for Saves {
    #[inline(always)]
    fn default() -> Self {
        const { Self { store: Store::new(SECTIONS), reported: Report::EMPTY } }
    }
}

impl Deref for Saves {
    type Target = Store<{ room(SECTIONS) }>;

    fn deref(&self) -> &Self::Target {
        &self.store
    }
}

impl DerefMut for Saves {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.store
    }
}

impl Saves {
    /// Reads the cartridge, and brings a save of format 1 up to date.
    #[inline(never)]
    pub fn load(&mut self, ram: &mut impl SaveRam, edition: Edition) {
        match edition.mod_name {
            Some(name) => self.open_as_mod(ram, name),
            None => self.open(ram),
        }
        if self.is_new() && self.status() == Status::Saving {
            format_1::migrate(self, ram, edition);
        }
    }

    /// Writes about `most` bytes of what has changed. Call it in every frame.
    #[inline]
    pub fn write_some(&mut self, ram: &mut impl SaveRam, most: u16) {
        // A save state can bring a running game to a cartridge that it has never read.
        if self.sync(ram, most) && self.is_new() {
            self.load(ram, Edition::THIS);
        }
    }

    /// False if nothing is written. All is still kept until the power goes.
    pub fn is_working(&self) -> bool {
        self.status() == Status::Saving
    }

    /// Forgets everything but the options.
    pub fn erase(&mut self) {
        SECTIONS[1..].iter().for_each(|&section| self.clear(section));
    }
}
