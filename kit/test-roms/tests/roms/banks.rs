//! Copies from across a multiple of 128 KiB, by way of the program `banks`.

use crate::built;
use anyhow::Result;
use rimekit::input::Buttons;
use rimekit_harness::{Emulator, Gpgx, Setup, probe::Probe};
use std::sync::LazyLock;

/// Enough to load the tiles, and then to cut the map at each of its places.
const FRAMES: usize = 160;
const SHAPES: [Buttons; 2] = [Buttons::empty(), Buttons::A];

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| built("banks"));

#[test]
fn a_map_arrives_the_same_wherever_it_is_cut() -> Result<()> {
    let pictures = |held: Buttons| -> Result<Vec<_>> {
        let mut console = Gpgx::boot(&ROM, &Setup::default())?;
        let next = |_| console.hold(held.bits(), 1).map(|_| console.picture().pixels);
        (0..FRAMES).map(next).collect()
    };
    for shape in SHAPES {
        let (cut, whole) = (pictures(shape)?, pictures(shape | Buttons::B)?);
        assert!(whole[FRAMES - 1] != whole[FRAMES - 3], "the maps are all alike");
        assert_eq!(cut.iter().zip(&whole).position(|(cut, whole)| cut != whole), None);
    }
    Ok(())
}

#[test]
fn a_full_vblank_has_time_for_the_cut() -> Result<()> {
    for shape in SHAPES {
        let mut probe = Probe::boot(&ROM, &Setup::default());
        (0..FRAMES).try_for_each(|_| probe.step([shape.bits(), 0]).map(drop))?;
        assert!(probe.breaches().is_empty(), "{:?}", probe.breaches());
    }
    Ok(())
}
