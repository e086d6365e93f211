//! Records tunes and effects from the ROM's own sound test, by pressing its buttons.

use crate::twin;
use anyhow::{Result, ensure};
use rimefang::sound::{Effect, Tune};
use rimekit::input::Buttons;
use rimekit_harness::{Emulator, Gpgx, Setup, Sound};
use std::path::Path;

/// The lines of the options that hold the two tests.
const TUNE_LINE: usize = 3;
const EFFECT_LINE: usize = 4;
/// How far a recording goes on past a tune's end or loop.
const ENCORE_TICKS: u32 = 240;

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Tune(Tune),
    Effect(Effect),
}

impl Piece {
    pub fn all() -> impl Iterator<Item = Self> {
        let tunes = Tune::ALL.iter().copied().map(Self::Tune);
        tunes.chain(Effect::ALL.iter().copied().map(Self::Effect))
    }

    /// As it is written in res/sound/.
    pub fn name(self) -> String {
        let title = match self {
            Self::Tune(tune) => tune.name(),
            Self::Effect(effect) => effect.name(),
        };
        title.to_lowercase().replace(' ', "_")
    }

    /// Enough to hear all of it, and the start of a loop's second time.
    pub fn ticks(self) -> u32 {
        match self {
            Self::Tune(tune) if tune.score().loops() => {
                tune.score().looped_ticks().end + ENCORE_TICKS
            }
            Self::Tune(tune) => tune.score().looped_ticks().end + ENCORE_TICKS / 4,
            Self::Effect(effect) => effect.score().looped_ticks().end + ENCORE_TICKS / 8,
        }
    }
}

/// A console with its options open.
pub struct Jukebox {
    pub console: Gpgx,
    pal: bool,
    line: usize,
    /// The tune and the effect that are picked.
    picked: [usize; 2],
}

impl Jukebox {
    pub fn open(pal: bool) -> Result<Self> {
        let console = Gpgx::boot(&twin::rom()?, &Setup { pal, ..Setup::default() })?;
        let mut jukebox = Self { console, pal, line: 0, picked: [0; 2] };
        for button in [Buttons::empty(), Buttons::UP, Buttons::START] {
            jukebox.press(button)?;
            jukebox.console.hold(0, 60)?;
        }
        Ok(jukebox)
    }

    /// Flips the console's 50/60 Hz switch.
    pub fn set_pal(&mut self, pal: bool) {
        self.pal = pal;
        self.console.set_pal(pal);
    }

    fn press(&mut self, button: Buttons) -> Result<()> {
        self.console.hold(button.bits(), 1)?;
        self.console.hold(0, 1).map(drop)
    }

    fn turn(&mut self, from: usize, to: usize, [back, forth]: [Buttons; 2]) -> Result<()> {
        (0..from.abs_diff(to)).try_for_each(|_| self.press(if to < from { back } else { forth }))
    }

    /// Picks a piece, waits for silence, and records so many sixtieths of a second of it.
    pub fn play(&mut self, piece: Piece, ticks: u32) -> Result<Sound> {
        let (line, place) = match piece {
            Piece::Tune(tune) => (TUNE_LINE, tune as usize),
            Piece::Effect(effect) => (EFFECT_LINE, effect as usize),
        };
        let from = std::mem::replace(&mut self.line, line);
        self.turn(from, line, [Buttons::UP, Buttons::DOWN])?;
        let from = std::mem::replace(&mut self.picked[line - TUNE_LINE], place);
        self.turn(from, place, [Buttons::LEFT, Buttons::RIGHT])?;
        self.press(Buttons::C)?;
        self.console.hold(0, 30)?;
        self.console.record();
        self.press(Buttons::A)?;
        self.console.hold(0, if self.pal { ticks * 5 / 6 } else { ticks })?;
        Ok(self.console.take_sound())
    }
}

/// Writes a WAV of the tune or effect that a path ends in, or one of each if it ends in `all`.
pub fn save(path: &Path, pal: bool) -> Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let wanted = name.to_lowercase().replace([' ', '-'], "_");
    let pieces: Vec<_> =
        Piece::all().filter(|piece| wanted == "all" || piece.name() == wanted).collect();
    let known: Vec<_> = Piece::all().map(Piece::name).collect();
    ensure!(!pieces.is_empty(), "`{name}` is none of all, {}", known.join(", "));
    let mut jukebox = Jukebox::open(pal)?;
    for piece in pieces {
        let path = path.with_file_name(piece.name()).with_extension("wav");
        jukebox.play(piece, piece.ticks())?.save(&path)?;
        println!("{}", path.display());
    }
    Ok(())
}
