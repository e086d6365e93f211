//! One Vault in time: orders become moves, and each move and scene takes its ticks.

use super::{
    controls::{Controls, Order},
    grid::{Tile, Way},
    maze::Season,
    progress::Lessons,
    puzzle::{Fate, Move, Position, Puzzle},
    series::Rank,
};
use crate::{
    mode::Outcome,
    sound::{Effect, Tune},
};
use rimekit::{
    audio::Cues,
    input::{Buttons, Pad},
};

/// Ticks that a stranded wolf teeters before its tile goes.
pub const TEETER_TICKS: u8 = 20;
/// Ticks after the second crystal at which the grade is shown, and A leads on.
pub const GRADE_TICKS: u8 = 70;
/// The undos that a room of the Den allows.
pub const ROOM_UNDOS: u8 = 3;
/// What a hint costs in undos, and how many steps it shows.
const HINT_UNDOS: u8 = 2;
const HINT_STEPS: u8 = 6;
/// The hints that a series can hold. Each Vault that is cleared gives one back.
pub const MOST_HINTS: u8 = 3;
/// Ticks that a wolf with no undo left lies there.
const LOSING_TICKS: u8 = 150;

/// What the floor on show is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scene {
    #[default]
    Series,
    /// Of the Den.
    Room,
    /// This one and the next two play themselves.
    Demo,
    /// A chapter's opening, which shows its tile at work.
    Lesson,
    Ending,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VaultPhase {
    /// The floor forms, under the Vault's name. Any order ends it.
    #[default]
    Opening,
    Waiting,
    Stepping,
    Throwing,
    Undoing,
    Rewinding,
    Restarting,
    /// A hint takes the wolf back to the known route.
    Recalling,
    /// Whether to take a hint.
    Helping,
    /// Whether to give up.
    Asking,
    /// On the first crystal.
    Cheering,
    Thawing,
    /// On the second crystal.
    Triumphing,
}

impl VaultPhase {
    /// Whether the wolf and the ghosts are on their way from one position to another.
    pub const fn is_move(self) -> bool {
        matches!(self, Self::Stepping | Self::Throwing) || self.goes_back()
    }

    pub const fn goes_back(self) -> bool {
        matches!(self, Self::Undoing | Self::Rewinding | Self::Restarting | Self::Recalling)
    }
}

/// Why the latest order was not obeyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// The tile would go with that step.
    Falling,
    SlideIntoHole,
    ShutGate,
    NoUndos,
    NoHints,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Play {
    pub scene: Scene,
    pub rank: Rank,
    pub puzzle: Puzzle,
    pub controls: Controls,
    /// Where the move on screen began.
    pub before: Position,
    pub phase: VaultPhase,
    /// Ticks since the phase began, and those that it lasts if it ends by itself.
    pub age: u8,
    pub phase_ticks: u8,
    /// Ticks since the latest move ended, and since the scene began.
    pub rest: u8,
    pub time: u16,
    /// Moves that are taken back one after another count as one.
    pub undos: u8,
    /// Whether the latest move was taken back, so that going further back is free.
    pub is_going_back: bool,
    /// How many steps of the leg's known route the hints have shown.
    pub hinted: u8,
    /// How many of [`MOST_HINTS`] the series lacks.
    pub hints_spent: u8,
    pub refusal: Option<Refusal>,
    pub learnt: Lessons,
    /// Whether there is anything new to save.
    pub has_changed: bool,
}

impl Play {
    /// Starts on the puzzle as it stands, which may be one that was left on a crystal.
    #[inline(never)]
    pub fn begin(&mut self, cues: &mut Cues) {
        (self.before, self.time, self.refusal) = (*self.puzzle.now(), 0, None);
        self.controls.forget();
        self.enter(VaultPhase::Opening);
        if self.before.fate == Fate::Arrived {
            self.end_move(cues);
        }
    }

    pub const fn plays_itself(&self) -> bool {
        !matches!(self.scene, Scene::Series | Scene::Room)
    }

