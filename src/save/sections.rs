//! Every part of the save. A section's name is how saves find it: never change one.

use rimekit::save::Section;

const TABLE: u16 = super::records::TABLE_BYTES as u16;

pub(super) const OPTIONS: Section = Section::new("options", 16);
/// What was last picked with Left and Right on the title.
pub const CHOICES: Section = Section::new("choices", 16);

pub const HUNT_RECORDS: Section = Section::new("hunt records", TABLE);
pub const CLASSIC_RECORDS: Section = Section::new("classic records", TABLE);
pub const DEN_RECORDS: Section = Section::new("den records", TABLE);
pub const VAULT_RECORDS: Section = Section::new("vault records", TABLE);
pub const SKIRMISH_RECORDS: Section = Section::new("skirmish records", TABLE);

/// Lessons, chases escaped, meat eaten and missions.
pub const RUN: Section = Section::new("run", 128);
/// What outlasts a game: wins, winters, lessons and the book of items.
pub const DEN: Section = Section::new("den", 384);
/// The game in progress.
pub const DEN_GAME: Section = Section::new("den game", DEN_GAME_BYTES);
pub const DEN_GAME_BYTES: u16 = 1152;
/// What a hit changes of it, which is small so that it is written within a frame.
pub const DEN_HEARTS: Section = Section::new("den hearts", 16);
pub const VAULT: Section = Section::new("vault", 128);
pub const SKIRMISH: Section = Section::new("skirmish", 256);
/// The orders of the fight in hand.
pub const SKIRMISH_LOG: Section = Section::new("skirmish log", 128);
pub const CAMP: Section = Section::new("camp", 128);
/// What the latest game has reported, until the camp has credited it.
pub const REPORT: Section = Section::new("report", 64);

pub const CLASSIC_GHOST: Section = Section::new("classic ghost", 1600);
pub const HUNT_GHOST: Section = Section::new("hunt ghost", 1600).optional();

/// ERASE SAVES leaves the first.
pub const SECTIONS: &[Section] = &[
    OPTIONS,
    CHOICES,
    HUNT_RECORDS,
    CLASSIC_RECORDS,
    DEN_RECORDS,
    VAULT_RECORDS,
    SKIRMISH_RECORDS,
    RUN,
    DEN,
    DEN_GAME,
    DEN_HEARTS,
    VAULT,
    SKIRMISH,
    SKIRMISH_LOG,
    CAMP,
    REPORT,
    CLASSIC_GHOST,
    HUNT_GHOST,
];
