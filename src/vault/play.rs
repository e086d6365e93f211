//! One Vault in time: orders become moves, and each move and scene takes its ticks.

use super::{
    controls::{Controls, Order},
    grid::Way,
    maze::Season,
    puzzle::{Fate, Move, Position, Puzzle},
    series::Rank,
};
use crate::{
    dice::Seed,
    mode::Outcome,
    sound::{Effect, Tune},
};
use rimekit::{
    audio::Cues,
    input::{Buttons, Pad},
};

/// Ticks that a stranded wolf teeters before its tile goes.
pub const TEETER_TICKS: u8 = 20;
/// Ticks that the thaw takes to climb one row.
pub const THAW_ROW_TICKS: u8 = 4;
/// The thaw passes the shrine, the floor and the wall, and lingers on the second crystal.
const THAW_EXTRA_ROWS: u8 = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VaultPhase {
    /// The crystal and the Vault's name are shown. Any order ends it.
    #[default]
    Opening,
    Waiting,
    Stepping,
    Throwing,
    Undoing,
    Rewinding,
    Restarting,
    /// The whole maze is shown.
    Looking,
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
        use VaultPhase::*;
        matches!(self, Stepping | Throwing | Undoing | Rewinding | Restarting)
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Play {
    pub puzzle: Puzzle,
    pub controls: Controls,
    /// Where the move on screen began.
    pub before: Position,
    pub phase: VaultPhase,
    /// Ticks since the phase began.
    pub age: u8,
    /// Ticks since the latest move ended.
    pub rest: u8,
    /// Moves taken back, in this Vault and those before it.
    pub undos: u16,
}

impl Play {
    /// Makes a Vault, which takes many frames.
    pub fn begin(&mut self, seed: Seed, rank: Rank) {
        self.puzzle.make(seed, rank);
        self.before = *self.puzzle.now();
        self.controls.forget();
        self.enter(VaultPhase::Opening);
    }

    pub fn tick(&mut self, pad: Pad, cues: &mut Cues) -> Option<Outcome> {
        (self.age, self.rest) = (self.age.saturating_add(1), self.rest.saturating_add(1));
        self.controls.read(pad);
        if self.age >= self.phase_ticks() {
            match self.phase {
                VaultPhase::Triumphing => return Some(Outcome::Won),
                VaultPhase::Waiting | VaultPhase::Looking | VaultPhase::Asking => {}
                _ => self.end_phase(cues),
            }
        }
        match self.phase {
            VaultPhase::Opening | VaultPhase::Waiting if pad.held.contains(Buttons::C) => {
                self.enter(VaultPhase::Looking);
            }
            VaultPhase::Opening | VaultPhase::Waiting => self.obey(cues),
            VaultPhase::Looking if pad.pressed.contains(Buttons::B) => {
                cues.play(Effect::MenuMove);
                self.enter(VaultPhase::Asking);
            }
            VaultPhase::Looking if !pad.held.contains(Buttons::C) => self.await_orders(),
            VaultPhase::Asking if pad.pressed.contains(Buttons::A) => return Some(Outcome::Lost),
            VaultPhase::Asking if !pad.pressed.is_empty() => {
                cues.play(Effect::MenuBack);
                self.await_orders();
            }
            _ => {}
        }
        None
    }

    /// How long the phase lasts, if it ends by itself.
    pub fn phase_ticks(&self) -> u8 {
        match self.phase {
            VaultPhase::Stepping | VaultPhase::Throwing | VaultPhase::Undoing => 8,
            VaultPhase::Rewinding => 4,
            VaultPhase::Restarting => 2,
            VaultPhase::Opening => 100,
            VaultPhase::Cheering => 50,
            VaultPhase::Thawing => (self.puzzle.maze().rows + THAW_EXTRA_ROWS) * THAW_ROW_TICKS,
            VaultPhase::Triumphing => 180,
            VaultPhase::Waiting | VaultPhase::Looking | VaultPhase::Asking => u8::MAX,
        }
    }

    fn enter(&mut self, phase: VaultPhase) {
        (self.phase, self.age) = (phase, 0);
    }

    fn await_orders(&mut self) {
        self.controls.forget();
        self.enter(VaultPhase::Waiting);
    }

    fn end_phase(&mut self, cues: &mut Cues) {
        match self.phase {
            VaultPhase::Opening => self.enter(VaultPhase::Waiting),
            VaultPhase::Thawing => self.await_orders(),
            VaultPhase::Cheering => {
                cues.play(Effect::Thaw);
                self.puzzle.thaw();
                self.before = *self.puzzle.now();
                self.enter(VaultPhase::Thawing);
            }
            VaultPhase::Restarting => {
                if !self.take_back(Puzzle::rewind, VaultPhase::Restarting, cues) {
                    self.end_move(cues);
                }
            }
            _ => self.end_move(cues),
        }
    }

    fn end_move(&mut self, cues: &mut Cues) {
        let now = *self.puzzle.now();
        if now.has_slain_since(&self.before) {
            cues.play(Effect::Kill);
        }
        (self.before, self.rest) = (now, 0);
        self.enter(VaultPhase::Waiting);
        match (now.fate, now.season) {
            (Fate::Walking, _) => {}
            (Fate::Stranded, _) => cues.play(Effect::Crack),
            (Fate::Caught, _) => cues.play(Effect::Hurt),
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

    fn obey(&mut self, cues: &mut Cues) {
        if let Some(order) = self.controls.take() {
            let is_done = match order {
                Order::Play(chosen) => self.make(chosen, cues),
                Order::WalkOn(way) => self.make(Move::Step(way), cues),
                Order::Undo => self.take_back(Puzzle::undo, VaultPhase::Undoing, cues),
                Order::Rewind => self.take_back(Puzzle::rewind, VaultPhase::Rewinding, cues),
                Order::Restart => self.take_back(Puzzle::rewind, VaultPhase::Restarting, cues),
            };
            if !is_done && matches!(order, Order::Play(_) | Order::Undo) {
                cues.play(Effect::Refuse);
            }
        }
        let is_stranded =
            self.phase == VaultPhase::Waiting && self.puzzle.now().fate == Fate::Stranded;
        if is_stranded && self.rest == TEETER_TICKS {
            cues.play(Effect::Death);
        }
    }

    fn make(&mut self, chosen: Move, cues: &mut Cues) -> bool {
        let is_made = self.puzzle.play(chosen);
        if is_made {
            let (phase, effect) = match chosen {
                Move::Step(_) => (VaultPhase::Stepping, Effect::Step),
                Move::Throw(_) => (VaultPhase::Throwing, Effect::Throw),
            };
            cues.play(effect);
            self.enter(phase);
        }
        is_made
    }

    fn take_back(
        &mut self,
        how: fn(&mut Puzzle) -> bool,
        phase: VaultPhase,
        cues: &mut Cues,
    ) -> bool {
        let before = *self.puzzle.now();
        let is_taken = how(&mut self.puzzle);
        if is_taken {
            let now = *self.puzzle.now();
            // Back across the thaw there is nothing to slide from: the legs have other ghosts.
            self.before = if before.season == now.season { before } else { now };
            self.undos = self.undos.saturating_add(1);
            cues.play(Effect::Undo);
            self.enter(phase);
        }
        is_taken
    }

    /// What a step each way would lead to, in the order of [`Way::ALL`].
    pub fn prospects(&self) -> [Option<Fate>; 4] {
        let (now, leg) = (self.puzzle.now(), self.puzzle.leg());
        Way::ALL.map(|way| now.after(leg, Move::Step(way)).map(|after| after.fate))
    }
}