    /// Whether it can afford so many more undos.
    pub fn has_undos(&self, undos: u8) -> bool {
        self.scene != Scene::Room || self.undos.saturating_add(undos) <= ROOM_UNDOS
    }

    #[inline(never)]
    pub fn tick(&mut self, pad: Pad, cues: &mut Cues) -> Option<Outcome> {
        (self.age, self.rest) = (self.age.saturating_add(1), self.rest.saturating_add(1));
        self.time = self.time.saturating_add(1);
        if self.phase_ticks != 0 && self.age >= self.phase_ticks {
            self.end_phase(cues);
        }
        if self.plays_itself() {
            self.demonstrate(cues);
            return None;
        }
        self.controls.read(pad);
        let pressed = |button| pad.pressed.contains(button);
        match self.phase {
            VaultPhase::Opening | VaultPhase::Waiting if self.is_lost() => {
                self.teeter(cues);
                return (self.rest >= LOSING_TICKS).then_some(Outcome::Lost);
            }
            VaultPhase::Opening | VaultPhase::Waiting if pressed(Buttons::C) => {
                self.ask(VaultPhase::Helping, cues);
            }
            VaultPhase::Opening | VaultPhase::Waiting => self.obey(cues),
            VaultPhase::Helping if pressed(Buttons::A) => self.take_hint(cues),
            VaultPhase::Helping if pressed(Buttons::B) => self.ask(VaultPhase::Asking, cues),
            VaultPhase::Asking if pressed(Buttons::A) => return Some(Outcome::Lost),
            VaultPhase::Helping | VaultPhase::Asking if !pad.pressed.is_empty() => {
                cues.play(Effect::MenuBack);
                self.await_orders();
            }
            VaultPhase::Triumphing if self.age == GRADE_TICKS => cues.play(Effect::Medal),
            VaultPhase::Triumphing if self.age > GRADE_TICKS && pressed(Buttons::A) => {
                cues.play(Effect::MenuChoose);
                return Some(Outcome::Won);
            }
            _ => {}
        }
        None
    }

    /// Whether the wolf has fallen, with no undo to save it.
    pub fn is_lost(&self) -> bool {
        self.puzzle.now().fate.is_fatal() && !self.has_undos(1)
    }

    /// Follows the known route. A lesson then runs back, and begins again.
    #[inline(never)]
    fn demonstrate(&mut self, cues: &mut Cues) {
        let (now, leg) = (self.puzzle.now(), self.puzzle.leg());
        let is_notable = now.step == 0 || leg.floor[now.wolf] != Tile::Ice;
        let pause = if is_notable || now.fate == Fate::Arrived { 50 } else { 10 };
        if self.phase == VaultPhase::Waiting && self.rest >= pause {
            match now.known_move(leg) {
                Some(chosen) => self.make(chosen, cues),
                None => self.take_back(VaultPhase::Restarting, cues),
            };
        }
    }

    #[inline(never)]
    fn enter(&mut self, phase: VaultPhase) {
        let tiles = self.before.wolf.steps_to(self.puzzle.now().wolf);
        (self.phase, self.age) = (phase, 0);
        self.phase_ticks = match phase {
            VaultPhase::Stepping => 4 + 4 * tiles,
            VaultPhase::Undoing => 6 + 2 * tiles,
            VaultPhase::Throwing => 8,
            VaultPhase::Rewinding | VaultPhase::Recalling => 4,
            VaultPhase::Restarting => 3,
            VaultPhase::Opening if self.scene == Scene::Lesson => 30,
            VaultPhase::Opening => 120,
            VaultPhase::Cheering => 50,
            VaultPhase::Thawing => 100,
            VaultPhase::Waiting | VaultPhase::Helping | VaultPhase::Asking => 0,
            VaultPhase::Triumphing => 0,
        };
    }

    fn ask(&mut self, question: VaultPhase, cues: &mut Cues) {
        cues.play(Effect::MenuMove);
        self.enter(question);
    }

