//! Plays a locked round at a pace that can be followed: one turn at a time, one blow at a time.

mod voice;

use super::{
    Field,
    field::Act,
    play::News,
    rules::{
        Battle, Event, Id, Impact, Manner, Mark, Side, Turn,
        tables::{Aim, Icon, Kind},
    },
};
use crate::{mode::Outcome, sound::Effect};
use rimekit::{audio::Cues, gfx::Point};
use voice::{remark, sound};

/// The steps with nothing to show that one tick may take.
const QUIET_STEPS: u8 = 4;
/// In ticks: a blow's wind, the gap between blows, and the pause after a turn's last.
const SWING: u8 = 6;
const CAST: u8 = 22;
const BLOW_GAP: u8 = 12;
const AFTERMATH: u8 = 14;
const CALL_TICKS: u8 = 40;
const POPUP_TICKS: u8 = 36;
const MISSILE_STRIDE: Point = Point::new(8, 6);

pub(super) enum Curtain {
    Round,
    Fight(Outcome),
}

/// What the show waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Beat {
    /// Nothing: the rules take their next step.
    #[default]
    Step,
    /// The next to act to be in its place.
    Queue(Turn),
    /// The attacker to reach its target.
    Charge,
    Flight,
    /// Everyone to be back in place, before the round ends.
    Leave(Option<Outcome>),
}

/// A spark and a number over a fighter.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Popup {
    pub at: Point,
    pub mark: Mark,
    pub amount: u16,
    pub killed: bool,
    pub age: u8,
}

/// A word over a fighter.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Call {
    pub words: &'static str,
    pub over: Id,
    pub loud: bool,
    left: u8,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Missile {
    pub at: Point,
    pub to: Point,
    pub side: Side,
}

#[derive(Debug, Default, Hash)]
pub struct Show {
    /// The turn under way, or the last.
    pub turn: Option<Turn>,
    /// The newest first.
    pub popups: [Option<Popup>; 3],
    pub call: Option<Call>,
    pub missile: Option<Missile>,
    /// Ticks for which the picture shakes.
    pub shake: u8,
    beat: Beat,
    wait: u8,
}

impl Show {
    pub(super) fn age(&mut self, pace: u8) {
        for slot in &mut self.popups {
            if let Some(popup) = slot {
                popup.age += pace;
                slot.take_if(|popup| popup.age >= POPUP_TICKS);
            }
        }
        self.shake = self.shake.saturating_sub(1);
    }

