//! What the cartridge remembers when the power is off.
//!
//! A game lists its [`Section`]s, each with a name and a size, and keeps a [`Store`]. It reads and
//! changes the store at any time, and calls [`Store::sync`] once a frame to write the changes out.
//!
//! ```
//! use rimekit::save::{Memory, Section, Store, room};
//!
//! const BEST: Section = Section::new("best score", 2);
//! const SECTIONS: &[Section] = &[BEST];
//!
//! let mut chip = Memory::default(); // `hw::SaveChip` on the console
//! let mut store = Store::<{ room(SECTIONS) }>::new(SECTIONS);
//! store.open(&mut chip);
//! let best: u16 = store.get(BEST).unwrap_or(0);
//! store.set(BEST, &(best + 100));
//! store.sync(&mut chip, 128); // in every frame
//! # assert!(!store.is_writing());
//! ```
//!
//! - **All or nothing.** What is set between two calls of `sync` reaches the chip together or not
//!   at all, whenever the power goes. Only a chip with no room for both versions of it all takes it
//!   in parts, of whole sections and in the order of their list.
//! - **By name.** Sections may be added, resized and reordered from one version of a game to the
//!   next. [`Name`] does the same for the rows of a table.
//! - **The chip is right.** Loading an emulator's save state puts the store back in time, but not
//!   the chip. `sync` notices, and reads the chip again.
//! - **Any chip.** [`room`] refuses at build time what would not fit in 8 KiB. With no chip, the
//!   store keeps everything until the power goes.

mod layout;
mod name;
mod ram;
mod section;
mod store;
mod stored;
#[cfg(test)]
mod tests;

pub use name::Name;
pub use ram::{Memory, SAVE_RAM_BYTES, SaveRam};
pub use section::{MOST_SECTIONS, Section, room};
pub use store::{Status, Store};
pub use stored::{Reader, Stored, Writer};
