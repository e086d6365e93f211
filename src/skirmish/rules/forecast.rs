//! What the orders will cause, found by playing the round on a copy.

use super::{Battle, Event, FIGHTERS, Id, Mark, Turn};

/// What the coming round holds for one fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prospect {
    /// None if it falls or is interrupted first, or the fight ends.
    pub turn: Option<Turn>,
    /// The damage, healing or shielding of that turn.
    pub amount: u16,
    /// The largest part of the amount that one of them gets.
    pub most: u16,
    pub dodged: bool,
    pub kills: u8,
    pub interrupts: bool,
    pub falls: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Progress {
    #[default]
    Stale,
    Copied,
    Playing,
    Done,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Forecast {
    future: Battle,
    prospects: [Prospect; FIGHTERS],
    progress: Progress,
}

/// The work of one call, of which a quiet step takes 1 and any other `BUSY_STEP`.
const EFFORT: u8 = 15;
const BUSY_STEP: u8 = 3;

impl Forecast {
    /// An order has changed.
    pub const fn restart(&mut self) {
        self.progress = Progress::Stale;
    }

    pub const fn is_begun(&self) -> bool {
        !matches!(self.progress, Progress::Stale)
    }

    pub const fn is_done(&self) -> bool {
        matches!(self.progress, Progress::Done)
    }

    /// Does one tick's share of the work, for a battle in its order phase.
    #[inline(never)]
    pub fn advance(&mut self, battle: &Battle) {
        match self.progress {
            Progress::Stale => {
                self.future.copy(battle);
                self.prospects.fill(Prospect::default());
                self.progress = Progress::Copied;
            }
            Progress::Copied => {
                self.future.lock();
                self.progress = Progress::Playing;
            }
            Progress::Playing => {
                let mut spent = 0;
                while spent < EFFORT && !self.is_done() {
                    let event = self.future.step();
                    spent += if matches!(event, Event::Quiet) { 1 } else { BUSY_STEP };
                    self.note(&event);
                }
            }
            Progress::Done => {}
        }
    }

    fn note(&mut self, event: &Event) {
        match event {
            Event::Quiet => {}
            Event::Turn(turn) => self.prospects[turn.actor.index()].turn = Some(*turn),
            Event::Impact(impact) => {
                self.prospects[impact.target.index()].falls |= impact.killed;
                if impact.direct && impact.mark != Mark::Summon {
                    let prospect = &mut self.prospects[impact.source.index()];
                    prospect.amount += impact.amount;
                    prospect.most = prospect.most.max(impact.amount);
                    prospect.dodged |= impact.mark == Mark::Dodge;
                    prospect.kills += u8::from(impact.killed);
                    prospect.interrupts |= impact.interrupted;
                }
            }
            Event::RoundOver | Event::FightOver(_) => self.progress = Progress::Done,
        }
    }

    /// The battle as the round will leave it, with the round's timeline, once the work is done.
    pub const fn future(&self) -> &Battle {
        &self.future
    }

    pub const fn prospect(&self, id: Id) -> &Prospect {
        &self.prospects[id.index()]
    }
}
