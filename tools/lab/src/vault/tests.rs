use super::*;
use rimefang::{
    dice::Dice,
    vault::puzzle::{Move, Position},
};

fn made(seed: u16, number: u8) -> Puzzle {
    let mut puzzle = Puzzle::default();
    puzzle.make(Seed(seed), Rank::numbered(number));
    puzzle
}

#[test]
fn a_sample_of_every_vault_is_solved() {
    prove_seeds(200).unwrap();
}

#[test]
fn carving_removes_as_many_tiles_as_planned() {
    for seed in 0..100 {
        let floor = floor(made(seed, 4).leg());
        assert_eq!(floor.as_flattened().iter().filter(|&&is_floor| !is_floor).count(), 150);
    }
}

#[test]
fn most_of_the_last_vaults_cannot_be_solved_without_spikes() {
    let unarmed = (0..100).filter(|&seed| solve(made(seed, 8).leg(), 0).is_some()).count();
    assert!(unarmed < 20, "{unarmed}");
}

/// Follows the solution, and from each position strays at random and undoes the straying.
#[test]
fn undo_to_any_depth_restores_the_exact_state() {
    let dice = &mut Dice::new(Seed(1));
    for seed in 0..30 {
        let mut puzzle = made(seed, 5);
        let mut earlier = Vec::new();
        for _ in 0..2 {
            for chosen in solve(puzzle.leg(), puzzle.leg().spikes).unwrap() {
                let depth = earlier.len();
                for _ in 0..dice.below(60) {
                    let (way, before) = (*dice.pick(&Way::ALL).unwrap(), puzzle.clone());
                    let stray = if dice.chance(1, 8) { Move::Throw(way) } else { Move::Step(way) };
                    if puzzle.play(stray) {
                        puzzle.thaw();
                        earlier.push(before);
                    } else {
                        assert_eq!(puzzle, before);
                    }
                }
                for before in earlier.drain(depth..).rev() {
                    assert!(puzzle.undo() && puzzle == before);
                }
                earlier.push(puzzle.clone());
                assert!(puzzle.play(chosen));
                puzzle.thaw();
            }
        }
        assert!(puzzle.is_won());
        let mut restarted = puzzle.clone();
        while restarted.rewind() {}
        assert_eq!(Some(&restarted), earlier.iter().find(|one| one.now().season == Season::Thawed));
        for before in earlier.into_iter().rev() {
            assert!(puzzle.undo() && puzzle == before);
        }
        assert!(!puzzle.undo());
    }
}

#[test]
fn a_ghost_kills_the_wolf_that_does_not_throw() {
    let (mut head_on, mut crossing) = (0, 0);
    for seed in 0..100 {
        let mut puzzle = made(seed, 6);
        for chosen in solve(puzzle.leg(), puzzle.leg().spikes).unwrap() {
            let before = *puzzle.now();
            assert!(puzzle.play(chosen));
            let living = |at: &Position| at.ghosts(puzzle.leg()).count();
            assert_eq!(puzzle.has_just_slain(), living(puzzle.now()) < living(&before));
            if let Move::Throw(way) = chosen {
                let rash = before.after(puzzle.leg(), Move::Step(way)).unwrap();
                assert_eq!(rash.fate, Fate::Caught);
                assert_eq!(
                    (puzzle.now().step, puzzle.now().spikes),
                    (before.step, before.spikes - 1)
                );
                *if puzzle.now().has_spike(way) { &mut crossing } else { &mut head_on } += 1;
            }
        }
    }
    assert!(head_on > 0 && crossing > 0, "{head_on} head on, {crossing} crossing");
}

#[test]
fn every_walk_ends_within_the_length_of_a_shortest_route() {
    let dice = &mut Dice::new(Seed(2));
    for seed in 0..300 {
        let mut puzzle = made(seed, 2);
        while puzzle.now().fate == Fate::Walking {
            puzzle.play(Move::Step(*dice.pick(&Way::ALL).unwrap()));
        }
        let (end, length) = (*puzzle.now(), puzzle.leg().length);
        assert!(end.step == length || end.step < length && end.fate != Fate::Arrived);
        assert!(Way::ALL.into_iter().all(|way| !puzzle.play(Move::Step(way))));
    }
}

#[test]
fn the_mazes_of_a_seed_are_fixed() {
    let fold = |sum: u32, &timer: &u8| sum.wrapping_mul(31).wrapping_add(timer.into());
    let puzzles = (0..300).flat_map(|seed| (1..=8).map(move |number| made(seed, number)));
    let sum =
        puzzles.fold(0, |sum, puzzle| puzzle.leg().falls_at.as_flattened().iter().fold(sum, fold));
    assert_eq!(sum, 3_280_515_167);
}
