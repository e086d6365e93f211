//! What the rooms sound like.

use super::{
    floor::{FLOORS, Purpose},
    game::Game,
    room::Noises,
};
use crate::sound::{Effect, Tune};
use rimekit::audio::Cues;

/// The most pressing first.
static EFFECTS: [(Noises, Effect); 26] = [
    (Noises::BOSS_DOWN, Effect::BossDown),
    (Noises::HURT, Effect::Hurt),
    (Noises::WARD, Effect::Ward),
    (Noises::SECRET, Effect::Secret),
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
    (Noises::BEAM, Effect::Beam),
    (Noises::CLANG, Effect::Clang),
    (Noises::HIT, Effect::Hit),
    (Noises::BOLT, Effect::EnemyShot),
    (Noises::SPIT, Effect::Shot),
];

/// The tune of the floor, or of its boss while that lives.
pub fn tune(game: &Game) -> Tune {
    match (game.boss(), game.pack.floor) {
        (Some(_), FLOORS) => Tune::LastBoss,
        (Some(_), _) => Tune::Boss,
        (None, 1) => Tune::Den,
        (None, 2) => Tune::DenRoots,
        (None, 3 | 4) => Tune::DenBarrow,
        (None, _) => Tune::DenRime,
    }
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
        cues.play(effect);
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
