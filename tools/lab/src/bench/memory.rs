//! How much ROM and RAM the game uses.

use super::Row;
use crate::twin;
use anyhow::Result;
use rimekit_toolchain::{Program, Stack};

const PADDING: u8 = 0xFF;

pub fn rows() -> Result<Vec<Row>> {
    let rom = twin::rom()?.iter().rposition(|&byte| byte != PADDING).unwrap_or_default() + 1;
    let stack = Stack::of(&Program::of("rimefang").elf())?;
    let caveat = if stack.hidden.is_empty() { "" } else { ", counting recursion once" };
    let ram = format!("RAM with the deepest stack{caveat}");
    Ok(vec![
        Row::new(ram, "KiB", stack.ram_bytes().div_ceil(1024), 56),
        Row::new("ROM", "KiB", (rom as u32).div_ceil(1024), 1_792),
    ])
}
