//! The Vault's part of the pause and of the summary.

use super::{
    board::{Piece, piece},
    words::{centre, medal, write},
};
use crate::{
    ui::{Text, icons, panel},
    vault::{
        progress::Progress,
        series::{Grade, Rank},
    },
};
use rimekit::gfx::{Cell, Frame, Spot};

static CONTROLS: [(&str, &str); 5] = [
    (icons!("✚"), "Step"),
    (icons!("Ⓐ + ✚"), "Throw a spike"),
    (icons!("Ⓑ"), "Undo"),
    (icons!("Hold Ⓑ"), "Rewind, as one undo"),
    (icons!("Ⓒ"), "A hint, or give up"),
];

static LEGEND: [(Piece, &str); 5] = [
    (Piece::Glaze, "Glaze: a slide is one step."),
    (Piece::Switch, "A switch swaps all gates."),
    (Piece::SunOpen, "An open gate."),
    (Piece::MoonShut, "A shut gate."),
    (Piece::Hourglass, "An hourglass: two spare steps."),
];

pub fn controls(frame: &mut Frame, row: u8) -> u8 {
    panel::controls(frame, row, &CONTROLS)
}

#[inline(never)]
pub fn legend(frame: &mut Frame, row: u8) -> u8 {
    let window = &mut frame.window;
    let mut row = centre(window, row + 1, icons!("⑧ A ghost meets you there: use a ①").as_bytes());
    for &(kind, text) in &LEGEND {
        for (row, cells) in (row..).zip(piece(kind as u8, 0)) {
            window.put(Spot::new(3, row), cells.map(Cell::in_front));
        }
        write(window, Spot::new(7, row + 1), text.as_bytes());
        row += 3;
    }
    centre(window, row, icons!("Spare steps move ⑧ to the green ⑧.").as_bytes())
}

/// The grade of a Vault, or an empty socket.
fn grade_icon(progress: &Progress, rank: Rank) -> u8 {
    let undos = progress.cleared.get(usize::from(rank.number() - 1));
    undos.map_or(icons!("②").as_bytes()[0], |&undos| medal(Grade::of(undos)))
}

/// One icon for each Vault, chapter by chapter.
#[inline(never)]
pub fn medals(progress: &Progress) -> Text {
    Rank::all().fold(Text::default(), |line, rank| {
        let gap = if rank != Rank::FIRST && rank.opens_chapter() { "   " } else { "" };
        line.then(gap).then([grade_icon(progress, rank)])
    })
}

#[inline(never)]
pub fn series(progress: &Progress, frame: &mut Frame, row: u8) -> u8 {
    let window = &mut frame.window;
    let (mut row, mut column) = (row - 1, 0);
    for rank in Rank::all() {
        if rank.opens_chapter() {
            (row, column) = (row + 2, 22);
            write(window, Spot::new(9, row), rank.plan().chapter.name().as_bytes());
        }
        if column < 38 {
            write(window, Spot::new(column, row), &[grade_icon(progress, rank)]);
        }
        column += 2;
    }
    let row = centre(window, row + 3, icons!("Undos:  ⑦ none   ⑥ 1 to 3   ⑤ more").as_bytes());
    centre(window, row, b"Every move is saved.")
}

#[inline(never)]
pub fn summary(
    progress: &Progress,
    given_up: Option<Rank>,
    undos: u16,
    frame: &mut Frame,
    row: u8,
) -> u8 {
    let window = &mut frame.window;
    let cause = match given_up {
        Some(rank) => Text::from("You left ").then(rank.plan().name).then("."),
        None => Text::from("The garden under the ice is awake."),
    };
    let row = centre(window, row, cause.as_ref());
    let row = centre(window, row, medals(progress).as_ref());
    let cleared = Text::from("Vaults ").number(progress.cleared.len() as u16);
    let line = cleared.then("/").number(Rank::last().number().into());
    let line =
        line.then("   Gold ").number(progress.count(Grade::Gold)).then("   Undos ").number(undos);
    centre(window, row, line.as_ref())
}
