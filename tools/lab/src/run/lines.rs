//! Checks that a crowded line of the picture loses only decoration.

use crate::{host::Held, twin::Twin};
use anyhow::{Result, ensure};
use rimefang::{
    art::run::{BRANCH, CHASER, COIL, CREATURES, FLOE, WOLF},
    run::{Run, chase::Chase, game::Game, hazard::Hazard, track::Track},
    shell::{Screen, Stage},
};
use rimekit::gfx::{Frame, PaletteLine, Point, Sprite, Tile};
use std::ops::Range;

pub fn tiles(first: Tile, count: u16) -> Range<Tile> {
    first..Tile(first.0 + count)
}

/// The sprites that show tiles of a range, each with its top left corner.
pub fn showing(frame: &Frame, range: Range<Tile>) -> impl Iterator<Item = (Point, Sprite)> {
    frame.sprites.iter().filter(move |(_, sprite)| range.contains(&sprite.cell.tile()))
}

pub fn wolves() -> Range<Tile> {
    let [first, second] = WOLF.map(|stream| stream.first.tile());
    tiles(first, 2 * (second.0 - first.0))
}

/// Both of the places that a chaser's pose can have.
pub fn chasers() -> Range<Tile> {
    let [first, second] = CHASER.map(|stream| stream.first.tile());
    tiles(first, 2 * (second.0 - first.0))
}

/// The sprites that the VDP would leave out of some line: it draws 20, and 40 tiles.
pub fn dropped(frame: &Frame) -> Vec<(Point, Sprite)> {
    let mut lines = [(0, 0); 224];
    let mut is_dropped = |&(at, sprite): &(Point, Sprite)| {
        let bottom = at.y + 8 * i16::from(sprite.size.rows());
        let mut is_dropped = false;
        for (sprites, cells) in
            &mut lines[at.y.clamp(0, 224) as usize..bottom.clamp(0, 224) as usize]
        {
            (*sprites, *cells) = (*sprites + 1, *cells + u16::from(sprite.size.columns()));
            is_dropped |= *sprites > 20 || *cells > 40;
        }
        is_dropped
    };
    frame.sprites.iter().filter(|it| is_dropped(it)).collect()
}

/// The middle of each column that the track has, from the left.
pub fn columns(game: &Game) -> impl Iterator<Item = i16> {
    (1..=Track::COLUMNS as i16)
        .rev()
        .map(|back| Track::middle(game.frontier.wrapping_sub(32 * back)))
}

/// The hazards up to `reach` in front of the wolves.
fn ahead(game: &Game, reach: i16) -> impl Iterator<Item = Hazard> {
    let near = columns(game).filter(move |&x| (0..reach).contains(&x.wrapping_sub(game.x())));
    near.filter(|&x| !game.is_struck(x)).filter_map(|x| game.track.at(x).hazard)
}

/// Tells a wolf, a hazard or a footing from decoration.
fn vital(run: &Run, frame: &Frame) -> impl Fn(&(Point, Sprite)) -> bool {
    let game = run.game();
    let footing = [BRANCH, FLOE].map(|sheet| tiles(sheet.tiles.home, sheet.tiles.count()));
    let has_coils = matches!(game.chase(), Some((Chase::Sandworm, _)));
    // The top of a coil is its sheet's second picture.
    let coils = has_coils.then(|| tiles(COIL.picture(1).cell.tile(), COIL.size.tiles()));
    let chaser = ahead(game, 112).any(Hazard::is_chaser).then(chasers);
    let vital: Vec<_> =
        [wolves()].into_iter().chain(footing).chain(coils.clone()).chain(chaser).collect();
    let tail = showing(frame, wolves()).map(|(at, _)| at.x).min().unwrap_or_default();
    move |(at, sprite)| {
        // A frenzy's after-image is in other colours.
        let is_trimming = sprite.cell != sprite.cell.in_line(PaletteLine::Zero);
        let tile = sprite.cell.tile();
        let is_vital = run.view().shows_a_hazard(tile) || vital.iter().any(|it| it.contains(&tile));
        let is_passed = coils.as_ref().is_some_and(|it| it.contains(&tile)) && at.x < tail;
        is_vital && !is_trimming && !is_passed
    }
}

