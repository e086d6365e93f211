//! What the camp tells the other screens: what a game has earned, and what to do next.

use super::{
    credit::{bounty, settle},
    ledger::Standing,
    tables::{DEEDS, Deed, Measure, Place, Prize, SHARDS, rivals},
};
use crate::{
    mode::Game,
    outfit::{Fur, Hero},
    save::{Fact, Saves},
    ui::Text,
};
use heapless::Vec;

/// Any more are left for the camp to tell.
const MOST_EARNED: usize = 5;

#[derive(Clone, Copy, Debug, Hash)]
enum Notice {
    /// With the shards that the Heart now has.
    Earned(&'static Deed, u8),
    Finale,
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
pub struct News(Vec<Notice, { MOST_EARNED + 4 }, u8>);

impl News {
    /// Settles the game that has just ended.
    #[inline(never)]
    pub fn of(game: &Game, saves: &mut Saves) -> Self {
        let ((standing, earned), place) = (settle(saves), Place::of(game));
        let (shards, mut notices) = (standing.ledger.done.shards(), Vec::new());
        let mut tell = |notice| notices.push(notice).unwrap_or_default();
        let mut nearest: Option<(&Deed, u16)> = None;
        let mut room = MOST_EARNED;
        for deed in &DEEDS {
            if earned.has(deed.bit) && room > 0 {
                tell(Notice::Earned(deed, shards));
                room -= 1;
            } else if deed.place == place && standing.is_open(deed) {
                let amount = standing.progress(deed, &saves.reported);
                let beats = |(other, its): (&Deed, u16)| {
                    u32::from(amount) * u32::from(other.goal)
                        > u32::from(its) * u32::from(deed.goal)
                };
                if nearest.is_none_or(beats) {
                    nearest = Some((deed, amount));
                }
            }
        }
        if standing.is_finale_waiting() {
            tell(Notice::Finale);
        }
        match nearest.or_else(|| Some((standing.next_deed(None)?, 0))) {
            Some((deed, amount)) => tell(Notice::Nearer(deed, amount)),
            None => tell(Notice::Percent(standing.percent())),
        }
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
        matches!(self.0[usize::from(nth)], Notice::Earned(..))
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

/// What the title shows of the camp.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Outlook {
    pub shards: u8,
    pub percent: u16,
    pub fur: Fur,
    pub start: u8,
    /// A reason to go there now.
    pub invitation: Option<&'static str>,
    /// Whether that is a reward or the finale, and not only meat to spend.
    pub has_news: bool,
    next: [Option<&'static Deed>; Place::ALL.len()],
}

impl Outlook {
    #[inline(never)]
    pub fn of(standing: &Standing) -> Self {
        let ledger = &standing.ledger;
        let unseen = ledger.done.without(&ledger.seen);
        let invitation = match unseen.count() {
            _ if unseen.shards() > 0 => Some("Bring your new shard to the Heart"),
            1.. => Some("A new reward is waiting"),
            _ if standing.is_finale_waiting() => Some("The finale is open!"),
            _ if standing.next_ware().is_some_and(|ware| ware.price <= standing.larder()) => {
                Some("You have meat to spend")
            }
            _ => None,
        };
        let mut next = [None; _];
        for (next, place) in next.iter_mut().zip(Place::ALL) {
            *next = standing.next_deed(Some(place));
        }
        Self {
            shards: ledger.done.shards(),
            percent: standing.percent(),
            fur: standing.fur(),
            start: standing.start(),
            invitation,
            has_news: unseen.count() > 0 || standing.is_finale_waiting(),
            next,
        }
    }

    /// What to do next in a place.
    pub fn advice(&self, place: Place) -> Text {
        match self.next[place as usize] {
            Some(deed) => Text::from("Goal: ").then(deed.hint),
            None => Text::from("No deed is waiting here"),
        }
    }
}
