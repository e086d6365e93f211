//! Which art shows each figure. The foes' bodies are the Den's, so the ROM holds them once.

use crate::{
    art::{
        den::{BEASTS, BOSSES, RUNNERS, SMALL_STAG},
        skirmish::{CUB, FACES, FOES, GIANTS, ICE_WOLF, PACK, SMALL},
    },
    den::foes::{self, Breed},
    outfit::Fur,
    skirmish::rules::tables::{Figure, LENT},
};
use rimekit::gfx::{Cell, Frame, Pose, Sheet, Tile};

/// The room for a foe that is no giant.
pub const SMALL_TILES: u16 = SMALL.tiles / 10;
const FACE_TILES: u16 = 4;

/// Which of a figure's pictures show what.
#[derive(Debug)]
pub struct Repertoire {
    pub idle: [u8; 4],
    pub run: [u8; 4],
    pub strike: u8,
    pub cast: u8,
    pub flinch: u8,
    pub down: u8,
}

static WOLF: Repertoire =
    Repertoire { idle: [0, 0, 1, 1], run: [2, 3, 4, 5], strike: 6, cast: 7, flinch: 8, down: 9 };
static PUP: Repertoire =
    Repertoire { idle: [2, 2, 1, 1], run: [2; 4], strike: 2, cast: 0, flinch: 3, down: 4 };
static BEAST: Repertoire =
    Repertoire { idle: [0, 1, 2, 3], run: [0, 1, 2, 3], strike: 5, cast: 4, flinch: 4, down: 4 };
static GIANT: Repertoire = Repertoire { strike: 6, cast: 5, ..BEAST };
static RUNNER: Repertoire =
    Repertoire { idle: [4, 4, 5, 5], run: [3, 4, 5, 4], strike: 3, cast: 0, flinch: 5, down: 5 };

#[derive(Clone, Copy, Debug)]
pub enum Art {
    Poses(&'static [Pose]),
    Sheet(&'static Sheet),
}

pub type Look = (Art, &'static Repertoire);

const fn small(sheet: &'static Sheet) -> Art {
    assert!(sheet.size.tiles() <= SMALL_TILES, "a foe is too large for the Skirmish's `small`");
    Art::Sheet(sheet)
}

const fn giant(all: &'static [Pose]) -> Look {
    let mut poses = all;
    while let [pose, later @ ..] = poses {
        assert!(
            pose.tiles() <= GIANTS.tiles / 2,
            "a boss is too large for the Skirmish's `giants`"
        );
        poses = later;
    }
    (Art::Poses(all), &GIANT)
}

const fn of_the_den(figure: Figure, breed: Breed) -> Look {
    match breed.nature().figure {
        _ if matches!(figure, Figure::Hollow) => giant(SMALL_STAG),
        foes::Figure::Runner { runner, .. } => (small(&RUNNERS[runner as usize]), &RUNNER),
        foes::Figure::Beast { beast, .. } => (small(&BEASTS[beast as usize]), &BEAST),
        foes::Figure::Boss(boss) => giant(BOSSES[boss as usize]),
    }
}

pub fn look(figure: Figure) -> &'static Look {
    static LOOKS: [Look; Figure::Snowpuff as usize + 1] = {
        let (mut looks, mut lent) = ([(Art::Poses(ICE_WOLF), &WOLF); _], LENT);
        looks[Figure::Cub as usize] = (Art::Poses(CUB), &PUP);
        while let &[(figure, breed), ref later @ ..] = lent {
            looks[figure as usize] = of_the_den(figure, breed);
            lent = later;
        }
        looks
    };
    &LOOKS[figure as usize]
}

pub const fn fur(figure: Figure) -> Fur {
    match figure {
        Figure::RedWolf => Fur::Russet,
        Figure::WhiteWolf => Fur::White,
        Figure::BlackWolf => Fur::Black,
        Figure::GreyWolf => Fur::Grey,
        _ => Fur::Ice,
    }
}

/// The first tile of a face. A foe's is in the `nth` place for one, once it has been loaded there.
#[inline(never)]
pub fn face(figure: Figure, nth: u8) -> Cell {
    if (figure as u8) < Figure::Imp as u8 {
        return PACK.picture(figure as u16).cell;
    }
    FOES.first.showing(Tile(FACES.home.0 + u16::from(nth) * FACE_TILES))
}

#[inline(never)]
pub fn load_face(figure: Figure, nth: u8, frame: &mut Frame) {
    if let Some(picture) = (figure as u16).checked_sub(Figure::Imp as u16) {
        frame.load_tiles(&FOES.tiles_of(picture, face(figure, nth).tile()));
    }
}
