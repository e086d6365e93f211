//! What the finale's credits say, one line after another.

use Line::{Large, Small};

/// How long each stands, with the pause after it.
const LINE_TICKS: u16 = 256;

#[derive(Clone, Copy, Debug)]
pub enum Line {
    /// A banner, which has up to eight different letters.
    Large(&'static str),
    Small(&'static str),
}

static LINES: [Line; 17] = [
    Small("The Heart beats again"),
    Small("Run home, and bring the spring"),
    Large("RIMEFANG"),
    Small("The pack"),
    Small("Sleet, Grim, Moss, Vex and Tor"),
    Small("Code, art and music"),
    Small("are model-made for this game"),
    Small("Written in Rust, on Rimekit"),
    Small("Run owes its ideas to Vilq,"),
    Small("Jetpack Joyride, Alto's Adventure"),
    Small("The Den to The Binding of Isaac"),
    Small("The Vault to IceHeart"),
    Small("The Skirmish to Shores Unknown"),
    Small("The figures to SWAGSHOT"),
    Small("The rivers run. The larder is full"),
    Large("THANK YOU"),
    Small("The hunt goes on"),
];

/// The line that begins at this tick of the finale, if one does.
pub fn line_at(time: u16) -> Option<Line> {
    LINES.get(usize::from(time / LINE_TICKS)).copied().filter(|_| time % LINE_TICKS == 30)
}