/// Fails if a wolf, a hazard or a footing is lost from a line, or a hazard in front has no sprite.
/// Returns whether any decoration is lost.
pub fn check(run: &Run, frame: &Frame) -> Result<bool> {
    let (game, is_vital) = (run.game(), vital(run, frame));
    let (creatures, dropped) = (tiles(CREATURES.home, CREATURES.tiles), dropped(frame));
    for it @ (at, sprite) in &dropped {
        ensure!(
            !is_vital(it),
            "{sprite:?} drops out at {} in {:?}, {:?}, after {:?}",
            game.x(),
            game.stage(),
            game.chase(),
            Vec::from_iter(
                (frame.sprites.iter().take_while(|it| *it != (*at, *sprite))).map(|(at, it)| (
                    at.x,
                    at.y,
                    it.size.columns(),
                    it.cell.tile().0
                ))
            )
        );
    }
    // A fish may be under the picture.
    let is_small =
        |hazard: &Hazard| !hazard.is_chaser() && !matches!(hazard, Hazard::Coil | Hazard::Fish);
    let due = ahead(game, 112).filter(is_small).count();
    ensure!(
        showing(frame, creatures).count() >= due,
        "a hazard is not drawn at {} in {:?}",
        game.x(),
        game.stage()
    );
    Ok(!dropped.is_empty())
}

/// A frame's sprites as the hardware's table has them.
fn table(frame: &Frame) -> Vec<u8> {
    let entry = |(link, (at, sprite)): (u16, (Point, Sprite))| {
        let size = u16::from((sprite.size.columns() - 1) << 2 | (sprite.size.rows() - 1));
        [(at.y + 128) as u16, size << 8 | link, sprite.cell.0, (at.x + 128) as u16]
    };
    (1..).zip(frame.sprites.iter()).flat_map(entry).flat_map(u16::to_be_bytes).collect()
}

/// Watches a game of Run in the ROM.
#[derive(Debug, Default)]
pub struct Watch {
    pub frames: u32,
    /// Those in which some decoration was lost.
    pub crowded: u32,
    /// Those of the frames compared in which the ROM had no time for some.
    pub hurried: u32,
    /// What was wrong in each frame that lost more.
    pub faults: Vec<String>,
    /// Where in the ROM's RAM its list of sprites was found.
    list: usize,
}

impl Watch {
    /// Plays a frame and checks the host's sprites. In each crowded frame, and in some others, it
    /// also finds those very sprites in the ROM's own list, or else all up to the last vital one.
    pub fn step(&mut self, twin: &mut Twin, held: Held) -> Result<()> {
        const SAMPLED: u32 = 64;
        const ENTRY_BYTES: usize = 8;
        let seen = twin.step_and_look(held, |app, frame| match app.stage() {
            Stage::Run(run) if app.screen() == Screen::Run && app.is_showing() => {
                let sprites = Vec::from_iter(frame.sprites.iter());
                let vital = sprites.iter().rposition(vital(run, frame)).map_or(0, |last| last + 1);
                Some((check(run, frame), table(frame), vital))
            }
            _ => None,
        })?;
        let Some((checked, table, vital)) = seen else { return Ok(()) };
        let is_crowded = checked.unwrap_or_else(|fault| {
            self.faults.push(fault.to_string());
            false
        });
        (self.frames, self.crowded) = (self.frames + 1, self.crowded + u32::from(is_crowded));
        if is_crowded || self.frames.is_multiple_of(SAMPLED) {
            let ram = twin.rom.ram();
            let find = |table| {
                [self.list].into_iter().chain(0..ram.len()).find(|&at| ram[at..].starts_with(table))
            };
            let whole = find(&table);
            self.hurried += u32::from(whole.is_none());
            let found = whole.or_else(|| find(&table[..vital * ENTRY_BYTES]));
            ensure!(found.is_some(), "the ROM's sprites are not the host's: {}", twin.status);
            self.list = found.unwrap_or_default();
        }
        Ok(())
    }
}
