//! The Skirmish's rules, with no picture and no pads: what bots, tests and the ROM all run.

mod battle;
mod blow;
mod engagement;
mod event;
mod fighter;
mod foes;
mod forecast;
mod goal;
mod journey;
mod log;
mod map;
mod pack;
mod rewards;
pub mod tables;
mod turn;

pub use battle::{Battle, COLD_ROUND};
pub use event::{Event, Impact, Manner, Mark, Turn};
pub use fighter::{FIGHTERS, Fighter, Id, Order, SKILLS, Side, Skill, Stats, WOLVES};
pub use forecast::{Forecast, Prospect};
pub use goal::{CALLS_TO_LOSE, ROUNDS_TO_LAST};
pub use journey::{Journey, Leg, STORED_BYTES, Tally};
pub use log::Log;
pub use map::{Bonus, DEPTHS, Map, REGIONS, STEPS, STOPS, Stop, TRAILS, draw as draw_fight};
pub use pack::{Growth, Wolf};
pub use rewards::Offer;
