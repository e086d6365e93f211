//! What the rooms sound like.

use super::{floor::Purpose, game::Game, room::Noises};
use crate::sound::{Effect, Tune};
use rimekit::audio::Cues;

/// The most pressing first.
static EFFECTS: [(Noises, Effect); 17] = [
    (Noises::HURT, Effect::Hurt),
    (Noises::SECRET, Effect::Secret),
    (Noises::ROAR, Effect::Roar),
    (Noises::BLAST, Effect::Bomb),
    (Noises::DOOR_OPEN, Effect::DoorOpen),
    (Noises::DOOR_SHUT, Effect::DoorShut),
    (Noises::SLOW, Effect::Slow),
    (Noises::HEART, Effect::Heart),
    (Noises::KEY, Effect::Key),
    (Noises::COIN, Effect::Coin),
    (Noises::DENIED, Effect::Refuse),
    (Noises::FUSE, Effect::Fuse),
    (Noises::KILL, Effect::Kill),
    (Noises::BEAM, Effect::Beam),
    (Noises::HIT, Effect::Hit),
    (Noises::BOLT, Effect::EnemyShot),
    (Noises::SPIT, Effect::Shot),
];

/// Plays the most pressing of a tick's noises, and follows a boss's coming and going with the tune.
#[inline(never)]
pub fn play(game: &Game, cues: &mut Cues) {
    let noises = game.arena.noises;
    if game.pack.health == 0 {
        cues.stop();
        return cues.play(Effect::Death);
    }
    if let Some(&(_, effect)) = EFFECTS.iter().find(|(noise, _)| noises.intersects(*noise)) {
        cues.play(effect);
    }
    if noises.contains(Noises::ITEM) {
        cues.jingle(Tune::Item);
    } else if noises.intersects(Noises::DOOR_SHUT | Noises::DOOR_OPEN)
        && game.purpose() == Purpose::Boss
    {
        cues.music(if game.foe_count > 0 { Tune::Boss } else { Tune::Den });
        if game.foe_count == 0 {
            cues.jingle(Tune::Floor);
        }
    }
}
