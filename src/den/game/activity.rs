//! Whether the rules are being played, and if not, why.

/// Ticks that the wolf takes to die.
pub const DYING: u8 = 100;
/// Ticks that a room takes to slide away.
pub const LEAVING: u8 = 8;

/// Why the floor's rules stop being played, for now or for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Departure {
    Died,
    Descended,
    Won,
    Vault,
    Skirmish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Activity {
    #[default]
    Playing,
    /// The room slides away; then the wolf goes through this one of its doors.
    Leaving(u8),
    /// The next room is filled over two ticks in the dark, and then drawn as it slides in.
    Furnishing,
    Populating,
    Arriving,
    Departing(Departure),
}
