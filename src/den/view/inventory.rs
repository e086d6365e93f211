//! The further pages of the Den's pause: each synergy at work and each item held, with what it does.

use super::icons;
use crate::{
    art::den as art,
    den::{
        game::Game,
        items::{ItemId, MOST_ITEMS, SYNERGIES, Synergy},
    },
    ui::{Text, panel::print},
};
use heapless::Vec;
use rimekit::gfx::{Frame, Spot};

const ENTRIES_ON_A_PAGE: u8 = 7;
const ENTRY_ROWS: u8 = 3;
/// A synergy shows the two items that make it, and an item itself in the second place.
const ICON_COLUMNS: [u8; 2] = [2, 4];
const TEXT_COLUMN: u8 = 7;

/// Of the items that are used with C, the wolf has only the last that it took.
fn carried(game: &Game) -> Vec<ItemId, MOST_ITEMS, u8> {
    let is_carried = |&id: &ItemId| id.item().charge == 0 || game.pack.held == Some(id);
    game.pack.items.iter().filter(is_carried).collect()
}

fn at_work(game: &Game) -> impl Iterator<Item = &'static Synergy> {
    let bits = core::iter::successors(Some(game.build.synergies), |bits| Some(bits >> 1));
    SYNERGIES.iter().zip(bits).filter(|(_, bits)| bits & 1 != 0).map(|(synergy, _)| synergy)
}

#[inline(never)]
pub fn pages(game: &Game) -> u8 {
    ((at_work(game).count() + carried(game).len()) as u8).div_ceil(ENTRIES_ON_A_PAGE)
}

/// Writes a page, from 0, and returns the first row that it leaves free.
#[inline(never)]
pub fn describe(game: &Game, page: u8, frame: &mut Frame, top: u8) -> u8 {
    let (items, synergies) = (carried(game), at_work(game).count());
    let (mut row, mut icons) = (top + 1, Vec::<_, { 2 * ENTRIES_ON_A_PAGE as usize }, u8>::new());
    for entry in (usize::from(page * ENTRIES_ON_A_PAGE)..).take(ENTRIES_ON_A_PAGE.into()) {
        let (shown, name, says) = if let Some(synergy) = at_work(game).nth(entry) {
            let mut parts = items.iter().copied().filter(|&id| synergy.takes(id));
            (
                [parts.next(), parts.next()],
                Text::from(synergy.name).then(" (synergy)"),
                synergy.says,
            )
        } else if let Some(&id) = items.get(entry - synergies) {
            ([None, Some(id)], Text::from(id.item().name), id.item().says)
        } else {
            break;
        };
        let shown = shown.into_iter().zip(ICON_COLUMNS);
        icons.extend(shown.filter_map(|(id, column)| Some((id?, Spot::new(column, row)))));
        print(&mut frame.window, Spot::new(TEXT_COLUMN, row), name);
        print(&mut frame.window, Spot::new(TEXT_COLUMN + 1, row + 1), says);
        row += ENTRY_ROWS;
    }
    icons::show(&icons, art::BADGE_SPACE.home, 0, frame);
    row
}

#[test]
fn every_item_carried_and_every_synergy_is_on_a_page() {
    use crate::{art::common::PANEL_FONT, den::pack::Pack, dice::Seed, ui::panel::glyph};
    let held = ItemId::all().find(|id| id.item().charge > 0);
    let pack = Pack { items: ItemId::all().collect(), held, ..Pack::new(Seed(1), 0) };
    let mut game = Game::with(pack);
    game.begin_floor(&pack);
    let items = ItemId::all().filter(|&id| id.item().charge == 0 || Some(id) == held);
    let synergies = at_work(&game).map(|synergy| [synergy.name, synergy.says]);
    let mut entries = synergies.chain(items.map(|id| [id.item().name, id.item().says])).peekable();
    assert!(game.build.synergies.count_ones() > u32::from(ENTRIES_ON_A_PAGE));
    for page in 0..pages(&game) {
        let mut frame = Frame::default();
        assert!(describe(&game, page, &mut frame, 5) < rimekit::gfx::SCREEN_ROWS);
        let shows = |text: &str| {
            let cells: Vec<_, 40> = text.bytes().map(|ascii| glyph(&PANEL_FONT, ascii)).collect();
            frame.window.rows().iter().any(|row| row.windows(cells.len()).any(|run| *run == *cells))
        };
        while entries.next_if(|lines| lines.iter().all(|line| shows(line))).is_some() {}
    }
    assert_eq!(entries.next(), None);
}
