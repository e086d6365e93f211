//! The whole maze at 8 pixels a tile. It unrolls in the window while C is held.

use super::{
    Mark, Pin,
    actors::Actors,
    board::{Board, CRACKED_STEPS, Ground},
    words::{BUTTONS_ROW, HUD_ROWS, draw_buttons},
};
use crate::ui::icons;
use crate::{
    art::vault::{CHART, MARKS, PIN_GHOST, PINS},
    ui::panel::{self, corner},
    vault::{
        grid::{Place, SIDE},
        play::Play,
    },
};
use rimekit::gfx::{
    Frame, SCREEN_COLUMNS, SCREEN_ROWS, Spot, Sprite, SpriteList, Window, text::decimal,
};

const ROWS_A_FRAME: u8 = 3;
const LEFT: u8 = (SCREEN_COLUMNS - SIDE) / 2;
const TOP: u8 = BUTTONS_ROW + 1;
/// The column of `map.png` after the whole tile and the cracked ones.
const HOLE: u8 = CRACKED_STEPS + 1;
/// The legend's words. The first four have pins to their left.
static LEGEND: [(Spot, &str); 14] = [
    (Spot::new(4, 7), "YOU"),
    (Spot::new(4, 9), "GOAL"),
    (Spot::new(4, 11), "GHOST"),
    (Spot::new(4, 13), "ITS"),
    (Spot::new(4, 14), "MOVE"),
    (Spot::new(31, 7), "STEPS"),
    (Spot::new(31, 8), "TO FALL"),
    (Spot::new(33, 10), "3"),
    (Spot::new(33, 12), "2"),
    (Spot::new(33, 14), "1"),
    (Spot::new(31, 17), "UNDOS"),
    (Spot::new(31, 18), "USED"),
    (Spot::new(31, 23), icons!("Ⓒ + Ⓑ")),
    (Spot::new(31, 24), "GIVE UP"),
];
/// The words that hold only before the thaw, and those that hold after it.
static SEASONAL: [&[(Spot, &str)]; 2] = [
    &[
        (Spot::new(4, 17), "NEXT"),
        (Spot::new(4, 18), "GOAL"),
        (Spot::new(4, 21), "PLANT"),
        (Spot::new(2, 22), "BRIDGES"),
        (Spot::new(2, 23), "GAPS AT"),
        (Spot::new(2, 24), "THAW"),
    ],
    &[(Spot::new(4, 17), "VINE"), (Spot::new(2, 18), "BRIDGE"), (Spot::new(4, 21), "PLANT")],
];
/// The legend's tiles, each with its ground in either season and its column of `map.png`.
static SAMPLES: [(Spot, [u8; 2], u8); 5] = [
    (Spot::new(2, 17), [Ground::Exit as u8, Ground::Bridge as u8], 0),
    (Spot::new(2, 21), [Ground::Plant as u8; 2], 0),
    (Spot::new(31, 10), [0; 2], 1),
    (Spot::new(31, 12), [0; 2], 2),
    (Spot::new(31, 14), [0; 2], 3),
];
const UNDOS: Spot = Spot::new(31, 19);

#[derive(Debug)]
pub struct Chart {
    /// The window's rows that are drawn, the status included.
    rows: u8,
}

impl Chart {
    pub const SHUT: Self = Self { rows: BUTTONS_ROW };

    pub const fn is_shut(&self) -> bool {
        self.rows == BUTTONS_ROW
    }

    pub fn shut(&mut self, frame: &mut Frame) {
        (*self, frame.display_mut().window_rows) = (Self::SHUT, HUD_ROWS);
        draw_buttons(&mut frame.window);
    }

    pub fn unroll(&mut self, play: &Play, board: &Board, frame: &mut Frame) {
        let end = SCREEN_ROWS.min(self.rows + ROWS_A_FRAME);
        (self.rows..end).for_each(|row| draw_row(play, board, &mut frame.window, row));
        (self.rows, frame.display_mut().window_rows) = (end, end);
    }

    pub fn draw_pins(&self, play: &Play, actors: &Actors, sprites: &mut SpriteList, clock: u16) {
        let now = play.puzzle.now();
        let top = top(play);
        let mut pin = |spot: Spot, sprite: Sprite| {
            if spot.row < self.rows {
                sprites.push(corner(spot), sprite);
            }
        };
        let spot = |place: Place| Spot::new(LEFT + place.column, top + place.row);
        let in_front = |sprite: Sprite| Sprite { cell: sprite.cell.in_front(), ..sprite };
        let [wolf, crystal, threat] =
            [Pin::Wolf as u16, Pin::Crystal as u16 + now.season as u16, Pin::Threat as u16]
                .map(|index| in_front(PINS.picture(index)));
        let ghost = PIN_GHOST.picture(0);
        pin(spot(now.wolf), wolf);
        pin(spot(play.puzzle.leg().goal), crystal);
        for shade in &actors.shades {
            pin(spot(shade.place), ghost);
            pin(spot(shade.place.next(shade.goes)), threat);
        }
        for ((at, _), sprite) in LEGEND.iter().zip([wolf, crystal, ghost, threat]) {
            pin(Spot::new(2, at.row), sprite);
        }
        if self.rows == SCREEN_ROWS && clock & 24 != 0 {
            let at = corner(spot(now.wolf)).offset(-4, -4);
            sprites.push(at, in_front(MARKS.picture(Mark::Here as u16)));
        }
    }
}

/// The window's row for the maze's first: a short maze lies in the middle.
fn top(play: &Play) -> u8 {
    TOP + (SIDE - play.puzzle.maze().rows) / 2
}

#[inline(never)]
fn draw_row(play: &Play, board: &Board, window: &mut Window, row: u8) {
    let now = play.puzzle.now();
    if row == SCREEN_ROWS - 1 {
        return panel::bottom(window, row);
    }
    let season = now.season as usize;
    let hole = CHART.cells[0][usize::from(HOLE)];
    panel::body(window, row..row + 1);
    window.fill(Spot::new(LEFT, row), SIDE, 1, hole);
    for (at, text) in LEGEND.iter().chain(SEASONAL[season]).filter(|(at, _)| at.row == row) {
        panel::print(window, *at, text);
    }
    let grounds = &CHART.cells[now.season.first_ground()..];
    for &(at, ground, look) in SAMPLES.iter().filter(|(at, ..)| at.row == row) {
        window.fill(at, 1, 1, grounds[usize::from(ground[season])][usize::from(look)]);
    }
    if row == UNDOS.row {
        panel::print(window, UNDOS, decimal::<5>(play.undos, b' '));
    }
    let maze_row = row.wrapping_sub(top(play));
    if maze_row < play.puzzle.maze().rows {
        let timers = &play.puzzle.leg().falls_at[usize::from(maze_row)];
        let cells =
            timers.iter().zip(&board.faces[usize::from(maze_row)]).map(|(timer, face)| match timer
                .saturating_sub(now.step)
            {
                0 => hole,
                life => grounds[usize::from(face >> 4)][usize::from(HOLE.saturating_sub(life))],
            });
        window.put(Spot::new(LEFT, row), cells);
    }
}
