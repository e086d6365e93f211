//! Makes the game's table of proved phrases, and reads it back.

use super::{
    grammar,
    plan::Plan,
    site::{Progress, Site, Terms},
    solver,
};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rimefang::{
    dice::{Dice, Seed},
    run::{
        body::Controls,
        phrases::{Phrase, TABLE_HEAD},
        piece::Piece,
        stage::Stage,
        units::Pace,
    },
};

/// A phrase, with a plan for all terms on which it and each of its beginnings are proved.
#[derive(Clone, Debug)]
pub struct Proved {
    pub phrase: Vec<Piece>,
    pub plans: Vec<(Terms, Plan)>,
}

impl Proved {
    pub fn empty() -> Self {
        let solve = |terms| Some((terms, solver::solve(&Site::new(&[], terms))?));
        Self { phrase: Vec::new(), plans: Terms::all().filter_map(solve).collect() }
    }

    /// The pieces that may follow, proved or not.
    fn candidates(&self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(|&piece| grammar::allows(&self.phrase, piece))
    }

    /// This phrase with one more piece, and whatever can be proved of it.
    pub fn with(&self, piece: Piece) -> Self {
        let phrase = [&self.phrase[..], &[piece]].concat();
        let solve = |(terms, shorter): &(Terms, Plan)| {
            let site = Site::new(&phrase, *terms);
            let still_good = shorter.flaw(&site).is_none().then(|| shorter.clone());
            Some((*terms, still_good.or_else(|| solver::solve(&site))?))
        };
        Self { plans: self.plans.iter().filter_map(solve).collect(), phrase }
    }
}

/// Every proved phrase in breadth-first order.
pub struct Table {
    pub phrases: Vec<Proved>,
    /// Cases put to the solver: a phrase on some terms.
    pub tried: usize,
    first_children: Vec<usize>,
}

impl Table {
    pub fn solve(bar: &ProgressBar) -> Self {
        let mut table =
            Self { phrases: vec![Proved::empty()], tried: 0, first_children: Vec::new() };
        while table.first_children.len() < table.phrases.len() {
            let parents = &table.phrases[table.first_children.len()..];
            table.tried +=
                parents.iter().map(|p| p.candidates().count() * p.plans.len()).sum::<usize>();
            let family = |parent: &Proved| -> Vec<Proved> {
                let children = parent.candidates().map(|piece| parent.with(piece));
                let proved = children.filter(|child| !child.plans.is_empty()).collect();
                bar.inc(1);
                proved
            };
            for children in parents.par_iter().map(family).collect::<Vec<_>>() {
                table.first_children.push(table.phrases.len());
                table.phrases.extend(children);
            }
        }
        table
    }

    /// In the form that `rimefang::run::phrases` describes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let link = |number| u16::try_from(number).expect("under 65,536 phrases").to_be_bytes();
        let mut nodes = Vec::new();
        for (proved, &first_child) in self.phrases.iter().zip(&self.first_children) {
            nodes.push(proved.phrase.last().map_or(0, |&piece| piece as u8));
            nodes.push(proved.plans.iter().map(|(terms, _)| terms.bit).sum());
            nodes.extend(link(first_child));
        }
        nodes.extend([[0, 0], link(self.phrases.len())].as_flattened());
        let sums = [physics_sum(), sum(nodes.iter().map(|&byte| byte.into()))];
        let head: [u8; TABLE_HEAD] =
            sums.map(u16::to_be_bytes).as_flattened().try_into().expect("two words");
        [&head[..], &nodes].concat()
    }
}

fn sum(words: impl Iterator<Item = u16>) -> u16 {
    let mix = |sum: u32, word| (sum ^ u32::from(word)).wrapping_mul(0x0100_0193).rotate_left(5);
    (words.fold(0, mix) >> 8) as u16
}

/// A sum of where random presses take a wolf among all pairs of pieces. It changes with the physics.
pub fn physics_sum() -> u16 {
    let mut dice = Dice::new(Seed(0));
    let mut trace = Vec::new();
    for phrase in Piece::ALL.iter().flat_map(|&first| Piece::ALL.map(|second| [first, second])) {
        let entries = Site::new(&[], Terms::GENTLE).entries;
        for (pace, mut runner) in Pace::ALL.into_iter().cycle().zip(entries) {
            let (site, mut hold) = (Site::new(&phrase, Terms::fair(pace)), false);
            loop {
                let flips = dice.chance(1, 12);
                hold ^= flips;
                let mut slider = runner.body;
                let slide = Controls { down: true, ..Controls::default() };
                trace.push(slider.step(slide, &site.track, runner.at).bits() as u16);
                if site.step(&mut runner, flips && hold, hold) != Progress::Going {
                    break;
                }
                trace.push(runner.body.feet.to_bits() as u16);
            }
        }
    }
    sum(trace.into_iter())
}

/// Every phrase that the game's table lets a stage make.
pub fn phrases_of(stage: &Stage) -> Vec<Vec<Piece>> {
    use Piece::*;
    let is_rolled = |piece: &Piece| match piece {
        Flat | StepUp | LedgeUp | StepDown | LedgeDown | Pit | Wider | Isle => true,
        _ => stage.features.contains(piece),
    };
    let mut found = vec![(Phrase::default(), Vec::new())];
    let mut done = 0;
    while let Some((phrase, pieces)) = found.get(done).cloned() {
        let longer = |piece| Some((phrase.with(piece, stage)?, [&pieces[..], &[piece]].concat()));
        found.extend(Piece::ALL.into_iter().filter(is_rolled).filter_map(longer));
        done += 1;
    }
    found.into_iter().skip(1).map(|(_, pieces)| pieces).collect()
}
