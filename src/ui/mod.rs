//! Panels, text, keys and backdrops, which the shell and the modes both use.

mod decoration;
pub(crate) mod editor;
pub mod fur;
pub(crate) mod headline;
pub mod icon;
pub(crate) mod keys;
pub mod panel;
pub mod scenery;
mod text;
pub mod thaw;

pub(crate) use decoration::{has_time_to_decorate, has_time_to_draw};
pub(crate) use icon::icons;
pub(crate) use keys::Keys;
pub use text::Text;
