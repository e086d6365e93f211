//! The words of a `shot` script.

use crate::host::Held;
use anyhow::{Result, bail};
use rimekit::input::Buttons;
use rimekit_harness::Press;
use std::{path::PathBuf, str::FromStr};

pub const HELP: &str = "\
Steps, taken in order from power-on:
  90            wait that many frames
  start         tap buttons: up down left right a b c x y z mode start, joined by +; 2a is A on pad 2
  b+right:20    hold buttons for that many frames
  bot:600       let the mode's bot play that many frames
  score:30      let it play until the score is reached
  NAME.png      save the picture; after `snap`s, save those side by side
  snap          keep the picture for the next PNG
  record        start the recording that the next four save or print
  NAME.gif      save its pictures
  NAME.wav      save its sound
  profile       print its cycles by function, on average and in its busiest frame
  NAME.lst      save the same by instruction
  status        print the status block
  sound:NAME    save a tune or an effect from the sound test as NAME.wav; sound:DIR/all saves each";

#[derive(Clone, Debug)]
pub enum Step {
    Hold(Held, u32),
    Tap(Held),
    Bot(u32),
    Score(u16),
    Snap,
    Record,
    Picture(PathBuf),
    Film(PathBuf),
    Sound(PathBuf),
    SoundTest(PathBuf),
    Profile,
    Listing(PathBuf),
    Status,
}

impl FromStr for Step {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        if let Some(path) = word.strip_prefix("sound:") {
            return Ok(Self::SoundTest(path.into()));
        }
        if let Some((_, extension)) = word.rsplit_once('.') {
            return Ok(match extension {
                "png" => Self::Picture(word.into()),
                "gif" => Self::Film(word.into()),
                "wav" => Self::Sound(word.into()),
                "lst" => Self::Listing(word.into()),
                _ => bail!("a file must end in .png, .gif, .wav or .lst"),
            });
        }
        Ok(match (word, word.split_once(':')) {
            ("snap", _) => Self::Snap,
            ("record", _) => Self::Record,
            ("profile", _) => Self::Profile,
            ("status", _) => Self::Status,
            (_, Some(("bot", frames))) => Self::Bot(frames.parse()?),
            (_, Some(("score", score))) => Self::Score(score.parse()?),
            _ => match word.parse()? {
                Press::Hold(held, frames) => {
                    Self::Hold(held.map(Buttons::from_bits_retain), frames)
                }
                Press::Tap(held) => Self::Tap(held.map(Buttons::from_bits_retain)),
            },
        })
    }
}
