//! The linked program, as `objdump` shows it.

use crate::listing::marks_table;
use anyhow::Result;
use rimekit_toolchain::{gnu::tool, output};
use std::path::Path;

/// An instruction of the linked program.
pub struct Disassembled<'a> {
    pub function: &'a str,
    pub address: u32,
    pub text: &'a str,
}

/// Runs `objdump` on a program or an object file.
pub fn disassemble(file: &Path) -> Result<String> {
    output(tool("objdump").args(["-d", "--no-show-raw-insn"]).arg(file))
}

/// Reads the output of [`disassemble`].
pub fn disassembled(disassembly: &str) -> impl Iterator<Item = Disassembled<'_>> {
    let (mut function, mut in_table) = ("", false);
    disassembly.lines().filter_map(move |line| {
        let Some((address, text)) = line.split_once(":\t") else {
            let label = line.strip_suffix(">:")?.split_once('<')?.1;
            in_table = label.starts_with("jump_table.");
            function = if marks_table(label) { function } else { label };
            return None;
        };
        (!in_table).then_some(Disassembled {
            function,
            address: leading_hex(address.trim())?,
            text,
        })
    })
}

pub fn leading_hex(text: &str) -> Option<u32> {
    let digits = text.trim_start_matches("0x").split(|c: char| !c.is_ascii_hexdigit()).next()?;
    u64::from_str_radix(digits, 16).ok().map(|number| number as u32)
}

/// The address that `lea` or `movea` of this operand loads, if it is a constant.
pub fn loaded_address(mnemonic: &str, source: &str) -> Option<u32> {
    match mnemonic {
        "lea" => leading_hex(source),
        "moveal" => source.strip_prefix('#')?.parse::<i64>().ok().map(|address| address as u32),
        _ => None,
    }
}
