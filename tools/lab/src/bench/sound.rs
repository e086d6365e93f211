//! The sound driver's share of a frame.

use super::{Row, log::Log};
use anyhow::Result;

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of("sound")?;
    let (music, music_pal) = (log.heaviest("music")?, log.heaviest("music on PAL")?);
    let all_tunes = log.runs("music").flatten();
    let all_tunes = all_tunes.clone().sum::<u32>() / all_tunes.count() as u32;
    let (effects, silence) = (log.heaviest("music and effects")?, log.heaviest("silence")?);
    Ok(vec![
        Row::cycles(
            "Music: the mean of all tunes",
            all_tunes - log.timings("timer")?[0],
            2_500,
            1_200,
            "XGM 8440; XGM2 420",
        ),
        Row::cycles("The same of the busiest tune", music.0, 2_500, 1_200, ""),
        Row::cycles("Music: the worst frame", music.1, 8_000, 4_000, "XGM 11170; XGM2 1400"),
        Row::cycles("The same on PAL, where it holds two ticks", music_pal.1, 8_000, 8_000, ""),
        Row::cycles("The same on NTSC, under four effects a second", effects.1, 8_000, 8_000, ""),
        Row::cycles("The sound driver with nothing to play", silence.0, 100, 100, ""),
    ])
}
