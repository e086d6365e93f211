//! Compiled tunes and effects.

use super::Pitch;
use crate::clock::Region;
use core::{ops::Range, slice::Iter};
use rimekit_formats::sound::{ChannelMask, Entry, Event, IN_FULL, MOST_IN_FULL, Run, Work};

/// The pitches that an event's value chooses from, for NTSC and for PAL.
pub type Page = [[Pitch; 256]; 2];

/// A tune or an effect, as `rimekit-build` compiles it.
#[derive(Debug)]
pub struct Score {
    /// The stretches of `codes`, in the order played. What a tune repeats is stored once.
    pub runs: &'static [Run],
    /// Where `runs` goes on after its end: past it, for a score that plays once.
    pub again: u16,
    /// Each stands for some events, and a wait.
    pub codes: &'static [u8],
    /// What the codes of one byte stand for.
    pub entries: &'static [Entry],
    /// The events that the entries point into.
    pub events: &'static [Event],
    /// Pages of pitches, from its own first on. Scores share them.
    pub pages: &'static [Page],
    /// Those that its events start.
    pub samples: &'static [Sample],
    /// The channels that it plays on.
    pub channels: ChannelMask,
    /// The first ticks, which only load instruments.
    pub lead_in: u16,
    /// The last of those, which are all that an effect needs to start again while it sounds.
    pub reload: u16,
    /// An effect takes channels from those of its own priority or lower.
    pub priority: u8,
    /// The work of its heaviest tick after the lead-in.
    pub most_work: Work,
    /// What an imported tune may take on every tick. Effects do not wait for less.
    pub steady_work: Work,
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
        let Self { runs, again, .. } = self;
        let ticks = |run: &Run| -> u32 {
            let mut ahead = self.codes[run.bytes()].iter();
            let waits = core::iter::from_fn(|| Some(self.read(*ahead.next()?, &mut ahead)?.1));
            waits.map(u32::from).sum()
        };
        runs[..usize::from(*again)].iter().map(ticks).sum()..runs.iter().map(ticks).sum()
    }

    /// False for a jingle or an effect, which plays once.
    pub fn loops(&self) -> bool {
        usize::from(self.again) < self.runs.len()
    }

    /// A code's events, which may lie `ahead`, and the ticks to wait after them.
    #[inline(always)]
    pub(super) fn read(
        &self,
        code: u8,
        ahead: &mut Iter<'static, u8>,
    ) -> Option<(&'static [Event], u8)> {
        if let Some(&Entry(start, count, wait)) = self.entries.get(usize::from(code)) {
            let start = usize::from(start);
            return Some((self.events.get(start..start + usize::from(count))?, wait));
        }
        let count = usize::from(code.wrapping_sub(IN_FULL) / (MOST_IN_FULL + 1));
        let (events, rest) = ahead.as_slice().split_at_checked(2 * count)?;
        *ahead = rest.iter();
        Some((events.as_chunks().0, code % (MOST_IN_FULL + 1)))
    }

    #[inline(always)]
    pub(super) fn page(&self, region: Region, page: u8) -> &'static [Pitch; 256] {
        self.pages.get(usize::from(page)).map_or(&[[0; 2]; 256], |page| &page[region as usize])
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
