//! What the camp's four lists hold.

use super::{
    ledger::Standing,
    tables::{BEASTS, Beast, BeastKind, DEEDS, Deed, MARKS, Prize, SCENERIES, SHARDS, WARES, Ware},
};
use crate::{
    outfit::Hero,
    save::Report,
    ui::{Text, icons},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Heart,
    Deeds,
    Larder,
    Beasts,
}

#[derive(Clone, Copy, Debug)]
pub enum Row {
    Deed(&'static Deed),
    Ware(&'static Ware),
    Beast(&'static Beast),
}

impl Subject {
    pub(super) const fn heading(self) -> &'static str {
        ["THE HEART", "DEEDS", "LARDER", "BEASTS"][self as usize]
    }

    pub(super) const fn count(self) -> u8 {
        match self {
            Self::Heart => SHARDS,
            Self::Deeds => DEEDS.len() as u8 - SHARDS,
            Self::Larder => WARES.len() as u8,
            Self::Beasts => BEASTS.len() as u8,
        }
    }

    #[inline(never)]
    pub(super) fn row(self, nth: u8) -> Option<Row> {
        let at = usize::from(nth);
        match self {
            Self::Heart => {
                DEEDS.iter().find(|deed| deed.is_shard() && deed.bit == nth).map(Row::Deed)
            }
            Self::Deeds => DEEDS.iter().filter(|deed| !deed.is_shard()).nth(at).map(Row::Deed),
            Self::Larder => WARES.get(at).map(Row::Ware),
            Self::Beasts => BEASTS.get(at).map(Row::Beast),
        }
    }

    /// The line under the heading.
    #[inline(never)]
    pub(super) fn total(self, standing: &Standing) -> Text {
        let (ledger, shards) = (&standing.ledger, u16::from(standing.ledger.done.shards()));
        let (part, what) = match self {
            Self::Larder => {
                return Text::default().number(standing.larder()).then(" meat to spend");
            }
            Self::Heart => (shards, ". Ten open the finale"),
            Self::Deeds => (ledger.done.count() - shards, " done"),
            Self::Beasts => {
                let beasts = Text::default().share(ledger.beasts.count(), self.count().into());
                let marks = Text::default().share(ledger.marks.count(), MARKS.into());
                return beasts.then(" beasts, ").then(marks).then(" marks");
            }
        };
        Text::default().share(part, self.count().into()).then(what)
    }
}

impl Standing {
    /// The wolves that have beaten a boss.
    fn markers(&self, beast: &Beast) -> impl Iterator<Item = Hero> {
        let has_marked =
            |&hero: &Hero| beast.mark(hero).is_some_and(|it| self.ledger.marks.has(it));
        Hero::ALL.into_iter().filter(has_marked)
    }
}

impl Row {
    #[inline(never)]
    pub fn is_ticked(self, standing: &Standing) -> bool {
        match self {
            Self::Deed(deed) => standing.has_done(deed),
            Self::Ware(ware) => standing.has_ware(ware),
            Self::Beast(beast) => standing.ledger.beasts.has(beast.bit),
        }
    }

    /// Its name, and what stands at the right.
    #[inline(never)]
    pub fn columns(self, standing: &Standing, is_ticked: bool) -> [Text; 2] {
        let (name, note) = match self {
            Self::Deed(deed) => (deed.name, if deed.is_shard() { "" } else { deed.place.name() }),
            Self::Ware(ware) if !is_ticked => {
                return [ware.prize.name(), Text::default().number(ware.price)];
            }
            Self::Ware(ware) => {
                let note = if standing.is_using(ware.prize) == Some(true) { "ON" } else { "" };
                return [ware.prize.name(), note.into()];
            }
            Self::Beast(_) if !is_ticked => ("???", ""),
            Self::Beast(beast) => match beast.kind {
                BeastKind::Prey(_, title) | BeastKind::Chaser(_, title) => (title, ""),
                BeastKind::Foe(breed) if beast.boss.is_some() => {
                    let marks = standing.markers(beast).count() as u16;
                    let title = Text::from(breed.nature().title).then(" ");
                    return [title.number(marks).then("/5"), Text::default()];
                }
                BeastKind::Foe(breed) => (breed.nature().title, ""),
            },
        };
        [name.into(), note.into()]
    }

    /// What the panel says of it.
    #[inline(never)]
    pub fn lines(self, standing: &Standing) -> [Text; 3] {
        let (is_ticked, mut verb) = (self.is_ticked(standing), "");
        let (first, second) = match self {
            Self::Deed(deed) => {
                let amount = if is_ticked { 0 } else { standing.progress(deed, &Report::EMPTY) };
                let shard = if is_ticked { "It is home" } else { "It is still out there" };
                (
                    deed.hint.into(),
                    if deed.is_shard() { shard.into() } else { deed.outlook(amount) },
                )
            }
            Self::Ware(ware) => {
                let lack = ware.price.saturating_sub(standing.larder());
                let (what, note) = match ware.prize {
                    Prize::Item(id) if is_ticked => {
                        (id.item().says.into(), "The Den may now offer it")
                    }
                    Prize::Item(id) => (id.item().says.into(), "Adds it to what the Den may offer"),
                    Prize::Start(scenery) => (
                        Text::from("HUNT can begin at the ").then(SCENERIES[usize::from(scenery)]),
                        "Such a run sets no record",
                    ),
                    _ => ("Any wolf can wear it".into(), "It changes only the looks"),
                };
                verb = match standing.is_using(ware.prize) {
                    _ if !is_ticked && lack == 0 && standing.is_offered(ware) => icons!("Ⓐ Buy  "),
                    Some(true) if is_ticked => icons!("Ⓐ Stop using  "),
                    Some(false) if is_ticked => icons!("Ⓐ Use  "),
                    _ => "",
                };
                let note = match lack {
                    _ if is_ticked => note.into(),
                    _ if !standing.is_offered(ware) => "Reach it in HUNT first".into(),
                    _ if lack > 0 && matches!(ware.prize, Prize::Item(_)) => {
                        Text::from("A Den item. Bring ").number(lack).then(" more meat")
                    }
                    0 => note.into(),
                    _ => Text::from("Bring ").number(lack).then(" more meat"),
                };
                (what, note)
            }
            Self::Beast(beast) => {
                let way = match beast.kind {
                    BeastKind::Prey(..) => "Prey: land on one in HUNT",
                    BeastKind::Chaser(..) => "A chaser: escape it in HUNT",
                    BeastKind::Foe(_) if beast.boss.is_some() => {
                        "A boss. Each wolf can mark its page"
                    }
                    BeastKind::Foe(_) => "It lives in the Den",
                };
                let marked = standing.markers(beast).fold(None, |text: Option<Text>, hero| {
                    Some(text.unwrap_or("Beaten by".into()).then(" ").then(hero.name()))
                });
                let says = if is_ticked { beast.says } else { "Not yet brought down" };
                (says.into(), marked.unwrap_or(way.into()))
            }
        };
        [first, second, Text::from(icons!("✚ Browse  ")).then(verb).then(icons!("Ⓑ Back"))]
    }
}
