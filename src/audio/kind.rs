//! The kinds of event. The song compiler builds this file too, and writes the names back out.

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    PsgLevel,
    PsgTone,
    Register,
    /// An operator's level. The value's top bit marks a carrier, which follows the volume.
    Level,
    KeyOff,
    Pitch,
    /// A pitch, and the key pressed.
    Note,
}
