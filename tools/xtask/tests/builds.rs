//! `cargo xtask rom`, in the ways that have gone wrong for people.

use anyhow::Result;
use rimekit_toolchain::{output, root};
use std::{fs, path::Path, process::Command, thread};

fn xtask(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.current_dir(folder);
    command
}

/// Builds a mod of new tunes into `mod.bin` beside them, and returns what the build printed.
fn build_with_tunes(folder: &Path, tunes: &[(String, String)]) -> Result<String> {
    fs::create_dir_all(folder.join("sound/tunes"))?;
    for (name, notes) in tunes {
        let song = format!("tempo 225\norder loop a\npart a\n{notes}");
        fs::write(folder.join(format!("sound/tunes/{name}.song")), song)?;
    }
    output(
        xtask(root()).args(["rom", "--res"]).arg(folder).arg("--out").arg(folder.join("mod.bin")),
    )
}

#[test]
fn a_copied_command_works_on_the_folder_that_it_is_run_in() -> Result<()> {
    let copy = tempfile::tempdir()?;
    fs::write(copy.path().join("Cargo.toml"), "[workspace]")?;
    let complaint = format!("{:#}", output(xtask(copy.path()).arg("smoke")).unwrap_err());
    let sought = copy.path().canonicalize()?.join("roms-out/rimefang.bin");
    assert!(complaint.contains(&format!("cannot read {}", sought.display())), "{complaint}");
    Ok(())
}

#[test]
#[ignore = "builds the ROM twice"]
fn two_builds_at_once_each_give_their_own_rom_and_report() -> Result<()> {
    let build = |name: &'static str, other: &str| -> Result<()> {
        let folder = tempfile::tempdir()?;
        let report = build_with_tunes(folder.path(), &[(name.into(), "fm1 kick:16".into())])?;
        assert!(report.contains(name) && !report.contains(other), "{report}");
        let rom = String::from_utf8_lossy(&fs::read(folder.path().join("mod.bin"))?).into_owned();
        assert!(rom.contains(&name.to_uppercase()) && !rom.contains(&other.to_uppercase()));
        Ok(())
    };
    thread::scope(|scope| {
        let first = scope.spawn(|| build("quokka", "wombat"));
        build("wombat", "quokka").and(first.join().expect("it passes"))
    })
}

#[test]
#[ignore = "builds a ROM of over 2 MiB"]
fn a_mod_that_is_too_large_is_told_its_largest_files_and_the_limit() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut noise = 1_u32;
    let mut line = |channel, steps| -> String {
        let notes = (0..steps).map(|_| {
            noise = noise.wrapping_mul(0x2C92_77B5).wrapping_add(0xAC56_4B05);
            let pick = noise as usize >> 16;
            format!(" {}{}", ["c", "d", "e", "f", "g", "a", "b"][pick % 7], 2 + pick / 7 % 5)
        });
        format!("fm{channel} @bass c3:1{}\n", notes.collect::<String>())
    };
    let tunes = Vec::from_iter((0..24).map(|number| {
        (format!("long{number}"), (1..=3).map(|channel| line(channel, 4000 + number)).collect())
    }));
    fs::write(folder.path().join("mod.bin"), "the last good ROM")?;
    let refusal = format!("{:#}", build_with_tunes(folder.path(), &tunes).unwrap_err());
    assert!(refusal.contains("the limit is 2048 KiB"), "{refusal}");
    assert!(refusal.contains("sound/tunes/long23.song") && !refusal.contains("long0"), "{refusal}");
    assert_eq!(fs::read(folder.path().join("mod.bin"))?, b"the last good ROM");
    Ok(())
}
