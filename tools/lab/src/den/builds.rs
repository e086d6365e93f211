//! Sets of items under a storm of presses: none may panic, overflow, loop, or give without end.

use crate::proof;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    den::{
        foes::Breed,
        game::{Activity, Game},
        items::{ITEMS, ItemId, Synergy},
        pack::{Marks, Pack},
        space::Square,
    },
    dice::{Dice, Seed},
};
use rimekit::input::{Buttons, Input};

/// Foes that cannot be killed stand in for a player who drags a fight out.
const EVERLASTING: i16 = 20_000;

/// A wolf with these items, on its first floor, among twelve foes.
pub fn arena(items: &[ItemId], seed: Seed) -> Game {
    let mut game = Game::with(Pack::default());
    game.begin_floor(&Pack::new(seed, 9));
    items.iter().for_each(|&id| game.take_item(id, Square::new(2, 2).centre()));
    // A snowpuff ends itself.
    let lasts = |breed: &Breed| !breed.is_boss() && *breed != Breed::Snowpuff;
    let breeds = Breed::ALL.into_iter().filter(lasts).cycle();
    for (index, breed) in (0..12).zip(breeds.skip(usize::from(seed.0 % 28))) {
        game.spawn(breed, Square::new(3 + index, 2 + index % 2 * 6).centre(), index == 0);
    }
    game.set_doors();
    game
}

/// The two items that make a synergy.
pub fn pair_for(synergy: &Synergy) -> [ItemId; 2] {
    let pair: Vec<_> = ItemId::all().filter(|&id| synergy.takes(id)).collect();
    pair.try_into().unwrap_or_else(|_| panic!("{} is not made by one pair", synergy.name))
}

/// Mashes the pad against foes that cannot die, and then against the same made mortal.
pub fn storm(items: &[ItemId], seed: Seed, ticks: u32) -> Result<()> {
    let (mut game, mut input, mut dice) = (arena(items, seed), Input::default(), Dice::new(seed));
    let mut held = [Buttons::empty(); 2];
    let mut mash = |game: &mut Game| {
        if dice.chance(1, 24) {
            held = [0; 2]
                .map(|_| (Buttons::from_bits_truncate(dice.roll()) | Buttons::B) - Buttons::A);
            held[0].set(Buttons::B, dice.chance(7, 8));
        }
        input.advance(held);
        game.tick(&input);
    };
    // Swapping a held item is free, so it must not refill the charge.
    let (mut start, mut uses) = (game.pack, 0);
    for _ in 0..ticks {
        game.foes.iter_mut().flatten().for_each(|foe| foe.health = EVERLASTING);
        let (charge, marks) = (game.pack.charge, game.pack.marks);
        game.pack.health = game.build.full_health().min(3);
        mash(&mut game);
        if game.activity != Activity::Arriving {
            game.activity = Activity::Playing;
        }
        // A reroll may turn up another item, with gifts of its own. Each comes only once.
        if game.pack.items != start.items {
            (start, uses) = (game.pack, 0);
            continue;
        }
        let used = game.pack.charge < charge;
        uses += u32::from(used);
        let revived = (game.pack.marks - marks).contains(Marks::REVIVED);
        ensure!(used || revived || game.pack.health <= 3, "it heals without a kill or a use");
    }
    let stocks =
        |pack: &Pack| [pack.coins.0.into(), pack.keys.0.into(), pack.bombs.0.into(), pack.score];
    let mut changes = stocks(&game.pack).into_iter().zip(stocks(&start));
    ensure!(changes.all(|(now, then)| now <= then), "it gains without a kill");
    ensure!(uses <= 1, "the held item was used {uses} times on one charge");
    game.foes.iter_mut().flatten().for_each(|foe| foe.health = 5);
    (0..ticks / 2).for_each(|_| mash(&mut game));
    Ok(())
}

fn try_all(sets: &[Vec<ItemId>], ticks: u32) -> Result<()> {
    let bar = proof::progress("item sets", sets.len());
    sets.par_iter().enumerate().try_for_each(|(index, set)| {
        bar.inc(1);
        let names = || format!("{:?}", set.iter().map(|id| id.item().name).collect::<Vec<_>>());
        storm(set, Seed(index as u16), ticks).with_context(names)
    })
}

/// Every pair, `tens` seeded sets of ten, and all the items at once.
fn sets(tens: usize) -> Vec<Vec<ItemId>> {
    let pairs = ItemId::all()
        .flat_map(|one| ItemId::all().take(one.0.into()).map(move |other| vec![one, other]));
    let mut dice = Dice::new(Seed(10));
    let ten = |_| {
        let mut all: Vec<_> = ItemId::all().collect();
        (0..10).map(|_| all.swap_remove(dice.below(all.len() as u16).into())).collect()
    };
    pairs.chain((0..tens).map(ten)).chain([ItemId::all().collect()]).collect()
}

pub fn prove() -> Result<String> {
    const TENS: usize = 2000;
    try_all(&sets(TENS), 2400)?;
    let pairs = ITEMS.len() * (ITEMS.len() - 1) / 2;
    Ok(format!(
        "  {pairs} pairs, {TENS} sets of ten and all the items at once each last a minute among 12 foes."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_and_some_tens_weather_a_storm() {
        try_all(&sets(100), 240).unwrap();
    }
}
