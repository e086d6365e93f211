//! The rows of `res/den/wolves.csv`: how each wolf fights before it has any item.

use super::{Hook, Powers, Stats};
use crate::outfit::Hero;

#[derive(Debug)]
pub struct Style {
    pub says: &'static str,
    pub stats: Stats,
    pub powers: Powers,
    pub hook: Option<Hook>,
    /// The pixels that a pounce covers.
    pub leap: u8,
    /// Ticks from the start of one pounce to the next.
    pub breath: u8,
}

// `Style::of`.
include!(concat!(env!("OUT_DIR"), "/den_wolves.rs"));
