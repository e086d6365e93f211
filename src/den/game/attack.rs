//! Aiming, charging and spitting.

use super::{Game, Lesson};
use crate::den::{
    items::{Events, Powers},
    pack::Marks,
    room::Noises,
    shots::{Look, MOST_SHOTS, Quirks, Shot},
    space::{Angle, PIXEL, Side, Vector},
};
use rimekit::input::{Buttons, Pad};

/// On a six-button pad. Two together aim between their sides.
static SIDES: [(Buttons, Side); 4] = [
    (Buttons::X, Side::West),
    (Buttons::Y, Side::North),
    (Buttons::Z, Side::East),
    (Buttons::B, Side::South),
];
const TRIGGERS: Buttons = Buttons::B.union(Buttons::X).union(Buttons::Y).union(Buttons::Z);

/// An attack turns this many steps towards the nearest foe, if that is in the eighth it is aimed at.
const AIM_HELP: i8 = 2;
/// For this long after B has found a foe, an attack does half its damage. So a wolf that lines up
/// its foe and holds B does better than a thumb that hammers it.
const HASTY_TICKS: u8 = 9;

impl Game {
    pub(super) fn attack(&mut self, index: usize, pad: Pad) {
        if pad.pressed.intersects(TRIGGERS.union(Buttons::MODE)) {
            self.take_aim(index, pad);
        }
        let weapon = &self.build.weapon;
        let wolf = &mut self.wolves[index];
        let firing = pad.held.intersects(TRIGGERS);
        if index == 0 {
            self.firing = firing;
        }
        if wolf.pounce > 0 {
            return;
        }
        // In a fury, time passes twice for its weapon.
        if self.fury > 0 && wolf.burst == 0 {
            wolf.rest = wolf.rest.saturating_sub(1);
            wolf.wind_up += u8::from(firing && weapon.charged && wolf.wind_up < weapon.delay);
        }
        if firing || wolf.burst > 0 {
            wolf.facing = wolf.aim.0 >> 3;
        } else {
            wolf.aim = Angle(wolf.facing << 3);
        }
        if wolf.burst > 0 {
            if wolf.rest == 0 {
                self.spit(index);
            }
        } else if !firing {
            // A charge let go early is a plain shard, so that a tap is never wasted.
            if core::mem::take(&mut wolf.wind_up) > 0 && wolf.rest == 0 {
                (wolf.rest, wolf.spitting) = (weapon.delay / 2, 6);
                let (at, aim) = (wolf.at, wolf.aim);
                self.loose(at, aim, self.build.stats.damage.into(), Look::Shard);
                self.arena.noises |= Noises::SPIT;
            }
        } else if weapon.charged && wolf.wind_up < weapon.delay {
            wolf.wind_up += 1;
        } else if wolf.rest == 0 {
            (wolf.wind_up, wolf.burst) = (0, weapon.burst);
            wolf.muzzle = wolf.at + wolf.aim.times(4 * PIXEL as u8);
            self.arena.noises |= if weapon.charged { Noises::BEAM } else { Noises::SPIT };
            wolf.attacks = wolf.attacks.wrapping_add(1);
            self.events |= Events::SHOT;
            self.pack.lessons.add(Lesson::Spit);
            self.wolves[index].attack_way = self.helped_aim(index);
            self.spit(index);
        }
    }

    /// B turns to the nearest foe, until the top row of a six-button pad is used; Mode undoes that.
    #[inline(never)]
    fn take_aim(&mut self, index: usize, Pad { pressed, held, .. }: Pad) {
        let six_buttons = if index == 0 { Marks::WOLF_SIX_BUTTONS } else { Marks::CUB_SIX_BUTTONS };
        if pressed.contains(Buttons::MODE) {
            return self.pack.marks.remove(six_buttons);
        }
        if pressed.intersects(TRIGGERS - Buttons::B) {
            self.pack.marks |= six_buttons;
        }
        let at = self.wolves[index].at;
        let way = if self.pack.marks.contains(six_buttons) {
            let down = SIDES.iter().filter(|(key, _)| (held | pressed).contains(*key));
            down.fold(Vector::ZERO, |way, (_, side)| way + side.times(1))
        } else {
            self.wolves[index].hasty = HASTY_TICKS;
            self.nearest_foe(at).map_or(Vector::ZERO, |(_, foe)| foe - at)
        };
        if self.wolves[index].burst == 0 && way != Vector::ZERO {
            self.wolves[index].aim = way.angle().eighth();
        }
    }

    /// A beam gets no help, since its pieces would not line up.
    #[inline(never)]
    fn helped_aim(&self, index: usize) -> Angle {
        let (at, aim) = (self.wolves[index].at, self.wolves[index].aim);
        // In a crowd the search is too slow to repeat for each attack.
        let foe = if self.is_busy() { self.prey } else { self.nearest_foe(at).map(|(_, at)| at) };
        match foe.map(|foe| (foe - at).angle()) {
            Some(way) if way.eighth() == aim && self.build.weapon.kind != Powers::BEAM => {
                aim.towards(way, AIM_HELP)
            }
            _ => aim,
        }
    }

