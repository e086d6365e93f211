//! Settings of the whole picture.

/// The VDP's settings that screens change. They keep their value from frame to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// How many rows from the top show the window in place of the front plane.
    pub window_rows: u8,
    /// Shadow mode: what has low priority, or lies under colour 15 of palette 3, is darkened.
    pub shadows: bool,
    /// Whether each row of cells has a horizontal scroll of its own.
    pub(crate) banded: bool,
    /// How far down the front and the back plane are looked at.
    pub(crate) vertical_scroll: [i16; 2],
}
