//! Taking turns on a full line. The VDP drops whatever comes after 20 sprites or 320 pixels.

use crate::den::{foes::Traits, game::Game};

/// A line's pixels, in tiles.
const LINE_COLUMNS: u8 = 40;
/// What the wolves and all that they wear may take of a line, and a boss.
const WOLVES_COLUMNS: u8 = 12;
const BOSS_COLUMNS: u8 = 10;

/// Whether the hostile things on some line could be cut off. They are then drawn forwards and
/// backwards in turn, so that each is seen in every other frame; that makes those that overlap
/// flicker, so it is done only then. `widest` is the columns of the widest lesser foe.
#[inline(always)]
pub fn is_crowded(game: &Game, widest: u8) -> bool {
    let foe = widest.max(2) + 2 * u8::from(game.tokens);
    let room =
        LINE_COLUMNS - WOLVES_COLUMNS - if game.master().is_some() { BOSS_COLUMNS } else { 0 };
    2 * game.arena.bolts.len() as u8 + foe * game.foe_count > room && fullest_line(game, foe) > room
}

/// At most this many columns of bolts and lesser foes share a line.
#[inline(never)]
fn fullest_line(game: &Game, foe_columns: u8) -> u8 {
    let mut rows = [0u8; 32];
    let row = |y: i16| usize::from(y as u16 >> 8 & 31);
    for bolt in &game.arena.bolts {
        rows[row(bolt.at.y)] += 2;
    }
    for foe in game.foes.iter().flatten().filter(|foe| !foe.is(Traits::BOSS)) {
        rows[row(foe.at.y)] += foe_columns;
    }
    let rows = &rows[..usize::from(game.arena.shape.outline().rows) + 2];
    rows.windows(2).fold(0, |most, pair| most.max(pair[0] + pair[1]))
}

/// Which of a class of up to 32 is drawn first. Each leads within 32 ticks, and the lead leaps about
/// so that most wait far less.
#[inline(always)]
fn leader(class: usize, ticks: u16) -> usize {
    static THIRTY_SECONDS: [u8; 32] = {
        let (mut parts, mut tick) = ([0; 32], 0);
        while tick < 32 {
            parts[tick] = (tick as u8).reverse_bits() >> 3;
            tick += 1;
        }
        parts
    };
    let part = u16::from(THIRTY_SECONDS[usize::from(ticks & 31)]);
    usize::from((part * class as u16) >> 5).min(class)
}

/// The two parts of a class, in the order to draw them.
#[inline(always)]
pub fn rotated<T>(class: &[T], ticks: u16) -> [&[T]; 2] {
    let (later, sooner) = class.split_at(leader(class.len(), ticks));
    [sooner, later]
}

#[cfg(test)]
mod tests {
    use crate::{
        den::{
            foes::Breed,
            game::Game,
            pack::Pack,
            shots::Shot,
            space::{Angle, PIXEL, Square, Vector},
            view::View,
        },
        dice::Seed,
    };
    use rimekit::{
        clock::Behind,
        gfx::{Frame, PaletteLine, Point},
    };

    /// The wolf, with things standing still in a row beside it.
    fn row(bolts: i16, foes: i16, shots: i16) -> Game {
        let pack = Pack::new(Seed(1), 0);
        let mut game = Game::with(pack);
        game.begin_floor(&pack);
        let y = game.wolf().at.y;
        let mut places =
            (0..).map(|nth| Vector::new(Square::new(1, 1).centre().x + nth * 5 * PIXEL, y));
        places.by_ref().take(bolts as usize).for_each(|at| game.arena.volley(at, Angle(0), 1, 0));
        for at in places.by_ref().take(foes as usize) {
            game.spawn(Breed::Puffcap, at, false);
        }
        game.shots.extend(places.take(shots as usize).map(|at| Shot { at, ..Shot::default() }));
        game
    }

    /// For each of 32 ticks, the corners of all but shadows and weather on a line through the row,
    /// in their order, and how many of them the VDP has room for.
    fn lines(mut game: Game) -> Vec<(Vec<Point>, usize)> {
        let (mut view, mut frame) = (View::default(), Box::<Frame>::default());
        view.load(&game, crate::outfit::Fur::Ice, false, &mut frame);
        let mut show = |tick| {
            game.ticks = tick;
            view.draw(&game, &mut frame, Behind::default());
            let bodies = frame.sprites.iter().filter(|(_, it)| {
                [PaletteLine::One, PaletteLine::Three]
                    .iter()
                    .all(|&line| it.cell != it.cell.in_line(line))
            });
            let bodies: Vec<_> = bodies.collect();
            frame.finish();
            frame.retire();
            let line = bodies.iter().map(|(at, _)| at.y).max().unwrap_or_default();
            let on_line =
                bodies.iter().filter(|(at, it)| at.y + 8 * i16::from(it.size.rows()) > line);
            let mut columns = 0;
            let fits = on_line.clone().take(20).take_while(|(_, it)| {
                columns += it.size.columns();
                columns <= super::LINE_COLUMNS
            });
            (on_line.clone().map(|(at, _)| *at).collect(), fits.count())
        };
        (0..232).map(&mut show).skip(200).collect()
    }

    #[test]
    fn all_of_a_class_that_overfills_a_line_are_seen_in_turn() {
        for (bolts, foes, shots) in [(26, 0, 0), (4, 12, 0), (16, 12, 0), (0, 8, 16), (2, 10, 6)] {
            let lines = lines(row(bolts, foes, shots));
            let (all, room) = &lines[0];
            assert!(all.len() > (bolts + foes + shots) as usize && *room < all.len());
            for at in all {
                let seen = lines.iter().any(|(line, room)| line[..*room].contains(at));
                assert!(seen, "{at:?} among {bolts} bolts, {foes} foes and {shots} shots");
            }
            for pair in lines.windows(2) {
                let hostile = &pair[0].0[..pair[0].0.len() - shots as usize];
                let seen = |at| pair.iter().any(|(line, room)| line[..*room].contains(at));
                assert!(hostile.iter().all(seen), "what can hurt is seen in every other frame");
            }
            assert!(lines.iter().all(|(line, _)| line[0] == all[0]), "the wolf is always first");
        }
    }

    #[test]
    fn foes_with_room_keep_their_order() {
        let lines = lines(row(0, 9, 0));
        assert!(lines[0].0.len() > 9 && lines.iter().all(|line| *line == lines[0]));
    }
}
