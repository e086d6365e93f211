//! Short stand-ins for names.

use super::{Reader, Stored, Writer};

/// FNV-1a of a name's letters and digits, in lower case.
pub(super) const fn hash(name: &str) -> u32 {
    let (mut hash, mut rest) = (0x811C_9DC5_u32, name.as_bytes());
    while let [first, others @ ..] = rest {
        if first.is_ascii_alphanumeric() {
            hash = (hash ^ first.to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
        }
        rest = others;
    }
    hash
}

/// Two bytes that stand for a name. Store these in place of row numbers, and a save still means
/// the same after its table has been sorted or has grown. Only letters and digits count, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u16);

impl Name {
    /// The stand-in for one name. Use it in a constant, since it is slow on the console.
    pub const fn of(name: &str) -> Self {
        let hash = hash(name);
        Self((hash >> 16) as u16 ^ hash as u16)
    }

    /// The stand-ins for a table's names, all different: where two would be the same, the later
    /// takes the next number that is free.
    pub const fn all<const N: usize>(names: [&str; N]) -> [Self; N] {
        let mut all = [Self(0); N];
        let mut row = 0;
        while row < N {
            all[row] = Self::of(names[row]);
            let mut earlier = 0;
            while earlier < row {
                if all[earlier].0 == all[row].0 {
                    (all[row].0, earlier) = (all[row].0.wrapping_add(1), 0);
                } else {
                    earlier += 1;
                }
            }
            row += 1;
        }
        all
    }
}

impl Stored for Name {
    /// Inlined, since names come in long lists.
    #[inline(always)]
    fn write(&self, to: &mut Writer) {
        to.put(&self.0.to_be_bytes());
    }

    fn read(from: &mut Reader) -> Self {
        Self(from.get())
    }
}
