//! An estimate of how much of a frame is used, by which dyeing, weather and saving wait their turn.
//!
//! It counts work and never reads a clock, so the host saves and loads in the same frames as the console.

/// What a frame may take, in lines. A PAL frame's second tick fits in that console's further lines.
const LINES: i16 = 210;
/// What every frame takes: the rules, the sound, the scroll, and a slice of any save.
const FIXED_LINES: i16 = 70;
/// The usual number of sparks, shadows and pieces of foreground.
const DECORATION_SPRITES: u8 = 8;
const DYED_TILE_LINES: u16 = 4;
/// Dyeing fills a frame up, so it leaves this much for what the estimate misses.
const MARGIN_LINES: i16 = 20;

/// What only some frames have, with its cost in lines as `cargo xtask shot` profiles it.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    Weather = 10,
    /// Half of a column, painted into the plane.
    Terrain = 12,
    /// A column's dice, or its making.
    Generating = 11,
    SecondWolf = 13,
    CaptionRow = 14,
    /// The effects and missions that answer what happened. The next frame pays as much again, for
    /// their sounds and tiles.
    Answer = 16,
    /// A wolf's look ahead after a press in the air.
    Foresight = 17,
    /// A frenzy's flock, whose places are worked out anew in each frame.
    Birds = 18,
    /// Paid in the frame after it is queued, whose vblank sends it.
    ChaserPose = 20,
    /// The same for many tiles at once.
    Sending = 21,
    Waves = 27,
    Chaser = 28,
    Saving = 42,
    Loading = 50,
    /// A record and its ghost.
    Record = 90,
}

#[derive(Debug, Default)]
pub struct Budget {
    spent: i16,
    has_answered: bool,
    has_a_peak: bool,
    foresights: u8,
    /// What the latest frame's sprites took, which stands for this one's, and what it left free.
    sprites: i16,
    was_left: i16,
}

impl Budget {
    #[inline]
    pub const fn spend(&mut self, work: Work, is_done: bool) {
        if is_done {
            self.spent = self.spent.saturating_add(work as i16);
            self.has_answered |= matches!(work, Work::Answer);
            self.foresights += matches!(work, Work::Foresight) as u8;
            self.has_a_peak |= matches!(
                work,
                Work::Generating | Work::Foresight | Work::ChaserPose | Work::Sending
            );
        }
    }

    /// Whether this frame has work that the next one or two will not have.
    pub const fn has_a_peak(&self) -> bool {
        self.has_a_peak
    }

    /// Whether two wolves have looked ahead in this frame, the dearest thing that the rules do.
    pub const fn has_looked_twice(&self) -> bool {
        self.foresights > 1
    }

    const fn left(&self) -> i16 {
        LINES - FIXED_LINES - self.sprites - self.spent
    }

    /// Spends the lines for some work if they are left, and returns whether they were.
    pub const fn take(&mut self, work: Work) -> bool {
        let fits = self.left() >= work as i16;
        self.spend(work, fits);
        fits
    }

    /// The same for work that is asked for in a tick, before it is known what the picture will need.
    pub const fn take_early(&mut self, work: Work) -> bool {
        let fits = self.spent == 0 && self.was_left >= work as i16 + Work::Terrain as i16;
        self.spend(work, fits);
        fits
    }

    /// How many of `bytes` the frame that has just been drawn has time to unpack.
    pub const fn bytes_to_unpack(&self, bytes: u16) -> u16 {
        match self.was_left {
            left if left < -MARGIN_LINES => 0,
            ..0 => bytes / 4,
            0..MARGIN_LINES => bytes / 2,
            _ => bytes,
        }
    }

    pub fn tiles_to_dye(&self) -> u16 {
        (self.left() - MARGIN_LINES).max(0) as u16 / DYED_TILE_LINES
    }

    /// Ends a frame that has so many sprites before its decoration, at a line and a half each.
    pub fn end_frame(&mut self, sprites: u8) {
        let sprites = sprites + DECORATION_SPRITES;
        let spent = if self.has_answered { Work::Answer as i16 } else { 0 };
        let (sprites, was_left) = (i16::from(sprites + sprites / 2), self.left());
        *self = Self { spent, sprites, was_left, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_frame_has_no_time_to_dye_or_save_and_the_next_quiet_one_has() {
        let mut budget = Budget::default();
        budget.end_frame(62);
        budget.spend(Work::Loading, true);
        assert!(!budget.take(Work::Weather) && budget.tiles_to_dye() < 2);
        budget.end_frame(22);
        assert!(!budget.take_early(Work::Saving));
        assert!(budget.take(Work::Weather) && budget.tiles_to_dye() >= 10);
        budget.end_frame(22);
        assert!(budget.take_early(Work::Saving));
    }

    #[test]
    fn a_save_waits_for_the_frame_after_an_answer_too() {
        let mut budget = Budget::default();
        budget.end_frame(20);
        budget.spend(Work::Answer, true);
        let saves = [(); 3].map(|()| (budget.take_early(Work::Saving), budget.end_frame(20)).0);
        assert_eq!(saves, [false, false, true]);
    }
}
