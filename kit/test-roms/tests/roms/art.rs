//! Packed tiles, the kit's font, large figures and coats on the console, by way of the program `art`.

use crate::built;
use anyhow::Result;
use rimekit::input::Buttons;
use rimekit_build::{figures::bake, res::Res};
use rimekit_harness::{Emulator, Gpgx, Picture, Setup, probe::Probe};
use std::{collections::BTreeSet, sync::LazyLock};

const LOADED: u32 = 60;

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| built("art"));

/// The indices in a square of the picture. Index n of `colours.png` has red n % 8 and green 4 * (n / 8).
fn square(picture: &Picture, left: usize, top: usize) -> Vec<u8> {
    let index = |at: usize| {
        let pixel = picture.pixels[(top + at / 128) * picture.width + left + at % 128];
        let [red, green, _] = pixel.map(|byte| ((u16::from(byte) + 17) / 34) as u8);
        red + 2 * green
    };
    (0..128 * 128).map(index).collect()
}

fn loaded() -> Result<Gpgx> {
    let mut console = Gpgx::boot(&ROM, &Setup::default())?;
    assert_eq!(console.hold(0, LOADED)?.lag_frames, 0);
    Ok(console)
}

#[test]
fn a_packed_picture_and_every_glyph_arrive_as_drawn() -> Result<()> {
    let picture = loaded()?.picture();
    // What `wall.png` was drawn from: it has repeated, dithered, common and unique rows.
    let wall = |at: usize| {
        let (x, y) = (at % 128, at / 128);
        let rows = [y / 4, y % 2, y, y * y * x / 3][(x / 8 + y / 8) % 4];
        ((x * x / 5 + rows * (x / 8 + y / 8)) % 15 + 1) as u8
    };
    assert!(square(&picture, 0, 64).into_iter().eq((0..128 * 128).map(wall)));
    for (y, row) in include_str!("../../../rimekit/src/gfx/font.txt").lines().enumerate() {
        let is_ink = |x: usize| picture.pixels[y * picture.width + x][1] > 200;
        assert_eq!(String::from_iter((0..128).map(|x| if is_ink(x) { '#' } else { '.' })), row);
    }
    Ok(())
}

#[test]
fn a_large_figure_shows_only_whole_poses_in_either_coat() -> Result<()> {
    let (mut console, res) = (loaded()?, Res::new("res", None));
    for (held, coat) in [(Buttons::empty(), "plain"), (Buttons::A, "spotted")] {
        let poses = bake(&res, &format!("giant/side/breathe/{coat}"))?.pictures;
        assert!(
            poses[0].iter().filter(|&&index| index != 0).count() > 160 * 64,
            "one vblank would do"
        );
        console.hold(held.bits(), 20)?;
        let mut seen = BTreeSet::new();
        for _ in 0..40 {
            console.frame([held.bits(), 0]);
            let shown = square(&console.picture(), 192, 64);
            seen.insert(poses.iter().position(|pose| *pose == shown).expect("a whole pose"));
        }
        assert!(seen.len() > 1, "{coat} stands still");
        assert_eq!(console.hold((held | Buttons::B).bits(), 20)?.lag_frames, 0);
        assert!(square(&console.picture(), 192, 64) == poses[0]);
    }
    Ok(())
}

#[test]
fn they_keep_the_hardware_rules() -> Result<()> {
    for pal in [false, true] {
        let mut probe = Probe::boot(&ROM, &Setup { pal, ..Setup::default() });
        for held in [Buttons::empty(), Buttons::A] {
            (0..LOADED).try_for_each(|_| probe.step([held.bits(), 0]).map(drop))?;
        }
        assert!(probe.breaches().is_empty(), "{:?}", probe.breaches());
    }
    Ok(())
}
