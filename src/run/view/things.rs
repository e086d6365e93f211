//! The prizes, and the parts of the course that move: branches, floes, geysers, gusts and rime.

use super::{Shot, sine, slot::Slot};
use crate::{
    art::run::{
        BIRD, BRANCH, FLOE, GOLDEN, GUST, JET, MEAT, PICKUPS, PRIZES, RIME, SPARKLE, SPRAY,
    },
    run::{
        game::Game,
        start::Rival,
        track::{Column, ColumnSet, Ground, Prize, Shelf, Track},
        units::COLUMN_WIDTH,
        wolf::Wolf,
    },
};
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, Sheet, SpriteList, Tile};

/// How far a branch is bent down, by the ticks that its swing has left.
static SWING: [i8; 20] = [0, 0, 1, 1, 0, -1, -2, -1, 1, 3, 4, 2, -2, -5, -6, -4, 1, 7, 10, 7];
/// A geyser begins to spout at this distance, and grows to this height.
pub const GEYSER_WAKES: i16 = 72;
const JET_HEIGHT: i16 = 72;
/// Meat that a wolf draws in begins to move at this distance, and arrives 64 pixels later.
const DRAWN_FROM: i16 = 90;
/// A frenzy's birds come down from this high above their places, and go back there.
const FLOCK_HEIGHT: i16 = 192;
const GUST_HEIGHT: i16 = 128;

#[derive(Debug, Default)]
pub struct Things {
    meat: Slot,
    golden: Slot,
    bird: Slot,
    /// How far the birds have come down.
    flock: i16,
    /// The middle of the column whose branch swings, and the ticks left.
    swing: (i16, u8),
}

impl Things {
    pub const fn has_birds(&self) -> bool {
        self.flock != 0
    }

    pub fn tick(&mut self, game: &Game) {
        let descent = if game.has_a_frenzy() { 24 } else { -8 };
        self.flock = (self.flock + descent).clamp(0, FLOCK_HEIGHT);
        self.swing.1 = self.swing.1.saturating_sub(1);
    }

    /// Sets any branch at `x` swinging.
    pub const fn spring(&mut self, x: i16) {
        self.swing = (Track::middle(x), SWING.len() as u8 - 1);
    }

    /// Footing comes first, since a crowded line must not lose it.
    #[inline]
    pub fn draw(&mut self, frame: &mut Frame, game: &Game, top: i16, shot: &Shot) {
        let players = &game.wolves[..1 + usize::from(game.rival == Rival::Player)];
        self.draw_footing(&mut frame.sprites, game, shot);
        if self.has_birds() {
            self.draw_birds(frame, game, players, top, shot);
        }
        if players.iter().any(|wolf| wolf.body.guarded) {
            draw_rime(&mut frame.sprites, game, shot);
        }
        self.draw_prizes(frame, game, players, shot);
    }

    #[inline(never)]
    fn draw_footing(&self, sprites: &mut SpriteList, game: &Game, shot: &Shot) {
        for (x, column) in columns_in_sight(game, shot) {
            if column.shelf.is_some() || column.ground == Ground::Geyser || column.gust {
                self.draw_ground(sprites, column, x, shot);
            }
        }
    }

    /// None flies over a caption, which ends at `top`.
    #[inline(never)]
    fn draw_birds(
        &mut self,
        frame: &mut Frame,
        game: &Game,
        players: &[Wolf],
        top: i16,
        shot: &Shot,
    ) {
        let home = Tile(PRIZES.home.0 + 2 * MEAT.size.tiles());
        let Some(bird) = self.bird.sprite(frame, home, &BIRD, shot.time >> 2 & 3) else { return };
        let snatched = players.iter().fold(ColumnSet::EMPTY, |all, wolf| all | wolf.snatched());
        let corner = shot.corner.offset(0, BIRD.origin.y + FLOCK_HEIGHT - self.flock);
        let wolf_x = shot.wolf_x;
        frame.sprites.extend(columns_in_sight(game, shot).filter_map(|(x, column)| {
            let height = column.bird().filter(|_| !snatched.contains(x))?.to_num::<i16>();
            // Those that the wolf has missed fly up and away.
            let across = x.wrapping_sub(corner.x);
            let missed = (wolf_x - across).max(0);
            let at = Point::new(
                across - BIRD.origin.x + ((missed + 1) >> 1),
                height - corner.y - missed,
            );
            (top == 0 || at.y >= top).then_some((at, bird))
        }));
    }

    #[inline(never)]
    fn draw_prizes(&mut self, frame: &mut Frame, game: &Game, players: &[Wolf], shot: &Shot) {
        let turn = shot.time % 32 * u16::from(MEAT.pictures) / 32;
        let meat = self.meat.sprite(frame, PRIZES.home, &MEAT, turn);
        let drawing = players.iter().find(|wolf| wolf.draws_meat());
        let jaws =
            drawing.filter(|wolf| wolf.is_alive()).map(|wolf| wolf.body.feet.to_num::<i16>() - 16);
        let eaten = game.eaten();
        let (corner, wolf_x) = (shot.corner.offset(0, MEAT.origin.y), shot.wolf_x);
        let is_left = |&(x, column): &(i16, &Column)| column.has_prize() && !eaten.contains(x);
        let mut has_rare = false;
        frame.sprites.extend(columns_in_sight(game, shot).filter(is_left).filter_map(
            |(x, column)| {
                if column.prize != Prize::Meat {
                    has_rare = true;
                    return None;
                }
                let (across, mut y) = (x.wrapping_sub(corner.x), column.meat.to_num::<i16>());
                let ahead = across - wolf_x;
                if let Some(jaws) = jaws.filter(|_| (1..DRAWN_FROM).contains(&ahead)) {
                    y += ((jaws - y) * (DRAWN_FROM - ahead).min(64)) >> 6;
                }
                Some((Point::new(across - MEAT.origin.x, y - corner.y), meat?))
            },
        ));
        if has_rare {
            for (x, column) in columns_in_sight(game, shot).filter(is_left) {
                let at = shot.place(Point::new(x, column.meat.to_num()));
                if column.prize != Prize::Meat {
                    self.draw_rare_prize(frame, column.prize, at, turn, shot);
                }
            }
        }
    }

