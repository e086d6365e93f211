//! The ROM as a cartridge: it boots and plays everywhere, and its faults are caught.

use anyhow::Result;
use rimefang_lab::twin::rom;
use rimefang_smoke as smoke;
use rimekit_harness::{Emulator, Gpgx, Setup, blastem::Blastem, header, status};
use rimekit_toolchain::{Program, Rom, gnu, root, symbols};
use std::{fs, thread};

const ILLEGAL: [u8; 2] = [0x4A, 0xFC];
const LOOP_FOR_EVER: [u8; 2] = [0x60, 0xFE];
/// `tst.w $0001`.
const ODD_READ: [u8; 4] = [0x4A, 0x78, 0x00, 0x01];

/// The ROM with other code at the start of its vblank interrupt, and a checksum to match.
fn spoiled(code: &[u8]) -> Result<Vec<u8>> {
    let mut rom = rom()?;
    let handler = header::long(&rom, header::VBLANK_VECTOR) as usize;
    rom[handler..][..code.len()].copy_from_slice(code);
    Ok(header::with_checksum(rom))
}

fn complaint<T>(result: Result<T>) -> String {
    result.map_or_else(|error| format!("{error:#}"), |_| "it passed".into())
}

#[test]
fn the_rom_passes_the_smoke_test() -> Result<()> {
    smoke::check(&rom()?, drop)
}

#[test]
fn it_plays_in_blastem_in_both_regions_with_either_pad() -> Result<()> {
    let play = |setup: Setup| move || smoke::play(&mut Blastem::with_keyboard(&rom()?, &setup)?, 6);
    let consoles = Setup::all().map(|setup| thread::spawn(play(setup)));
    consoles.into_iter().try_for_each(|console| console.join().expect("no panic").map(drop))
}

#[test]
fn smoke_names_the_cause_of_each_failure() -> Result<()> {
    let mut flipped = rom()?;
    flipped[0x4000] ^= 1;
    for (image, cause) in [
        (spoiled(&ILLEGAL)?, "crashed: illegal instruction near $"),
        (spoiled(&ODD_READ)?, "crashed: address error near $"),
        (spoiled(&LOOP_FOR_EVER)?, "hung: no tick"),
        (b"just some text".repeat(100), "not a Mega Drive ROM"),
        (Vec::new(), "not a Mega Drive ROM"),
        (rom()?[..0x1_0000].to_vec(), "a damaged ROM"),
        (flipped, "checksum is wrong"),
    ] {
        let complaint = complaint(smoke::check(&image, drop));
        assert!(complaint.contains(cause), "{cause}: {complaint}");
    }
    Ok(())
}

#[test]
fn smoke_fails_a_rom_whose_mode_crashes_on_entry_or_in_play() -> Result<()> {
    let elf = Program::of("rimefang").elf();
    let (symbols, whole) = (symbols(&elf)?, Rom::seal(&elf)?.bytes);
    for (mode, call) in [("Den", "load"), ("Vault", "load"), ("Skirmish", "tick")] {
        let name = format!("::{mode} as rimefang::mode::Mode>::{call}");
        let symbol = symbols.iter().find(|symbol| gnu::readable(&symbol.name).ends_with(&name));
        let mut image = whole.clone();
        image[symbol.expect(&name).address as usize..][..2].copy_from_slice(&ILLEGAL);
        let complaint = complaint(smoke::check(&header::with_checksum(image), drop));
        assert!(complaint.contains(&format!("in the {mode}: ")), "{complaint}");
        assert!(complaint.contains("crashed: illegal instruction"), "{complaint}");
    }
    Ok(())
}

#[test]
fn replace_builds_each_mode_in_its_place_and_copies_none() -> Result<()> {
    let elf = Program::of("rimefang").elf();
    let is_replace = |name: &str| gnu::readable(name).starts_with("rimekit::replace::<");
    let symbols = symbols(&elf)?;
    let found = Vec::from_iter(symbols.iter().filter(|symbol| is_replace(&symbol.name)));
    assert!(found.len() >= 5, "there is one for each mode");
    for symbol in found {
        let only = format!("--disassemble={}", symbol.name);
        let code = gnu::tool("objdump").arg(only).arg(&elf).output()?.stdout;
        let code = String::from_utf8(code)?;
        assert!(code.contains("make") && !code.contains("memcpy"), "{code}");
    }
    Ok(())
}

#[test]
fn blastem_reports_a_crash_too() -> Result<()> {
    let complaint =
        complaint(Blastem::headless(&spoiled(&ILLEGAL)?, &Setup::default())?.hold(0, 60));
    assert!(complaint.contains("crashed: illegal instruction"), "{complaint}");
    Ok(())
}

#[test]
fn a_panic_shows_its_cause_place_and_seed() -> Result<()> {
    let mut console = Gpgx::boot(&fs::read(root().join("target/panic.bin"))?, &Setup::default())?;
    let complaint = complaint(console.hold(0, 1));
    for part in ["panic at tests/roms/panic.rs:", "the len is 3 but the index is 7", "seed C0DE"] {
        assert!(complaint.contains(part), "{complaint}");
    }
    assert_eq!(console.status().fault, status::PANIC);
    crate::pictures::assert_stored("fault", &console.picture())
}

#[test]
fn the_image_keeps_its_rules_and_each_check_can_fail() -> Result<()> {
    let good = rom()?;
    assert_eq!(header::broken_rules(&good), [0_u8; 0]);
    for (rule, offset) in
        [(1, 0x105), (2, 0x14F), (3, 0x191), (4, 0x1A9), (5, 0x1F1), (16, 0x7B), (50, 0x1B2)]
    {
        let mut bad = good.clone();
        bad[offset] ^= 0x81;
        assert!(header::broken_rules(&bad).contains(&rule), "rule {rule}");
    }
    for (rule, size) in [(6, good.len() + 2), (7, 4 << 20)] {
        let mut bad = good.clone();
        bad.resize(size, 0);
        assert!(header::broken_rules(&bad).contains(&rule));
    }
    Ok(())
}
