//! The short lines that figures are written in, read word by word.

use glam::Vec3;
use std::ops::RangeInclusive;
use toml::Spanned;

/// A string of a figure's file that knows where it stands.
pub type Line = Spanned<String>;
pub type Parsed<T> = Result<T, Fault>;

/// No length, in pixels, or angle, in degrees, needs more.
pub const ANY: RangeInclusive<f32> = -720.0..=720.0;

#[derive(Debug)]
pub struct Fault {
    /// Counted in bytes from the start of the file.
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn at<T>(place: &Spanned<T>, cause: impl Into<String>) -> Self {
        Self { offset: place.span().start, cause: cause.into() }
    }
}

/// The position of `name` among `names`, or else a cause that lists them.
pub fn position(kind: &str, name: &str, names: &[impl AsRef<str>]) -> Result<usize, String> {
    names.iter().position(|known| known.as_ref().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let known: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        format!("`{name}` is not a {kind}; choose from: {}", known.join(", "))
    })
}

pub struct Words<'a> {
    line: &'a Line,
    /// Last word first.
    rest: Vec<&'a str>,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a Line) -> Self {
        Self { line, rest: line.get_ref().split_whitespace().rev().collect() }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.line, cause)
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn word(&mut self, wanted: &str) -> Parsed<&'a str> {
        self.rest.pop().ok_or_else(|| self.fault(format!("the line ends where {wanted} is needed")))
    }

    /// Takes the next word if it is `keyword`.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.rest.pop_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Takes the next word as one of `names`.
    pub fn choice(&mut self, kind: &str, names: &[impl AsRef<str>]) -> Parsed<usize> {
        let name = self.word(&format!("a {kind}"))?;
        position(kind, name, names).map_err(|cause| self.fault(cause))
    }

    pub fn at_number(&self) -> bool {
        self.rest
            .last()
            .is_some_and(|word| !word.starts_with(|c: char| c.is_alphabetic() || c == '>'))
    }

    fn at_radius(&self) -> bool {
        let digits = self.rest.last().and_then(|word| word.strip_prefix(['r', 'R']));
        digits.is_some_and(|digits| digits.starts_with(|c: char| !c.is_alphabetic()))
    }

    pub fn number(&mut self, range: RangeInclusive<f32>) -> Parsed<f32> {
        let word = self.word("a number")?;
        self.value(word, range)
    }

    pub fn radius(&mut self) -> Parsed<f32> {
        let marked = self.at_radius();
        let word = self.word("a radius, such as r2.5,")?;
        if !marked {
            return Err(self.fault(format!("`{word}` is not a radius, such as r2.5")));
        }
        self.value(&word[1..], 0.0..=64.0)
    }

    fn value(&self, word: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
        match crate::res::plain_number(word).parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            Ok(_) => {
                Err(self.fault(format!("{word} is outside {} to {}", range.start(), range.end())))
            }
            Err(_) => Err(self.fault(format!("`{word}` is not a number"))),
        }
    }

    pub fn vector(&mut self, range: RangeInclusive<f32>) -> Parsed<Vec3> {
        let (x, y) = (self.number(range.clone())?, self.number(range.clone())?);
        Ok(Vec3::new(x, y, self.number(range)?))
    }

    /// Three numbers, or zero if none follows.
    pub fn offset(&mut self) -> Parsed<Vec3> {
        if self.at_number() { self.vector(ANY) } else { Ok(Vec3::ZERO) }
    }

    /// A palette index written as one hexadecimal digit.
    pub fn colour(&self, digit: char) -> Parsed<u8> {
        let index = digit.to_digit(16).filter(|&index| index > 0).map(|index| index as u8);
        index.ok_or_else(|| self.fault(format!("`{digit}` is not a colour from 1 to f")))
    }

    pub fn colours(&mut self) -> Parsed<Vec<u8>> {
        self.word("a colour")?.chars().map(|digit| self.colour(digit)).collect()
    }

    pub fn end(&self) -> Parsed<()> {
        self.rest.last().map_or(Ok(()), |word| Err(self.fault(format!("`{word}` is out of place"))))
    }
}
