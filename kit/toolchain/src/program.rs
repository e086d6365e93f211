//! A program for the 68000, and the ROM that is made of it.

use crate::{TARGET, gnu::tool, output, root};
use anyhow::{Context, Result};
use rimekit_formats::header::{CHECKSUM, LAST_ADDRESS, checksum};
use std::{
    fs,
    io::Write,
    os::unix::fs::{FileExt, PermissionsExt},
    path::{Path, PathBuf},
};

/// Some flash carts' loaders take a smaller file for another format.
const SMALLEST_ROM: usize = 128 << 10;

/// One of a package's programs.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// The package, by its name.
    pub package: &'a str,
    /// The binary, by its name.
    pub name: &'a str,
    /// The features that it needs, parted by commas.
    pub features: &'a str,
}

impl<'a> Program<'a> {
    /// The binary that has its package's name.
    pub const fn of(package: &'a str) -> Self {
        Self { package, name: package, features: "" }
    }

    /// Cargo's arguments that choose it.
    pub(crate) fn selection(self) -> [&'a str; 6] {
        ["--package", self.package, "--bin", self.name, "--features", self.features]
    }

    /// Where the build leaves it.
    pub fn elf(self) -> PathBuf {
        root().join("target").join(TARGET).join("release").join(self.name)
    }
}

/// A cartridge's image.
#[derive(Debug)]
pub struct Rom {
    /// Padded to a power of two, with the size and the checksum in its header.
    pub bytes: Vec<u8>,
    /// How many of them the program takes.
    pub used: usize,
}

impl Rom {
    /// Pads a linked program as erased flash reads, and completes its header.
    pub fn seal(elf: &Path) -> Result<Self> {
        let mut bytes = image(elf)?;
        let used = bytes.len();
        let size = used.next_power_of_two().max(SMALLEST_ROM);
        bytes.resize(size, 0xFF);
        bytes[LAST_ADDRESS..][..4].copy_from_slice(&(size as u32 - 1).to_be_bytes());
        let sum = checksum(&bytes);
        bytes[CHECKSUM..][..2].copy_from_slice(&sum);
        Ok(Self { bytes, used })
    }

    /// Replaces a file in one step, so that a failure leaves the last good one.
    pub fn write(&self, path: &Path) -> Result<()> {
        let replace = || -> Result<()> {
            let path = std::path::absolute(path)?;
            let folder = path.parent().context("not a file")?;
            fs::create_dir_all(folder)?;
            let usual = PermissionsExt::from_mode(0o644);
            let mut file = tempfile::Builder::new().permissions(usual).tempfile_in(folder)?;
            file.write_all(&self.bytes)?;
            file.persist(&path)?;
            Ok(())
        };
        replace().with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A program's bytes as they lie in memory from address 0.
pub fn image(elf: &Path) -> Result<Vec<u8>> {
    let flat = tempfile::NamedTempFile::new()?;
    output(tool("objcopy").args(["-O", "binary"]).args([elf, flat.path()]))?;
    Ok(fs::read(flat.path())?)
}

/// Where a program starts.
pub fn entry(elf: &Path) -> Result<u32> {
    /// The place of `e_entry` in a 32-bit ELF file.
    const PLACE: u64 = 24;
    let mut address = [0; 4];
    fs::File::open(elf)?.read_exact_at(&mut address, PLACE)?;
    Ok(u32::from_be_bytes(address))
}

/// A name in a linked program.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// Where it lies.
    pub address: u32,
    /// As the linker has it; `gnu::readable` gives it as its author wrote it.
    pub name: String,
}

/// A program's symbols, in the order of their addresses.
pub fn symbols(elf: &Path) -> Result<Vec<Symbol>> {
    let listing = output(tool("nm").arg("--numeric-sort").arg(elf))?;
    let parse = |line: &str| {
        let (address, rest) = line.split_once(' ')?;
        Some(Symbol {
            address: u32::from_str_radix(address, 16).ok()?,
            name: rest.get(2..)?.to_owned(),
        })
    };
    Ok(listing.lines().filter_map(parse).collect())
}
