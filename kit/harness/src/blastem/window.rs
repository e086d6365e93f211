//! A virtual display with a keyboard, since BlastEm's pads cannot be scripted.

use anyhow::{Context, Result, ensure};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

/// For each of the game's button bits in turn: X's name for a key, BlastEm's, and the button's.
pub const KEYS: [(&str, &str, &str); 12] = [
    ("Up", "up", "up"),
    ("Down", "down", "down"),
    ("Left", "left", "left"),
    ("Right", "right", "right"),
    ("s", "s", "b"),
    ("d", "d", "c"),
    ("a", "a", "a"),
    ("Return", "enter", "start"),
    ("e", "e", "z"),
    ("w", "w", "y"),
    ("q", "q", "x"),
    ("f", "f", "mode"),
];

pub struct Window {
    server: Child,
    display: String,
    held: u16,
}

impl Window {
    pub fn open() -> Result<Self> {
        // No larger than BlastEm's window, so that the pointer, and with it the focus, is on that.
        let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "320x240x24"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut number = String::new();
        BufReader::new(server.stdout.take().context("no pipe")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb ended before it had a display");
        Ok(Self { server, display: format!(":{}", number.trim()), held: 0 })
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    pub fn hold(&mut self, buttons: u16) -> Result<()> {
        let changed = std::mem::replace(&mut self.held, buttons) ^ buttons;
        for (bit, (key, ..)) in KEYS.iter().enumerate().filter(|(bit, _)| changed >> bit & 1 != 0) {
            let action = if buttons >> bit & 1 != 0 { "keydown" } else { "keyup" };
            ensure!(
                Command::new("xdotool")
                    .env("DISPLAY", &self.display)
                    .args([action, key])
                    .status()?
                    .success(),
                "xdotool failed"
            );
        }
        Ok(())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _already_gone = self.server.kill().and_then(|()| self.server.wait());
    }
}
