//! The whole maze at 8 pixels a tile. It unrolls in the window while C is held.

use super::{
    Pin,
    actors::Actors,
    board::{Board, CRACKED_STEPS},
    words::{self, HUD_ROWS},
};
use crate::{
    art::vault::{CHART, PIN_GHOST, PINS},
    den::vault::{
        grid::{Place, SIDE},
        play::Play,
    },
    gfx::{
        Frame, Point, SCREEN_COLUMNS, SCREEN_ROWS, Spot, Sprite, SpriteList, Window, text::decimal,
    },
};

const ROWS_A_FRAME: u8 = 3;
const LEFT: u8 = (SCREEN_COLUMNS - SIDE) / 2;
const TOP: u8 = HUD_ROWS + 1;
/// The column of `map.png` after the whole tile and the cracked ones.
const HOLE: u8 = CRACKED_STEPS + 1;
/// The legend's rows, from `TOP`.
const LEGEND: [(u8, &str); 4] = [(1, "YOU"), (4, "GOAL"), (7, "GHOST"), (10, "NEXT")];

#[derive(Debug)]
pub struct Chart {
    /// The window's rows that are drawn, the status included.
    rows: u8,
}

impl Chart {
    pub const SHUT: Self = Self { rows: HUD_ROWS };

    pub const fn is_shut(&self) -> bool {
        self.rows == HUD_ROWS
    }

    pub fn shut(&mut self, frame: &mut Frame) {
        (*self, frame.display.window_rows) = (Self::SHUT, HUD_ROWS);
    }

    pub fn unroll(&mut self, play: &Play, board: &Board, frame: &mut Frame) {
        let end = SCREEN_ROWS.min(self.rows + ROWS_A_FRAME);
        (self.rows..end).for_each(|row| draw_row(play, board, &mut frame.window, row));
        (self.rows, frame.display.window_rows) = (end, end);
    }

    pub fn draw_pins(&self, play: &Play, actors: &Actors, sprites: &mut SpriteList, clock: u16) {
        let now = play.puzzle.now();
        let top = top(play);
        let mut pin = |spot: Spot, sprite: Sprite| {
            if spot.row < self.rows {
                sprites
                    .push(Point::new(i16::from(spot.column) * 8, i16::from(spot.row) * 8), sprite);
            }
        };
        let spot = |place: Place| Spot::new(LEFT + place.column, top + place.row);
        let in_front = |sprite: Sprite| Sprite { cell: sprite.cell.in_front(), ..sprite };
        let [wolf, crystal, threat] = [
            Pin::Wolf as u16 + (clock >> 4 & 1),
            Pin::Crystal as u16 + now.season as u16,
            Pin::Threat as u16,
        ]
        .map(|index| in_front(PINS.picture(index)));
        let ghost = PIN_GHOST.picture(0);
        pin(spot(now.wolf), wolf);
        pin(spot(play.puzzle.leg().goal), crystal);
        for shade in &actors.shades {
            pin(spot(shade.place), ghost);
            pin(spot(shade.place.next(shade.goes)), threat);
        }
        for ((row, _), sprite) in LEGEND.into_iter().zip([wolf, crystal, ghost, threat]) {
            pin(Spot::new(1, TOP + row), sprite);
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
    words::write_centred(window, row, if row == TOP + SIDE + 1 { "c + b  GIVE UP" } else { "" });
    let line = row.wrapping_sub(TOP);
    if let Some((_, name)) = LEGEND.iter().find(|(at, _)| *at == line) {
        words::write(window, Spot::new(3, row), name.as_bytes());
    }
    let right = Spot::new(LEFT + SIDE + 2, row);
    match line {
        1 => _ = words::write(window, right, b"UNDOS"),
        3 => _ = words::write(window, right, &decimal::<5>(play.undos, b' ')),
        _ => {}
    }
    let maze_row = row.wrapping_sub(top(play));
    if maze_row < play.puzzle.maze().rows {
        let grounds = &CHART.cells[now.season.first_ground()..];
        let timers = &play.puzzle.leg().falls_at[usize::from(maze_row)];
        let cells =
            timers.iter().zip(&board.faces[usize::from(maze_row)]).map(|(timer, face)| match timer
                .saturating_sub(now.step)
            {
                0 => CHART.cells[0][usize::from(HOLE)],
                life => grounds[usize::from(face >> 4)][usize::from(HOLE.saturating_sub(life))],
            });
        window.put(Spot::new(LEFT, row), cells);
    }
}
