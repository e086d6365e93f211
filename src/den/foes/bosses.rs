//! Bosses: each phase is a round of attacks, and each attack is a stroll, a tell and a strike.

use super::{
    Breed, Foe, Mind, Rebound,
    Stance::{Dazed, Dying, Guarding, Hidden, Moving, Striking, Telling},
    Traits,
};
use crate::{
    den::{
        floor::FLOORS,
        room::{Arena, Gait, Ground, Noises, PuffKind},
        shots::BoltKind,
        space::{Angle, PIXEL, SQUARE, Side, Vector},
        streams::Stream,
    },
    dice::Seed,
};
use Attack::*;

/// What the `attacks` column of `res/den/foes.csv` is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// Jumps on to a mark where the wolf stood.
    Leap,
    /// Runs through rocks until it meets a wall, which dazes it.
    Charge,
    /// This many bolts at the wolf.
    Fan(u8),
    Ring,
    Spiral,
    Summon,
    /// Marks the ground under the wolf again and again.
    Icefall,
    /// Vanishes, and appears beside the wolf with three bolts.
    Blink,
    /// Drags the wolf towards its mouth, and then spits.
    Inhale,
    /// Lines of thorns run along the ground.
    Thorns,
    /// Makes roots grow round the wolf.
    Snare,
    /// Calls two of its young, and cannot be hurt while they live.
    Shelter,
    /// Three balls of web.
    Webs,
    /// Climbs out of sight, and drops on the wolf.
    Plunge,
    /// Advances behind its shield until a pounce breaks it.
    Parry,
    /// Throws blades that come back.
    Blades,
    /// A short, quick rush.
    Lunge,
    /// Puts the braziers out.
    Snuff,
    /// Flames that seek the wolf.
    Flames,
    /// Follows the wolf under the ground, and bursts out.
    Tunnel,
    /// Sweeps a stream of bolts across the wolf.
    Breath,
    /// Slides from wall to wall, shaking ice from the roof.
    Slide,
    /// A wall of bolts with one gap.
    Wall,
    /// Blows the wolf away, with bolts on the wind.
    Gale,
}

impl Attack {
    /// The parts that it is struck in.
    const fn beats(self) -> u8 {
        match self {
            Leap | Charge | Fan(_) | Ring | Summon | Blink | Snare | Webs | Plunge | Lunge
            | Snuff | Slide => 1,
            Blades | Flames | Wall => 2,
            Inhale | Thorns | Icefall | Shelter => 8,
            Spiral | Gale | Parry => 10,
            Breath | Tunnel => 13,
        }
    }
}

/// The attacks that a boss makes in each phase, however hard it is hit.
const FEWEST_ATTACKS: u8 = 2;
/// Its `turn` before it has come in.
const OFFSTAGE: u8 = u8::MAX;
/// The bursts of its throes.
const THROES: u8 = 14;

/// The boss of a floor. A chapter's two floors have different ones, if it has two.
pub fn boss_of(seed: Seed, floor: u8) -> Breed {
    let wanted = if floor == FLOORS { 3 } else { (floor - 1) / 2 };
    let dwells =
        |breed: &Breed| matches!(breed.nature().mind, Mind::Boss { lair, .. } if lair == wanted);
    let dwellers = Breed::ALL.into_iter().filter(dwells);
    let (count, mut dice) =
        (dwellers.clone().count() as u16, Stream::Bosses.of_floor(seed, wanted));
    let (first, further) = (dice.below(count), 1 + dice.below(count - 1));
    let nth = if floor & 1 == 1 { first } else { first + further };
    dwellers.cycle().nth(nth.into()).unwrap_or(Breed::ALL[0])
}