    /// It bobs and glints, so that it is told from meat at a glance.
    #[inline(never)]
    fn draw_rare_prize(
        &mut self,
        frame: &mut Frame,
        prize: Prize,
        at: Point,
        turn: u16,
        shot: &Shot,
    ) {
        let at = at.offset(0, sine(shot.time.wrapping_mul(2)) >> 5);
        match prize {
            Prize::Meat => {}
            Prize::Golden => {
                let home = Tile(PRIZES.home.0 + MEAT.size.tiles());
                self.golden.draw(frame, home, (&GOLDEN, turn), at);
            }
            Prize::Coat => put(&mut frame.sprites, &PICKUPS, 0, at, false),
            Prize::Magnet => put(&mut frame.sprites, &PICKUPS, 1, at, false),
        }
        let corner = if shot.time & 16 == 0 { 8 } else { -8 };
        let glint = at.offset(corner, -corner);
        put(&mut frame.sprites, &SPARKLE, shot.time >> 2 & 3, glint, false);
    }

    #[inline(never)]
    fn draw_ground(&self, sprites: &mut SpriteList, column: &Column, x: i16, shot: &Shot) {
        let (ahead, is_odd) = (shot.ahead(x), x & COLUMN_WIDTH != 0);
        let at = |y: i16| shot.place(Point::new(x, y));
        match column.shelf {
            Some(Shelf::Branch) => {
                let swings = self.swing.0.wrapping_sub(x).unsigned_abs() <= COLUMN_WIDTH as u16;
                let bent = if swings { SWING[usize::from(self.swing.1) % SWING.len()] } else { 0 };
                put(
                    sprites,
                    &BRANCH,
                    0,
                    at(column.shelf_top.to_num::<i16>() + i16::from(bent)),
                    is_odd,
                );
            }
            Some(Shelf::Floe) => {
                put(sprites, &FLOE, 0, at(column.floe_top(ahead).to_num()), is_odd)
            }
            Some(Shelf::Free | Shelf::Crumbling | Shelf::Log) | None => {}
        }
        let level = column.level.to_num::<i16>();
        if column.ground == Ground::Geyser {
            let bubbling = 12 + (sine(shot.time.wrapping_mul(4)) >> 4);
            let height = (2 * (GEYSER_WAKES - ahead)).clamp(bubbling, JET_HEIGHT);
            let churns = shot.time & if shot.calm { 16 } else { 4 } != 0;
            put(sprites, &SPRAY, 0, at(level - height), churns);
            for below in (12..height).step_by(32) {
                put(sprites, &JET, 0, at(level - height + below), churns);
            }
        }
        if column.gust {
            let risen = (shot.time as i16).wrapping_mul(3).wrapping_add(x.wrapping_add(x >> 1));
            for (side, lead) in [(-8, 0), (8, GUST_HEIGHT / 2)] {
                let y = level + 16 - (risen.wrapping_add(lead) & (GUST_HEIGHT - 1));
                put(sprites, &GUST, 0, at(y).offset(side, 0), lead == 0);
            }
        }
    }
}

/// What closes pits before a guarded wolf.
#[inline(never)]
fn draw_rime(sprites: &mut SpriteList, game: &Game, shot: &Shot) {
    let near = columns_in_sight(game, shot).take_while(|&(x, _)| shot.ahead(x) < 2 * COLUMN_WIDTH);
    let pits = near.filter(|(_, column)| column.pit && column.shelf != Some(Shelf::Floe));
    let place = |(x, column): (i16, &Column)| shot.place(Point::new(x, column.level.to_num()));
    sprites.extend(pits.map(|pit| RIME.place(0, place(pit), false)));
}

/// Each column that the picture shows, with its middle.
#[inline(always)]
fn columns_in_sight<'a>(game: &'a Game, shot: &Shot) -> impl Iterator<Item = (i16, &'a Column)> {
    let edge = shot.corner.x;
    let end =
        edge.wrapping_add((SCREEN_WIDTH + COLUMN_WIDTH / 2).min(game.frontier.wrapping_sub(edge)));
    let mut next = Track::middle(edge);
    core::iter::from_fn(move || {
        let x = next;
        next = x.wrapping_add(COLUMN_WIDTH);
        (x.wrapping_sub(end) < 0).then(|| (x, game.track.at(x)))
    })
}

/// Shows a picture of a sheet with its origin at `at`. Inlined, a known sheet costs half as much.
#[inline(always)]
pub fn put(sprites: &mut SpriteList, sheet: &Sheet, picture: u16, at: Point, mirror: bool) {
    let (at, sprite) = sheet.place(picture, at, mirror);
    sprites.push(at, sprite);
}
