//! What the camp tells the title: how far it has thawed, and what to do next.

use super::{
    ledger::Standing,
    tables::{Deed, Place},
};
use crate::{outfit::Fur, ui::Text};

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
            *next = standing.next_shard(Some(place)).or_else(|| standing.next_deed(Some(place)));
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
            Some(deed) => {
                Text::from(if deed.is_shard() { "Shard: " } else { "Goal: " }).then(deed.hint)
            }
            None => Text::from("No deed is waiting here"),
        }
    }
}
