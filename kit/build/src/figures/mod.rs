//! Bakes the skeletons in `res/figures/` into indexed pixel art. docs/figures.md is the manual.

mod body;
mod coat;
mod figure;
mod file;
mod ink;
mod motion;
mod raster;
mod skeleton;
mod space;
mod stamp;
mod view;
mod words;

use crate::res::Res;
use anyhow::{Result, bail};
pub use figure::Figure;

/// One clip of a figure, in one view and one coat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    /// Of each picture, in pixels.
    pub width: usize,
    /// Likewise.
    pub height: usize,
    /// The pixel under the figure's feet.
    pub origin: (i32, i32),
    /// How many ways it faces.
    pub facings: usize,
    /// Palette indices, row by row, 0 transparent: every picture of one facing, then of the next.
    pub pictures: Vec<Vec<u8>>,
    /// The pictures whose figure did not fit, and was cut at the top or at a side.
    pub cropped: Vec<usize>,
}

/// Bakes the strip called `figure/view/clip` or `figure/view/clip/coat`.
pub fn bake(res: &Res, name: &str) -> Result<Strip> {
    let plain = name.trim().to_lowercase();
    match plain.split('/').collect::<Vec<_>>()[..] {
        [figure, view, clip] => Figure::load(res, figure)?.bake(view, clip, None),
        [figure, view, clip, coat] => Figure::load(res, figure)?.bake(view, clip, Some(coat)),
        _ => bail!("`{name}` is not figure/view/clip or figure/view/clip/coat"),
    }
}
