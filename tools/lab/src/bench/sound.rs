//! The sound driver's share of a frame.

use super::{Row, log::Log};
use anyhow::Result;

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of("sound")?;
    let (mean, worst) = log.heaviest("music")?;
    let busiest = log.heaviest("music on PAL")?.1.max(log.heaviest("music and effects")?.1);
    Ok(vec![
        Row::new("Music: the mean of the busiest tune", "cycles", mean, 2_500)
            .goal(1_000)
            .peer("XGM 8440; XGM2 420"),
        Row::new("Music: the worst frame", "cycles", worst, 8_000)
            .goal(4_000)
            .peer("XGM 11170; XGM2 1400"),
        Row::new("The same on PAL, or under four effects a second", "cycles", busiest, 8_000)
            .goal(4_000),
    ])
}
