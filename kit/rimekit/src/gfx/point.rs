//! Places in the picture.

/// A place in pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Rightwards.
    pub x: i16,
    /// Downwards.
    pub y: i16,
}

impl Point {
    /// From its two coordinates.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// This place, moved right and down.
    #[must_use]
    pub const fn offset(self, x: i16, y: i16) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}
