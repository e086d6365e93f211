//! The floor of each shape of room, in squares counted from 1.

/// A column and a row.
pub type Square = (usize, usize);

/// The top left square and the bottom right one.
type Area = (Square, Square);

pub struct Outline {
    pub name: &'static str,
    pub size: Square,
    body: Area,
    leg: Option<Area>,
    /// The squares in line with the doors of each quarter.
    hubs: [Square; 4],
}

const fn whole(name: &'static str, size: Square, hubs: [Square; 4]) -> Outline {
    Outline { name, size, body: ((1, 1), size), leg: None, hubs }
}

const PLAIN: Outline = whole("plain", (17, 9), [(9, 5); 4]);
/// The largest that fits a plane with its walls.
const HALL: Outline = whole("hall", (29, 21), [(7, 5), (23, 5), (7, 17), (23, 17)]);

/// In the order of the game's `Family`.
pub const OUTLINES: [Outline; 7] = [
    PLAIN,
    Outline { name: "across", body: ((1, 3), (17, 7)), ..PLAIN },
    Outline { name: "down", body: ((6, 1), (12, 9)), ..PLAIN },
    whole("wide", (29, 9), [(7, 5), (23, 5), (7, 5), (23, 5)]),
    whole("tall", (17, 21), [(9, 5), (9, 5), (9, 17), (9, 17)]),
    HALL,
    Outline { name: "ell", body: ((1, 1), (29, 10)), leg: Some(((1, 1), (14, 21))), ..HALL },
];

pub const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn step((column, row): Square, (across, down): (isize, isize)) -> Square {
    (column.wrapping_add_signed(across), row.wrapping_add_signed(down))
}

pub fn square_to_rust((column, row): Square) -> String {
    format!("Square::new({column}, {row})")
}

impl Outline {
    pub fn is_floor(&self, (column, row): Square) -> bool {
        let holds =
            |(from, to): Area| (from.0..=to.0).contains(&column) && (from.1..=to.1).contains(&row);
        holds(self.body) || self.leg.is_some_and(holds)
    }

    /// The square of floor in front of each place where a door may be.
    pub fn thresholds(&self) -> Vec<Square> {
        let ways = STEPS.into_iter().filter(|way| match self.name {
            "across" => way.1 == 0,
            "down" => way.0 == 0,
            _ => true,
        });
        let last = |hub, way| {
            let line = std::iter::successors(Some(hub), |&square| Some(step(square, way)));
            line.take_while(|&square| self.is_floor(square)).last()
        };
        ways.flat_map(|way| self.hubs.into_iter().filter_map(move |hub| last(hub, way))).collect()
    }

    pub fn to_rust(&self) -> String {
        let area = |((left, top), (right, bottom)): Area| {
            format!("Area {{ left: {left}, top: {top}, right: {right}, bottom: {bottom} }}")
        };
        format!(
            "Outline {{ columns: {}, rows: {}, body: {}, leg: {}, hubs: [{}] }}",
            self.size.0,
            self.size.1,
            area(self.body),
            self.leg.map_or("None".to_owned(), |leg| format!("Some({})", area(leg))),
            self.hubs.map(square_to_rust).join(", "),
        )
    }
}
