use super::check;
use crate::{
    den::pilot::{Pilot, continuing, items},
    endure::MODES,
    host::{Held, Host, IDLE, first},
    masher::Masher,
    pad::{Pad, entry},
    player::Player,
};
use anyhow::{Context, Result};
use rimefang::{art::common::FONT, den::pack::Pack, dice::Seed, shell::Screen, ui::panel};
use rimekit::{gfx::Spot, input::Buttons};
use rimekit_harness::Setup;

/// The title's entries: the modes, the camp, the records and the options.
const ENTRIES: u16 = entry::OPTIONS + 1;

fn step(host: &mut Host, held: Held) -> Result<()> {
    let checked = host.step_and_look(held, check);
    checked.with_context(|| format!("{:?}, frame {}", host.app.screen(), host.presses.len()))
}

fn choose(setup: &Setup, entry: u16) -> Host {
    let mut host = Host::boot(setup);
    host.choose(entry).unwrap();
    host
}

#[test]
fn bots_see_nothing_at_the_edges_in_whole_games() -> Result<()> {
    let kit = items(&["elk heart", "bear pelt", "honeycomb", "hourglass", "iron fang", "old map"]);
    let setup = continuing(Pack { items: kit, health: 18, ..Pack::new(Seed(7), 0) });
    for (mode, frames) in (0..MODES).zip([4000, 200_000, 30_000, 60_000, 4000]) {
        let (mut host, mut player) = (choose(&setup, mode), Player::with(Pilot::explorer(true)));
        for _ in 0..frames {
            let held = player.buttons(&host.app);
            step(&mut host, held)?;
            if host.app.screen() == Screen::GameOver {
                break;
            }
        }
        assert!(frames < 5000 || host.app.screen() == Screen::GameOver, "mode {mode} goes on");
        (0..120).try_for_each(|_| step(&mut host, IDLE))?;
    }
    Ok(())
}

#[test]
fn random_presses_show_nothing_at_the_edges() -> Result<()> {
    for seed in 0..ENTRIES * 4 {
        let (mut host, mut masher) =
            (choose(&Setup::default(), seed % ENTRIES), Masher::new(Seed(seed)));
        (0..5000).try_for_each(|_| step(&mut host, masher.buttons()))?;
    }
    Ok(())
}

/// The bots get far, and the arrows show what they would never look at.
#[test]
fn bots_that_are_jogged_see_nothing_at_the_edges() -> Result<()> {
    for (seed, mode) in (0..).zip([2, 3].repeat(4)) {
        let mut host = choose(&Setup::default(), mode);
        let (mut player, mut masher) = (Player::default(), Masher::new(Seed(seed)));
        let jogs = Buttons::UP | Buttons::DOWN | Buttons::LEFT | Buttons::RIGHT;
        for frame in 0..60_000 {
            let held = if frame % 700 < 300 {
                player = Player::default();
                first(masher.buttons()[0] & jogs)
            } else {
                player.buttons(&host.app)
            };
            step(&mut host, held)?;
        }
    }
    Ok(())
}

#[test]
fn a_letter_one_cell_too_far_out_fails_in_the_window_and_as_a_sprite() -> Result<()> {
    let inside = [(2, 1), (37, 26)].map(|spot| (spot, true));
    let outside = [(1, 9), (38, 9), (9, 0), (9, 27)].map(|spot| (spot, false));
    for ((column, row), passes) in inside.into_iter().chain(outside) {
        let at = Spot::new(column, row);
        let mut host = choose(&Setup::default(), 3);
        (0..60).try_for_each(|_| step(&mut host, IDLE))?;
        panel::float(&mut host.frame.sprites, at, &FONT, b"A");
        assert_eq!(check(&host.app, &host.frame).is_ok(), passes, "a sprite at {at:?}");
        host.frame.retire();
        panel::print(&mut host.frame.window, at, "A");
        assert_eq!(check(&host.app, &host.frame).is_ok(), passes, "a cell at {at:?}");
    }
    Ok(())
}
