//! Settings of the whole picture.

/// The VDP's settings that screens change. They keep their value from frame to frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Display {
    /// How many rows from the top show the window in place of the front plane.
    pub window_rows: u8,
    /// Whether those rows are counted from the bottom instead.
    pub window_at_bottom: bool,
    /// Shadow mode: what has low priority, or lies under colour 15 of palette 3, is darkened.
    pub shadows: bool,
    pub(crate) scrolling: Scrolling,
    /// How far down the front and the back plane are looked at.
    pub(crate) vertical_scroll: [i16; 2],
}

/// What has a horizontal scroll of its own, as the VDP's register has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scrolling {
    /// Each plane.
    #[default]
    Whole = 0,
    /// Each row of cells.
    Rows = 2,
    /// Each line of pixels.
    Lines = 3,
}

impl Display {
    /// How far down the front and the back plane are looked at.
    pub const fn vertical_scroll(&self) -> [i16; 2] {
        self.vertical_scroll
    }
}