    fn await_orders(&mut self) {
        self.controls.forget();
        self.enter(VaultPhase::Waiting);
    }

    #[inline(never)]
    fn end_phase(&mut self, cues: &mut Cues) {
        match self.phase {
            VaultPhase::Opening => self.enter(VaultPhase::Waiting),
            VaultPhase::Thawing if self.scene == Scene::Ending => {
                self.enter(VaultPhase::Triumphing)
            }
            VaultPhase::Thawing => self.await_orders(),
            VaultPhase::Cheering => {
                cues.play(Effect::Thaw);
                self.puzzle.begin(Season::Thawed);
                (self.before, self.hinted, self.has_changed) = (*self.puzzle.now(), 0, true);
                self.enter(VaultPhase::Thawing);
            }
            VaultPhase::Restarting if !self.puzzle.is_at_start() => {
                self.take_back(VaultPhase::Restarting, cues);
            }
            VaultPhase::Recalling => self.recall(cues),
            _ => self.end_move(cues),
        }
    }

    #[inline(never)]
    fn end_move(&mut self, cues: &mut Cues) {
        let now = *self.puzzle.now();
        if !self.phase.goes_back() {
            self.note_deeds(&now, cues);
        }
        (self.before, self.rest, self.has_changed) = (now, 0, true);
        self.enter(VaultPhase::Waiting);
        match (now.fate, now.season) {
            (Fate::Walking, _) => {}
            (Fate::Stranded, _) => cues.play(Effect::Crack),
            (Fate::Caught, _) => cues.play(Effect::Hurt),
            (Fate::Arrived, _) if self.scene == Scene::Lesson => cues.play(Effect::Crystal),
            (Fate::Arrived, Season::Frozen) => {
                cues.play(Effect::Crystal);
                self.enter(VaultPhase::Cheering);
            }
            (Fate::Arrived, Season::Thawed) => {
                cues.play(Effect::Crystal);
                cues.jingle(Tune::Victory);
                self.enter(VaultPhase::Triumphing);
            }
        }
    }

    /// Sounds what a move has done, and counts its lesson as learnt.
    fn note_deeds(&mut self, now: &Position, cues: &mut Cues) {
        let (before, leg) = (&self.before, self.puzzle.leg());
        let mut deeds = Lessons::empty();
        if now.has_slain_since(before) {
            cues.play(Effect::Kill);
            deeds |= Lessons::SPIKE;
        }
        if now.is_switched != before.is_switched {
            cues.play(Effect::Gates);
        }
        if now.added_steps != before.added_steps {
            cues.play(Effect::Hourglass);
        }
        deeds.set(Lessons::GLAZE, before.wolf.steps_to(now.wolf) > 1);
        deeds.set(Lessons::GATE, leg.floor[now.wolf] == Tile::MoonGate);
        if now.fate == Fate::Arrived {
            deeds |= if now.season == Season::Frozen { Lessons::WAVE } else { Lessons::THAW };
            deeds.set(Lessons::HOURGLASS, now.step > leg.length);
        }
        if !self.plays_itself() {
            self.learnt |= deeds;
        }
    }

    #[inline(never)]
    fn obey(&mut self, cues: &mut Cues) {
        if let Some(order) = self.controls.take() {
            self.refusal = None;
            let is_done = match order {
                Order::Play(chosen) => self.make(chosen, cues),
                // A held direction stops short of harm: only a press of its own costs an undo.
                Order::WalkOn(way) => self.is_safe(way) && self.make(Move::Step(way), cues),
                Order::Undo => self.take_back(VaultPhase::Undoing, cues),
                Order::Rewind => self.take_back(VaultPhase::Rewinding, cues),
                Order::Restart => self.take_back(VaultPhase::Restarting, cues),
            };
            if !is_done && matches!(order, Order::Play(_) | Order::Undo) {
                cues.play(Effect::Refuse);
            }
        }
        self.teeter(cues);
    }

