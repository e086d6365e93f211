//! Rule 49 of docs/hardware.md: nothing to be read lies where a television may hide it.

mod tests;

use anyhow::{Result, bail};
use rimefang::{
    art::{self, common},
    den::Scene,
    shell::{App, Stage},
    ui::panel::corner,
};
use rimekit::gfx::{Cell, Frame, Point, SCREEN_HEIGHT, SCREEN_WIDTH, Spot, Tile, Tiles};

/// What a television may hide at each side, and at the top and the bottom.
const HIDDEN: Point = Point::new(16, 8);
/// The places in `panel.png` of the pieces that say nothing: the frame and the rule.
const FRAME: [usize; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 15];

fn is_safe(at: Point, columns: u8, rows: u8) -> bool {
    let end = at.offset(i16::from(columns) * 8, i16::from(rows) * 8);
    (at.x >= HIDDEN.x && end.x <= SCREEN_WIDTH - HIDDEN.x)
        && (at.y >= HIDDEN.y && end.y <= SCREEN_HEIGHT - HIDDEN.y)
}

/// The letters and signs that the stage on show has in video memory. Each font starts with a space.
fn lettering(app: &App) -> (Vec<Tiles>, Vec<Tiles>) {
    let run = (vec![], vec![art::run::DIGITS.tiles]);
    let vault = (vec![], vec![]);
    let skirmish = (vec![art::skirmish::GOLD.tiles], vec![art::skirmish::TALL.tiles]);
    let (mut fonts, signs) = match app.stage() {
        Stage::Title(_) | Stage::Book(_) => (vec![art::title::GOLD_FONT.tiles], vec![]),
        Stage::Camp(_) => (vec![art::camp::GOLD_FONT.tiles], vec![]),
        Stage::Run(_) => run,
        Stage::Vault(_) => vault,
        Stage::Skirmish(_) => skirmish,
        Stage::Den(den) => match den.scene() {
            Scene::Dash(_) => run,
            Scene::Vault(_) => vault,
            Scene::Skirmish(_) => skirmish,
            _ => (vec![art::den::SMALL_FONT.tiles], vec![]),
        },
    };
    fonts.extend([common::FONT.tiles, common::PANEL_FONT.tiles]);
    (fonts, signs)
}

/// Fails if the hidden edge has a cell of the window that is not bare ground or a panel's frame, or
/// a sprite that is a letter, a digit or a cursor.
fn check(app: &App, frame: &Frame) -> Result<()> {
    if !app.is_showing() {
        return Ok(());
    }
    let (fonts, signs) = lettering(app);
    // The title keeps its scenery in the window.
    let is_title = matches!(app.stage(), Stage::Title(_));
    let is_bare = |cell: Cell| {
        cell == Cell::BLANK
            || is_title && art::title::FRONT.cells.as_flattened().contains(&cell)
            || FRAME.iter().any(|&piece| common::PANEL.cells[0][piece] == cell)
            || fonts.iter().any(|font| font.home == cell.tile())
    };
    for (row, cells) in (0..frame.display().window_rows).zip(frame.window.rows()) {
        for (column, &cell) in (0..).zip(cells) {
            if !is_safe(corner(Spot::new(column, row)), 1, 1) && !is_bare(cell) {
                bail!("rule 49: the window shows something in column {column} of row {row}");
            }
        }
    }
    for (at, sprite) in frame.sprites.iter() {
        let within = |home: Tile, count| sprite.cell.tile().0.wrapping_sub(home.0) < count;
        let is_lower_case = |ascii| common::FONT.glyph(ascii).tile() == sprite.cell.tile();
        let is_letter = || {
            fonts.iter().chain(&signs).any(|tiles| within(tiles.home, tiles.count()))
                || within(common::PANEL.tiles.home, common::PANEL.tiles.count())
                || (b'a'..=b'z').any(is_lower_case)
        };
        let (columns, rows) = (sprite.size.columns(), sprite.size.rows());
        let on_screen = at.y + i16::from(rows) * 8 > 0;
        if on_screen && !is_safe(at, columns, rows) && is_letter() {
            bail!("rule 49: a sprite shows a letter at {}, {}", at.x, at.y);
        }
    }
    Ok(())
}
