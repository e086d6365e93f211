//! The table of proved phrases, and a phrase's way through it.

use super::{piece::Piece, stage::Stage};

/// Written by `cargo xtask prove`. It is a tree in breadth-first order, in which every node is a
/// phrase proved from rest to rest, so a phrase may end wherever the generator likes.
///
/// After the two sums come four bytes a node: its last piece, the set of paces at which it is
/// proved, and the number of its first child. Its children end where those of the next node begin.
pub static TABLE: &[u8] = include_bytes!("phrases.bin");

/// Bytes before the root: a sum of the physics that was proved, and one of the nodes.
pub const TABLE_HEAD: usize = 4;

/// In a set of paces: it is also proved at the slowest for a gentle stage.
pub const GENTLE: u8 = 1 << 7;

/// A phrase so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase {
    node: u16,
    weight: u8,
    /// Columns of pit at its end.
    gap: u8,
}

impl Phrase {
    /// This phrase with one more piece, if the stage has room for it and that has been proved.
    #[inline(always)]
    pub fn with(self, piece: Piece, stage: &Stage) -> Option<Self> {
        let weight = self.weight + piece.weight();
        let gap = if piece.is_gap() { self.gap + piece.width() } else { 0 };
        if weight > stage.density || gap > stage.longest_pit {
            return None;
        }
        let nodes = TABLE[TABLE_HEAD..].as_chunks::<4>().0;
        let first_child = |&[.., high, low]: &[u8; 4]| u16::from_be_bytes([high, low]);
        let [this, next] = nodes.get(usize::from(self.node)..)?.first_chunk()?;
        let (first, end) = (first_child(this), first_child(next));
        let children = nodes.get(usize::from(first)..usize::from(end))?;
        let mut later = children.iter();
        let child = later.find(|child| child[0] == piece as u8)?;
        let node = end - 1 - later.len() as u16;
        let proof = if stage.gentle { GENTLE } else { stage.pace.bit() };
        (child[1] & proof != 0).then_some(Self { node, weight, gap })
    }

    /// Whether the stage has room for anything but bare ground and more pit.
    pub const fn has_room(self, stage: &Stage) -> bool {
        self.weight + Piece::StepUp.weight() <= stage.density
    }

    pub const fn ends_in_gap(self) -> bool {
        self.gap != 0
    }
}
