//! The first page of the Den's pause: the map, the stats and the controls.

use super::{
    hud::{self, FLOOR_NAMES, PIP},
    inventory,
    minimap::{Known, known},
};
use crate::{
    art::den as art,
    den::{
        floor::{Plot, Purpose},
        game::Game,
        pack::Marks,
    },
    ui::{
        Text, icons,
        panel::{self, print},
    },
};
use rimekit::gfx::{Frame, Spot, Window};

/// The column of the stats.
const RIGHT: u8 = 22;

/// Returns the first row that it leaves free.
#[inline(never)]
pub fn describe(game: &Game, frame: &mut Frame, top: u8) -> u8 {
    frame.load_tiles(&art::MAP.tiles);
    let window = &mut frame.window;
    draw_map(game, window, top);
    draw_stats(game, window, top);
    panel::rule(window, top + 9);
    let mut row = top + 10;
    let mut say = |line: &[u8]| {
        print(window, Spot::new(2, row), line);
        row += 2;
    };
    say(match game.pack.marks.contains(Marks::WOLF_SIX_BUTTONS) {
        true => b"X Y Z B Attack that way. Mode: undo",
        false => icons!("Ⓑ Hold to attack, tap anew to turn").as_bytes(),
    });
    say(icons!("Ⓒ Pounce: dodge through, and bite").as_bytes());
    if let Some(held) = game.pack.held {
        say(Text::from(icons!("Ⓒ Hold to use: ")).then(held.item().name).as_ref());
    }
    say(icons!("Ⓐ Drop a bomb     ✚ Run").as_bytes());
    say(match game.wolves.len() {
        1 => icons!("Pad 2: Ⓐ, Ⓑ or Ⓒ joins as the cub").as_bytes(),
        _ => b"Stand by a fallen cub to revive it",
    });
    if inventory::pages(game) > 0 {
        say(b"MORE tells what your items do");
    }
    row - 1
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
