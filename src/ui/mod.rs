//! Panels, menus and keys, which the shell and the modes both use.

pub(crate) mod editor;
pub(crate) mod headline;
pub(crate) mod keys;
pub mod panel;

pub(crate) use keys::Keys;
