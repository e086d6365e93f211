//! Which phrases are worth proving: those that look like a place, and fit the table.

use rimefang::run::{
    piece::Piece,
    units::{Height, pixels},
};

const MOST_COLUMNS: u8 = 8;
const MOST_WEIGHT: u8 = 6;
/// How far a phrase may take the ground from where it began.
const MOST_CLIMB: Height = pixels(64);

/// Whether `piece` may follow `phrase`.
pub fn allows(phrase: &[Piece], piece: Piece) -> bool {
    use Piece::*;
    let with = || phrase.iter().chain([&piece]);
    let weight: u8 = with().map(|piece| piece.weight()).sum();
    let climb: Height = with().map(|piece| piece.descent()).sum();
    let flats = phrase.iter().rev().take_while(|&&piece| piece == Flat).count();
    let is_enemy = |piece| matches!(piece, Frog | LowBee | HighBee | Icicle);
    let follows = match (phrase.last().copied(), piece) {
        (None, Flat) => true,
        // Bare ground only ever leads to something more.
        (Some(_), Flat) => flats < 3.min(phrase.len()) && weight + StepUp.weight() <= MOST_WEIGHT,
        (last, Wider) => matches!(last, Some(Pit | Wider | Isle)),
        (last, Isle) => matches!(last, Some(Pit | Wider)),
        (Some(last), Pit | Gorge) if last.is_gap() => false,
        // No ground of one column between a drop and a climb, or a climb and a drop.
        (Some(StepDown | LedgeDown), StepUp | LedgeUp) => false,
        (Some(StepUp | LedgeUp), StepDown | LedgeDown) => false,
        (Some(last), _) if is_enemy(last) && is_enemy(piece) => last == piece,
        _ => true,
    };
    follows
        && with().map(|piece| piece.width()).sum::<u8>() <= MOST_COLUMNS
        && weight <= MOST_WEIGHT
        && climb.abs() <= MOST_CLIMB
}
