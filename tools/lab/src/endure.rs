//! `cargo xtask endure`: hours of bot and random play in every mode, with Reset pressed and pads
//! pulled at random moments. The host plays along, so that the ROM cannot go wrong unnoticed.

use crate::{
    camp,
    masher::Masher,
    pad::{Pad, entry},
    player::Player,
    proof::progress,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::{Dice, Seed},
    save::{SECTIONS, Saves},
    shell::Screen,
};
use rimekit::input::Buttons;
use rimekit_harness::{PadKind, Setup};
use std::fmt;

const FRAMES_PER_MINUTE: u32 = 3600;
/// How long one cartridge is played, keeping its save.
const SITTING_MINUTES: u32 = 15;
const RESETS_PER_SITTING: u32 = 25;
/// RUN, DEN, VAULT, SKIRMISH and RACE.
pub const MODES: u16 = entry::RACE + 1;

/// The longest effect has died away after this many frames.
const RING_OUT: u32 = 240;
/// The most that a sample may differ from its neighbours in silence.
const SILENCE: i32 = 64;

#[derive(clap::Args)]
pub struct Trial {
    /// Emulated time, in all
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    hours: u16,
    /// Picks other presses and other moments
    #[arg(long, default_value_t = 0)]
    seed: u16,
}

/// What the play came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// By the status block's screen number.
    pub frames: [u32; 8],
    /// Those of them in which the wolf walked the camp.
    pub camp_frames: u32,
    pub resets: u32,
    pub replugs: u32,
    pub busiest_lines: u16,
    pub ram_bytes: usize,
}

impl Tally {
    fn and(self, other: Self) -> Self {
        Self {
            frames: std::array::from_fn(|screen| self.frames[screen] + other.frames[screen]),
            camp_frames: self.camp_frames + other.camp_frames,
            resets: self.resets + other.resets,
            replugs: self.replugs + other.replugs,
            busiest_lines: self.busiest_lines.max(other.busiest_lines),
            ram_bytes: self.ram_bytes.max(other.ram_bytes),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [title, run, den, vault, skirmish, others @ ..] =
            self.frames.map(|frames| frames / FRAMES_PER_MINUTE);
        let camp = self.camp_frames / FRAMES_PER_MINUTE;
        let menus = title + others.iter().sum::<u32>() - camp;
        writeln!(
            out,
            "Minutes: Run and Race {run}, Den {den}, Vault {vault}, Skirmish {skirmish}, camp {camp}, menus {menus}"
        )?;
        writeln!(
            out,
            "{} resets and {} pads pulled or plugged: no fault, lag frame, stuck note or lost save",
            self.resets, self.replugs
        )?;
        write!(
            out,
            "Busiest frame {} lines; RAM with the deepest stack {} bytes",
            self.busiest_lines, self.ram_bytes
        )
    }
}

pub fn run(trial: &Trial) -> Result<()> {
    let sittings = u32::from(trial.hours) * 60 / SITTING_MINUTES;
    let bar = progress("sittings", sittings as usize);
    let setups = Setup::all();
    let sit = |number: u32| {
        let (setup, dice) = (
            &setups[number as usize % setups.len()],
            Dice::stream(Seed(trial.seed), number as u16),
        );
        let tally = sitting(setup, dice, SITTING_MINUTES * FRAMES_PER_MINUTE, RESETS_PER_SITTING);
        bar.inc(1);
        tally.with_context(|| format!("sitting {number}"))
    };
    let tally =
        (0..sittings).into_par_iter().map(sit).try_reduce(Tally::default, |a, b| Ok(a.and(b)))?;
    bar.finish_and_clear();
    println!("{tally}");
    Ok(())
}

/// Plays one cartridge for about this many frames, cut up by resets.
pub fn sitting(setup: &Setup, mut dice: Dice, frames: u32, resets: u32) -> Result<Tally> {
    // Most stretches are short, to meet start-up, loading and saving; a few are long, to get far.
    let weights: Vec<u32> = (0..resets)
        .map(|life| if life % 8 == 3 { 1500 } else { 1 + u32::from(dice.below(100)) })
        .collect();
    let total: u32 = weights.iter().sum();
    let twin = Twin::boot(setup)?;
    let stored = contents(twin.app().saves());
    let (player, masher) = (Player::default(), Masher::new(Seed(dice.roll())));
    let mut sitting = Sitting { twin, dice, player, masher, stored, tally: Tally::default() };
    for weight in weights {
        let played = sitting.play(frames * weight / total).and_then(|()| sitting.reset());
        played.with_context(|| {
            format!("after reset {}, on {}", sitting.tally.resets, sitting.twin.status)
        })?;
    }
    Ok(sitting.tally)
}

/// Each section of the save, once a waiting report has been credited, as it is at power-on.
fn contents(saves: &Saves) -> Vec<Vec<u8>> {
    let mut saves = saves.clone();
    rimefang::camp::settle(&mut saves);
    SECTIONS.iter().map(|&section| saves.bytes(section).to_vec()).collect()
}

struct Sitting {
    twin: Twin,
    dice: Dice,
    player: Player,
    masher: Masher,
    /// The save when it was last written out whole.
    stored: Vec<Vec<u8>>,
    tally: Tally,
}

impl Sitting {
    fn play(&mut self, frames: u32) -> Result<()> {
        let end = self.twin.host.presses.len() + frames as usize;
        if frames > 200 {
            self.twin.wait(self.dice.below(100).into())?;
            self.twin.choose(self.dice.below(entry::CAMP + 1))?;
        }
        let bot_share = if frames > 2 * FRAMES_PER_MINUTE { 15 } else { 6 };
        while self.twin.host.presses.len() < end {
            let by_bot = self.dice.chance(bot_share, 16);
            let left = end.saturating_sub(self.twin.host.presses.len());
            for _ in 0..left.min(self.dice.below(900).into()) {
                self.frame(by_bot)?;
            }
            match self.dice.below(8) {
                0 => self.replug()?,
                1 if self.twin.app().screen().is_play() => self.listen_to_pause()?,
                _ => {}
            }
        }
        Ok(())
    }

