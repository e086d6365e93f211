//! Whole games by the explorer, on the rules alone, and what they say about balance.

use super::Bot;
use crate::proof::fresh_seeds;
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use rimefang::{
    den::{
        floor::FLOORS,
        foes::Breed,
        game::{Departure, Game},
        items::{Build, Powers},
        pack::Pack,
        winter::Winter,
    },
    dice::{Dice, Seed},
    outfit::Hero,
};
use rimekit::input::{Buttons, Input};
use std::{collections::BTreeMap, fmt::Write};

/// With fewer, chance alone would often take a figure past its aim.
const GAMES: usize = 1000;
/// A floor that takes longer has trapped the bot. A weak build in a late winter can need over twenty minutes.
const LONGEST_FLOOR: u32 = 30 * 3600;
/// The games inside the Den are not played here. The explorer is taken to bring this many coins
/// from a dash, and to win two trials in three.
const DASH_COINS: u8 = 10;

/// From the shutting of a room's doors to their opening, or to the wolf's death.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub boss: Option<Breed>,
    pub ticks: u32,
    /// In half hearts.
    pub harm: u32,
    pub won: bool,
}

/// One floor, as the bot played it.
#[derive(Clone, Debug)]
pub struct Stint {
    pub departure: Departure,
    pub ticks: u32,
    /// In half hearts.
    pub harm: u32,
    pub fights: Vec<Fight>,
    /// As it was at the end.
    pub pack: Pack,
}

/// Plays the floor that `game` has begun to its end, showing each tick to `watch`.
pub fn watch_floor(game: &mut Game, reaction: u16, mut watch: impl FnMut(&Game)) -> Result<Stint> {
    let (mut bot, mut input, mut harm) = (Bot::new(0, reaction), Input::default(), 0);
    let (mut fights, mut fight) = (Vec::new(), None::<Fight>);
    for ticks in 0..LONGEST_FLOOR {
        let health = game.pack.health;
        input.advance([bot.buttons(game), Buttons::empty()]);
        let departure = game.tick(&input);
        watch(game);
        let lost = u32::from(health.saturating_sub(game.pack.health));
        harm += lost;
        if game.foe_count > 0 && departure.is_none() {
            let boss = game.boss().map(|boss| boss.breed);
            let fight = fight.get_or_insert(Fight { boss, ticks: 0, harm: 0, won: false });
            (fight.ticks, fight.harm) = (fight.ticks + 1, fight.harm + lost);
        } else {
            fights.extend(fight.take().map(|fight| Fight { won: game.foe_count == 0, ..fight }));
        }
        match departure {
            Some(Departure::Vault | Departure::Skirmish) => {
                let mut luck = Dice::stream(game.pack.seed, 0xFD00 | u16::from(game.pack.floor));
                game.return_from_trial(luck.chance(2, 3));
            }
            Some(departure) => {
                return Ok(Stint { departure, ticks, harm, fights, pack: game.pack });
            }
            None => {}
        }
    }
    bail!(where_it_is_stuck(game))
}

pub fn where_it_is_stuck(game: &Game) -> String {
    let foes = game.foes.iter().flatten().map(|foe| (foe.breed, foe.at, foe.stance, foe.health));
    format!(
        "seed {:04X}, floor {}: stuck at {:?} in a {:?} room (plan {}) with {:?} and {:?}",
        game.pack.seed.0,
        game.pack.floor,
        game.wolf().at,
        game.purpose(),
        game.visit().plan,
        foes.collect::<Vec<_>>(),
        game.loot,
    )
}

