//! The rules of floor plans, checked from the finished map alone.

use crate::proof;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    den::floor::{FLOORS, Family, Floor, Plot, Purpose, RoomId},
    den::streams::Stream,
    dice::Seed,
};
use std::collections::{BTreeSet, VecDeque};

/// More retries than this would risk the time allowed for making a floor.
const MOST_RETRIES: u8 = 40;

pub fn grow(seed: Seed, number: u8) -> Floor {
    let mut floor = Floor::default();
    floor.grow(number, &mut Stream::Layout.of_floor(seed, number));
    floor
}

fn rooms_for(floor: &Floor, purpose: Purpose) -> Vec<RoomId> {
    (0..)
        .zip(&floor.rooms)
        .filter(|(_, room)| room.purpose == purpose)
        .map(|(id, _)| RoomId(id))
        .collect()
}

/// The rooms that one touches, the secret one apart.
fn neighbours(floor: &Floor, room: RoomId) -> BTreeSet<u8> {
    let exits = floor.exits(room).into_iter();
    exits
        .filter(|exit| floor.room(exit.to).purpose != Purpose::Secret)
        .map(|exit| exit.to.0)
        .collect()
}

/// Doors from the start to each room, going on only from rooms that need no key and no bomb.
fn distances(floor: &Floor) -> Vec<Option<u8>> {
    let mut distances = vec![None; floor.rooms.len()];
    let mut frontier = VecDeque::from([(RoomId::START, 0)]);
    while let Some((room, distance)) = frontier.pop_front() {
        if distances[room.index()].is_none() {
            distances[room.index()] = Some(distance);
            if matches!(floor.room(room).purpose, Purpose::Start | Purpose::Fight) {
                frontier.extend(
                    neighbours(floor, room).into_iter().map(|next| (RoomId(next), distance + 1)),
                );
            }
        }
    }
    distances
}

pub fn check(floor: &Floor, number: u8) -> Result<()> {
    let fewest = 5 + usize::from(number) * 26 / 10;
    let count = floor.rooms.len() - 1;
    ensure!((fewest..=fewest + 1).contains(&count), "{count} rooms");
    ensure!(floor.room_at(Plot(35)) == Some(RoomId::START), "the start is not at 35");
    ensure!(floor.retries <= MOST_RETRIES, "{} retries", floor.retries);
    let plots: usize = floor.rooms.iter().map(|room| room.plots().count()).sum();
    ensure!(
        Plot::all().filter_map(|plot| floor.room_at(plot)).count() == plots,
        "rooms overlap, or leave the map"
    );

    let only = |purpose| match rooms_for(floor, purpose)[..] {
        [room] => Ok(room),
        _ => Err(anyhow::anyhow!("there is not exactly one {purpose:?} room")),
    };
    let (boss, treasure, secret) =
        (only(Purpose::Boss)?, only(Purpose::Treasure)?, only(Purpose::Secret)?);
    only(Purpose::Shop)?;
    ensure!(
        only(Purpose::Vault).is_ok() == [2, 4, 6].contains(&number),
        "the Vault is on the wrong floor"
    );
    ensure!(
        only(Purpose::Skirmish).is_ok() == [3, 5].contains(&number),
        "the Skirmish is on the wrong floor"
    );

    let open: Vec<_> = (0..=count as u8).map(RoomId).filter(|&room| room != secret).collect();
    let distances = distances(floor);
    ensure!(
        open.iter().all(|room| distances[room.index()].is_some()),
        "a room needs a key or a bomb to be reached"
    );
    let doors: usize = open.iter().map(|&room| neighbours(floor, room).len()).sum();
    ensure!(doors == 2 * (count - 1), "a room was added that touched more than one");
    let is_dead_end = |room: RoomId| room != RoomId::START && neighbours(floor, room).len() == 1;
    let mut ends: Vec<_> = open
        .iter()
        .filter(|&&room| is_dead_end(room))
        .map(|room| distances[room.index()])
        .collect();
    ends.sort();
    ensure!(ends.len() >= if number == 1 { 3 } else { 4 }, "{} dead ends", ends.len());
    ensure!(ends.pop() == Some(distances[boss.index()]), "the boss is not farthest");
    ensure!(ends.pop() == Some(distances[treasure.index()]), "the treasure is not next");
    ensure!(distances[boss.index()] > Some(1), "the boss touches the start");
    ensure!(
        floor.exits(boss).iter().all(|exit| exit.to != secret),
        "the boss touches the secret room"
    );
    ensure!(!floor.exits(secret).is_empty(), "the secret room touches nothing");

    for &id in open.iter().skip(1) {
        let (room, exits) = (floor.room(id), floor.exits(id));
        let family = room.shape.family;
        let fits = match (room.purpose, family) {
            (Purpose::Fight, Family::Across) => exits.iter().all(|exit| exit.side.is_across()),
            (Purpose::Fight, Family::Down) => exits.iter().all(|exit| !exit.side.is_across()),
            (Purpose::Fight, _) => true,
            (Purpose::Boss, Family::Hall) | (_, Family::Plain) => is_dead_end(id),
            _ => false,
        };
        ensure!(fits, "a {:?} room of shape {family:?} is out of place", room.purpose);
        let alike = rooms_for(floor, Purpose::Fight)
            .into_iter()
            .filter(|&other| floor.room(other).shape.family == family);
        ensure!(
            alike.count() <= if family == Family::Plain { 18 } else { 2 },
            "more {family:?} rooms than plans"
        );
    }
    Ok(())
}

