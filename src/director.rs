//! Score in, what may be generated out. Each mode has its own table in `res/`.

/// The place of a stage in its table, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StageNumber(pub u8);

/// A table of stages, each with the score at which it begins.
///
/// The asset compiler sees to it that the first begins at 0 and that the scores rise.
#[derive(Debug)]
pub struct Director<Stage: 'static>(pub &'static [(u16, Stage)]);

impl<Stage> Director<Stage> {
    /// Which stage a score belongs to.
    pub fn number_at(&self, score: u16) -> StageNumber {
        StageNumber(self.0.iter().skip(1).take_while(|(from, _)| *from <= score).count() as u8)
    }

    /// A number past the table's end means its last stage.
    #[inline]
    pub fn stage(&self, number: StageNumber) -> &'static Stage {
        &self.0[usize::from(number.0).min(self.0.len() - 1)].1
    }

    /// The stage that a score belongs to.
    pub fn at(&self, score: u16) -> &'static Stage {
        self.stage(self.number_at(score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_lasts_from_its_score_to_the_next() {
        let director = Director(&[(0, 'a'), (5, 'b'), (10, 'c')]);
        assert_eq!(
            [0, 4, 5, 9, 10, u16::MAX].map(|score| *director.at(score)),
            b"aabbcc".map(char::from)
        );
        assert_eq!(*director.stage(StageNumber(9)), 'c');
    }
}
