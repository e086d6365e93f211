//! Times the making of the Vaults that take the most work.

use rimefang::{
    dice::Seed,
    vault::{puzzle::Puzzle, series::Rank},
};
use rimekit::hw::debug;

/// Seeds and Vault numbers, which `cargo xtask prove vault` finds.
static COSTLIEST: &[(u16, u8)] = &include!("costliest-vaults.txt");

#[inline(never)]
pub fn measure() {
    let mut puzzle = Puzzle::default();
    debug::print(b"vault");
    for &(seed, number) in COSTLIEST {
        debug::time(|| puzzle.make(Seed(seed), Rank::numbered(number)));
        core::hint::black_box(&puzzle);
    }
}
