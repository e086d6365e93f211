//! What a wolf says to the player, spelt out across the sky.

use super::{
    ledger::Standing,
    tables::{Prize, REMARKS},
};
use crate::{art::common::FONT, outfit::Hero, ui::Text};
use rimekit::gfx::{Frame, Plane, Spot};

const AT: Spot = Spot::new(2, 3);

#[derive(Debug, Default, Hash)]
pub struct Speech {
    words: &'static str,
    /// How many letters the plane shows, unless it still has other words.
    shown: Option<u8>,
}

impl Speech {
    /// Its latest remark, or what it mutters in its sleep. With no wolf, the sky is cleared.
    #[inline(never)]
    pub fn listen_to(&mut self, wolf: Option<Hero>, standing: &Standing) {
        let is_awake = wolf.is_some_and(|hero| standing.owns(Prize::Wolf(hero)));
        let shards = is_awake.then(|| standing.ledger.seen.shards());
        let remark = REMARKS.iter().rfind(|it| Some(it.hero) == wolf && it.shards <= shards);
        *self = Self { words: remark.map_or("", |it| it.says), shown: None };
    }

    /// Adds a letter.
    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame) {
        let (words, next) = (self.words.as_bytes(), self.shown.map_or(0, |shown| shown + 1));
        let Some(said) = words.get(..next.into()) else { return };
        let (mut line, left) = ([b' '; Text::WIDTH], (Text::WIDTH - words.len()) / 2);
        line[left..][..said.len()].copy_from_slice(said);
        if frame.print(Plane::Front, AT, &FONT, line) {
            self.shown = Some(next);
        }
    }
}
