//! Reads a `.vgm` or a `.vgz` into timed commands.

use super::{LARGEST_FILE, minutes};
use crate::sound::part::LONGEST;
use anyhow::{Context, Result, bail, ensure};
use flate2::read::GzDecoder;
use std::{io::Read, ops::Range};

/// A VGM's times are in these parts of a second.
pub const SECOND: usize = 44_100;
pub const TICK: usize = SECOND / 60;
const DAC_REGISTER: u8 = 0x2A;
/// The number by which streams name the YM2612.
const FM_CHIP: u8 = 2;

/// Some of a log's `pcm`, which the player feeds to the DAC.
#[derive(Clone, Debug)]
pub struct Stream {
    pub bytes: Range<usize>,
    pub rate: usize,
    pub loops: bool,
    pub is_reversed: bool,
}

#[derive(Clone, Debug)]
pub enum Command {
    /// The half of the chip, the register and the value.
    Fm(u8, u8, u8),
    Psg(u8),
    /// One level for the DAC.
    Dac(u8),
    /// The levels that follow are from elsewhere in `pcm`.
    Seek,
    Start(Stream),
    /// Changes the rate of the stream that plays.
    Rate(usize),
    Stop,
    /// The loop begins, or begins again.
    Seam,
}

/// In hertz.
#[derive(Clone, Copy, Default)]
pub struct Clocks {
    pub fm: f64,
    pub psg: f64,
}

#[derive(Default)]
pub struct Log {
    /// Each with its time.
    pub commands: Vec<(usize, Command)>,
    pub pcm: Vec<u8>,
    pub clocks: Clocks,
    length: usize,
    /// The place of the loop's `Seam`.
    seam: usize,
}

pub const fn tick_of(time: usize) -> usize {
    (time + TICK / 2) / TICK
}

/// Its numbers have their lowest byte first.
fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

fn unzipped(file: &[u8]) -> Result<Vec<u8>> {
    if !file.starts_with(&[0x1F, 0x8B]) {
        return Ok(file.to_vec());
    }
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE << 20);
    let read = GzDecoder::new(file).take(most + 1).read_to_end(&mut bytes);
    ensure!(read.is_ok(), "it is cut short or damaged, and cannot be unzipped; export it again");
    ensure!(bytes.len() as u64 <= most, "unzipped, it is over the limit of {LARGEST_FILE} MiB");
    Ok(bytes)
}

/// The chip that a command is for, if that is none of the Mega Drive's.
const fn other_chip(command: u8) -> Option<&'static str> {
    Some(match command {
        0x30 | 0x3F => "a second SN76489",
        0xA2 | 0xA3 => "a second YM2612",
        0x51 => "a YM2413",
        0x54 => "a YM2151",
        0x55 => "a YM2203",
        0x56 | 0x57 => "a YM2608",
        0x58 | 0x59 => "a YM2610",
        0x5A..=0x5C | 0x5E | 0x5F => "an OPL chip",
        0xA0 => "an AY-3-8910",
        0xB1 | 0xC2 => "the Mega-CD's RF5C164",
        0xB2 => "the 32X's PWM",
        0xB3 => "a Game Boy",
        0xB4 => "a NES",
        0xB9 => "a PC Engine",
        0xC0 => "a SegaPCM",
        0x31 | 0x5D | 0x68 | 0xA1..=0xDF | 0xE1 => "another chip",
        _ => return None,
    })
}

struct Reader<'a> {
    rest: &'a [u8],
    log: Log,
    /// Where each block of data lies in the log's `pcm`.
    blocks: Vec<Range<usize>>,
    /// Where in that the next level comes from.
    cursor: usize,
    /// Each stream's rate, and the one that was started last.
    rates: [usize; 256],
    playing: Option<u8>,
}

