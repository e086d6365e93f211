//! Floors that are drawn and not carved: each chapter's lesson, and the garden of the ending.

use super::{
    carve::Outline,
    grid::{Floor, Grid, Place, Tile, Way},
    maze::Season,
    progress::Lessons,
    puzzle::Puzzle,
    series::Chapter,
    survey::Survey,
};

/// The column of the grid that a sketch's rows start in.
const LEFT: u8 = 3;

/// `W` is the wolf, `X` the crystal, `*` a plant, `~` glaze, `o` a switch, `S` and `M` gates and
/// `h` an hourglass.
pub struct Sketch {
    first_row: u8,
    rows: &'static [&'static str],
    /// The wolf's steps, by their first letters.
    route: &'static str,
}

/// What opens a chapter.
pub struct Lesson {
    pub teaches: Lessons,
    pub lines: [&'static str; 3],
    pub sketch: Sketch,
}

/// In the order of [`Chapter`].
static LESSONS: [Lesson; 4] = [
    Lesson {
        teaches: Lessons::WAVE,
        lines: [
            "Ice falls in a wave at your heels,",
            "so only a shortest way lasts.",
            "Plan it: nothing moves till you do.",
        ],
        sketch: Sketch {
            first_row: 5,
            rows: &["W...... ....  ", " .   .  .  .  ", " ... ........X", "   ...  .  .. "],
            route: "RRRRRDDRRRRRRRR",
        },
    },
    Lesson {
        teaches: Lessons::GLAZE,
        lines: [
            "Glaze carries you to the next firm",
            "tile, all in a single step. So the",
            "long way round may be the shortest.",
        ],
        sketch: Sketch {
            first_row: 5,
            rows: &[" .W.........X", " .          .", " .~~~~~~~~~~."],
            route: "LDDRUU",
        },
    },
    Lesson {
        teaches: Lessons::GATE,
        lines: [
            "Every switch that you tread on opens",
            "the shut gates and shuts the open.",
            "Count the switches on your way.",
        ],
        sketch: Sketch {
            first_row: 5,
            rows: &["W......       ", "  .   .       ", "  ..o..M.o.S.X"],
            route: "RRDDRRRRRRRRRRR",
        },
    },
    Lesson {
        teaches: Lessons::HOURGLASS,
        lines: [
            "An hourglass gives two spare steps:",
            "enough to step aside to a switch",
            "and back, or to let a ghost go by.",
        ],
        sketch: Sketch {
            first_row: 5,
            rows: &["       o      ", "W..h......M..X"],
            route: "RRRRRRRUDRRRRRR",
        },
    },
];

pub static GARDEN: Sketch = Sketch {
    first_row: 2,
    rows: &[
        "   ***   ***  ",
        "  *...* *...* ",
        "  *....W....* ",
        "  *.........* ",
        "   *.......*  ",
        "    **...**   ",
        "      *.*     ",
        "       X      ",
    ],
    route: "DDDDD",
};

impl Chapter {
    pub fn lesson(self) -> &'static Lesson {
        &LESSONS[self as usize]
    }
}

impl Sketch {
    /// Its thaw has the same floor, and nowhere to go.
    #[inline(never)]
    pub fn make(&self, puzzle: &mut Puzzle) {
        let (maze, survey) = (&mut puzzle.maze, &mut Survey::default());
        (maze.outline, maze.plants) = (Outline::default(), Grid::default());
        let [leg, thawed] = &mut maze.legs;
        leg.floor = Floor::default();
        for (row, signs) in (self.first_row..).zip(self.rows) {
            for (place, sign) in (Place::new(LEFT, row).0..).map(Place).zip(signs.bytes()) {
                match sign {
                    b'W' => leg.start = place,
                    b'X' => leg.goal = place,
                    b'*' => maze.plants[place] = true,
                    _ => {}
                }
                leg.floor[place] = match sign {
                    b' ' => Tile::Hole,
                    b'~' => Tile::Glaze,
                    b'o' => Tile::Switch,
                    b'S' => Tile::SunGate,
                    b'M' => Tile::MoonGate,
                    b'h' => Tile::Hourglass,
                    _ => Tile::Ice,
                };
            }
        }
        leg.time(survey);
        thawed.clone_from(leg);
        thawed.start = leg.goal;
        leg.route.extend(self.route.bytes().map(|letter| match letter {
            b'L' => Way::Left,
            b'U' => Way::Up,
            b'D' => Way::Down,
            _ => Way::Right,
        }));
        puzzle.begin(Season::Frozen);
    }
}

#[test]
fn the_wolf_of_every_sketch_reaches_its_crystal() {
    for sketch in LESSONS.iter().map(|lesson| &lesson.sketch).chain([&GARDEN]) {
        let mut puzzle = Puzzle::default();
        sketch.make(&mut puzzle);
        while let Some(next) = puzzle.now().known_move(puzzle.leg()) {
            assert!(puzzle.play(next));
        }
        assert_eq!(puzzle.now().crystals(), 1, "{}", sketch.route);
    }
    assert!(LESSONS.iter().flat_map(|it| it.lines).all(|it| it.len() <= crate::ui::Text::WIDTH));
}
