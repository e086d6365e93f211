//! What the generator makes at each score.

use crate::{
    dice::Seed,
    run::{
        generator::Generator,
        hazard::Hazard,
        stage::{DIRECTOR, Stage},
        track::{Column, Shelf},
    },
};
use std::collections::{BTreeSet, HashSet};

fn course(seed: u16, stage: &'static Stage) -> Vec<Column> {
    let mut generator = Generator::new(Seed(seed), stage);
    (0..4000).map(|_| generator.column(stage)).collect()
}

fn sights(score: u16) -> String {
    let mut seen = BTreeSet::new();
    for pair in course(score, DIRECTOR.at(score)).windows(2) {
        let column = pair[1];
        let sights = [
            ("ledge", column.level != pair[0].level),
            ("meat", column.meat != Column::NO_MEAT),
            ("pit", column.pit),
            ("frog", column.hazard == Some(Hazard::Frog)),
            ("bee", matches!(column.hazard, Some(Hazard::LowBee | Hazard::HighBee))),
            ("icicle", column.hazard == Some(Hazard::Icicle)),
            ("wall", column.ceiling != Column::OPEN_SKY),
            ("log", column.shelf == Some(Shelf::Log)),
            ("crumbling", column.shelf == Some(Shelf::Crumbling)),
        ];
        seen.extend(sights.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)));
    }
    Vec::from_iter(seen).join(" ")
}

#[test]
fn the_director_brings_things_in_by_score() {
    for (scores, expected) in [
        ([0, 4], "ledge meat"),
        ([5, 9], "ledge meat pit"),
        ([10, 29], "frog ledge meat pit"),
        ([30, 49], "bee ledge meat"),
        ([50, 51], "bee frog ledge meat pit wall"),
        ([500, 9999], "bee crumbling frog icicle ledge log meat pit wall"),
    ] {
        assert_eq!(scores.map(sights), [expected; 2], "{scores:?}");
    }
}

#[test]
fn every_stage_keeps_its_limits() {
    for (score, stage) in DIRECTOR.0 {
        let columns = course(*score, stage);
        let runs = |has: fn(&Column) -> bool| {
            let runs = columns[20..].split(move |column| !has(column)).map(<[_]>::len);
            let mut runs: Vec<_> = runs.filter(|&length| length != 0).skip(1).collect();
            runs.pop();
            runs
        };
        let gaps = runs(|column| column.pit && column.shelf.is_none());
        assert!(gaps.iter().all(|&gap| gap <= usize::from(stage.longest_pit)), "pits at {score}");
        assert!(runs(|column| column.hazard.is_some()).iter().all(|&row| row <= 2), "{score}");
        assert!(runs(|column| column.resting).iter().all(|&rest| rest >= usize::from(stage.rest)));
        assert!(columns.iter().all(|c| (Column::HIGHEST..=Column::LOWEST).contains(&c.level)));
    }
}

#[test]
fn meat_never_lies_in_rock() {
    for column in course(1, DIRECTOR.at(9999)).iter().filter(|c| c.meat != Column::NO_MEAT) {
        let margin = Column::SLAB / 2;
        assert!(
            (column.ceiling + margin..=column.level - margin).contains(&column.meat),
            "{column:?}"
        );
        let shelf = column.shelf_top - margin..column.shelf_top + Column::SLAB + margin;
        assert!(column.shelf.is_none() || !shelf.contains(&column.meat), "{column:?}");
    }
}

#[test]
fn a_late_course_is_varied_and_flows() {
    let columns = course(2, DIRECTOR.at(9999));
    let phrases: Vec<_> =
        columns.split(|column| column.resting).filter(|p| !p.is_empty()).collect();
    let shape = |phrase: &[Column]| -> Vec<_> {
        let seen =
            |c: &Column| (c.level - phrase[0].level, c.pit, c.shelf, c.hazard, c.ceiling > 0);
        phrase.iter().map(seen).collect()
    };
    let different: HashSet<_> = phrases.iter().map(|phrase| shape(phrase)).collect();
    assert!(different.len() * 3 > phrases.len() * 2, "{} of {}", different.len(), phrases.len());
    assert!(columns.iter().filter(|column| column.resting).count() < columns.len() * 2 / 5);
}

#[test]
fn a_seed_is_one_course_and_its_neighbour_another() {
    let stage = DIRECTOR.at(0);
    assert_eq!(course(7, stage), course(7, stage));
    assert_ne!(course(7, stage)[..60], course(8, stage)[..60]);
}