    /// Sends off one fan of a burst.
    #[inline(never)]
    fn spit(&mut self, index: usize) {
        let weapon = &self.build.weapon;
        let damage = self.might(if index == 0 { weapon.damage } else { (weapon.damage + 1) / 2 });
        let wolf = &mut self.wolves[index];
        wolf.burst -= 1;
        wolf.spitting = 6;
        wolf.rest = match (wolf.burst, weapon.charged) {
            (0, false) => weapon.delay,
            (0, true) => 0,
            // Pieces of beam two ticks apart just touch.
            _ if weapon.kind == Powers::BEAM => 2,
            _ => 4,
        };
        let mut shot = Shot {
            at: wolf.muzzle,
            quirks: weapon.quirks,
            damage,
            life: weapon.life,
            look: weapon.look,
            ..Shot::default()
        };
        if wolf.hasty != 0 {
            (shot.damage, shot.look) = ((shot.damage + 1) >> 1, shot.look.lesser());
        }
        let fourth = wolf.burst == 0 && wolf.attacks & 3 == 0;
        let comet = wolf.burst == 0 && weapon.quirks.contains(Quirks::COMET);
        if comet || (fourth && weapon.quirks.contains(Quirks::FOURTH_CRUSHES)) {
            (shot.look, shot.damage) = (Look::Orb, shot.damage * 3);
        }
        if comet || (fourth && weapon.quirks.contains(Quirks::FOURTH_BLASTS)) {
            (shot.look, shot.quirks) = (Look::Hail, (shot.quirks - Quirks::PIERCE) | Quirks::BLAST);
        }
        // A shot takes on a little of the wolf's run, though not enough to spoil its aim.
        let drift = match weapon.burst {
            1 => Vector::new(wolf.velocity.x / 8, wolf.velocity.y / 8),
            _ => Vector::ZERO,
        };
        let (aim, way, fan, speed) = (wolf.aim, wolf.attack_way, weapon.fan as i8, weapon.speed);
        if shot.quirks.intersects(Quirks::REAR.union(Quirks::FLANKS)) {
            self.spit_around(shot, aim, speed);
        }
        shot.look = shot.look.flying(aim);
        shot.velocity = way.times(speed) + drift;
        match fan {
            1 => self.launch(shot),
            2 => {
                let beside = aim.turned(16).times(4 * PIXEL as u8);
                self.launch(Shot { at: shot.at - beside, ..shot });
                self.launch(Shot { at: shot.at + beside, ..shot });
            }
            _ => {
                for place in (0..fan).map(|nth| 2 * nth + 1 - fan) {
                    let velocity = way.turned(place + place / 2).times(speed) + drift;
                    self.launch(Shot { velocity, ..shot });
                }
            }
        }
    }

    /// Sends a shot behind the wolf, to its sides, or both.
    #[inline(never)]
    fn spit_around(&mut self, shot: Shot, aim: Angle, speed: u8) {
        for (steps, quirk) in [(16, Quirks::FLANKS), (32, Quirks::REAR), (48, Quirks::FLANKS)] {
            if shot.quirks.contains(quirk) {
                let way = aim.turned(steps);
                self.launch(Shot {
                    velocity: way.times(speed),
                    look: shot.look.flying(way),
                    ..shot
                });
            }
        }
    }

    /// Adds a shot. With the air full, one of the wolf's own replaces another, and an echo is lost.
    #[inline]
    pub(super) fn launch(&mut self, shot: Shot) {
        if let Err(shot) = self.shots.push(shot)
            && !shot.quirks.contains(Quirks::ECHO)
        {
            self.evicted = (self.evicted + 1) % MOST_SHOTS as u8;
            self.shots[usize::from(self.evicted)] = shot;
        }
    }

    /// Adds a plain shot that sets nothing off.
    #[inline(never)]
    pub(super) fn loose(&mut self, at: Vector, way: Angle, damage: i16, look: Look) {
        let velocity = way.times(60);
        self.launch(Shot { at, velocity, quirks: Quirks::ECHO, struck: 0, damage, life: 32, look });
    }

    /// Looses `count` shots evenly all round.
    #[inline(never)]
    pub(super) fn nova(&mut self, at: Vector, count: u8, look: Look) {
        let (apart, mut way) = (64 / count.max(1), self.ticks as u8);
        for _ in 0..count.min((self.shots.capacity() - self.shots.len()) as u8) {
            self.loose(at, Angle(way), self.build.stats.damage.into(), look);
            way = way.wrapping_add(apart);
        }
    }
}
