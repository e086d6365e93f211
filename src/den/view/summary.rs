//! The Den's part of the summary: how the game ended, how far it came, what it found, and what
//! comes next.

use super::{FLOOR_NAMES, icons};
use crate::{
    art::den as art,
    den::{
        floor::FLOORS,
        game::{Cause, Game},
        items::ITEMS,
        progress::Progress,
        winter::Winter,
    },
    ui::{Text, panel},
};
use rimekit::gfx::{Frame, Spot, text::decimal};

/// One row of icons.
const MOST_ICONS: usize = 18;

fn ending(game: &Game) -> Text {
    Text::from(match game.last_cause {
        _ if game.pack.health > 0 => "The Hollow Stag has fallen",
        Some(Cause::Foe(breed)) => return Text::from("Slain by: ").then(breed.nature().title),
        Some(Cause::Spikes) => "Slain by spikes",
        Some(Cause::Fire) => "Slain by fire",
        Some(Cause::OwnBomb) => "Slain by its own bomb",
        Some(Cause::Icefall) | None => "Slain by falling ice",
    })
}

fn next_goal(game: &Game, progress: &Progress) -> Text {
    let pack = &game.pack;
    match pack.winter.next() {
        Some(next) if pack.health > 0 => Text::from("Next: the ").then(next.name()),
        None if pack.health > 0 => Text::from("No winter is harder than this"),
        _ if pack.floor == FLOORS => Text::from("The Stag was on this very floor"),
        _ => Text::from("Floors to the Stag: ")
            .number((FLOORS - pack.floor).into())
            .then(". Deepest: ")
            .number(progress.deepest.max(pack.floor).into()),
    }
}

/// Returns the first row that it leaves free.
#[inline(never)]
pub fn summarise(game: &Game, progress: &Progress, frame: &mut Frame, row: u8) -> u8 {
    let pack = &game.pack;
    let seconds = (pack.ticks / 60).min(u16::MAX.into()) as u16;
    let mut place = Text::from(FLOOR_NAMES[usize::from(pack.floor - 1)]).then(", ");
    place = place.number(seconds / 60).then(":").then(decimal::<2>(seconds % 60, b'0'));
    if pack.winter != Winter::First {
        place = place.then(", ").then(pack.winter.name());
    }
    let mut row = panel::lines(frame, row, &[ending(game), place]);
    let count = pack.items.iter().count();
    let shown = count.min(MOST_ICONS) as u8;
    let spots = (0..shown).map(|nth| Spot::new(20 - shown + 2 * nth, row));
    let last = pack.items.iter().skip(count - usize::from(shown));
    let row_of_icons = heapless::Vec::<_, MOST_ICONS, u8>::from_iter(last.zip(spots));
    icons::show(&row_of_icons, art::BADGE_SPACE.home, 0, frame);
    row += if shown > 0 { 3 } else { 0 };
    let book = Text::from("Items: ").number(count as u16).then(". In the book: ");
    let book =
        book.number(progress.book.iter().count() as u16).then(" of ").number(ITEMS.len() as u16);
    panel::lines(frame, row, &[book, next_goal(game, progress)])
}

#[test]
fn a_full_row_of_icons_is_sent_within_one_frame() {
    use crate::{
        den::{items::ItemId, pack::Pack},
        dice::Seed,
    };
    let game = Game::with(Pack { items: ItemId::all().collect(), ..Pack::new(Seed(1), 0) });
    let mut frame = Frame::default();
    summarise(&game, &Progress::default(), &mut frame, 6);
    let sent = frame.transfers().as_slice().iter().map(|transfer| transfer.shape().words());
    assert_eq!(usize::from(sent.sum::<u16>()), MOST_ICONS * 64);
}
