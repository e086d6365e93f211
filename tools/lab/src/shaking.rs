//! Reduced flashing holds the picture still in the Vault and the Skirmish. Run's own tests do the same for it.

use crate::{
    host::{Host, with_saves},
    pad::{Pad, entry},
    player::Player,
};
use rimefang::{save::Options, shell::Screen};

/// Whether the plane that shakes ever leaves its place, in the bot's first ten minutes.
fn shakes(entry: u16, plane: usize, reduced_flashing: bool) -> bool {
    let options = Options { reduced_flashing, ..Options::default() };
    let mut host = Host::boot(&with_saves(|saves| saves.set_options(options)));
    let mut player = Player::default();
    host.choose(entry).unwrap();
    (0..36_000).any(|_| {
        host.step(player.buttons(&host.app));
        host.app.screen() != Screen::GameOver && host.frame.display().vertical_scroll()[plane] != 0
    })
}

#[test]
fn reduced_flashing_takes_out_the_vault_s_and_the_skirmish_s_shaking() {
    for (entry, plane) in [(entry::VAULT, 0), (entry::SKIRMISH, 1)] {
        assert_eq!([false, true].map(|reduced| shakes(entry, plane, reduced)), [true, false]);
    }
}
