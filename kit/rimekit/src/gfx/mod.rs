//! What a frame will show: sprites, plane updates, palettes and text. No hardware is touched here.

mod art;
mod cell;
mod display;
mod double_stream;
mod font;
mod frame;
mod loads;
mod packed;
mod palette;
mod point;
mod pose;
mod scroll;
mod sheet;
mod splits;
mod sprites;
pub mod text;
mod transfers;
pub mod vram;
mod window;

pub use art::{Even, Picture, Space, TileSet, Tiles, Words};
pub use cell::{Cell, PaletteLine, Tile};
pub use display::{Display, Scrolling};
pub use double_stream::DoubleStream;
pub use font::{Font, Places};
pub use frame::Frame;
pub use loads::Loadable;
pub use packed::{Packed, PackedTiles, Part, PixelRow, pixel_rows};
pub use palette::{Colour, Level, Palette, Palettes, blend};
pub use point::Point;
pub use pose::{Animation, Coat, Piece, Pose, Stream};
pub use scroll::{LineScroll, Lines};
pub use sheet::Sheet;
pub use splits::{Change, Splits, Write};
pub use sprites::{Sprite, SpriteEntry, SpriteList, SpriteSize};
pub use transfers::{Shape, Transfer, Transfers};
pub use vram::{Plane, Spot};
pub use window::Window;

/// The picture's width in pixels.
pub const SCREEN_WIDTH: i16 = 320;
/// The picture's height in pixels.
pub const SCREEN_HEIGHT: i16 = 224;
/// The picture's width in cells.
pub const SCREEN_COLUMNS: u8 = 40;
/// The picture's height in cells.
pub const SCREEN_ROWS: u8 = 28;
