//! What the HUD's line tells the player, and the lessons that it repeats until they are learnt.

use super::Game;
use crate::den::{floor::Purpose, foes::Breed, items::ItemId};

/// Ticks for which news is shown.
const READING_TIME: u8 = 180;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum News {
    #[default]
    None,
    Item(ItemId),
    /// Its place in `SYNERGIES`.
    Synergy(u8),
    Room(Purpose),
    /// The hint of a foe that the wolf has yet to beat.
    Foe(Breed),
    Lesson(Lesson),
    NeedKey,
    LockedChest,
    /// The stairs wait, since a prize has not been taken.
    PrizeLeft,
    CubJoined,
    CubDown,
    /// The fight has been begun again.
    Fled,
    /// Nothing hurts the boss, since the wolf does not stir.
    Wary,
}

/// Each is shown whenever it is of use, until the player has done it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Lesson {
    Spit,
    Pounce,
    UseItem,
    Bomb,
    Roots,
    Darkness,
    Ice,
    Choice,
}

/// A bit for each lesson that has been learnt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lessons(pub u8);

impl Lessons {
    pub const fn has(self, lesson: Lesson) -> bool {
        self.0 & 1 << lesson as u8 != 0
    }

    pub const fn add(&mut self, lesson: Lesson) {
        self.0 |= 1 << lesson as u8;
    }
}

impl Game {
    pub(super) fn tell(&mut self, news: News) {
        (self.news, self.news_ticks) = (news, READING_TIME);
    }

    /// Shows a lesson unless it has been learnt, and returns whether it did.
    #[inline(never)]
    pub(super) fn teach(&mut self, lesson: Lesson) -> bool {
        let needed = !self.pack.lessons.has(lesson);
        if needed {
            (self.news, self.news_ticks) = (News::Lesson(lesson), u8::MAX);
        }
        needed
    }

    pub(super) fn age_news(&mut self) {
        self.news_ticks = self.news_ticks.saturating_sub(1);
        if self.news_ticks == 0 && self.news != News::None {
            let next = core::mem::take(&mut self.next_news);
            self.tell(next);
        }
    }

    /// Says what a room is for while it has something to offer, or else what is new about a fight.
    #[inline(never)]
    pub(super) fn announce_room(&mut self, first_time: bool) {
        let purpose = self.purpose();
        if !matches!(self.news, News::Item(_) | News::Synergy(_)) {
            self.news = News::None;
        }
        let once = matches!(purpose, Purpose::Start | Purpose::Secret | Purpose::Curse);
        let has_choice = self.loot.iter().any(|loot| loot.paired);
        if self.foe_count > 0 {
            self.announce_fight();
        } else if (purpose == Purpose::Start && self.teach(Lesson::Spit))
            || (has_choice && self.teach(Lesson::Choice))
        {
        } else if purpose != Purpose::Fight && self.visit().uses == 0 && (first_time || !once) {
            self.tell(News::Room(purpose));
        }
    }

    fn announce_fight(&mut self) {
        let mut breeds = self.foes.iter().flatten().map(|foe| foe.breed);
        let is_new = |breed: &Breed| !breed.nature().hint.is_empty() && !self.slain.has(*breed);
        let stranger = breeds.find(is_new);
        let _taught = match stranger {
            _ if self.fled => return self.tell(News::Fled),
            Some(breed) => return self.tell(News::Foe(breed)),
            None if self.arena.unlit > 0 && self.teach(Lesson::Darkness) => true,
            None => {
                self.teach(Lesson::Pounce) || (self.can_use_item() && self.teach(Lesson::UseItem))
            }
        };
    }
}
