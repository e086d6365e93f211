//! `cargo rimekit shot`.

use crate::build::Build;
use anyhow::Result;
use clap::Args;
use rimekit_harness::{Gpgx, Press, Setup};
use rimekit_toolchain::install::{self, Need};
use std::{fs, path::PathBuf, str::FromStr};

#[derive(Args)]
pub struct Shot {
    /// From power-on: `90` waits that many frames, `start` taps buttons, `b+right:20` holds them
    /// (`2b` is on pad 2), NAME.png saves the picture, and NAME.wav the sound since the last WAV
    #[arg(required = true)]
    steps: Vec<Step>,
    /// On a 50 Hz console
    #[arg(long)]
    pal: bool,
    #[command(flatten)]
    build: Build,
}

#[derive(Clone)]
enum Step {
    Press(Press),
    Picture(PathBuf),
    Sound(PathBuf),
}

impl FromStr for Step {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        Ok(match word.rsplit_once('.') {
            Some((_, "png")) => Self::Picture(word.into()),
            Some((_, "wav")) => Self::Sound(word.into()),
            _ => Self::Press(word.parse()?),
        })
    }
}

impl Shot {
    pub fn take(&self) -> Result<()> {
        let rom = fs::read(self.build.make()?)?;
        install::ensure(&[Need::Gpgx])?;
        let mut console = Gpgx::boot(&rom, &Setup { pal: self.pal, ..Setup::default() })?;
        console.record();
        console.step([0; 2])?;
        for step in &self.steps {
            match step {
                Step::Press(press) => {
                    press.frames().try_for_each(|held| console.step(held).map(drop))?;
                }
                Step::Picture(path) => console.picture().save(path)?,
                Step::Sound(path) => {
                    console.take_sound().save(path)?;
                    console.record();
                }
            }
        }
        println!("{}", console.status());
        Ok(())
    }
}
