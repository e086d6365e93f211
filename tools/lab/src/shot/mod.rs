//! `cargo xtask shot`: pictures, GIFs, WAVs and profiles from a scripted replay.

mod step;

use crate::{
    host::{Held, IDLE},
    jukebox,
    player::Player,
    trace::Cycles,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rimekit_harness::{PadKind, Picture, Setup};
use std::{
    fs,
    path::{Path, PathBuf},
};
use step::Step;

/// A GIF keeps one frame in this many, which makes a whole number of hundredths of a second.
const FILM_FRAMES: [usize; 2] = [3, 2];
const FILM_HUNDREDTHS: [u16; 2] = [5, 4];
/// Ten minutes, which is as long as a recording or a bot's try at a score may last.
const MOST_FRAMES: usize = 36_000;

#[derive(clap::Args)]
#[command(after_help = step::HELP)]
pub struct Script {
    /// On a 50 Hz console
    #[arg(long)]
    pal: bool,
    /// Enlarges pictures
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    zoom: u8,
    /// How many snaps go side by side
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    across: u8,
    /// Keeps the battery RAM in this file, from one run to the next
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[arg(required = true)]
    steps: Vec<Step>,
}

struct Camera<'a> {
    script: &'a Script,
    twin: Twin,
    player: Player,
    snaps: Vec<Picture>,
    film: Vec<Picture>,
    /// The frame in which the recording began.
    recording_since: Option<usize>,
}

pub fn run(script: &Script) -> Result<()> {
    let save = script.save.iter().find(|file| file.exists()).map_or(Ok(Vec::new()), fs::read)?;
    let twin = Twin::boot(&Setup { pal: script.pal, pads: PadKind::Six, save })?;
    let mut camera = Camera {
        script,
        twin,
        player: Player::default(),
        snaps: Vec::new(),
        film: Vec::new(),
        recording_since: None,
    };
    script.steps.iter().try_for_each(|step| camera.take(step))?;
    Ok(script.save.iter().try_for_each(|file| fs::write(file, camera.twin.rom.save()))?)
}

impl Camera<'_> {
    fn picture(&self) -> Picture {
        self.twin.rom.picture().enlarged(self.script.zoom.into())
    }

    fn frames(&self) -> usize {
        self.twin.host.presses.len()
    }

    fn frame(&mut self, held: Held) -> Result<()> {
        self.twin.step(held)?;
        let Some(since) = self.recording_since else { return Ok(()) };
        ensure!(self.frames() - since <= MOST_FRAMES, "a recording may last {MOST_FRAMES} frames");
        let films = self.script.steps.iter().any(|step| matches!(step, Step::Film(_)));
        if films && self.frames().is_multiple_of(FILM_FRAMES[usize::from(self.script.pal)]) {
            self.film.push(self.picture());
        }
        Ok(())
    }

    fn bot_frame(&mut self) -> Result<()> {
        let held = self.player.buttons(self.twin.app());
        self.frame(held)
    }

    fn cycles(&self, since: usize) -> Result<Cycles> {
        Cycles::count(&self.twin.setup, &self.twin.host.presses, since)
    }

    fn take(&mut self, step: &Step) -> Result<()> {
        let recording = self.recording_since.context("`record` must come before this step");
        let saved = |path: &Path| println!("{}", path.display());
        match step {
            Step::Hold(held, frames) => (0..*frames).try_for_each(|_| self.frame(*held))?,
            Step::Tap(held) => [*held, IDLE].into_iter().try_for_each(|held| self.frame(held))?,
            Step::Bot(frames) => (0..*frames).try_for_each(|_| self.bot_frame())?,
            Step::Score(score) => {
                let start = self.frames();
                while self.twin.status.score < *score {
                    ensure!(
                        self.frames() - start < MOST_FRAMES,
                        "the bot got no further than {}",
                        self.twin.status.score
                    );
                    self.bot_frame()?;
                }
            }
            Step::Snap => self.snaps.push(self.picture()),
            Step::Record => {
                self.twin.rom.record();
                (self.film, self.recording_since) = (Vec::new(), Some(self.frames()));
            }
            Step::Picture(path) => {
                if self.snaps.is_empty() {
                    self.snaps.push(self.picture());
                }
                Picture::sheet(&std::mem::take(&mut self.snaps), self.script.across.into())
                    .save(path)?;
                saved(path);
            }
            Step::Film(path) => {
                recording?;
                Picture::save_film(
                    &self.film,
                    FILM_HUNDREDTHS[usize::from(self.script.pal)],
                    path,
                )?;
                saved(path);
            }
            Step::Sound(path) => {
                recording?;
                self.twin.rom.take_sound().save(path)?;
                saved(path);
            }
            Step::SoundTest(path) => jukebox::save(path, self.script.pal)?,
            Step::Profile => println!("{}", self.cycles(recording?)?.by_function()?),
            Step::Listing(path) => {
                fs::write(path, self.cycles(recording?)?.by_instruction()?)?;
                saved(path);
            }
            Step::Status => {
                println!("{}, {} colours", self.twin.status, self.twin.rom.picture().colours())
            }
        }
        Ok(())
    }
}
