//! How much ROM and RAM the game uses.

use super::Row;
use crate::{endure, twin};
use anyhow::Result;
use rimefang::dice::{Dice, Seed};
use rimekit_harness::Setup;

const FRAMES: u32 = 40_000;
const RESETS: u32 = 24;
const PADDING: u8 = 0xFF;

pub fn rows() -> Result<Vec<Row>> {
    let rom = twin::rom()?.iter().rposition(|&byte| byte != PADDING).unwrap_or_default() + 1;
    let ram = endure::sitting(&Setup::default(), Dice::new(Seed(1)), FRAMES, RESETS)?.ram_bytes;
    let kib = |bytes: usize| bytes.div_ceil(1024) as u32;
    Ok(vec![
        Row::new("RAM with the deepest stack", "KiB", kib(ram), 48, 48),
        Row::new("ROM", "KiB", kib(rom), 1024, 1024),
    ])
}
