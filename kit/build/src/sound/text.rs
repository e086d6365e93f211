//! The lines and words that songs, effects and instruments are written in.

use std::{fmt::Display, ops::RangeInclusive};

#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

pub type Parsed<T> = Result<T, Fault>;

/// A word in lower case, and the line that it stands on.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub line: usize,
}

/// A line's first word, and the rest.
pub struct Line {
    pub head: Word,
    pub rest: Vec<Word>,
}

/// The lines that say something. A `#` that starts a word starts a comment.
pub fn lines(text: &str) -> Vec<Line> {
    let read = |(index, line): (usize, &str)| {
        let spaced = line.to_lowercase().replace('[', " [ ").replace(']', " ]").replace('|', " | ");
        let mut words = spaced
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'))
            .map(|word| Word { text: word.to_owned(), line: index + 1 });
        Some(Line { head: words.next()?, rest: words.collect() })
    };
    text.lines().enumerate().filter_map(read).collect()
}

impl Line {
    /// The words after the first, which must be `N`, as `form` shows.
    pub fn exactly<const N: usize>(&self, form: &str) -> Parsed<&[Word; N]> {
        let fault = |_| self.head.fault(format!("write `{} {form}`", self.head.text));
        self.rest.as_slice().try_into().map_err(fault)
    }
}

impl Word {
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault { line: self.line, cause: cause.to_string() }
    }

    /// A piece of this word.
    pub fn part(&self, text: &str) -> Self {
        Self { text: text.to_owned(), line: self.line }
    }

    /// What stands before `mark`, and what after it if it is there.
    pub fn split(&self, mark: char) -> (Self, Option<Self>) {
        match self.text.split_once(mark) {
            Some((before, after)) => (self.part(before), Some(self.part(after))),
            None => (self.clone(), None),
        }
    }

    pub fn decimal(&self, range: RangeInclusive<f64>) -> Parsed<f64> {
        match crate::res::plain_number(&self.text).parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(self.fault(format!(
                "`{}` is not a number from {} to {}",
                self.text,
                range.start(),
                range.end()
            ))),
        }
    }

    pub fn whole(&self, range: RangeInclusive<u8>) -> Parsed<u8> {
        let number = self.decimal(f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() != 0.0 {
            return Err(self.fault(format!("`{}` is not a whole number", self.text)));
        }
        Ok(number as u8)
    }

    /// The semitones above C of the note name that starts this word, and the rest of the word.
    pub fn note_name(&self) -> Option<(i32, &str)> {
        let natural = "c d ef g a b".find(self.text.chars().next()?)? as i32;
        let rest = &self.text[1..];
        Some(match (rest.strip_prefix(['#', '♯']), rest.strip_prefix(['b', '♭'])) {
            (Some(rest), _) => (natural + 1, rest),
            (_, Some(rest)) => (natural - 1, rest),
            _ => (natural, rest),
        })
    }

    /// A note such as `f#4`, by its MIDI number.
    pub fn note(&self) -> Parsed<i32> {
        let read = |(name, octave): (i32, &str)| {
            octave
                .parse::<u8>()
                .ok()
                .filter(|octave| *octave <= 8)
                .map(|o| name + 12 * (i32::from(o) + 1))
        };
        let fault = || self.fault(format!("`{}` is not a note such as c4, f#5 or bb2", self.text));
        self.note_name().and_then(read).ok_or_else(fault)
    }
}
