//! The rows of `res/camp/`. docs/camp.md has their columns.

use crate::{
    art::den::CHARMS,
    den::{foes::Breed, items::ItemId},
    mode::{Game, Host},
    outfit::{Fur, Hero},
    run::{self, chase::Chase},
    save::{Fact, Report},
    ui::Text,
};
use rimekit::gfx::{Point, Sheet};

pub const SHARDS: u8 = 12;
pub const SHARDS_FOR_THE_FINALE: u8 = 10;
pub const SCENERIES: [&str; 6] = ["forest", "dunes", "cavern", "glacier", "sea", "peak"];

/// Where a deed is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Hunt,
    Classic,
    Den,
    Vault,
    Skirmish,
    Camp,
}

impl Place {
    pub const ALL: [Self; 6] =
        [Self::Hunt, Self::Classic, Self::Den, Self::Vault, Self::Skirmish, Self::Camp];

    /// A game with no deeds of its own has the camp's.
    pub fn of(game: &Game) -> Self {
        let game = game.retry.unwrap_or(game);
        match game.host {
            Host::Run if game == run::GAMES[0] => Self::Hunt,
            Host::Run if game == run::GAMES[1] => Self::Classic,
            Host::Den => Self::Den,
            Host::Vault => Self::Vault,
            Host::Skirmish => Self::Skirmish,
            Host::Run | Host::Book => Self::Camp,
        }
    }

    pub const fn name(self) -> &'static str {
        ["HUNT", "CLASSIC", "DEN", "VAULT", "SKIRMISH", "CAMP"][self as usize]
    }
}

/// What a deed counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Within one game. The others are totals or records.
    Told(Fact),
    Escaped(Chase),
    Meat,
    Missions,
    HuntScore,
    ClassicScore,
    DenWins,
    Items,
    Beasts,
    Marks,
    Bought,
}

impl Measure {
    /// How far it has come, as far as a report tells.
    pub const fn in_report(self, report: &Report) -> u16 {
        match self {
            Self::Told(fact) => report.amounts[fact as usize],
            Self::Escaped(chase) => report.amounts[Fact::Escapes as usize] >> chase as u8 & 1,
            _ => 0,
        }
    }
}

/// What a deed gives, or the larder sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prize {
    Shard,
    Meat(u16),
    Wolf(Hero),
    Coat(Fur),
    /// It joins the Den's pools.
    Item(ItemId),
    /// A row of `GUESTS`.
    Guest(u8),
    /// HUNT may begin in this scenery.
    Start(u8),
}

impl Prize {
    #[inline(never)]
    pub fn name(self) -> Text {
        let (first, second) = match self {
            Self::Meat(meat) => return Text::default().number(meat).then(" meat"),
            Self::Shard => ("A shard of the Heart", ""),
            Self::Wolf(hero) => (hero.name(), " wakes"),
            Self::Coat(fur) => (fur.name(), " coat"),
            Self::Item(id) => (id.item().name, ""),
            Self::Guest(row) => (GUESTS[usize::from(row)].called, " moves in"),
            Self::Start(scenery) => ("Trail to the ", SCENERIES[usize::from(scenery)]),
        };
        Text::from(first).then(second)
    }
}

/// The twelve with the first bits win the shards.
#[derive(Debug)]
pub struct Deed {
    pub bit: u8,
    pub name: &'static str,
    pub hint: &'static str,
    pub measure: Measure,
    pub goal: u16,
    pub hero: Option<Hero>,
    pub place: Place,
    pub prize: Prize,
}

impl Deed {
    pub const fn is_shard(&self) -> bool {
        self.bit < SHARDS
    }

    pub const fn is_finale(&self) -> bool {
        matches!(self.measure, Measure::Told(Fact::Finale))
    }
}

impl core::hash::Hash for Deed {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.bit.hash(state);
    }
}

#[derive(Debug)]
pub struct Ware {
    pub bit: u8,
    pub price: u16,
    pub prize: Prize,
    /// The bit of a deed that gives the same.
    pub gift: Option<u8>,
}

/// One of the Den's companions, which comes to live in the camp.
#[derive(Debug)]
pub struct Guest {
    /// The row of the item whose picture it has.
    pub item: Option<u8>,
    pub called: &'static str,
    /// Its middle, and how far it goes to either side.
    pub home: Point,
    pub roams: i16,
}

impl Guest {
    /// The most that its pictures may take.
    pub const TILES: u16 = 8;

    #[inline(never)]
    pub fn sheet(&self) -> Option<&'static Sheet> {
        let charm = ItemId(self.item?).item().charm.as_ref()?;
        CHARMS.get(usize::from(charm.picture)).filter(|it| it.tiles.count() <= Self::TILES)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Prey {
    Frog,
    Bee,
    Scarab,
    Bat,
    Penguin,
    Fish,
    Ram,
    Wisp,
}

/// HUNT's beasts carry their titles here. The Den's have theirs in its own table.
#[derive(Clone, Copy, Debug)]
pub enum BeastKind {
    Prey(Prey, &'static str),
    Chaser(Chase, &'static str),
    Foe(Breed),
}

#[derive(Debug)]
pub struct Beast {
    pub bit: u8,
    /// Its place among the book's bosses.
    pub boss: Option<u8>,
    pub kind: BeastKind,
    pub says: &'static str,
}

const MARKS_ON_A_BOSS: u8 = Hero::ALL.len() as u8;
/// The bits of all marks.
pub const MARKS: u8 = {
    let (mut marks, mut row) = (0, 0);
    while row < BEASTS.len() {
        if let Some(boss) = BEASTS[row].boss {
            marks = (boss + 1) * MARKS_ON_A_BOSS;
        }
        row += 1;
    }
    marks
};

impl Beast {
    /// The bit of the mark that a wolf leaves on a boss's page by beating it.
    pub fn mark(&self, hero: Hero) -> Option<u8> {
        self.boss.map(|boss| boss * MARKS_ON_A_BOSS + hero as u8)
    }
}

/// What a wolf says once the Heart has so many shards, or with `None` in its sleep.
#[derive(Debug)]
pub struct Remark {
    pub hero: Hero,
    pub shards: Option<u8>,
    /// It is said only once, and only after a game that told of this.
    pub after: Option<Fact>,
    pub says: &'static str,
}

/// A score that the records start with.
#[derive(Debug)]
pub struct Rival {
    pub place: Place,
    pub hero: Hero,
    pub score: u16,
}

/// A game's scores to beat, the highest first.
pub fn rivals(game: &Game) -> impl DoubleEndedIterator<Item = &'static Rival> + use<> {
    let place = Place::of(game);
    RIVALS.iter().filter(move |rival| rival.place == place)
}

// `DEEDS`, `WARES`, `GUESTS`, `BEASTS`, `BOUNTIES`, `RIVALS`, `REMARKS` with the fewest shards
// first, and in `WAYS` each hero's lines on HUNT and the Den.
include!(concat!(env!("OUT_DIR"), "/camp.rs"));
