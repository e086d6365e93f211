//! BlastEm: cycle counts, and a second opinion.

mod gdb;
mod window;

use crate::{Emulator, PadKind, Setup, Status, header, status};
use anyhow::{Context, Result};
use gdb::Gdb;
use rimekit_toolchain::paths;
use std::{
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};
use tempfile::TempDir;
use window::Window;

/// A home folder of its own, so that the user's settings and saves are neither read nor touched.
struct Home(TempDir);

impl Home {
    fn new(rom: &[u8], setup: &Setup) -> Result<Self> {
        let home = Self(tempfile::tempdir()?);
        let pad = match setup.pads {
            PadKind::Three => "gamepad3.1",
            PadKind::Six => "gamepad6.1",
            PadKind::Unplugged => "none",
        };
        let keys: String = window::KEYS
            .iter()
            .map(|(_, key, button)| format!("{key} gamepads.1.{button}\n"))
            .collect();
        let settings = format!(
            "bindings {{\nkeys {{\n{keys}}}\n}}\nio {{\ndevices {{\n1 {pad}\n}}\n}}\n\
             video {{\ngl off\nwidth 320\n}}\nsystem {{\nram_init random\nmodel md1va3\n}}\n"
        );
        let settings_file = home.0.path().join(".config/blastem/blastem.cfg");
        for (path, bytes) in [
            (settings_file, settings.as_bytes()),
            (home.save_file(), &setup.save),
            (home.rom(), rom),
        ] {
            if !bytes.is_empty() {
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(path, bytes)?;
            }
        }
        Ok(home)
    }

    fn rom(&self) -> PathBuf {
        self.0.path().join("rom.bin")
    }

    fn save_file(&self) -> PathBuf {
        self.0.path().join(".local/share/blastem/rom/save.sram")
    }

    fn command(&self, setup: &Setup) -> Result<Command> {
        let mut command = Command::new(paths::blastem().context("BlastEm is not installed")?);
        command
            .env("HOME", self.0.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME");
        // Without -t it waits for a terminal.
        command
            .env("SDL_AUDIODRIVER", "dummy")
            .args(["-t", "-r", if setup.pal { "E" } else { "U" }])
            .arg(self.rom());
        Ok(command)
    }
}

/// Runs a ROM for at least this many frames, and returns what it printed through `hw::debug`.
pub fn log(rom: &[u8], setup: &Setup, frames: u32) -> Result<String> {
    let home = Home::new(rom, setup)?;
    // It may count a frame twice.
    let output = home
        .command(setup)?
        .args(["-b", &(frames * 2).to_string()])
        .stdin(Stdio::null())
        .output()?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// BlastEm under its debugger, stopped at each vblank interrupt.
pub struct Blastem {
    gdb: Gdb,
    window: Option<Window>,
    home: Home,
    /// The breakpoint, as GDB spells it.
    vblank: String,
    status: Status,
}

impl Blastem {
    /// With no window it runs at full speed, and nothing can be pressed.
    pub fn headless(rom: &[u8], setup: &Setup) -> Result<Self> {
        Self::boot(rom, setup, None)
    }

    /// In a window on a virtual display, where keys reach the first pad. It runs in real time.
    pub fn with_keyboard(rom: &[u8], setup: &Setup) -> Result<Self> {
        Self::boot(rom, setup, Some(Window::open()?))
    }

    fn boot(rom: &[u8], setup: &Setup, window: Option<Window>) -> Result<Self> {
        let home = Home::new(rom, setup)?;
        let mut command = home.command(setup)?;
        match &window {
            Some(window) => command.env("DISPLAY", window.display()).env("SDL_VIDEODRIVER", "x11"),
            None => command.args(["-b", "1000000000"]),
        };
        let mut gdb = Gdb::start(command.arg("-D"))?;
        let vblank = format!("0,{:x},2", header::long(rom, header::VBLANK_VECTOR));
        gdb.ask(&format!("Z{vblank}"))?;
        Ok(Self { gdb, window, home, vblank, status: Status::read(|_| 0) })
    }

    fn frame(&mut self) -> Result<Status> {
        self.gdb.ask("c").context("hung: interrupts have stopped")?;
        let bytes = self.gdb.read(status::ADDRESS, size_of::<Status>())?;
        Ok(Status::read(|offset| bytes[offset]))
    }

    /// Closes the window, and returns the battery RAM's bytes that BlastEm wrote to its file.
    pub fn quit(mut self) -> Result<Vec<u8>> {
        self.gdb.ask(&format!("z{}", self.vblank))?;
        self.gdb.quit()?;
        fs::read(self.home.save_file()).context("BlastEm wrote no save")
    }
}

impl Emulator for Blastem {
    fn hold(&mut self, buttons: u16, frames: u32) -> Result<Status> {
        match &mut self.window {
            Some(window) => window.hold(buttons)?,
            None => anyhow::ensure!(buttons == 0, "headless BlastEm has no pad"),
        }
        for _ in 0..frames {
            self.status = status::next_tick(self.status, || self.frame())?;
        }
        Ok(self.status)
    }
}
