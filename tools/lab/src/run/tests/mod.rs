//! Tests of Run that need the solver or a bot.

mod play;
mod proof;
mod view;
