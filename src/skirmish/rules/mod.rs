//! The Skirmish's rules, with no picture and no pads: what bots, tests and the ROM all run.

mod battle;
mod blow;
mod campaign;
mod engagement;
mod event;
mod fighter;
mod foes;
mod forecast;
mod pack;
pub mod tables;
mod turn;

pub use battle::{Battle, COLD_ROUND, Luck};
pub use campaign::{Campaign, Offer};
pub use event::{Event, Impact, Manner, Mark, Turn};
pub use fighter::{FIGHTERS, Fighter, Id, Order, SKILLS, Side, Skill, Stats, WOLVES};
pub use forecast::{Forecast, Prospect};
pub use pack::{Growth, Wolf};
