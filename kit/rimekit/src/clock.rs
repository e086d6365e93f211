//! Sixty ticks a second on every console: PAL runs six ticks in five frames.

/// The console's picture rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Region {
    /// 60 Hz, as in America and Japan.
    #[default]
    Ntsc,
    /// 50 Hz, as in Europe.
    Pal,
}

/// How far a picture lies behind the latest tick, in fifths of a tick. Always zero on NTSC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Behind(u8);

impl Behind {
    /// How much of `step`, the movement in the latest tick, the picture does not show yet.
    /// Draw at `position - behind.unseen(step)`, and nothing judders on PAL.
    #[inline]
    pub fn unseen(self, step: i16) -> i16 {
        if self.0 == 0 {
            return 0;
        }
        // From a table, so that the compiler sees a product of two words.
        static IN_256THS: [i16; 8] = [0, 51, 102, 154, 205, 0, 0, 0];
        ((i32::from(step) * i32::from(IN_256THS[usize::from(self.0 % 8)]) + 128) >> 8) as i16
    }
}

/// Counts out the ticks of each frame.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Clock {
    region: Region,
    behind: Behind,
}

impl Clock {
    /// A clock that has not ticked yet.
    pub const fn new(region: Region) -> Self {
        Self { region, behind: Behind(0) }
    }

    /// Follows a 50/60 Hz switch. Call it in every frame, with the console's region.
    #[inline]
    pub fn set_region(&mut self, region: Region) {
        if region != self.region {
            *self = Self::new(region);
        }
    }

    /// Moves on one frame, and returns how many ticks it holds: one or two.
    pub fn next_frame(&mut self) -> u8 {
        match (self.region, self.behind.0) {
            (Region::Ntsc, _) => 1,
            (Region::Pal, 0) => {
                self.behind = Behind(4);
                2
            }
            (Region::Pal, fifths) => {
                self.behind = Behind(fifths - 1);
                1
            }
        }
    }

    /// How far this frame's picture should lie behind its last tick.
    pub const fn behind(&self) -> Behind {
        self.behind
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pal_pictures_are_evenly_spaced() {
        const STEP: i16 = 50;
        let mut clock = Clock::new(Region::Pal);
        let mut position = 0;
        for frame in 1..=20 {
            position += STEP * i16::from(clock.next_frame());
            assert_eq!(position - clock.behind().unseen(STEP), frame * STEP * 6 / 5);
        }
    }
}
