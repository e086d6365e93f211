//! The command, as a newcomer uses it.

use anyhow::Result;
use rimekit_harness::{Gpgx, Setup};
use rimekit_toolchain::{output, root};
use std::{env, fs, path::Path, process::Command};

const COMMAND: &str = env!("CARGO_BIN_EXE_cargo-rimekit");

fn rimekit(folder: &Path, arguments: &[&str]) -> Result<String> {
    output(Command::new(COMMAND).current_dir(folder).arg("rimekit").args(arguments))
}

fn refusal(folder: &Path, arguments: &[&str]) -> String {
    format!("{:#}", rimekit(folder, arguments).unwrap_err())
}

fn example(name: &str) -> Result<Vec<u8>> {
    let path = rimekit(&root().join("kit/examples"), &["build", "--bin", name])?;
    Ok(fs::read(path.trim_end())?)
}

#[test]
fn each_example_changes_its_picture_or_its_sound_in_time() -> Result<()> {
    for name in ["map", "pads", "raster", "sound", "sprites", "template", "text"] {
        let rom = example(name)?;
        assert!(rom[0x120..].starts_with(name.to_uppercase().as_bytes()));
        let mut console = Gpgx::boot(&rom, &Setup::default())?;
        console.play("40")?;
        let before = console.picture();
        console.record();
        let status = console.play("right+a:20")?;
        let sounds = console.take_sound().peak() > 0.05;
        assert!(!before.is_blank() && status.lag_frames == 0, "{name}: {status}");
        assert_eq!(sounds, ["sound", "template"].contains(&name), "{name}");
        assert_eq!(console.picture() != before, name != "sound", "{name}");
    }
    Ok(())
}

#[test]
fn the_example_of_saves_remembers() -> Result<()> {
    let rom = example("saves")?;
    let mut console = Gpgx::boot(&rom, &Setup::default())?;
    assert_eq!(console.play("20 a a a 20")?.score, 3);
    let mut console = Gpgx::boot(&rom, &Setup { save: console.save(), ..Setup::default() })?;
    assert_eq!(console.play("20 a 20")?.score, 4);
    Ok(())
}

#[test]
fn slips_are_refused_with_their_cure() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let here = scratch.path();
    rimekit(here, &["new", "snowball"])?;
    fs::write(here.join("presses"), "60\nstrat")?;
    for (arguments, cure) in [
        (&["new", "snowball"][..], "snowball is there already"),
        (&["new", "snow ball"], "no usable name"),
        (&["new", "rimekit"], "is taken"),
        (&["new", "igloo", "--path", "."], "does not hold the kit"),
        (&["build"], "`cargo rimekit new NAME` starts one"),
        (&["smoke", "presses"], "not a Mega Drive ROM"),
        (&["smoke", "any.bin", "--script", "presses"], "presses: line 2: `strat` is no button"),
    ] {
        let refusal = refusal(here, arguments);
        assert!(refusal.contains(cure), "{refusal}");
    }
    assert!(!here.join("igloo").exists());
    Ok(())
}

#[test]
fn a_program_with_no_runtime_or_no_entry_point_is_told_so() {
    let mut linker = Command::new(env!("CARGO_BIN_EXE_rimekit-ld"));
    let bare = format!("{:#}", output(linker.args(["-o", "game"])).unwrap_err());
    assert!(bare.contains("no runtime: add `rimekit`"), "{bare}");
    let arguments = ["build", "--bin", "no_entry", "--features", "rom"];
    let unentered = refusal(&root().join("kit/test-roms"), &arguments);
    assert!(unentered.contains("no entry point: add `rimekit::entry!(main);`"), "{unentered}");
}

#[test]
#[ignore = "compiles the kit and `core` afresh, which takes minutes"]
fn a_new_game_outside_the_checkout_passes_its_own_checks() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    rimekit(scratch.path(), &["new", "snow-ball", "--path", &root().to_string_lossy()])?;
    let game = scratch.path().join("snow-ball");
    let path = env::var_os("PATH").unwrap_or_default();
    let folders =
        Path::new(COMMAND).parent().map(Into::into).into_iter().chain(env::split_paths(&path));
    output(
        Command::new(game.join("ci.sh"))
            .env("PATH", env::join_paths(folders)?)
            .env_remove("CARGO_TARGET_DIR"),
    )?;
    let rom = fs::read(game.join("snow-ball.bin"))?;
    assert!(rom[0x120..].starts_with(b"SNOW_BALL "));
    assert!(rom[64 << 10..].iter().all(|&byte| byte == 0xFF), "it takes under 64 KiB");
    Ok(())
}