/// Checks each floor of each seed.
pub fn prove() -> Result<String> {
    let bar = proof::progress("floors", 1 << 16);
    let tally = |seed: u16| -> Result<_> {
        let mut floors = Vec::new();
        for number in 1..=FLOORS {
            let floor = grow(Seed(seed), number);
            check(&floor, number).with_context(|| format!("seed {seed:04X}, floor {number}"))?;
            let secret = rooms_for(&floor, Purpose::Secret)[0];
            let hall = floor.room(rooms_for(&floor, Purpose::Boss)[0]).shape.family == Family::Hall;
            floors.push((floor.retries, seed, number, neighbours(&floor, secret).len() >= 3, hall));
        }
        bar.inc(1);
        Ok(floors)
    };
    let floors = (0..=u16::MAX).into_par_iter().map(tally).collect::<Result<Vec<_>>>()?.concat();
    bar.finish_and_clear();
    let (count, worst) = (floors.len(), floors.iter().max().copied().unwrap_or_default());
    let mean = |of: fn(&(u8, u16, u8, bool, bool)) -> u8| {
        floors.iter().map(|floor| f64::from(of(floor))).sum::<f64>() / count as f64
    };
    Ok(format!(
        "  {count} floors obey the rules. Retries: {:.2} on average, {} at worst (seed {:04X}, floor {}).\n  \
         The secret room touches three or more rooms on {:.0}% of them, and the boss has a hall on {:.0}%.",
        mean(|floor| floor.0),
        worst.0,
        worst.1,
        worst.2,
        100.0 * mean(|floor| floor.3.into()),
        100.0 * mean(|floor| floor.4.into()),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampled_floors_obey_the_rules() {
        for (seed, number) in (0..=u16::MAX).step_by(131).zip((1..=FLOORS).cycle()) {
            check(&grow(Seed(seed), number), number).unwrap();
        }
    }

    #[test]
    fn the_check_refuses_a_boss_that_is_not_farthest() {
        let mut floor = grow(Seed(1), 3);
        let (boss, fight) = (rooms_for(&floor, Purpose::Boss)[0], RoomId(1));
        floor.rooms[boss.index()].purpose = floor.room(fight).purpose;
        floor.rooms[fight.index()].purpose = Purpose::Boss;
        assert!(check(&floor, 3).is_err());
    }
}