    fn frame(&mut self, by_bot: bool) -> Result<()> {
        // A frame writes before it plays, so a commit holds what the frame began with.
        let saves = self.twin.app().saves();
        let in_hand = saves.is_writing().then(|| (saves.commits(), contents(saves)));
        let (planned, mut mashed) =
            (by_bot && self.twin.app().screen().is_play(), self.masher.buttons());
        // B would leave the camp before the wolf had come anywhere.
        if camp::camp(self.twin.app()).is_some_and(|camp| camp.wolf_x().is_some()) {
            self.tally.camp_frames += 1;
            mashed = mashed.map(|held| if by_bot { held - Buttons::B } else { held });
        }
        if !planned {
            self.player = Player::default();
        }
        self.twin.step(if planned { self.player.buttons(self.twin.app()) } else { mashed })?;
        let (saves, status) = (self.twin.app().saves(), &self.twin.status);
        if let Some((_, written)) = in_hand.filter(|(commits, _)| *commits != saves.commits()) {
            self.stored = written;
        }
        self.tally.frames[usize::from(status.screen)] += 1;
        ensure!(status.lag_frames == 0, "a lag frame");
        Ok(())
    }

    /// Pulls the pads out, and puts in either kind.
    fn replug(&mut self) -> Result<()> {
        for pads in
            [PadKind::Unplugged, if self.dice.heads() { PadKind::Three } else { PadKind::Six }]
        {
            self.twin.plug(pads);
            self.tally.replugs += 1;
            (0..self.dice.below(30)).try_for_each(|_| self.frame(false))?;
        }
        Ok(())
    }

    fn listen_to_pause(&mut self) -> Result<()> {
        self.twin.wait(1)?;
        self.twin.tap(Buttons::START)?;
        if self.twin.app().screen() == Screen::Paused {
            self.twin.wait(RING_OUT)?;
            self.ensure_silence("in pause")?;
            self.twin.tap(Buttons::START)?;
        }
        Ok(())
    }

    fn ensure_silence(&mut self, when: &str) -> Result<()> {
        let samples = self.twin.rom.take_sound().samples;
        let swing = samples
            .windows(2)
            .map(|pair| (i32::from(pair[0][0]) - i32::from(pair[1][0])).abs())
            .max();
        ensure!(
            swing.is_some_and(|swing| swing <= SILENCE),
            "a stuck note {when}: it swings by {swing:?}"
        );
        Ok(())
    }

    fn reset(&mut self) -> Result<()> {
        self.tally.busiest_lines = self.tally.busiest_lines.max(self.twin.status.busiest_lines);
        self.tally.ram_bytes = self.tally.ram_bytes.max(self.twin.ram_used());
        let (latest, unfinished) =
            (contents(self.twin.app().saves()), self.twin.app().saves().is_writing());
        self.twin.reset()?;
        self.tally.resets += 1;
        // The chips are silenced within the first frames, and the title's tune starts after this one.
        self.twin.wait(1)?;
        self.ensure_silence("after Reset")?;
        let found = contents(self.twin.app().saves());
        ensure!(found == latest || unfinished && found == self.stored, "a save is lost");
        self.stored = found;
        Ok(())
    }
}