impl<'a> Reader<'a> {
    fn now(&self) -> String {
        minutes(self.log.ticks())
    }

    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let bytes = self.rest.split_off(..count);
        bytes.with_context(|| format!("it is cut short at {}; export it again", self.now()))
    }

    fn take<const COUNT: usize>(&mut self) -> Result<[u8; COUNT]> {
        Ok(self.bytes(COUNT)?.try_into()?)
    }

    fn number(&mut self, bytes: usize) -> Result<usize> {
        self.bytes(bytes).map(number)
    }

    fn push(&mut self, command: Command) {
        self.log.commands.push((self.log.length, command));
    }

    fn block(&mut self) -> Result<()> {
        let ([_, kind], size) = (self.take()?, self.number(4)? & 0x7FFF_FFFF);
        let bytes = self.bytes(size)?;
        ensure!(kind != 0x40, "its samples are compressed; export it again from the tracker");
        // Other kinds are a tracker's notes, or else belong to a chip whose commands are refused.
        if kind == 0 {
            self.blocks.push(self.log.pcm.len()..self.log.pcm.len() + size);
            self.log.pcm.extend(bytes);
        }
        Ok(())
    }

    fn start(&mut self, stream: u8, bytes: Range<usize>, loops: bool, flags: u8) {
        let all = self.log.pcm.len();
        let bytes = bytes.start.min(all)..bytes.end.min(all);
        let (rate, is_reversed) = (self.rates[usize::from(stream)], flags & 0x10 != 0);
        self.playing = Some(stream);
        self.push(Command::Start(Stream { bytes, rate, loops, is_reversed }));
    }

    fn stream(&mut self, command: u8) -> Result<()> {
        let [stream] = self.take()?;
        match command {
            0x90 => {
                let [chip, ..] = self.take::<3>()?;
                ensure!(chip == FM_CHIP, "it has samples for another chip than the YM2612");
            }
            0x91 => {
                let [_, step, _] = self.take()?;
                ensure!(step <= 1, "its samples are interleaved; export it again from the tracker");
            }
            0x92 => {
                let rate = self.number(4)?;
                self.rates[usize::from(stream)] = rate;
                if self.playing == Some(stream) {
                    self.push(Command::Rate(rate));
                }
            }
            0x93 => {
                let (start, [mode], length) = (self.number(4)?, self.take()?, self.number(4)?);
                let length = match mode & 15 {
                    1 => length,
                    2 => length * self.rates[usize::from(stream)] / 1000,
                    _ => self.log.pcm.len(),
                };
                self.start(stream, start..start + length, mode & 0x80 != 0, mode);
            }
            0x94 if stream == 0xFF || self.playing == Some(stream) => self.push(Command::Stop),
            0x94 => {}
            _ => {
                let (block, [flags]) = (self.number(2)?, self.take()?);
                let missing = || format!("at {} it plays a sample that it lacks", self.now());
                let bytes = self.blocks.get(block).with_context(missing)?.clone();
                self.start(stream, bytes, flags & 1 != 0, flags);
            }
        }
        Ok(())
    }

    /// Reads one command, and returns how long it waits. `None` is the end.
    fn command(&mut self) -> Result<Option<usize>> {
        let [command] = self.take()?;
        match command {
            0x66 => return Ok(None),
            0x61 => return self.number(2).map(Some),
            0x62 => return Ok(Some(SECOND / 60)),
            0x63 => return Ok(Some(SECOND / 50)),
            0x70..=0x7F => return Ok(Some(usize::from(command & 15) + 1)),
            0x80..=0x8F => {
                self.push(Command::Dac(self.log.pcm.get(self.cursor).copied().unwrap_or(0x80)));
                self.cursor += 1;
                return Ok(Some(usize::from(command & 15)));
            }
            // The Game Gear's panning.
            0x4F => drop(self.take::<1>()?),
            0x50 => {
                let [byte] = self.take()?;
                self.push(Command::Psg(byte));
            }
            0x52 | 0x53 => match (command & 1, self.take()?) {
                (0, [DAC_REGISTER, level]) => self.push(Command::Dac(level)),
                (half, [register, value]) => self.push(Command::Fm(half, register, value)),
            },
            0x67 => self.block()?,
            0x90..=0x95 => self.stream(command)?,
            0xE0 => {
                self.cursor = self.number(4)?;
                self.push(Command::Seek);
            }
            _ => match other_chip(command) {
                Some(chip) => {
                    bail!("it is written for {chip}; the Mega Drive has one YM2612 and one SN76489")
                }
                None => bail!("it is damaged: at {} it has the command ${command:02X}", self.now()),
            },
        }
        Ok(Some(0))
    }
}

impl Log {
    pub fn read(file: &[u8]) -> Result<Self> {
        let file = unzipped(file)?;
        ensure!(file.starts_with(b"Vgm "), "it is not a VGM; use the tracker's Export VGM");
        let header = file.get(..0x40).context("it is cut short in its header; export it again")?;
        let field = |at: usize| number(&header[at..at + 4]);
        let (size, version) = (4 + field(4), field(8));
        let short = || format!("it is cut short: {} of {size} bytes; export it again", file.len());
        ensure!(size <= file.len(), short());
        // The top bits tell of a second chip or another model, and no clock means the usual one.
        let clock = |at, usual| match field(at) & 0x3FFF_FFFF {
            0 => usual,
            hertz => hertz as f64,
        };
        let clocks = Clocks {
            fm: clock(if version < 0x110 { 0x10 } else { 0x2C }, 7_670_454.0),
            psg: clock(0x0C, 3_579_545.0),
        };
        let start = if version < 0x150 || field(0x34) == 0 { 0x40 } else { 0x34 + field(0x34) };
        let mut reader = Reader {
            rest: file.get(start..).unwrap_or_default(),
            log: Self { clocks, commands: vec![(0, Command::Seam)], ..Self::default() },
            blocks: Vec::new(),
            cursor: 0,
            rates: [0; 256],
            playing: None,
        };
        loop {
            if file.len() - reader.rest.len() == 0x1C + field(0x1C) {
                reader.log.seam = reader.log.commands.len();
                reader.push(Command::Seam);
            }
            let Some(wait) = reader.command()? else { return Ok(reader.log) };
            reader.log.length += wait;
            ensure!(reader.log.ticks() <= LONGEST, "it is over the limit of ten minutes");
        }
    }

    pub const fn ticks(&self) -> usize {
        tick_of(self.length)
    }

    pub fn loop_tick(&self) -> usize {
        tick_of(self.commands[self.seam].0)
    }

    /// Plays the loop so many times more, each a whole number of ticks after the last.
    pub fn repeat_loop(&mut self, times: usize) {
        let (looped, period) =
            (self.seam..self.commands.len(), TICK * (self.ticks() - self.loop_tick()));
        for later in (1..=times).map(|time| time * period) {
            for place in looped.clone() {
                let (time, command) = self.commands[place].clone();
                // Rounding may have made the loop a little shorter.
                let latest = self.commands[self.commands.len() - 1].0;
                self.commands.push((latest.max(time + later), command));
            }
        }
        self.length += times * period;
    }
}
