//! The room plans of `res/den/rooms/`, as the asset compiler leaves them.

use super::Ground;
use crate::den::{
    floor::{Family, Purpose, Shape},
    foes::Breed,
    space::Square,
};

/// Squares from one corner to another, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: u8,
    pub top: u8,
    pub right: u8,
    pub bottom: u8,
}

/// The floor of a family of rooms.
#[derive(Debug)]
pub struct Outline {
    pub columns: u8,
    pub rows: u8,
    /// All of the floor, or the wide arm of an L.
    pub body: Area,
    /// The tall arm of an L.
    pub leg: Option<Area>,
    /// For each quarter of the room, the square in line with its doors.
    pub hubs: [Square; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// What a plan has waiting on a square, besides ground and foes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Item,
    ItemForSale,
    SupplyForSale,
    Supply,
    Coin,
    Chest,
    /// The floor's boss, or the plan's mini-boss.
    Master,
}

#[derive(Debug)]
pub struct Plan {
    /// From 0; `None` suits every chapter.
    pub chapter: Option<u8>,
    pub purpose: Purpose,
    pub family: Family,
    pub difficulty: Difficulty,
    /// The boss whose arena it is, or its mini-boss.
    pub master: Option<Breed>,
    /// The open square nearest the middle, where prizes fall.
    pub middle: Square,
    pub ground: &'static [(Square, Ground)],
    pub foes: &'static [(Square, Breed)],
    pub offers: &'static [(Square, Offer)],
}

include!(concat!(env!("OUT_DIR"), "/den_rooms.rs"));

impl Shape {
    pub fn outline(self) -> &'static Outline {
        &OUTLINES[self.family as usize]
    }

    /// Where a square of a plan lies in a room of this shape.
    pub fn place(self, square: Square) -> Square {
        let outline = self.outline();
        let turn = |turned, length: u8, at: u8| if turned { length + 1 - at } else { at };
        Square::new(
            turn(self.mirrored, outline.columns, square.column()),
            turn(self.flipped, outline.rows, square.row()),
        )
    }

    /// The floor's one or two areas, the wide one first.
    pub fn areas(self) -> (Area, Option<Area>) {
        let place = |area: Area| {
            let one = self.place(Square::new(area.left, area.top));
            let other = self.place(Square::new(area.right, area.bottom));
            Area {
                left: one.column().min(other.column()),
                top: one.row().min(other.row()),
                right: one.column().max(other.column()),
                bottom: one.row().max(other.row()),
            }
        };
        (place(self.outline().body), self.outline().leg.map(place))
    }
}