    fn teeter(&self, cues: &mut Cues) {
        let is_stranded =
            self.phase == VaultPhase::Waiting && self.puzzle.now().fate == Fate::Stranded;
        if is_stranded && self.rest == TEETER_TICKS {
            cues.play(Effect::Death);
        }
    }

    #[inline(never)]
    fn make(&mut self, chosen: Move, cues: &mut Cues) -> bool {
        let (Move::Step(way) | Move::Throw(way)) = chosen;
        let (now, leg) = (*self.puzzle.now(), self.puzzle.leg());
        let to = leg.floor.landing(now.wolf, way);
        let is_slide = to != now.wolf.next(way);
        let refusal = match now.life(leg, to) {
            0 | 1 if is_slide => Some(Refusal::SlideIntoHole),
            1 => Some(Refusal::Falling),
            2.. if leg.floor[to].is_shut(now.is_switched) => Some(Refusal::ShutGate),
            _ => None,
        };
        if !self.puzzle.play(chosen) {
            self.refusal = refusal.filter(|_| now.fate == Fate::Walking);
            return false;
        }
        let (phase, effect) = match chosen {
            Move::Step(_) if is_slide => (VaultPhase::Stepping, Effect::Glide),
            Move::Step(_) => (VaultPhase::Stepping, Effect::Step),
            Move::Throw(_) => (VaultPhase::Throwing, Effect::Throw),
        };
        cues.play(effect);
        self.is_going_back = false;
        self.enter(phase);
        true
    }

    #[inline(never)]
    fn take_back(&mut self, phase: VaultPhase, cues: &mut Cues) -> bool {
        if self.puzzle.is_at_start() {
            return false;
        }
        if !self.is_going_back && !self.plays_itself() {
            if !self.has_undos(1) {
                self.refusal = Some(Refusal::NoUndos);
                return false;
            }
            (self.undos, self.is_going_back) = (self.undos.saturating_add(1), true);
            self.has_changed = true;
        }
        self.before = *self.puzzle.now();
        self.puzzle.undo();
        cues.play(Effect::Undo);
        self.enter(phase);
        true
    }

    fn take_hint(&mut self, cues: &mut Cues) {
        let now = self.puzzle.now();
        let wanted = (now.step + HINT_STEPS).min(self.puzzle.leg().route.len() as u8);
        if !now.is_astray && self.hinted >= wanted {
            // There is nothing new to show, and so nothing to pay.
            self.await_orders();
        } else if self.has_undos(HINT_UNDOS) && self.hints_spent < MOST_HINTS {
            (self.undos, self.is_going_back) = (self.undos.saturating_add(HINT_UNDOS), true);
            self.hints_spent += 1;
            self.recall(cues);
        } else {
            cues.play(Effect::Refuse);
            let is_room = self.scene == Scene::Room;
            self.refusal = Some(if is_room { Refusal::NoUndos } else { Refusal::NoHints });
            self.await_orders();
        }
    }

    /// Goes back to where the wolf left the known route, and then shows more of that.
    #[inline(never)]
    fn recall(&mut self, cues: &mut Cues) {
        let now = *self.puzzle.now();
        if !(now.is_astray && self.take_back(VaultPhase::Recalling, cues)) {
            self.hinted = self.hinted.max(now.step + HINT_STEPS);
            (self.before, self.has_changed, self.refusal) = (now, true, None);
            cues.play(Effect::Sniff);
            self.await_orders();
        }
    }

    /// Whether a step ends on the crystal, or alive and in no dead end.
    #[inline(never)]
    fn is_safe(&self, way: Way) -> bool {
        let leg = self.puzzle.leg();
        self.puzzle.now().after(leg, Move::Step(way)).is_some_and(|after| {
            let prospects = Way::ALL.map(|way| after.prospect(leg, way));
            after.fate == Fate::Arrived || !Fate::is_dead_end(&prospects)
        })
    }
}
