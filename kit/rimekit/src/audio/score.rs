//! Compiled tunes and effects.

use super::Pitch;
use crate::clock::Region;
use core::ops::Range;
use rimekit_formats::sound::{ChannelMask, Event};

/// A tune or an effect, as `rimekit-build` compiles it.
#[derive(Debug)]
pub struct Score {
    /// The start and the end of each stretch of `timeline`, in the order played. What a tune repeats
    /// is stored once.
    pub runs: &'static [[u16; 2]],
    /// Where `runs` goes on after its end: past it, for a score that plays once.
    pub again: u16,
    /// For each tick on which something happens, where its entry starts in `entries`.
    pub timeline: &'static [u16],
    /// Each is `[events, ticks until the next entry]` and then those events. None is stored twice.
    pub entries: &'static [Event],
    /// For NTSC and for PAL. Other bytes fill up the last page of 256, which spares a test.
    pub pitches: [&'static [Pitch]; 2],
    /// Those that its events start.
    pub samples: &'static [Sample],
    /// The channels that it plays on.
    pub channels: ChannelMask,
    /// The first ticks, which only load instruments.
    pub lead_in: u16,
    /// An effect takes channels from those of its own priority or lower.
    pub priority: u8,
}

/// A recorded sound.
#[derive(Debug)]
pub struct Sample {
    /// Signed bytes, within some [`Blocks`]. They start and end at a block's edge.
    pub bytes: &'static [u8],
    /// Whether each byte lasts twice as long.
    pub is_half_rate: bool,
    /// In steps of 4 dB.
    pub softer: u8,
}

/// Bytes that start at the edge of a block, which the sample player reads whole.
#[repr(C, align(64))]
pub struct Blocks<Bytes: ?Sized>(pub Bytes);

const _: () = assert!(align_of::<Blocks<u8>>() == rimekit_formats::sound::SAMPLE_BLOCK);

impl Score {
    /// The ticks that repeat, counted from the start. They end where the score does.
    pub fn looped_ticks(&self) -> Range<u32> {
        let Self { runs, again, timeline, entries, .. } = self;
        let wait = |&start: &u16| u32::from(entries[usize::from(start)][1]);
        let ticks = |&[start, end]: &[u16; 2]| -> u32 {
            timeline[start.into()..end.into()].iter().map(wait).sum()
        };
        runs[..usize::from(*again)].iter().map(ticks).sum()..runs.iter().map(ticks).sum()
    }

    /// False for a jingle or an effect, which plays once.
    pub fn loops(&self) -> bool {
        usize::from(self.again) < self.runs.len()
    }

    #[inline(always)]
    pub(super) fn page(&self, region: Region, page: u8) -> &'static [Pitch; 256] {
        let pitches = self.pitches[region as usize].get(usize::from(page) * 256..);
        pitches.and_then(<[Pitch]>::first_chunk).unwrap_or(&[[0; 2]; 256])
    }
}

/// Scores are constants in ROM, so one is equal only to itself.
impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl Eq for Score {}

/// Any game's tune or jingle. A game's own `sound::Tune` turns into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tune(pub &'static Score);

/// Any game's effect. A game's own `sound::Effect` turns into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect(pub &'static Score);
