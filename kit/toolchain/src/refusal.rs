//! Finds the linker's own words in what Cargo prints. rustc buries them under its command line.

use anyhow::{Context, Result, anyhow};
use std::{
    env, fmt,
    io::{self, BufRead, BufReader, IsTerminal},
    process::{Command, Stdio},
};

/// What the linker's message starts with.
pub const REFUSAL_PREFIX: &str = "rimekit-linker: ";

/// The error of a program that does not fit the ROM of its memory map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RomTooLarge {
    /// What the program needs.
    pub kib: u32,
    /// What the memory map allows.
    pub most_kib: u32,
}

impl RomTooLarge {
    fn parse(message: &str) -> Option<Self> {
        let mut numbers = message.split(' ').filter_map(|word| word.parse().ok());
        let error = Self { kib: numbers.next()?, most_kib: numbers.next()? };
        (error.to_string() == message).then_some(error)
    }
}

impl fmt::Display for RomTooLarge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "the ROM would be {} KiB, and the limit is {} KiB", self.kib, self.most_kib)
    }
}

impl std::error::Error for RomTooLarge {}

/// Runs Cargo on the user's terminal. If the linker refuses, the error is what it said.
pub fn run(cargo: &mut Command) -> Result<()> {
    let is_chosen = ["NO_COLOR", "CARGO_TERM_COLOR"].iter().any(|it| env::var_os(it).is_some());
    if io::stderr().is_terminal() && !is_chosen {
        cargo.env("CARGO_TERM_COLOR", "always");
    }
    let mut child = cargo.stderr(Stdio::piped()).spawn().context("cannot run `cargo`")?;
    let mut failure = String::new();
    for line in BufReader::new(child.stderr.take().context("Cargo has no output")?).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        if failure.is_empty() && !line.contains("linking with `") {
            eprintln!("{line}");
        } else {
            failure += &(line + "\n");
        }
    }
    if child.wait()?.success() {
        return Ok(());
    }
    Err(within(&failure).unwrap_or_else(|| {
        eprint!("{failure}");
        anyhow!("the build failed")
    }))
}

/// rustc indents the lines after the first, and leaves an empty one after the last.
fn within(printed: &str) -> Option<anyhow::Error> {
    const INDENT: &str = "          ";
    let lines =
        printed.split_once(REFUSAL_PREFIX)?.1.lines().take_while(|line| !line.trim().is_empty());
    let lines: Vec<_> = lines.map(|line| line.strip_prefix(INDENT).unwrap_or(line)).collect();
    let message = lines.join("\n");
    Some(RomTooLarge::parse(&message).map_or_else(|| anyhow!(message), anyhow::Error::new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_linkers_words_are_kept() {
        let failed = |message: &str| {
            let mut shell = Command::new("sh");
            let text = format!(
                "error: linking with `x` failed\n  = note: \"x\" \"-o\"\n  = note: {REFUSAL_PREFIX}\
                 {message}\n          \n\nerror: could not compile"
            );
            run(shell.args(["-c", r#"echo "$0" >&2; exit 1"#, &text])).unwrap_err()
        };
        assert_eq!(failed("one\n            two").to_string(), "one\n  two");
        let large = RomTooLarge { kib: 2100, most_kib: 2048 };
        assert_eq!(failed(&large.to_string()).downcast_ref(), Some(&large));
    }
}
