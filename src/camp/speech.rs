//! What a wolf says to the player, spelt out across the sky.

use super::{
    ledger::Standing,
    tables::{Prize, REMARKS},
};
use crate::{
    art::common::FONT,
    outfit::Hero,
    save::{Fact, Report},
    ui::Text,
};
use rimekit::gfx::{Frame, Plane, Spot};

const AT: Spot = Spot::new(2, 3);

#[derive(Debug, Default, Hash)]
pub struct Speech {
    words: &'static str,
    /// A bit for each fact that the last game told of, and for each wolf that has spoken of that game.
    facts: u32,
    have_spoken: u8,
    /// The bit of the wolf whose words these are, if it is awake.
    speaker: u8,
    /// How many letters the plane shows, unless it still has other words.
    shown: Option<u8>,
}

impl Speech {
    pub fn after(game: &Report) -> Self {
        let facts =
            game.amounts.iter().rfold(0, |facts, &amount| facts << 1 | u32::from(amount > 0));
        Self { facts, ..Self::default() }
    }

    /// Picks the wolf's word on the last game, or its latest remark, or what it mutters in its
    /// sleep. With no wolf, the sky is cleared.
    #[inline(never)]
    pub fn listen_to(&mut self, wolf: Option<Hero>, standing: &Standing) {
        let is_awake = wolf.is_some_and(|hero| standing.owns(Prize::Wolf(hero)));
        let shards = is_awake.then(|| standing.ledger.seen.shards());
        if self.shown == Some(self.words.len() as u8) {
            self.have_spoken |= self.speaker;
        }
        let bit = wolf.filter(|_| is_awake).map_or(0, |hero| 1 << hero as u8);
        let is_news = |fact: Fact| self.have_spoken & bit == 0 && self.facts >> fact as u8 & 1 != 0;
        let remark = REMARKS.iter().rfind(|it| {
            Some(it.hero) == wolf && it.shards <= shards && it.after.is_none_or(is_news)
        });
        (self.words, self.shown, self.speaker) = (remark.map_or("", |it| it.says), None, bit);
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

#[test]
fn a_wolf_speaks_of_the_last_game_until_it_is_heard_out_unless_it_sleeps() {
    let mut report = Report::EMPTY;
    report.amounts[Fact::Vaults as usize] = 1;
    let mut speech = Speech::after(&report);
    let visits =
        [(Hero::Sleet, false), (Hero::Sleet, true), (Hero::Sleet, true), (Hero::Moss, true)];
    let topics = visits.map(|(hero, is_heard_out)| {
        speech.listen_to(Some(hero), &Standing::default());
        speech.shown = is_heard_out.then_some(speech.words.len() as u8);
        REMARKS.iter().find(|remark| remark.says == speech.words).unwrap().after
    });
    assert_eq!(topics, [Some(Fact::Vaults), Some(Fact::Vaults), None, None]);
}
