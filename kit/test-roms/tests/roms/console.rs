//! The hardware layer in Genesis Plus GX and on the watched bus, by way of the program `splits`.

use crate::built;
use anyhow::Result;
use rimekit::input::{self, Buttons};
use rimekit_harness::{Emulator, Gpgx, PadKind, Picture, Setup, probe::Probe};
use std::sync::LazyLock;

/// The program has loaded its picture by then.
const LOADED: u32 = 60;

static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| built("splits"));

/// What is held in turn. The last shows that the others leave nothing behind.
const CASES: [Buttons; 7] = [
    Buttons::empty(),
    Buttons::A,
    Buttons::B,
    Buttons::START,
    Buttons::C,
    Buttons::A.union(Buttons::B),
    Buttons::empty(),
];

/// Red, green and blue, each from 0 to 7.
fn expected(x: usize, line: usize, held: Buttons) -> [usize; 3] {
    let split = !held.contains(Buttons::C);
    let below = split && line >= 120;
    let scroll = match line {
        30..50 => 5,
        100.. => line / 2,
        _ => 3,
    };
    let index = (x + scroll) % 8 + if below { 8 } else { 1 };
    let blue = match index {
        _ if !split => 0,
        2 => [16, 19, 23, 28, 70, 71].iter().filter(|&&from| line >= from).count(),
        8..15 if line >= 120 + (index - 8) / 2 => 7,
        15 if line >= 222 => 5,
        _ => 0,
    };
    let is_post = !below && x == if line < 60 { 40 } else { line };
    let colour = if is_post { [7; 3] } else { [index % 8, index / 8 * 4, blue] };
    colour.map(|level| if held.contains(Buttons::B) { level.div_ceil(2) } else { level })
}

fn assert_as_expected(picture: &Picture, held: Buttons) {
    assert_eq!((picture.width, picture.height()), (320, 224));
    for (at, pixel) in picture.pixels.iter().enumerate() {
        let (x, line) = (at % 320, at / 320);
        let levels = pixel.map(|byte| (usize::from(byte) + 17) / 34);
        assert_eq!(levels, expected(x, line, held), "at {x} on line {line}, with {held:?}");
    }
}

fn loaded(pal: bool) -> Result<Gpgx> {
    let mut console = Gpgx::boot(&ROM, &Setup { pal, ..Setup::default() })?;
    console.hold(0, LOADED)?;
    Ok(console)
}

#[test]
fn each_line_has_its_scroll_and_its_colours_even_in_a_late_frame() -> Result<()> {
    for pal in [false, true] {
        let mut console = loaded(pal)?;
        for held in CASES {
            let before = console.hold(held.bits(), 4)?;
            for _ in 0..4 {
                console.frame([held.bits(), 0]);
                assert_as_expected(&console.picture(), held);
            }
            let late = console.status().lag_frames > before.lag_frames;
            assert_eq!(late, held.contains(Buttons::A), "{held:?}");
        }
    }
    Ok(())
}

#[test]
fn they_keep_the_hardware_rules() -> Result<()> {
    for pal in [false, true] {
        let mut probe = Probe::boot(&ROM, &Setup { pal, ..Setup::default() });
        (0..LOADED).try_for_each(|_| probe.step([0; 2]).map(drop))?;
        for held in CASES {
            (0..20).try_for_each(|_| probe.step([held.bits(), 0]).map(drop))?;
        }
        assert!(probe.breaches().is_empty(), "{:?}", probe.breaches());
    }
    Ok(())
}

/// Runs so many video frames, and returns the ticks in them.
fn ticks_in(console: &mut Gpgx, frames: u32) -> u32 {
    let before = console.status().ticks;
    (0..frames).for_each(|_| console.frame([0; 2]));
    console.status().ticks - before
}

#[test]
fn it_runs_on_an_overclocked_core_at_every_speed() -> Result<()> {
    for percent in Gpgx::OVERCLOCKS {
        let mut console = loaded(false)?;
        console.overclock(percent);
        ticks_in(&mut console, 100);
        assert_eq!(ticks_in(&mut console, 60), 60, "at {percent}%");
        assert_as_expected(&console.picture(), Buttons::empty());
        if percent == 200 {
            let late = console.hold(Buttons::A.bits(), 1)?.lag_frames;
            let later = console.hold(Buttons::A.bits(), 20)?.lag_frames;
            assert!(later - late <= 20, "the core is no faster than it was");
        }
    }
    Ok(())
}

#[test]
fn a_second_has_sixty_ticks_after_a_flip_of_the_50_60_hz_switch() -> Result<()> {
    let mut console = loaded(false)?;
    for (pal, frames) in [(true, 50), (false, 60)] {
        console.set_pal(pal);
        ticks_in(&mut console, 3);
        assert_eq!(ticks_in(&mut console, frames), 60);
        assert_as_expected(&console.picture(), Buttons::empty());
    }
    Ok(())
}

#[test]
fn each_port_is_known_for_what_it_holds() -> Result<()> {
    let six = (PadKind::Six, input::PadKind::SixButton);
    let three = (PadKind::Three, input::PadKind::ThreeButton);
    let none = (PadKind::Unplugged, input::PadKind::Unplugged);
    let mut console = loaded(false)?;
    for (first, second) in [(six, three), (three, six), (three, none), (none, three)] {
        console.plug(0, first.0);
        console.plug(1, second.0);
        assert_eq!(console.hold(0, 3)?.score, 10 * first.1 as u16 + second.1 as u16);
    }
    Ok(())
}