impl Foe {
    fn phases(&self) -> &'static [&'static [Attack]] {
        match self.breed.nature().mind {
            Mind::Boss { phases, .. } => phases,
            Mind::Lesser(_) => &[],
        }
    }

    /// The attack that a boss is telling of or making.
    pub fn attack(&self) -> Option<Attack> {
        let round = self.phases().get(usize::from(self.phase))?;
        round.get(usize::from(self.turn.checked_rem(round.len() as u8)?)).copied()
    }

    /// Whether a boss has yet to come in and roar.
    pub const fn is_entering(&self) -> bool {
        self.is(Traits::BOSS) && self.turn == OFFSTAGE && self.phase == 0
    }

    /// What damage cannot take it below: its phase's end, and one more until it has made
    /// [`FEWEST_ATTACKS`].
    pub(super) fn least_health(&self) -> i16 {
        self.phase_end + i16::from(self.turn < FEWEST_ATTACKS)
    }

    pub(super) fn await_entrance(&mut self) {
        self.traits |= Traits::SOARS;
        self.begin_phase(0);
        self.pose(Hidden, 30);
    }

    pub(super) fn begin_dying(&mut self) {
        (self.health, self.beat, self.frozen, self.chilled) = (1, 0, 0, 0);
        self.traits |= Traits::IMMUNE;
        self.pose(Dying, 0);
    }

    fn begin_phase(&mut self, phase: u8) {
        let count = self.phases().len() as i16;
        self.phase_end = self.full_health / count * (count - 1 - i16::from(phase));
        (self.phase, self.turn) = (phase, OFFSTAGE);
        self.traits |= Traits::IMMUNE;
    }

    /// A boss's thought: it chooses what to do next from its stance and its attack.
    #[inline(never)]
    pub(super) fn scheme(&mut self, phases: &[&[Attack]], arena: &mut Arena) {
        let Some(attack) = self.attack() else { return };
        let spent = self.health <= self.phase_end && usize::from(self.phase) + 1 < phases.len();
        match (self.stance, attack) {
            (Dying, _) => self.writhe(arena),
            _ if self.turn == OFFSTAGE => self.come_in(arena),
            _ if spent && self.stance != Hidden && self.lift == 0 => {
                self.begin_phase(self.phase + 1);
                arena.calm();
                arena.hit_stop = 12;
                arena.send_wave(self.at);
                self.roar(arena);
            }
            // It never attacks from beyond the edge of the picture.
            (Moving, _) if !self.at.within(arena.quarry, 8 * SQUARE) => {
                self.go(Moving, self.aim(arena), 28, 16);
            }
            (Moving, Blink | Plunge) => self.vanish(arena, 40),
            (Hidden, Blink) => self.appear(arena, 40),
            (Hidden, Plunge) => {
                let ahead = arena.open_ground(arena.quarry_after(24));
                self.at = ahead.or(arena.open_ground(arena.quarry)).unwrap_or(self.at);
                self.drop_in();
            }
            (Moving, _) => {
                self.tell(arena, if arena.depth == 1 { 48 } else { 40 - 4 * self.phase.min(3) });
                self.heading = self.lead(arena);
            }
            (Dazed, _) => self.stroll(arena),
            _ if self.beat < attack.beats() && self.lift == 0 => self.strike(attack, arena),
            _ => self.follow_through(attack, arena),
        }
    }

    /// What walks drops from the roof, and the rest appear in smoke. Then it roars.
    fn come_in(&mut self, arena: &mut Arena) {
        let drops = self.gait == Gait::Feet && self.speed > 0;
        if self.stance == Hidden && drops {
            self.drop_in();
        } else if self.stance == Hidden || self.lift > 0 {
            for side in Side::ALL {
                arena.puff(PuffKind::Burst, self.at + side.times(14 * PIXEL));
            }
            self.traits -= Traits::FALLING;
            self.roar(arena);
        } else {
            self.stroll(arena);
        }
    }

    fn drop_in(&mut self) {
        self.traits |= Traits::FALLING;
        self.pose(Striking, 36);
        self.lift = 1;
    }

    fn roar(&mut self, arena: &mut Arena) {
        arena.shake = 40;
        arena.noises |= Noises::ROAR;
        self.pose(Striking, 70);
    }

    /// Bursts here and there, ever faster.
    fn writhe(&mut self, arena: &mut Arena) {
        let way = Angle(self.beat.wrapping_mul(25)).times(80);
        arena.puff(PuffKind::Blast, self.at + Vector::new(way.x * 4, way.y * 4));
        arena.noises |= Noises::BLAST;
        (self.beat, self.flash, arena.shake) = (self.beat + 1, 6, 10);
        if self.beat % 5 == 1 {
            arena.send_wave(self.at);
        }
        self.timer = 16 - self.beat.min(12);
        if self.beat >= THROES {
            self.health = 0;
        }
    }

    #[inline(never)]
    fn strike(&mut self, attack: Attack, arena: &mut Arena) {
        let (at, aim, beat) = (self.at, self.lead(arena), self.beat);
        self.beat += 1;
        self.pose(Striking, 24);
        match attack {
            Leap => {
                self.leap(arena, 60);
                arena.noises |= Noises::ROAR;
            }
            Charge => {
                self.go(Striking, self.heading, 52 + 2 * arena.depth + 4 * self.phase, 90);
                arena.noises |= Noises::ROAR;
            }
            Lunge => self.go(Striking, self.heading, 60, 24),
            Slide => {
                self.go(Striking, self.heading, 50 + 5 * self.phase, 200);
                self.rebound = Rebound::Bounce;
                arena.noises |= Noises::ROAR;
            }
            Fan(bolts) => arena.volley(at, aim, bolts, 4),
            Blink => arena.volley(at, aim, 3, 6),
            Ring => arena.volley(at, aim, 13, 5),
            Spiral => {
                arena.volley(at, self.heading.turned(beat as i8 * 3), 2, 32);
                self.timer = 8;
            }
            Breath => {
                let sweep = (beat as i8 - 6) * if self.turn & 1 == 0 { 2 } else { -2 };
                arena.volley(at, self.heading.turned(sweep), 1, 0);
                self.timer = 4;
            }
            Icefall => {
                if beat & 1 == 0 {
                    arena.mark(BoltKind::Hail, arena.quarry)
                } else {
                    arena.mark_ahead(BoltKind::Hail)
                }
                self.timer = 14;
            }
            Thorns => {
                let lines: &[i8] =
                    if self.phase == 0 || arena.depth == 1 { &[0] } else { &[-6, 0, 6] };
                for &turn in lines {
                    let (step, steps) = (self.heading.turned(turn).times(20), i16::from(beat) + 1);
                    let place = at + Vector::new(step.x * steps * PIXEL, step.y * steps * PIXEL);
                    arena.mark(BoltKind::Thorn, place);
                }
                self.timer = 6;
            }
            Snare => {
                for side in Side::ALL.into_iter().step_by(if arena.depth == 1 { 2 } else { 1 }) {
                    arena.cover((arena.quarry + side.times(2 * SQUARE)).square(), Ground::Roots);
                }
                arena.volley(at, aim, 3, 6);
            }
            Webs => (-1..=1).for_each(|turn| arena.fire(BoltKind::Web, at, aim.turned(turn * 6))),
            Blades => {
                for turn in [-4, 0, 4] {
                    arena.fire(BoltKind::Returning, at, aim.turned(turn));
                }
                self.timer = 36;
            }
            Flames => {
                for turn in [-14, 14] {
                    arena.fire(BoltKind::Seeking, at, aim.turned(turn));
                }
            }
            Snuff => {
                arena.snuff();
                arena.volley(at, aim, 8, 8);
            }
            Wall => {
                arena.wall_of_bolts(at);
                self.timer = 56;
            }
            Inhale => {
                arena.wind = -aim.times(14 + 3 * self.phase);
                arena.noises |= Noises::GALE;
                arena.puff(PuffKind::Splash, at + aim.times(127) + aim.times(127));
                self.timer = 12;
            }
            Gale => {
                arena.wind = aim.times(16);
                arena.noises |= Noises::GALE;
                let swerve = (arena.dice.roll() as i8 & 7) - 4;
                arena.volley(at, aim.turned(swerve), 2, 7);
                self.timer = 14;
            }
            Summon => self.summon(arena),
            Shelter if beat > 1 && arena.company == 0 => {
                self.traits -= Traits::IMMUNE;
                self.pose(Dazed, 150);
            }
            Shelter => {
                match beat {
                    // On the first floor it has one to hide behind.
                    1 if arena.depth == 1 => {}
                    0 | 1 => self.summon(arena),
                    _ => arena.mark(BoltKind::Thorn, arena.quarry),
                }
                self.traits |= Traits::IMMUNE;
                self.pose(Guarding, if beat < 2 { 16 } else { 70 });
            }
            Parry => self.go(Guarding, aim, self.speed + 3, 22),
            Tunnel => {
                arena.puff(PuffKind::Burst, at);
                let last = self.beat == attack.beats();
                self.go(Hidden, aim, if last { 0 } else { 30 }, if last { 34 } else { 10 });
                if beat & 3 == 0 {
                    arena.mark_ahead(BoltKind::Thorn);
                }
            }
            Plunge => {}
        }
    }

    /// The way for a bolt to meet the wolf. Below the first floor that is ahead of one that runs on, so
    /// that running in circles is no defence.
    #[inline(never)]
    fn lead(&self, arena: &Arena) -> Angle {
        let flight =
            (arena.quarry - self.at).length() as u16 / u16::from(arena.bolt_speed(BoltKind::Plain));
        let ticks = if arena.depth > 1 { flight.min(48) as u8 } else { 0 };
        (arena.quarry_after(ticks) - self.at).angle()
    }

    /// A mini-boss strikes once as a boss would, and goes on with whatever it was doing.
    pub fn play_trick(mut self, arena: &mut Arena) {
        (self.beat, arena.attacker) = (0, Some(self.breed));
        self.strike(self.breed.nature().trick, arena);
    }

    /// Ends an attack.
    fn follow_through(&mut self, attack: Attack, arena: &mut Arena) {
        match attack {
            Leap => self.slam(self.phase > 0, arena),
            Plunge | Parry | Tunnel => self.slam(true, arena),
            Inhale => arena.volley(self.at, self.aim(arena), 5, 5),
            _ => {}
        }
        self.traits -= Traits::FALLING;
        match attack {
            Slide | Tunnel | Plunge => self.pose(Dazed, 70),
            _ => self.stroll(arena),
        }
    }

    /// Small young come three at a time, and those that cannot walk sprout near the wolf.
    fn summon(&self, arena: &mut Arena) {
        let Some(young) = self.breed.nature().calls else { return };
        let rooted = young.nature().speed == 0;
        let place = (0..8).filter(|_| rooted).find_map(|_| arena.lurking_place());
        for _ in 0..if young.nature().radius <= 5 { 3 } else { 1 } {
            arena.summon(young, place.unwrap_or(self.at));
        }
    }

    fn slam(&self, with_bolts: bool, arena: &mut Arena) {
        arena.shake = 12;
        arena.noises |= Noises::BLAST;
        arena.puff(PuffKind::Burst, self.at);
        if with_bolts {
            arena.volley(self.at, self.lead(arena), 7, 9);
        }
    }

    /// Meets something `across` or down its way. A charge smashes a rock, and ends at anything else.
    pub(super) fn crash(&mut self, across: bool, arena: &mut Arena) {
        if self.stance != Striking || self.turn == OFFSTAGE {
            return;
        }
        arena.attacker = Some(self.breed);
        match self.attack() {
            Some(Charge) => {
                let way = Vector::new(self.velocity.x.signum(), self.velocity.y.signum());
                let ahead = match across {
                    true => Vector::new(way.x * 14 * PIXEL, 0),
                    false => Vector::new(0, way.y * 14 * PIXEL),
                };
                if !arena.smash((self.at + ahead).square()) {
                    self.slam(self.phase > 0, arena);
                    self.pose(Dazed, 100);
                }
            }
            Some(Slide) => {
                arena.shake = 8;
                arena.mark_ahead(BoltKind::Hail);
            }
            _ => {}
        }
    }

    /// Moves on to the next attack.
    fn stroll(&mut self, arena: &mut Arena) {
        // Sixty is a multiple of every round's length, and the count must not come to `OFFSTAGE`.
        self.turn = if self.turn == 119 { 60 } else { self.turn.wrapping_add(1) };
        (self.beat, arena.wind) = (0, Vector::ZERO);
        self.traits -= Traits::IMMUNE;
        let swerve = (arena.dice.roll() as i8 & 31) - 16;
        let rest =
            if arena.depth == 1 { 64 } else { 50 - 10 * self.phase.min(3) - 2 * arena.depth };
        self.walk(self.aim(arena).turned(swerve), rest);
    }

    pub(super) fn vanish(&mut self, arena: &mut Arena, ticks: u8) {
        arena.puff(PuffKind::Smoke, self.at);
        self.pose(Hidden, ticks);
    }

    /// Comes back near the wolf, telling of an attack; or waits if it finds no place.
    pub(super) fn appear(&mut self, arena: &mut Arena, tell: u8) {
        let Some(place) = arena.lurking_place() else { return self.pose(Hidden, 2) };
        self.at = place;
        arena.puff(PuffKind::Smoke, place);
        self.pose(Telling, tell);
    }
}
