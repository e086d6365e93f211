//! One-line lessons. Each is shown wherever it applies, until the player has done what it says.

use super::{
    Play,
    rules::{
        Id, Manner, Side,
        tables::{Goal, Kind},
    },
};
use crate::ui::icons;

/// Of those that apply, the first is shown. Saves hold a bit for each, so add to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lesson {
    Orders,
    Lines,
    Stance,
    WindUp,
    Call,
    Flank,
    Intercept,
    Taunt,
    Skull,
    Inspect,
    Timeline,
    Slots,
    Shortcut,
}

/// What outlasts a journey: a bit for each lesson, and at the top one for each objective that has been
/// won, but for the first, with which every journey opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Learnt(pub u16);

impl Learnt {
    pub const ALL: Self = Self(u16::MAX);

    pub const fn add(&mut self, lesson: Lesson) {
        self.0 |= 1 << lesson as u8;
    }

    /// Adds the objectives that a journey has won, and returns how many all journeys have.
    pub const fn add_objectives(&mut self, goals: u8) -> u8 {
        self.0 |= (goals as u16 >> 1) << MOST_LESSONS;
        (goals & 1) + (self.0 >> MOST_LESSONS).count_ones() as u8
    }
}

const MOST_LESSONS: usize = 13;

static LESSONS: [(Lesson, &str); MOST_LESSONS] = [
    (Lesson::Orders, icons!("<> skill, up/down target, then Ⓐ.")),
    (Lesson::Lines, "Red lines: whom each foe will hit."),
    (Lesson::Stance, icons!("Ⓐ switches a stance. It is free.")),
    (Lesson::WindUp, "Flank a foe to break its wind-up."),
    (Lesson::Call, "A call takes two turns. Break it!"),
    (Lesson::Flank, "Its slots are full, so you flank."),
    (Lesson::Intercept, "Bitten first, it must fight back."),
    (Lesson::Taunt, "A taunt turns red lines onto you."),
    (Lesson::Skull, "A skull will fall. There is no luck."),
    (Lesson::Inspect, icons!("Ⓒ tells all about any fighter.")),
    (Lesson::Timeline, "Faces on top act from left to right."),
    (Lesson::Slots, "Dots are slots. Each bite fills one."),
    (Lesson::Shortcut, icons!("Happy with all? Ⓑ skips to the end.")),
];

impl Lesson {
    pub fn text(self) -> &'static str {
        LESSONS[self as usize].1
    }

    /// Whether giving the order on show is doing what it says.
    pub(super) const fn is_met_by_an_order(self) -> bool {
        !matches!(self, Self::Orders | Self::Inspect | Self::Shortcut)
    }

    /// The one for the order under the cursor, whose forecast is done.
    #[inline(never)]
    pub(super) fn choose(play: &Play) -> Option<Self> {
        let (battle, wolf) = (&play.battle, play.order_menu.wolf?);
        let (kind, round) = (play.order_menu.ability.get().kind, battle.round());
        let turn = play.forecast.prospect(wolf).turn;
        let manner = turn.map_or(Manner::Plain, |turn| turn.manner);
        let is_winding = || battle.standing(Side::Foes).any(|foe| battle[foe].winding);
        let applies = |lesson| match lesson {
            Self::Orders => wolf == Id(0),
            Self::Lines => true,
            Self::Stance => kind == Kind::Passive,
            Self::WindUp => battle.goal != Goal::Caller && is_winding(),
            Self::Call => battle.goal == Goal::Caller,
            Self::Flank => manner.is_unopposed(),
            Self::Intercept => manner == Manner::Intercept,
            Self::Taunt => kind == Kind::Taunt,
            Self::Skull => turn.is_some_and(|turn| play.forecast.prospect(turn.target).falls),
            Self::Inspect => round > 1 && wolf == Id(1),
            Self::Timeline => round > 1,
            Self::Slots => kind == Kind::Melee,
            Self::Shortcut => round > 2 && wolf == Id(0),
        };
        let mut lessons = LESSONS.iter().map(|&(lesson, _)| lesson);
        lessons.find(|&lesson| play.learnt.0 & 1 << lesson as u8 == 0 && applies(lesson))
    }
}
