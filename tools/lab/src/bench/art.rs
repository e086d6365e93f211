//! What packing art saves, and what unpacking it costs.

use super::{Row, log::Log};
use anyhow::Result;

pub fn rows() -> Result<Vec<Row>> {
    let (plain, packed) = rimefang::art::PACKED_BYTES;
    let log = Log::of("art")?;
    let cycles =
        |tiles: u32| anyhow::Ok(log.heaviest(&format!("{tiles} tiles"))?.0.div_ceil(32 * tiles));
    Ok(vec![
        Row::new("Packed art, beside its plain size", "%", (100 * packed).div_ceil(plain), 55)
            .goal(45)
            .peer("LZ4W 53; Kosinski+ 41; ZX0 35"),
        Row::new("Unpacking a byte of it, 64 tiles at a time", "cycles", cycles(64)?, 30)
            .goal(18)
            .peer("LZ4W 12; Kosinski+ 37; ZX0 73"),
        Row::unbudgeted("The same, 16 at a time, as under a lit picture", "cycles", cycles(16)?),
    ])
}
