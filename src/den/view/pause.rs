//! The Den's part of the pause panel: the map, the stats, the items and the controls.

use super::{
    hud::{
        FLOOR_NAMES, PIP, {self},
    },
    icons,
    minimap::{Known, known},
};
use crate::ui::icons;
use crate::{
    art::den as art,
    den::{
        floor::{Plot, Purpose},
        game::Game,
        items::SYNERGIES,
        pack::Marks,
    },
    ui::panel::{
        print, {self},
    },
};
use rimekit::gfx::{Frame, Spot, Window};

const RIGHT: u8 = 22;
const ICONS_IN_A_ROW: u8 = 12;

/// Returns the first row that it leaves free.
#[inline(never)]
pub fn describe(game: &Game, frame: &mut Frame, top: u8) -> u8 {
    frame.load_tiles(&art::MAP.tiles);
    draw_map(game, &mut frame.window, top);
    draw_stats(game, &mut frame.window, top);
    panel::rule(&mut frame.window, top + 9);
    let carried =
        game.pack.items.iter().filter(|&id| id.item().charge == 0 || game.pack.held == Some(id));
    let mut row = top + 10;
    for (index, id) in (0..(art::BADGE_SPACE.tiles / 4) as u8).zip(carried) {
        let at = Spot::new(2 + index % ICONS_IN_A_ROW * 3, top + 10 + index / ICONS_IN_A_ROW * 2);
        icons::show(id, art::BADGE_SPACE.home, index.into(), at, frame);
        row = at.row + 2;
    }
    let window = &mut frame.window;
    if row == top + 10 {
        print(window, Spot::new(2, row), "NO ITEMS YET");
        row += 1;
    }
    let at_work = (0..).zip(&SYNERGIES).filter(|(bit, _)| game.build.synergies >> bit & 1 != 0);
    let mut at = Spot::new(2, row);
    for (_, synergy) in at_work.take(3) {
        at = print(window, at, "+");
        at = print(window, at, synergy.name);
        (at.column, row) = (at.column + 1, at.row + 1);
    }
    panel::rule(window, row);
    let spit = match game.pack.marks.contains(Marks::WOLF_SIX_BUTTONS) {
        true => "X Y Z B SPIT FOUR WAYS; MODE: UNDO",
        false => icons!("Ⓑ HOLD TO SPIT, PRESS ANEW TO TURN"),
    };
    let lines = [
        spit,
        icons!("✚ RUN     Ⓐ BOMB     Ⓒ POUNCE"),
        icons!("PAD 2: Ⓐ, Ⓑ OR Ⓒ JOINS AS THE CUB"),
    ];
    for line in lines {
        print(window, Spot::new(2, row + 1), line);
        row += 2;
    }
    row
}

fn draw_map(game: &Game, window: &mut Window, top: u8) {
    let (rooms, _) = art::MAP.cells[0].as_chunks::<2>();
    for (column, row) in
        (0..Plot::ROWS).flat_map(|row| (0..Plot::COLUMNS).map(move |column| (column, row)))
    {
        let Some(room) = game.floor.room_at(Plot::new(column, row)) else { continue };
        let picture = match (known(game, room), game.floor.room(room).purpose) {
            (None, _) => continue,
            (Some(Known::Here), _) => 2,
            (Some(known), Purpose::Start | Purpose::Fight) => usize::from(known == Known::Visited),
            // `map.png` has the others in the order that they are declared.
            (_, special) => special as usize + 1,
        };
        window.put(Spot::new(2 + column * 2, top + row), rooms[picture]);
    }
}

fn draw_stats(game: &Game, window: &mut Window, top: u8) {
    let stats = game.build.stats;
    print(window, Spot::new(RIGHT, top), FLOOR_NAMES[usize::from(game.pack.floor - 1)]);
    let bars = [
        ("DAMAGE", stats.damage / 3 + 1),
        ("RATE", stats.rate),
        ("RANGE", stats.range),
        ("SPEED", stats.speed),
    ];
    for (row, (name, level)) in (top + 2..).step_by(2).zip(bars) {
        print(window, Spot::new(RIGHT, row), name);
        window.put(
            Spot::new(RIGHT + 7, row),
            (0..9).map(|step| hud::piece(PIP + u16::from(step < level))),
        );
    }
}
