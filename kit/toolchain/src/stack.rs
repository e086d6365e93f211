//! The deepest stack of a program, which the linker works out and leaves in its ELF file.

use crate::{gnu::tool, output};
use anyhow::{Context, Result};
use std::{fmt, fs, path::Path};

/// It is not loaded, and so takes no room in the ROM.
const SECTION: &str = ".stack_depth";
const WORK_RAM: u32 = 64 << 10;

/// The most that a program's stack can hold at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    /// The deepest calls, with the interrupts' handlers and a panic on top.
    pub bytes: u32,
    /// What the statics leave of work RAM.
    pub room: u32,
    /// Those calls from the outermost in, each with the bytes that it takes.
    pub calls: Vec<(u32, String)>,
    /// Why the stack may get deeper still: recursion, which is counted once, or a pointer.
    pub hidden: Vec<String>,
}

impl Stack {
    /// Reads what the linker found.
    pub fn of(elf: &Path) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let [text, copy] = ["text", "copy"].map(|name| scratch.path().join(name));
        let dump = format!("--dump-section={SECTION}={}", text.display());
        output(tool("objcopy").arg(dump).args([elf, &copy]))?;
        let stack = fs::read_to_string(text).ok().and_then(|text| Self::parse(&text));
        stack.with_context(|| format!("{} is not from the kit's linker", elf.display()))
    }

    /// Adds this to a linked program, for [`Stack::of`] to find.
    pub fn store(&self, elf: &Path) -> Result<()> {
        let calls = self.calls.iter().map(|(bytes, name)| format!("{bytes} {name}\n"));
        let hidden = self.hidden.iter().map(|cause| format!("? {cause}\n"));
        let text = tempfile::NamedTempFile::new()?;
        fs::write(&text, format!("{}\n{}", self.room, calls.chain(hidden).collect::<String>()))?;
        let add = format!("--add-section={SECTION}={}", text.path().display());
        output(tool("objcopy").arg(add).arg(elf)).map(drop)
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let (room, mut calls, mut hidden) = (lines.next()?.parse().ok()?, Vec::new(), Vec::new());
        for line in lines {
            match line.split_once(' ')? {
                ("?", cause) => hidden.push(cause.to_owned()),
                (bytes, name) => calls.push((bytes.parse().ok()?, name.to_owned())),
            }
        }
        Some(Self { bytes: calls.iter().map(|call: &(u32, _)| call.0).sum(), room, calls, hidden })
    }

    /// The work RAM that is in use at the deepest, with the statics.
    pub const fn ram_bytes(&self) -> u32 {
        WORK_RAM.saturating_sub(self.room) + self.bytes
    }
}

/// The calls, one to a line, and then what is hidden.
impl fmt::Display for Stack {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:>7} bytes of stack at the deepest:", self.bytes)?;
        self.calls.iter().try_for_each(|(bytes, name)| write!(out, "\n{bytes:>7}   {name}"))?;
        self.hidden.iter().try_for_each(|cause| write!(out, "\nIt may get deeper: {cause}"))
    }
}
