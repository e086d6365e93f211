//! What marks a room: a landmark or a rug, hangings, a shop's stands, and the way into a trial.
//! All are pictures laid over the painted room, so they cost nothing once it is lit.

use crate::{
    art::den as art,
    den::{
        floor::Purpose,
        game::Game,
        room::{Ground, Offer},
        space::Square,
    },
};
use rimekit::gfx::{Frame, Picture, Plane, Spot};

/// This and [`Banner`] are in the order of `art.toml`.
enum Rug {
    Seal,
    Lair,
    Dais,
    Carpet,
    Circle,
}

enum Banner {
    Paw,
    Skull,
    Crown,
    Coin,
    Crystal,
    Blades,
}

/// Where banners hang, in cells either side of the room's middle: clear of every door.
const HOOKS: [u8; 2] = [5, 9];

/// Queues the room's pictures.
#[inline(never)]
pub fn load(game: &Game, frame: &mut Frame) {
    let (rug, banner) = match game.purpose() {
        Purpose::Fight => return lay_landmarks(game, frame),
        Purpose::Start => (Rug::Seal, Banner::Paw),
        Purpose::Boss | Purpose::MiniBoss => (Rug::Lair, Banner::Skull),
        Purpose::Treasure => (Rug::Dais, Banner::Crown),
        Purpose::Secret => (Rug::Dais, Banner::Paw),
        Purpose::Gambling => (Rug::Dais, Banner::Coin),
        Purpose::Shop => (Rug::Carpet, Banner::Coin),
        Purpose::Sacrifice | Purpose::Curse => (Rug::Circle, Banner::Skull),
        Purpose::Vault => (Rug::Seal, Banner::Crystal),
        Purpose::Skirmish => (Rug::Seal, Banner::Blades),
    };
    let (shape, rug) = (game.arena.shape, &art::RUGS[rug as usize]);
    let middle = Spot::new(shape.outline().columns + 3, shape.outline().rows + 3);
    let half = rug.columns / 2;
    let half_height = (rug.cells.count() / u16::from(rug.columns)) as u8 / 2;
    frame.load_picture(rug, Plane::Back, Spot::new(middle.column - half, middle.row - half_height));
    let hooks = HOOKS.map(|hook| [middle.column - hook, middle.column + hook]);
    let hooks = hooks.as_flattened().iter().map(|column| Spot::new(column - 1, 0));
    lay(&art::BANNERS[banner as usize], hooks, frame);
    if game.purpose() == Purpose::Shop {
        lay(&art::KEEPER, [Spot::new(middle.column + HOOKS[0] - 2, 0)].into_iter(), frame);
        let wares = game
            .plan_of(game.here)
            .offers
            .iter()
            .filter(|(_, offer)| matches!(offer, Offer::ItemForSale | Offer::SupplyForSale));
        lay(&art::STAND, wares.map(|&(square, _)| beside(shape.place(square), 1)), frame);
    } else if matches!(game.purpose(), Purpose::Vault | Purpose::Skirmish) {
        let way = &art::WAYS[usize::from(game.purpose() == Purpose::Skirmish)];
        lay(way, game.arena.stairs.map(|square| beside(square, 0)).into_iter(), frame);
    }
}

/// Lays the floor's landmark once in each quarter of a fight, if that has a bare stretch for it.
#[inline(never)]
fn lay_landmarks(game: &Game, frame: &mut Frame) {
    /// Squares from a hub to the corner of a landmark, which is four squares across and three down.
    static CORNERS: [(i8, i8); 4] = [(-5, -2), (2, 0), (-2, -1), (1, -3)];
    let (shape, landmark) = (game.arena.shape, &art::LANDMARKS[usize::from(game.pack.floor - 1)]);
    let is_bare = |&(column, row): &(u8, u8)| {
        let squares = |row| game.arena.grid.row(row).iter().skip(column.into()).take(4);
        (row..row + 3).all(|row| squares(row).all(|&ground| ground == Ground::Floor))
    };
    frame.load_tiles(&landmark.tiles);
    for &quarter in shape.quarters() {
        let hub = shape.outline().hubs[usize::from(quarter & 3)];
        let mut corners = (0..3).map(|nth| {
            let (across, down) = CORNERS[usize::from((game.here.0 + quarter + nth) & 3)];
            (hub.column().wrapping_add_signed(across), hub.row().wrapping_add_signed(down))
        });
        if let Some((column, row)) = corners.find(is_bare) {
            frame.load_map(landmark, Plane::Back, Spot::new(column * 2 + 1, row * 2 + 1));
        }
    }
}

/// The corner of a picture of 32 x 32 that is centred on a square, or so many cells lower.
const fn beside(square: Square, lower: u8) -> Spot {
    Spot::new(square.column() * 2, square.row() * 2 + lower)
}

fn lay(picture: &Picture, corners: impl Iterator<Item = Spot>, frame: &mut Frame) {
    frame.load_tiles(&picture.tiles);
    corners.for_each(|corner| frame.load_map(picture, Plane::Front, corner));
}
