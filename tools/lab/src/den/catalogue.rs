//! What seeds make, in words. `catalogue.txt` pins it, so that a change to a generator or a table
//! shows as a change to that file.

use super::scenes::{begun, walk_into};
use rimefang::{
    den::{
        floor::{FLOORS, Purpose, RoomId},
        foes::{Foe, Traits},
        game::{Game, Loot, Prize},
        pack::Pack,
    },
    dice::Seed,
};
use std::collections::BTreeMap;

fn name_of(prize: Prize) -> String {
    match prize {
        Prize::Item(id) => id.item().name.to_owned(),
        supply => format!("{supply:?}").to_lowercase(),
    }
}

/// Names in the order of the alphabet, each with its count.
fn counted(names: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_insert(0) += 1);
    counts.into_iter().map(|(name, count)| if count > 1 { format!("{count} {name}") } else { name })
}

/// The room that the wolf has just come into for the first time.
pub fn describe_room(game: &Game) -> String {
    let (room, plan) = (game.floor.room(game.here), game.plan_of(game.here));
    let foe = |foe: &Foe| {
        let crown = if foe.is(Traits::CHAMPION) { "*" } else { "" };
        format!("{}{crown}", foe.breed.nature().title.to_lowercase())
    };
    let lying = |loot: &Loot| name_of(loot.prize);
    let on_show =
        game.loot.iter().filter(|loot| matches!(loot.prize, Prize::Item(_))).count() as u8;
    let earned = (on_show..).map_while(|nth| game.item_of(game.here, nth)).map(Prize::Item);
    let prize = game.prize_of(game.here).filter(|_| room.purpose == Purpose::Fight);
    let prizes = prize.into_iter().chain(earned).map(|prize| format!("> {}", name_of(prize)));
    let things =
        counted(game.foes.iter().flatten().map(foe)).chain(counted(game.loot.iter().map(lying)));
    let kind = match room.purpose {
        Purpose::Fight => format!("{:?} {:?}", plan.difficulty, plan.family),
        special => format!("{special:?}"),
    };
    let things: Vec<_> = things.chain(prizes).collect();
    format!("{:2} {kind}: {}", room.corner.0, things.join(", ")).trim_end().to_owned()
}

/// Every room of a seed's floors, for a wolf that has won so many games.
pub fn describe(seed: Seed, wins: u8) -> Vec<Vec<String>> {
    let mut pack = Pack::new(seed, wins);
    let floor = |_| {
        let mut game = begun(pack);
        let rooms = 1..game.floor.rooms.len() as u8;
        pack = game.descended();
        let room = |room| {
            walk_into(&mut game, RoomId(room));
            describe_room(&game)
        };
        rooms.map(room).collect()
    };
    (0..FLOORS).map(floor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::den::{Bot, balance::watch_floor};
    use rimefang::den::game::{Activity, Departure};
    use std::{env, fmt::Write, fs};

    const HEADING: &str = "What 25 seeds make in the first winter. Each room has its plot on the map, what is in it, and after\n\
        `>` what can be earned there. A champion has a `*`.\n";

    #[test]
    fn twenty_five_seeds_make_what_the_catalogue_says() {
        let mut text = HEADING.to_owned();
        for seed in (1..25).chain([0x9F19]) {
            for (floor, rooms) in (1..).zip(describe(Seed(seed), 0)) {
                writeln!(text, "\nSeed {seed:04X}, floor {floor}\n{}", rooms.join("\n")).unwrap();
            }
        }
        let path = rimekit_toolchain::root().join("tools/lab/src/den/catalogue.txt");
        if env::var_os("RIMEFANG_STORE_CATALOGUE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let stored = fs::read_to_string(&path).unwrap().replace('\r', "");
        let change = stored.lines().zip(text.lines()).find(|(old, new)| old != new);
        assert!(
            stored == text,
            "seeds make something else now, first {change:#?}. If that is meant, run this test with \
             RIMEFANG_STORE_CATALOGUE=1, and read the file's diff"
        );
    }

    #[test]
    fn three_bots_that_fight_differently_find_the_same_rooms_and_loot() {
        for seed in [0x9F19, 2, 3].map(Seed) {
            let (catalogue, mut lengths) = (describe(seed, 9), Vec::new());
            for reaction in [Bot::FLAWLESS, Bot::SHARP, Bot::ORDINARY] {
                let mut pack = Pack::new(seed, 9);
                for rooms in &catalogue[..3] {
                    let (mut game, mut met) = (begun(pack), vec![RoomId::START]);
                    let stint = watch_floor(&mut game, reaction, |game| {
                        if game.activity == Activity::Arriving && !met.contains(&game.here) {
                            met.push(game.here);
                            assert_eq!(describe_room(game), rooms[game.here.index() - 1]);
                        }
                    });
                    let stint = stint.unwrap();
                    assert!(met.len() > 3 || stint.departure == Departure::Died);
                    lengths.push(stint.ticks);
                    pack = Pack { health: game.pack.health.max(4), ..game.descended() };
                }
            }
            assert!(lengths[0] != lengths[3] && lengths[3] != lengths[6], "the bots fight alike");
        }
    }

    #[test]
    fn a_locked_item_is_replaced_in_its_own_place() {
        let locked = rimefang::den::items::ItemId::all().filter(|id| id.item().wins > 0);
        let locked: Vec<_> = locked.map(|id| id.item().name).collect();
        let mut replaced = 0;
        for seed in (0..6).map(Seed) {
            for (first, later) in describe(seed, 0).concat().iter().zip(describe(seed, 9).concat())
            {
                let has_locked = |room: &str| locked.iter().any(|name| room.contains(name));
                assert!(!has_locked(first) && (*first == later || has_locked(&later)), "{first}");
                replaced += u32::from(*first != later);
            }
        }
        assert!(replaced > 0);
    }
}
