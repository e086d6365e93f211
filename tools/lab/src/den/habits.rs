//! Simple habits against each boss, beside the explorer's way of fighting it.

use super::{
    Bot,
    balance::play_game,
    bot::MOVES,
    scenes::{begun, room_for, walk_into},
};
use crate::proof::fresh_seeds;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    den::{
        floor::Purpose,
        foes::{Breed, boss_of},
        game::Game,
        pack::Pack,
        space::{SQUARE, Side, Vector},
    },
    dice::{Dice, Seed},
};
use rimekit::input::{Buttons, Input};
use std::{collections::BTreeMap, fmt::Write};

/// A habit that has not won in five minutes never will.
const LONGEST_FIGHT: u32 = 5 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habit {
    /// No habit: the explorer.
    Fighting,
    Standing,
    Circling,
    Pouncing,
    /// It wanders at random, hammers B, and pounces now and then.
    Mashing,
}

impl Habit {
    const ALL: [Self; 5] =
        [Self::Fighting, Self::Standing, Self::Circling, Self::Pouncing, Self::Mashing];
}

fn arrows_for(way: Vector) -> Buttons {
    let arrow = |gap: i16, less, more| match gap {
        ..-64 => less,
        65.. => more,
        _ => Buttons::empty(),
    };
    arrow(way.x, Buttons::LEFT, Buttons::RIGHT) | arrow(way.y, Buttons::UP, Buttons::DOWN)
}

/// Fights the room that `game` is in. Returns whether it won, and the half hearts that it lost.
fn fight(game: &mut Game, habit: Habit) -> (bool, u32) {
    let (mut bot, mut input) = (Bot::new(0, Bot::ORDINARY), Input::default());
    let (mut harm, mut corner) = (0, Side::East);
    for tick in 0..LONGEST_FIGHT {
        let (wolf, health) = (game.wolf().at, game.pack.health);
        // All but the masher press B anew twice a second, and so keep their aim.
        let spit = if tick % 30 == 0 && !game.build.weapon.charged || game.wolf().burst > 0 {
            Buttons::empty()
        } else {
            Buttons::B
        };
        let held = match habit {
            Habit::Fighting => bot.buttons(game),
            Habit::Standing => spit,
            Habit::Circling => {
                let diagonal = corner.times(1) + corner.turned(1).times(1);
                let reach = Vector::new(diagonal.x * 5 * SQUARE, diagonal.y * 3 * SQUARE);
                let way = game.arena.middle.centre() + reach - wolf;
                if way.length() < SQUARE || tick % 120 == 0 {
                    corner = corner.turned(1);
                }
                arrows_for(way) | spit
            }
            Habit::Pouncing => {
                let way = game.nearest_foe(wolf).map_or(Vector::ZERO, |(_, foe)| foe - wolf);
                arrows_for(way) | spit | if tick % 4 == 0 { Buttons::C } else { Buttons::empty() }
            }
            Habit::Mashing => {
                let mut dice = Dice::stream(game.pack.seed, (tick / 30) as u16);
                let mut held = Buttons::from_bits_retain(*dice.pick(&MOVES).unwrap_or(&0));
                held.set(Buttons::B, tick % 10 < 5);
                held.set(Buttons::C, tick % 30 == 0 && dice.heads());
                held
            }
        };
        input.advance([held, Buttons::empty()]);
        game.tick(&input);
        harm += u32::from(health.saturating_sub(game.pack.health));
        if game.foe_count == 0 || game.pack.health == 0 {
            break;
        }
    }
    (game.foe_count == 0, harm)
}

/// For one boss, by habit: the fights, those won, and the half hearts lost.
type Tally = [(u32, u32, u32); Habit::ALL.len()];

/// Each habit meets each boss with all that the explorer had at the end of the floor above.
fn compare(seeds: &[Seed]) -> Result<String> {
    let meet = |&seed: &Seed| {
        let mut stints = play_game(Pack::new(seed, 0), Bot::ORDINARY)?;
        stints.pop();
        let later = stints.iter().map(|it| Pack { floor: it.pack.floor + 1, ..it.pack });
        let meeting = |pack: Pack| {
            let mut game = begun(pack);
            game.pack.health = game.build.full_health();
            let lair = room_for(&game, Purpose::Boss).context("a floor has no boss")?;
            walk_into(&mut game, lair);
            Ok((boss_of(seed, pack.floor), Habit::ALL.map(|habit| fight(&mut game.clone(), habit))))
        };
        [Pack::new(seed, 0)].into_iter().chain(later).map(meeting).collect::<Result<Vec<_>>>()
    };
    let mut tallies: BTreeMap<u8, Tally> = BTreeMap::new();
    for (boss, results) in seeds.par_iter().map(meet).collect::<Result<Vec<_>>>()?.concat() {
        for (tally, (won, harm)) in tallies.entry(boss as u8).or_default().iter_mut().zip(results) {
            *tally = (tally.0 + 1, tally.1 + u32::from(won), tally.2 + harm);
        }
    }
    let mut report = format!("  Fights won and hearts lost by {:?}:\n", Habit::ALL);
    let mut holds = true;
    for (&boss, tally) in &tallies {
        write!(report, "  {:13}", Breed::ALL[usize::from(boss)].nature().title)?;
        for (fights, won, harm) in tally {
            let hearts = f64::from(*harm) / f64::from(2 * fights);
            write!(report, "  {:3}% {hearts:4.1}", 100 * won / fights)?;
        }
        report += "\n";
        let [(_, won, harm), habits @ ..] = tally;
        let is_poor = |habit: &(u32, u32, u32)| 2 * habit.1 < *won && habit.2 > *harm;
        holds &= habits[0].1 == 0 && habits.iter().all(is_poor);
    }
    ensure!(holds, "{report}standing still wins, or a habit does half as well as fighting");
    Ok(report.trim_end().to_owned())
}

pub fn prove() -> Result<String> {
    compare(&fresh_seeds(100).1)
}
