//! What the camp tells a summary: what a game has earned, and what it came close to.

use super::{
    credit::{bounty, settle},
    ledger::Standing,
    tables::{DEEDS, Deed, MARKS, Measure, Place, Prize, SHARDS, rivals},
};
use crate::{
    mode::Game,
    outfit::Hero,
    save::{Fact, Report, Saves},
    ui::Text,
};
use heapless::Vec;

/// Of shards, and of other deeds. Any more are left for the camp to tell.
const MOST_EARNED: usize = 4;
/// Only so many of a place's easiest deeds are suggested.
const IN_SIGHT: usize = 3;

#[derive(Clone, Copy, Debug, Hash)]
enum Notice {
    /// With the shards that the Heart now has.
    Earned(&'static Deed, u8),
    Finale,
    /// The marks that this game has left on bosses, and all that the book has.
    Marked(Hero, u16, u16),
    /// The next that the place has.
    Shard(&'static Deed),
    /// With how far this game came.
    Nearer(&'static Deed, u16),
    /// This game's bounty, the meat in the larder, and the price of its cheapest ware.
    Larder(u16, u16, u16),
    /// A score of the pack's, and the player's best.
    Rival(Hero, u16, u16),
    Percent(u16),
}

/// The lines of a summary, two at a time. There are always some.
#[derive(Debug, Hash)]
pub struct News(Vec<Notice, { 2 * MOST_EARNED + 6 }, u8>);

impl News {
    /// Settles the game that has just ended.
    #[inline(never)]
    pub fn of(game: &Game, saves: &mut Saves) -> Self {
        let earlier_marks = Standing::read(saves).ledger.marks.count();
        let ((standing, earned), place) = (settle(saves), Place::of(game));
        let (shards, mut notices) = (standing.ledger.done.shards(), Vec::new());
        let mut tell = |notice| notices.push(notice).unwrap_or_default();
        for are_shards in [true, false] {
            let deeds = DEEDS.iter().filter(|it| earned.has(it.bit) && it.is_shard() == are_shards);
            deeds.take(MOST_EARNED).for_each(|deed| tell(Notice::Earned(deed, shards)));
        }
        if standing.is_finale_waiting() {
            tell(Notice::Finale);
        }
        let marks = standing.ledger.marks.count();
        if marks > earlier_marks {
            tell(Notice::Marked(saves.reported.hero, marks - earlier_marks, marks));
        }
        let (goal, shard) =
            (standing.nearest(place, &saves.reported), standing.next_shard(Some(place)));
        let quest = shard.map(Notice::Shard);
        let nearer = match goal {
            Some((deed, _)) if shard.is_some_and(|it| it.bit == deed.bit) => None,
            Some((deed, amount)) => Some(Notice::Nearer(deed, amount)),
            None => Some(Notice::Percent(standing.percent())),
        };
        // A player who has no shard may not have heard of them.
        let goals = if shards == 0 { [quest, nearer] } else { [nearer, quest] };
        goals.into_iter().flatten().for_each(&mut tell);
        let bounty = bounty(&saves.reported);
        if (bounty > 0 || matches!(place, Place::Hunt | Place::Classic))
            && let Some(ware) = standing.next_ware()
        {
            tell(Notice::Larder(bounty, standing.larder(), ware.price));
        }
        let best = game.records.map_or(0, |records| saves.best_score(records.table));
        if let Some(rival) = rivals(game).rfind(|rival| rival.score >= best) {
            tell(Notice::Rival(rival.hero, rival.score, best));
        }
        Self(notices)
    }

    pub fn is_reward(&self, nth: u8) -> bool {
        matches!(self.0[usize::from(nth)], Notice::Earned(..) | Notice::Marked(..))
    }

    pub fn has_shard(&self) -> bool {
        matches!(self.0.first(), Some(Notice::Earned(deed, _)) if deed.is_shard())
    }

    pub fn count(&self) -> u8 {
        self.0.len() as u8
    }

    #[inline(never)]
    pub fn lines(&self, nth: u8) -> [Text; 2] {
        match self.0[usize::from(nth)] {
            Notice::Earned(deed, shards) if deed.is_shard() => [
                Text::from("WON: ").then(deed.name),
                Text::from("The Heart has ").share(shards.into(), SHARDS.into()).then(" shards"),
            ],
            Notice::Earned(deed, _) => [Text::from("DONE: ").then(deed.hint), deed.reward()],
            Notice::Finale => {
                ["THE FINALE IS OPEN", "Take the trail from the camp"].map(Text::from)
            }
            Notice::Marked(hero, new, all) => [
                Text::from("Bosses new to ").then(hero.name()).then(": ").number(new),
                Text::from("The book has ").share(all, MARKS.into()).then(" marks"),
            ],
            Notice::Shard(deed) => ["To win a shard of the Heart:", deed.hint].map(Text::from),
            Notice::Nearer(deed, amount) => {
                [Text::from("Goal: ").then(deed.hint), deed.outlook(amount)]
            }
            Notice::Larder(bounty, meat, price) => [
                match bounty {
                    0 => Text::from("The camp's larder has ").number(meat).then(" meat"),
                    _ => Text::from("Bounty: ").number(bounty).then(" meat for the larder"),
                },
                match price.checked_sub(meat) {
                    Some(lack @ 1..) => {
                        Text::default().number(lack).then(" more will buy something")
                    }
                    _ => Text::from("That will buy something new"),
                },
            ],
            Notice::Rival(hero, score, best) => [
                Text::from("Score to beat: ").then(hero.name()).then("'s ").number(score),
                Text::from("Your best is ").number(score + 1 - best).then(" short"),
            ],
            Notice::Percent(percent) => [
                "No deed is left to try".into(),
                Text::default().number(percent).then("% complete"),
            ],
        }
    }
}

impl Standing {
    /// The deed in sight to which a game came nearest, and how far. A place that has none left leads
    /// on to another's.
    #[inline(never)]
    fn nearest(&self, place: Place, report: &Report) -> Option<(&'static Deed, u16)> {
        let mut nearest = (self.next_deed(Some(place)).or_else(|| self.next_deed(None))?, 0);
        for deed in DEEDS.iter().filter(|it| it.place == place && self.is_open(it)).take(IN_SIGHT) {
            let ((other, its), amount) = (nearest, self.progress(deed, report));
            if u32::from(amount) * u32::from(other.goal) > u32::from(its) * u32::from(deed.goal) {
                nearest = (deed, amount);
            }
        }
        Some(nearest)
    }
}

impl Deed {
    #[inline(never)]
    pub(super) fn reward(&self) -> Text {
        let is_item = matches!(self.prize, Prize::Item(_));
        Text::from("Reward: ").then(self.prize.name()).then(if is_item {
            ", in the Den"
        } else {
            ""
        })
    }

    /// How far it has come, and what it gives.
    #[inline(never)]
    pub(super) fn outlook(&self, amount: u16) -> Text {
        let is_stage = matches!(self.measure, Measure::Told(Fact::Scenery | Fact::WinterWon));
        if amount == 0 || amount >= self.goal || is_stage {
            return self.reward();
        }
        Text::default().share(amount, self.goal).then(". ").then(match self.prize {
            Prize::Meat(_) | Prize::Coat(_) | Prize::Wolf(_) => self.reward(),
            _ => self.prize.name(),
        })
    }
}

#[test]
fn every_notice_fits_the_panel_at_its_longest() {
    let of_deeds = DEEDS.iter().flat_map(|deed| {
        [Notice::Earned(deed, SHARDS), Notice::Shard(deed), Notice::Nearer(deed, deed.goal - 1)]
    });
    let (most, marks) = (u16::MAX - 1, MARKS.into());
    let of_heroes =
        Hero::ALL.map(|hero| [Notice::Marked(hero, 6, marks), Notice::Rival(hero, most, 0)]);
    let others = [Notice::Larder(0, most, 0), Notice::Larder(9999, 0, most), Notice::Percent(100)];
    for notice in of_deeds.chain(of_heroes.into_iter().flatten()).chain(others) {
        assert!(News([notice].into()).lines(0).iter().all(|line| !line.as_ref().is_empty()));
    }
}
