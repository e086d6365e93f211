//! Presses written as words, such as `60 start right+b:20`.

use crate::{Emulator, Status};
use anyhow::{Context, Result};
use std::str::FromStr;

/// The buttons' names, in the order of their bits.
const BUTTONS: [&str; 12] =
    ["up", "down", "left", "right", "b", "c", "a", "start", "z", "y", "x", "mode"];
/// An hour. A longer step is a slip of the finger.
const MOST_FRAMES: u32 = 60 * 60 * 60;
/// Long enough for a game that reads its pads every other frame.
const TAP_FRAMES: u32 = 2;

/// One word of a script, with the buttons of both pads as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// `b+right:20` holds buttons for some frames, and `90` holds none.
    Hold([u16; 2], u32),
    /// `start` presses buttons and lets go. `2start` is on the second pad.
    Tap([u16; 2]),
}

fn buttons(names: &str) -> Result<[u16; 2]> {
    names.split('+').try_fold([0; 2], |mut held, name| {
        let (pad, button) = name.strip_prefix('2').map_or((0, name), |button| (1, button));
        let bit = BUTTONS.iter().position(|known| known.eq_ignore_ascii_case(button));
        let all = || format!("`{name}` is no button; they are {}", BUTTONS.join(" "));
        held[pad] |= 1 << bit.with_context(all)?;
        Ok(held)
    })
}

fn frames(number: &str) -> Result<u32> {
    let frames = number.parse().ok().filter(|&frames| frames <= MOST_FRAMES);
    frames.with_context(|| format!("`{number}` is no number of frames from 0 to {MOST_FRAMES}"))
}

impl FromStr for Press {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        Ok(match word.split_once(':') {
            Some((names, number)) => Self::Hold(buttons(names)?, frames(number)?),
            None if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Self::Hold([0; 2], frames(word)?)
            }
            None => Self::Tap(buttons(word)?),
        })
    }
}

impl Press {
    /// What is held in each of its frames.
    pub fn frames(self) -> impl Iterator<Item = [u16; 2]> {
        let (held, down, up) = match self {
            Self::Hold(held, frames) => (held, frames, 0),
            Self::Tap(held) => (held, TAP_FRAMES, TAP_FRAMES),
        };
        (0..down + up).map(move |frame| if frame < down { held } else { [0; 2] })
    }
}

/// [`Press`]es parted by spaces or lines. A `#` begins a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script(pub Vec<Press>);

impl FromStr for Script {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut presses = Vec::new();
        for (line, number) in text.trim_start_matches('\u{FEFF}').lines().zip(1..) {
            for word in line.split_whitespace().take_while(|word| !word.starts_with('#')) {
                presses.push(word.parse().with_context(|| format!("line {number}"))?);
            }
        }
        Ok(Self(presses))
    }
}

impl Script {
    /// What is held in each frame.
    pub fn frames(&self) -> impl Iterator<Item = [u16; 2]> {
        self.0.iter().flat_map(|press| press.frames())
    }

    /// Plays the first pad's part, and returns the status at the end.
    pub fn play_first_pad(&self, console: &mut impl Emulator) -> Result<Status> {
        self.frames().try_fold(console.hold(0, 1)?, |_, [held, _]| console.hold(held, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_become_frames() {
        let script: Script = "\u{FEFF}1 Start # up\r\n\r\nb+2up:1".parse().unwrap();
        let expected = [[0, 0], [0x80, 0], [0x80, 0], [0, 0], [0, 0], [0x10, 1]];
        assert_eq!(Vec::from_iter(script.frames()), expected);
    }

    #[test]
    fn a_slip_is_named_with_its_line() {
        for (text, cause) in
            [("a\njump", "line 2: `jump` is no button"), ("a:9999999", "from 0 to")]
        {
            let error = format!("{:#}", text.parse::<Script>().unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