/// Plays from the floor of `pack` to the wolf's death or the ending.
pub fn play_game(mut pack: Pack, reaction: u16) -> Result<Vec<Stint>> {
    let (mut game, mut stints) = (Game::with(pack), Vec::new());
    loop {
        game.begin_floor(&pack);
        stints.push(watch_floor(&mut game, reaction, |_| {})?);
        if stints.last().is_some_and(|stint| stint.departure != Departure::Descended) {
            return Ok(stints);
        }
        pack = game.descended();
        if pack.chapter() != game.pack.chapter() {
            pack.coins.gain(DASH_COINS);
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn percent(cases: impl Iterator<Item = bool>) -> f64 {
    mean(cases.map(|case| if case { 100.0 } else { 0.0 }))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Many games by the explorer.
pub struct Survey {
    pub games: Vec<Vec<Stint>>,
    pub text: String,
    /// The aims that it misses.
    pub misses: Vec<String>,
}

impl Survey {
    pub fn of(seeds: &[Seed], winter: Winter, hero: Hero) -> Result<Self> {
        let play = |&seed| {
            play_game(Pack { winter, ..Pack::new(seed, winter as u8) }.led_by(hero), Bot::ORDINARY)
        };
        let games = seeds.par_iter().map(play).collect::<Result<_>>()?;
        let mut survey = Self { games, text: String::new(), misses: Vec::new() };
        survey.judge_wins()?;
        survey.judge_floors()?;
        survey.judge_bosses()?;
        Ok(survey)
    }

    fn expect(&mut self, what: &str, value: f64, least: f64, most: f64) -> Result<()> {
        if !(least..=most).contains(&value) {
            self.misses.push(format!("{what}: {value:.1} is outside {least} to {most}"));
        }
        Ok(writeln!(self.text, "  {what}: {value:.1}")?)
    }

    pub fn percent_won(&self) -> f64 {
        percent(self.games.iter().map(|game| game.iter().any(|it| it.departure == Departure::Won)))
    }

    fn judge_wins(&mut self) -> Result<()> {
        let ends = self.games.iter().flatten().filter(|stint| stint.departure == Departure::Won);
        let packs: Vec<Pack> = ends.map(|stint| stint.pack).collect();
        let pairs = (0..packs.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let shared = mean(pairs.map(|(one, other)| {
            percent(packs[one].items.iter().map(|id| packs[other].items.has(id)))
        }));
        let weapons: Vec<Powers> =
            packs.iter().map(|it| Build::of(it.hero, &it.items).weapon.kind).collect();
        let share = |kind: &Powers| percent(weapons.iter().map(|weapon| weapon == kind));
        let kinds = Powers::WEAPONS.iter_names().chain([("NONE", Powers::empty())]);
        let shares = Vec::from_iter(kinds.map(|(name, kind)| (name.to_lowercase(), share(&kind))));
        writeln!(
            self.text,
            "  Wins by weapon, %: {}",
            Vec::from_iter(shares.iter().map(|(name, share)| format!("{name} {share:.0}")))
                .join(", ")
        )?;
        let commonest = shares.iter().map(|share| share.1).fold(0.0, f64::max);
        let reached = percent(self.games.iter().map(|game| game.len() >= 3));
        let of_wins = |figure: fn(&Pack) -> f64| median(packs.iter().map(figure));
        self.expect("Games won, %", self.percent_won(), 40.0, 60.0)?;
        self.expect("Games that reach floor 3, %", reached, 90.0, 100.0)?;
        self.expect("Minutes for a win", of_wins(|it| f64::from(it.ticks) / 3600.0), 20.0, 30.0)?;
        self.expect("Items at a win", of_wins(|it| it.items.iter().count() as f64), 10.0, 30.0)?;
        self.expect("Items that two wins have in common, %", shared, 0.0, 35.0)?;
        self.expect("Wins with the commonest weapon, %", commonest, 0.0, 35.0)?;
        self.expect("Coins left at a win", of_wins(|it| it.coins.0.into()), 0.0, 15.0)?;
        self.expect("Keys left at a win", of_wins(|it| it.keys.0.into()), 0.0, 4.0)
    }

    fn judge_floors(&mut self) -> Result<()> {
        writeln!(
            self.text,
            "  floor  reached  died  at the boss  hearts lost  fights unhurt  minutes"
        )?;
        let mut rows = Vec::new();
        for floor in 1..=usize::from(FLOORS) {
            let stints = || self.games.iter().filter_map(|game| game.get(floor - 1));
            let deaths = || stints().filter(|stint| stint.departure == Departure::Died);
            let lived = || stints().filter(|stint| stint.departure != Departure::Died);
            let by_boss = |stint: &&Stint| stint.fights.last().is_some_and(|it| it.boss.is_some());
            let (reached, died, at_boss) =
                (stints().count(), deaths().count(), deaths().filter(by_boss).count());
            let hearts = mean(lived().map(|stint| f64::from(stint.harm) / 2.0));
            let minutes = mean(lived().map(|stint| f64::from(stint.ticks) / 3600.0));
            let unhurt = percent(stints().flat_map(|it| &it.fights).map(|fight| fight.harm == 0));
            writeln!(
                self.text,
                "  {floor:5}  {reached:7}  {died:4}  {at_boss:11}  {hearts:11.1}  {unhurt:12.0}%  {minutes:7.1}"
            )?;
            if died * 3 > reached {
                self.misses.push(format!("floor {floor} is a wall: it kills over a third"));
            }
            rows.push((hearts, unhurt));
        }
        if !rows.is_sorted_by_key(|&(hearts, _)| hearts) {
            self.misses.push("the hearts lost do not rise with depth".to_owned());
        }
        if rows[rows.len() - 1].1 >= rows[0].1 {
            self.misses.push("no fewer fights go unhurt on the last floor".to_owned());
        }
        Ok(())
    }

    fn judge_bosses(&mut self) -> Result<()> {
        let mut bosses: BTreeMap<u8, Vec<Fight>> = BTreeMap::new();
        for fight in self.games.iter().flatten().flat_map(|stint| &stint.fights) {
            if let Some(boss) = fight.boss {
                bosses.entry(boss as u8).or_default().push(*fight);
            }
        }
        let last = self.games.iter().flatten().filter(|stint| stint.pack.floor == FLOORS);
        let last = last.flat_map(|stint| &stint.fights).find_map(|fight| fight.boss);
        for fights in bosses.values() {
            let Some(boss) = fights[0].boss else { continue };
            let seconds =
                median(fights.iter().filter(|it| it.won).map(|it| f64::from(it.ticks) / 60.0));
            let hearts = mean(fights.iter().map(|fight| f64::from(fight.harm) / 2.0));
            let lost = fights.iter().filter(|fight| !fight.won).count();
            let (least, most) = if Some(boss) == last { (60.0, 100.0) } else { (25.0, 60.0) };
            let (title, count) = (boss.nature().title, fights.len());
            let what =
                format!("{title} ({lost} of {count} lost, {hearts:.1} hearts), median seconds");
            self.expect(&what, seconds, least, most)?;
        }
        Ok(())
    }
}

/// Shows that the explorer never gets stuck, and that the first winter is as hard as it is meant.
pub fn prove() -> Result<String> {
    let (draw, seeds) = fresh_seeds(GAMES);
    let survey = Survey::of(&seeds, Winter::First, Hero::Sleet)?;
    let report = format!("  {} games, drawn from {draw:04X}.\n{}", seeds.len(), survey.text);
    ensure!(survey.misses.is_empty(), "{report}{}", survey.misses.join("\n"));
    Ok(report.trim_end().to_owned())
}

/// Shows that the last winter is harder than the first, and can be won.
pub fn prove_winters() -> Result<String> {
    let (_, seeds) = fresh_seeds(GAMES / 10);
    let won = Winter::ALL
        .map(|winter| Survey::of(&seeds, winter, Hero::Sleet).map(|it| it.percent_won()));
    let won = won.into_iter().collect::<Result<Vec<_>>>()?;
    let report =
        format!("  Of {} games in each winter, the explorer wins {won:.0?}%.", seeds.len());
    ensure!((1.0..won[0] * 0.75).contains(&won[won.len() - 1]), "{report}");
    Ok(report)
}

/// Shows that each wolf can win, and that none makes a win certain.
pub fn prove_wolves() -> Result<String> {
    let (_, seeds) = fresh_seeds(GAMES / 10);
    let (mut report, mut holds) =
        (format!("  Of {} games, the explorer wins with", seeds.len()), true);
    for hero in Hero::ALL {
        let won = Survey::of(&seeds, Winter::First, hero)?.percent_won();
        write!(report, " {} {won:.0}%", hero.name())?;
        holds &= (20.0..=80.0).contains(&won);
    }
    ensure!(holds, "{report}");
    Ok(report)
}
