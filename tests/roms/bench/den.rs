//! Times the making of the floors that take the most work.

use rimefang::{
    den::{game::Game, pack::Pack},
    dice::Seed,
};
use rimekit::hw::debug;

/// Seeds and floors, which `cargo xtask prove den-effort` finds.
static COSTLIEST: &[(u16, u8)] = &include!("costliest-floors.txt");

#[inline(never)]
pub fn measure() {
    let pack = Pack::new(Seed(0), 0);
    let mut game = Game::with(pack);
    debug::print(b"den floor");
    for &(seed, floor) in COSTLIEST {
        let pack = Pack { seed: Seed(seed), floor, ..pack };
        debug::time(|| game.begin_floor(&pack));
    }
}
