//! What the rooms sound like.

use super::{
    floor::{FLOORS, Purpose},
    foes::Breed,
    game::Game,
    room::Noises,
};
use crate::sound::{Effect, Tune};
use rimekit::audio::{Channel, Cues, Variation};

/// On a last heart the tune races, and loses its chords.
const LAST_HEART: Variation =
    Variation::new(118, &[Channel::Fm(3), Channel::Fm(4), Channel::Psg(0)]);
/// What is heard when hearts may have come or gone.
const HEARTS: Noises = Noises::HURT
    .union(Noises::HEART)
    .union(Noises::ITEM)
    .union(Noises::DOOR_SHUT)
    .union(Noises::DOOR_OPEN);

/// Each foe's is the effect `roar_NAME`, or else `roar`.
static ROARS: [Effect; Breed::ALL.len()] = {
    let mut roars = [Effect::Roar; _];
    let mut pair = 0;
    while pair < roars.len() * Effect::ALL.len() {
        let (breed, effect) = (pair % roars.len(), Effect::ALL[pair / roars.len()]);
        if let Some((b"ROAR ", name)) = effect.name().as_bytes().split_at_checked(5)
            && name.eq_ignore_ascii_case(Breed::NAMES[breed].as_bytes())
        {
            roars[breed] = effect;
        }
        pair += 1;
    }
    roars
};

/// The most pressing first.
static EFFECTS: [(Noises, Effect); 28] = [
    (Noises::BOSS_DOWN, Effect::BossDown),
    (Noises::HURT, Effect::Hurt),
    (Noises::WARD, Effect::Ward),
    (Noises::SECRET, Effect::Secret),
    (Noises::ITEM, Effect::Pickup),
    (Noises::ROAR, Effect::Roar),
    (Noises::BLAST, Effect::Bomb),
    (Noises::DOOR_OPEN, Effect::DoorOpen),
    (Noises::DOOR_SHUT, Effect::DoorShut),
    (Noises::SLOW, Effect::Slow),
    (Noises::CHOMP, Effect::Chomp),
    (Noises::POUNCE, Effect::Pounce),
    (Noises::SNARE, Effect::SnareShut),
    (Noises::IGNITE, Effect::Ignite),
    (Noises::HEART, Effect::Heart),
    (Noises::KEY, Effect::Key),
    (Noises::COIN, Effect::Coin),
    (Noises::DENIED, Effect::Refuse),
    (Noises::FUSE, Effect::Fuse),
    (Noises::KILL, Effect::Kill),
    (Noises::HEARTBEAT, Effect::Heartbeat),
    (Noises::GALE, Effect::Gale),
    (Noises::USE, Effect::Slow),
    (Noises::BEAM, Effect::Beam),
    (Noises::CLANG, Effect::Clang),
    (Noises::HIT, Effect::Hit),
    (Noises::BOLT, Effect::EnemyShot),
    (Noises::SPIT, Effect::Shot),
];

/// The tune of the floor, or of its boss while that lives.
fn tune(game: &Game) -> Tune {
    match (game.boss(), game.pack.floor) {
        (Some(_), FLOORS) => Tune::LastBoss,
        (Some(_), _) => Tune::Boss,
        (None, 1) => Tune::Den,
        (None, 2) => Tune::DenRoots,
        (None, 3 | 4) => Tune::DenBarrow,
        (None, _) => Tune::DenRime,
    }
}

/// Starts the music that belongs to where the wolf is.
pub fn begin(game: &Game, cues: &mut Cues) {
    cues.music(tune(game));
    follow_hearts(game, cues);
}

fn follow_hearts(game: &Game, cues: &mut Cues) {
    cues.vary(if game.pack.health <= 2 { LAST_HEART } else { Variation::NONE });
}

/// Plays the most pressing of a tick's noises, and follows a boss's coming and going with the tune.
#[inline(never)]
pub fn play(game: &Game, cues: &mut Cues) {
    let noises = game.arena.noises;
    if game.pack.health == 0 {
        cues.stop();
        return cues.play(Effect::Death);
    }
    if noises.contains(Noises::BOSS_DOWN) {
        cues.stop();
    }
    // The commonest come last, and need no search.
    let common = (Noises::HIT | Noises::BOLT | Noises::SPIT).contains(noises);
    let mut effects = EFFECTS[if common { EFFECTS.len() - 3 } else { 0 }..].iter();
    if let Some(&(_, effect)) = effects.find(|(noise, _)| noises.intersects(*noise)) {
        let roarer = game.boss().filter(|_| effect == Effect::Roar);
        cues.play(roarer.map_or(effect, |boss| ROARS[boss.breed as usize]));
    }
    if noises.intersects(HEARTS) {
        follow_hearts(game, cues);
    }
    if noises.contains(Noises::ITEM) {
        cues.jingle(Tune::Item);
    } else if noises.intersects(Noises::DOOR_SHUT | Noises::DOOR_OPEN)
        && game.purpose() == Purpose::Boss
    {
        cues.music(tune(game));
        if game.foe_count == 0 {
            cues.jingle(Tune::Floor);
        }
    }
}

#[test]
fn every_boss_has_a_roar_of_its_own() {
    let is_boss = |breed: &Breed| breed.is_boss();
    let plain = |breed: &Breed| ROARS[*breed as usize] == Effect::Roar;
    assert_eq!(Breed::ALL.into_iter().filter(is_boss).find(plain), None);
}
