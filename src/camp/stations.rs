//! The places in the camp at which the wolf can stop: what each says, and what A does there.

use super::{
    CampPage, Destination, Subject,
    ledger::Standing,
    tables::{BEASTS, DEEDS, Deed, Prize, SHARDS, SHARDS_FOR_THE_FINALE, WAYS},
};
use crate::{
    den::items::ITEMS,
    outfit::{Fur, Hero},
    sound::Effect,
    ui::{Text, icons},
};
use rimekit::{audio::Cues, gfx::Point};

/// How near the wolf must be.
pub const REACH: i16 = 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Station {
    Larder,
    Items,
    Beasts,
    Heart,
    Deeds,
    Password,
    Trail,
    /// Its bed.
    Wolf(Hero),
}

/// From west to east, each with the middle of its label.
static STATIONS: [(Station, Point); 12] = [
    (Station::Larder, Point::new(40, 62)),
    (Station::Wolf(Hero::Grim), Point::new(100, 98)),
    (Station::Items, Point::new(142, 78)),
    (Station::Beasts, Point::new(181, 66)),
    (Station::Wolf(Hero::Moss), Point::new(222, 98)),
    (Station::Wolf(Hero::Sleet), Point::new(264, 98)),
    (Station::Heart, Point::new(320, 28)),
    (Station::Wolf(Hero::Vex), Point::new(376, 98)),
    (Station::Wolf(Hero::Tor), Point::new(442, 98)),
    (Station::Deeds, Point::new(488, 56)),
    (Station::Password, Point::new(536, 80)),
    (Station::Trail, Point::new(600, 52)),
];

impl Station {
    pub fn near(x: i16) -> Option<Self> {
        STATIONS.iter().find(|(_, label)| (label.x - x).abs() <= REACH).map(|station| station.0)
    }

    #[inline(never)]
    pub fn place(self) -> Point {
        STATIONS.iter().find(|station| station.0 == self).map_or(Point::default(), |it| it.1)
    }

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Larder => "Larder",
            Self::Items => "Items",
            Self::Beasts => "Beasts",
            Self::Heart => "The Heart",
            Self::Deeds => "Deeds",
            Self::Password => "Password",
            Self::Trail => "Trail",
            Self::Wolf(hero) => hero.name(),
        }
    }

    /// Returns where it leads, if anywhere.
    #[inline(never)]
    pub(super) fn visit(self, standing: &mut Standing, cues: &mut Cues) -> Option<Destination> {
        let list = |subject| Some(Destination::Page(CampPage::List(subject)));
        let effect = match self {
            Self::Larder => return list(Subject::Larder),
            Self::Beasts => return list(Subject::Beasts),
            Self::Heart => return list(Subject::Heart),
            Self::Deeds => return list(Subject::Deeds),
            Self::Items => return Some(Destination::BookOfItems),
            Self::Password => return Some(Destination::Page(CampPage::Password)),
            Self::Trail if standing.is_finale_open() => return Some(Destination::Finale),
            Self::Wolf(hero) if hero == standing.ledger.hero => {
                let (worn, next) = (standing.ledger.coat, next_coat(standing));
                standing.ledger.coat = next;
                if worn == next { Effect::Refuse } else { Effect::Pickup }
            }
            Self::Wolf(hero) if standing.owns(Prize::Wolf(hero)) => {
                (standing.ledger.hero, standing.ledger.coat) = (hero, 0);
                Effect::Howl
            }
            Self::Trail | Self::Wolf(_) => Effect::Refuse,
        };
        cues.play(effect);
        None
    }
}

/// The next that is owned after the one that is worn, or else the hero's own fur.
#[inline(never)]
fn next_coat(standing: &Standing) -> u8 {
    let mut later = (1..).zip(Fur::COATS).skip(standing.ledger.coat.into());
    later.find(|&(_, fur)| standing.owns(Prize::Coat(fur))).map_or(0, |(number, _)| number)
}

fn next(deed: Option<&Deed>, otherwise: &str) -> Text {
    deed.map_or(otherwise.into(), |deed| Text::from("Goal: ").then(deed.hint))
}

/// What the panel says at a station, or between two.
#[inline(never)]
pub(super) fn lines(station: Option<Station>, standing: &Standing) -> [Text; 3] {
    let (ledger, shards) = (&standing.ledger, standing.ledger.done.shards());
    let count = |part, whole: usize, what| Text::default().share(part, whole as u16).then(what);
    let (first, second, verb) = match station {
        None => ("The pack's camp".into(), next(standing.next_deed(None), "Spring has come"), ""),
        Some(Station::Larder) => (
            "Meat from every game is hung here".into(),
            "It buys coats, trails and Den items".into(),
            "Buy",
        ),
        Some(Station::Items) => (
            "The book of items".into(),
            count(standing.items.count(), ITEMS.len(), " found in the Den"),
            "Read",
        ),
        Some(Station::Beasts) => (
            "The book of beasts".into(),
            count(ledger.beasts.count(), BEASTS.len(), " brought down"),
            "Read",
        ),
        Some(Station::Heart) => (
            "Each shard brings the spring nearer".into(),
            next(standing.next_shard(None), "It is whole"),
            "Look",
        ),
        Some(Station::Deeds) => (
            count(
                ledger.done.count() - u16::from(shards),
                DEEDS.len() - usize::from(SHARDS),
                " deeds are done",
            ),
            next(DEEDS.iter().find(|it| !it.is_shard() && standing.is_open(it)), ""),
            "Read",
        ),
        Some(Station::Password) => {
            ("These runes carry the camp".into(), "to another cartridge".into(), "Read")
        }
        Some(Station::Trail) => match SHARDS_FOR_THE_FINALE.saturating_sub(shards) {
            0 => (
                "The ice has gone. One last run,".into(),
                "through the coming spring".into(),
                "Run",
            ),
            lack => (
                "Ice bars the trail to the finale".into(),
                Text::from("Shards still needed: ").number(lack.into()),
                "",
            ),
        },
        Some(Station::Wolf(hero)) if standing.owns(Prize::Wolf(hero)) => {
            let [hunt, den] = WAYS[hero as usize];
            let verb = match hero == ledger.hero {
                true if next_coat(standing) == ledger.coat => "",
                true => "Coat",
                false => "Play as",
            };
            (Text::from("HUNT: ").then(hunt), Text::from("DEN: ").then(den), verb)
        }
        Some(Station::Wolf(hero)) => {
            let deed = DEEDS.iter().find(|deed| deed.prize == Prize::Wolf(hero));
            let sleeps = Text::from("To wake ").then(hero.name()).then(" from winter sleep:");
            (sleeps, deed.map_or("", |deed| deed.hint).into(), "")
        }
    };
    let mut keys = Text::from("<> Walk  ");
    if !verb.is_empty() {
        keys = keys.then(icons!("Ⓐ ")).then(verb).then("  ");
    }
    [first, second, keys.then(icons!("Ⓒ Howl  Ⓑ Leave"))]
}
