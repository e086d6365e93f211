//! Bakes the skeletons in `res/figures/` into indexed pixel art. docs/figures.md is the manual.

mod body;
pub(crate) mod cache;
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
    /// The width of each picture, in pixels.
    pub width: usize,
    /// The height of each.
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
    let (figure, view, clip, coat) = match plain.split('/').collect::<Vec<_>>()[..] {
        [figure, view, clip] => (figure, view, clip, None),
        [figure, view, clip, coat] => (figure, view, clip, Some(coat)),
        _ => bail!("`{name}` is not figure/view/clip or figure/view/clip/coat"),
    };
    let file = format!("figures/{figure}.toml");
    let from = |res: &Res| {
        cache::remembered((res.bytes(&file)?, &plain), || {
            Figure::load(res, figure)?.bake(view, clip, coat)
        })
    };
    if res.is_from_mod(&file)
        && let (Ok(then), Ok(now)) =
            (Figure::load(&res.released(), figure), Figure::load(&res.plain(), figure))
    {
        // The game has gained this strip, or reshaped it, since the mod's figure was made.
        let [has, had, needs] =
            [Figure::load(res, figure)?, then, now].map(|it| it.shape(view, clip, coat));
        if has == had && has != needs {
            res.note(
                &file,
                format!("the game's stands in for `{view}/{clip}`, which is new or has changed"),
            );
            return from(&res.plain());
        }
    }
    from(res)
}
