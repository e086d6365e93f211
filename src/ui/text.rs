//! Lines of text that are put together as the game runs.

use crate::save::Edition;
use heapless::Vec;
use rimekit::gfx::text::decimal;

/// As many letters as a panel has room for. Any more are dropped, which only a mod's words may be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text(Vec<u8, { Text::WIDTH }, u8>);

impl Text {
    pub const WIDTH: usize = 36;

    /// With more text at its end.
    #[must_use]
    pub fn then(self, more: impl AsRef<[u8]>) -> Self {
        self.join(more.as_ref())
    }

    /// With a number at its end.
    #[must_use]
    #[inline(never)]
    pub fn number(self, number: u16) -> Self {
        self.then(decimal::<5>(number, b' ').trim_ascii_start())
    }

    /// With "3 of 12" at its end.
    #[must_use]
    #[inline(never)]
    pub fn share(self, part: u16, whole: u16) -> Self {
        self.number(part).then(" of ").number(whole)
    }

    #[inline(never)]
    fn join(mut self, more: &[u8]) -> Self {
        debug_assert!(
            self.0.len() + more.len() <= Self::WIDTH || Edition::THIS.mod_name.is_some(),
            "`{}{}` is cut short",
            self.0.escape_ascii(),
            more.escape_ascii()
        );
        let fitting = more.get(..Self::WIDTH - self.0.len()).unwrap_or(more);
        self.0.extend_from_slice(fitting).ok();
        self
    }
}

impl From<&str> for Text {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self::default().then(text)
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[test]
#[should_panic = "`Floor 0, 120 and more than the panel holds` is cut short"]
fn on_the_host_a_line_that_is_too_long_is_a_fault() {
    let _ = Text::from("Floor ")
        .number(0)
        .then(", ")
        .number(120)
        .then(" and more than the panel holds");
}
