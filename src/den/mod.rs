//! The Den: a top-down roguelike of six floors, with the Vault and the Skirmish inside it.

pub mod skirmish;
pub mod vault;
