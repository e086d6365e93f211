//! Whole games on the rules alone, and what they say about balance.

use super::Bot;
use crate::proof;
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use rimefang::{
    den::{
        floor::{FLOORS, Purpose},
        game::{Departure, Game},
        pack::Pack,
    },
    dice::Seed,
};
use rimekit::input::{Buttons, Input};
use std::fmt::Write;

const SEEDS: u16 = 200;
/// Fifteen minutes: a floor that takes longer has trapped the bot.
const LONGEST_FLOOR: u32 = 15 * 3600;

/// One floor, as the bot played it.
#[derive(Clone, Copy, Debug)]
pub struct Stint {
    pub departure: Departure,
    pub ticks: u32,
    /// In half hearts.
    pub harm: u32,
    pub last_room: Purpose,
}

/// Plays the floor that `game` has begun to its end.
pub fn play_floor(game: &mut Game, reaction: u16) -> Result<Stint> {
    let (mut bot, mut input, mut harm) = (Bot::new(0, reaction), Input::default(), 0);
    for ticks in 0..LONGEST_FLOOR {
        let health = game.pack.health;
        input.advance([bot.buttons(game), Buttons::empty()]);
        if let Some(departure) = game.tick(&input) {
            return Ok(Stint { departure, ticks, harm, last_room: game.purpose() });
        }
        harm += u32::from(health.saturating_sub(game.pack.health));
    }
    let (pack, foes): (_, Vec<_>) =
        (game.pack, game.foes.iter().flatten().map(|foe| (foe.breed, foe.at)).collect());
    bail!(
        "seed {:04X}, floor {}: stuck at {:?} in a {:?} room with {foes:?} and {:?}",
        pack.seed.0,
        pack.floor,
        game.wolf().at,
        game.purpose(),
        game.loot,
    )
}

/// Plays from the first floor to the wolf's death or the ending, leaving out the dashes.
pub fn play_game(seed: Seed, reaction: u16) -> Result<Vec<Stint>> {
    let (mut game, mut pack, mut stints) =
        (Game::with(Pack::default()), Pack::new(seed, 0), Vec::new());
    loop {
        game.begin_floor(&pack);
        let stint = play_floor(&mut game, reaction)?;
        stints.push(stint);
        if stint.departure != Departure::Descended {
            return Ok(stints);
        }
        pack = game.pack.descended();
    }
}

/// Shows that the bot never gets stuck, and that no floor is a wall or a stroll.
pub fn prove() -> Result<String> {
    let mut report = String::new();
    for (name, reaction) in [("sharp", Bot::SHARP), ("ordinary", Bot::ORDINARY)] {
        let bar = proof::progress("games", SEEDS.into());
        let played = (0..SEEDS).into_par_iter().map(|seed| play_game(Seed(seed), reaction));
        let games = played.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;
        bar.finish_and_clear();
        let won = |game: &&Vec<Stint>| game.iter().any(|stint| stint.departure == Departure::Won);
        let wins = games.iter().filter(won).count();
        writeln!(
            report,
            "  The {name} bot wins {wins} of {SEEDS} games.\n  floor  reached  died  at the boss  hearts lost  minutes"
        )?;
        for floor in 1..=FLOORS {
            let stints: Vec<_> =
                games.iter().filter_map(|game| game.get(usize::from(floor) - 1)).collect();
            let (deaths, lived): (Vec<&Stint>, Vec<_>) =
                stints.iter().partition(|stint| stint.departure == Departure::Died);
            let at_boss = deaths.iter().filter(|stint| stint.last_room == Purpose::Boss).count();
            let mean = |of: fn(&Stint) -> u32| {
                lived.iter().map(|stint| f64::from(of(stint))).sum::<f64>() / lived.len() as f64
            };
            let (hearts, minutes) =
                (mean(|stint| stint.harm) / 2.0, mean(|stint| stint.ticks) / 3600.0);
            let (reached, died) = (stints.len(), deaths.len());
            writeln!(
                report,
                "  {floor:5}  {reached:7}  {died:4}  {at_boss:11}  {hearts:11.1}  {minutes:7.1}"
            )?;
            if reaction == Bot::ORDINARY {
                ensure!(
                    died * 2 < reached,
                    "{report}floor {floor} is a wall: it kills half who reach it"
                );
                ensure!(
                    hearts >= 1.0,
                    "{report}floor {floor} is a stroll: it costs less than a heart"
                );
            }
        }
    }
    Ok(report.trim_end().to_owned())
}