    pub(super) fn tick(
        &mut self,
        battle: &mut Battle,
        field: &mut Field,
        pace: u8,
        news: &mut News,
        cues: &mut Cues,
    ) -> Option<Curtain> {
        if let Some(call) = &mut self.call {
            call.left = call.left.saturating_sub(pace);
            if call.left == 0 {
                self.call = None;
                *news |= News::BANNER;
            }
        }
        if self.wait != 0 {
            self.wait = self.wait.saturating_sub(pace);
            return None;
        }
        let mut context = BeatContext { battle, field, news, cues };
        match (self.beat, self.turn) {
            (Beat::Step, _) => self.step(&mut context),
            (Beat::Queue(turn), _) if !context.field[turn.actor].is_running() => {
                self.begin(turn, &mut context)
            }
            (Beat::Charge, Some(turn)) if context.field.is_still() => {
                context.field.face(turn.actor, turn.target);
                context.field.act(turn.actor, Act::Strike, SWING + BLOW_GAP);
                self.announce(turn, &mut context);
                (self.beat, self.wait) = (Beat::Step, SWING);
            }
            (Beat::Flight, _) => self.fly(pace),
            (Beat::Leave(outcome), _) if context.field.is_still() && self.popups[0].is_none() => {
                self.call = None;
                return Some(outcome.map_or(Curtain::Round, Curtain::Fight));
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, context: &mut BeatContext) {
        let mut events = (0..QUIET_STEPS).map(|_| context.battle.step());
        self.beat = match events.find(|event| !matches!(event, Event::Quiet)) {
            None | Some(Event::Quiet) => return,
            Some(Event::Impact(impact)) => return self.land(&impact, context),
            Some(Event::Turn(turn)) => Beat::Queue(turn),
            Some(Event::RoundOver) => Beat::Leave(None),
            Some(Event::FightOver(outcome)) => Beat::Leave(Some(outcome)),
        };
        if let Some(last) = self.turn {
            context.field.withdraw(last.actor);
        }
        self.wait = AFTERMATH;
    }

    #[inline(never)]
    fn begin(&mut self, turn: Turn, context: &mut BeatContext) {
        let (Turn { actor, target, manner, .. }, ability) = (turn, turn.ability.get());
        self.turn = Some(turn);
        *context.news |= News::PANEL;
        if ability.kind == Kind::Melee && manner != Manner::Stunned {
            context.field.dart(actor, target, manner);
            self.beat = Beat::Charge;
            return;
        }
        self.announce(turn, context);
        (self.beat, self.wait) = (Beat::Step, CAST);
        let (act, effect) = match manner {
            Manner::Stunned => (Act::Flinch, Effect::Miss),
            Manner::WindUp => (Act::Cast, Effect::Charge),
            _ if ability.kind == Kind::Shot => (Act::Strike, Effect::Shot),
            _ if ability.kind == Kind::Area => (Act::Strike, Effect::Bomb),
            _ if ability.icon == Icon::Howl && actor.side() == Side::Pack => {
                (Act::Cast, Effect::Howl)
            }
            _ if ability.kind == Kind::Taunt => (Act::Strike, Effect::Roar),
            _ => (Act::Cast, Effect::Throw),
        };
        context.cues.play(effect);
        context.field.act(actor, act, CAST + BLOW_GAP);
        if effect == Effect::Shot && ability.aim == Aim::Foe {
            let (at, to) = (context.field[actor].middle(), context.field[target].middle());
            self.missile = Some(Missile { at, to, side: actor.side() });
            (self.beat, self.wait) = (Beat::Flight, 0);
        } else if effect == Effect::Bomb {
            self.shake = 24;
        }
    }

    #[inline(never)]
    fn announce(&mut self, turn: Turn, context: &mut BeatContext) {
        let Some(words) = turn.manner.call() else { return };
        let alone = matches!(turn.manner, Manner::WindUp | Manner::Stunned);
        let loud = !matches!(turn.manner, Manner::Engage | Manner::Stunned);
        self.say(words, loud, if alone { turn.actor } else { turn.target }, context);
        if matches!(turn.manner, Manner::Engage | Manner::Intercept) {
            context.cues.play(Effect::Engage);
        }
    }

    #[inline(never)]
    fn say(&mut self, words: &'static str, loud: bool, over: Id, context: &mut BeatContext) {
        self.call = Some(Call { words, over, loud, left: CALL_TICKS });
        *context.news |= News::BANNER;
    }

    fn fly(&mut self, pace: u8) {
        let Some(Missile { at, to, .. }) = &mut self.missile else { return };
        let (x, y) = (MISSILE_STRIDE.x * i16::from(pace), MISSILE_STRIDE.y * i16::from(pace));
        *at = at.offset((to.x - at.x).clamp(-x, x), (to.y - at.y).clamp(-y, y));
        if at == to {
            (self.missile, self.beat) = (None, Beat::Step);
        }
    }

    #[inline(never)]
    fn land(&mut self, impact: &Impact, context: &mut BeatContext) {
        let Impact { source, target, mark, amount, killed, .. } = *impact;
        match mark {
            Mark::Summon => {
                context.field.arrive(context.battle, target, context.field[source].stand);
            }
            Mark::Damage | Mark::Cold => context.field.act(target, Act::Flinch, BLOW_GAP),
            _ => {}
        }
        let at = context.field[target].middle();
        self.popups =
            [Some(Popup { at, mark, amount, killed, age: 0 }), self.popups[0], self.popups[1]];
        if killed {
            match target.side() {
                Side::Pack => context.field.act(target, Act::Down, 0),
                Side::Foes => context.field.leave(target),
            }
        }
        let massive = self.turn.is_some_and(|turn| turn.manner == Manner::Massive);
        if impact.direct && mark == Mark::Damage && massive {
            self.shake = 10;
        }
        if killed || mark == Mark::Summon {
            *context.news |= News::TIMELINE;
        }
        // A call-out of the attack itself is not talked over by a lesser word.
        let hushed =
            impact.direct && self.call.is_some_and(|call| call.loud && call.left > CALL_TICKS / 2);
        if let Some((words, loud)) = remark(impact).filter(|&(_, loud)| loud || !hushed) {
            self.say(words, loud, target, context);
        }
        context.cues.play(sound(impact));
        self.wait = if impact.direct { BLOW_GAP } else { BLOW_GAP * 2 };
    }
}

/// What a beat works on.
struct BeatContext<'a> {
    battle: &'a mut Battle,
    field: &'a mut Field,
    news: &'a mut News,
    cues: &'a mut Cues,
}
