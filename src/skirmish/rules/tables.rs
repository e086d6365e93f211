//! The rows of the tables in `res/skirmish/`. `docs/skirmish-tables.md` explains each column.

use super::Stats;
use crate::den::foes::Breed as DenBreed;
use rimekit::save::{Name, Reader, Stored, Writer};

macro_rules! row_id {
    ($($id:ident: $row:ident in $table:ident),*) => {$(
        #[doc = concat!("The number of a row of [`", stringify!($table), "`].")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $id(u8);

        impl $id {
            #[inline]
            pub fn get(self) -> &'static $row {
                &$table[usize::from(self.0)]
            }

            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..$table.len() as u8).map(Self)
            }
        }
    )*};
}

row_id!(
    AbilityId: Ability in ABILITIES,
    BuffId: Buff in BUFFS,
    GearId: Gear in GEAR,
    BreedId: Breed in FIGHTERS,
    FightId: Fight in FIGHTS
);

/// Saves hold a row's name, so that a table may be sorted. One that is gone reads as the first.
macro_rules! stored_by_name {
    ($($id:ident),*) => {$(
        impl Stored for $id {
            fn write(&self, to: &mut Writer) {
                to.put(&self.get().key);
            }

            fn read(from: &mut Reader) -> Self {
                let key: Name = from.get();
                Self::all().find(|id| id.get().key == key).unwrap_or_default()
            }
        }
    )*};
}

stored_by_name!(GearId, BreedId);

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }
    )*};
}

choices! {
    /// What an ability does. An area attack and a call wind up for a round; a passive is switched
    /// freely.
    Kind { Melee, Shot, Area, Heal, Shield, Taunt, Buff, Summon, Call, Passive }
    Aim { Foe, Foes, Friend, Friends, Itself }
    Stat { Strength, Wit, Agility }
    Role { Tank, Striker, Healer }
    /// When a buff's effect fires. The holder deals a hit, and is hurt by one.
    Moment { Dodge, Hit, Hurt, Death, RoundStart, RoundEnd }
    Effect { Damage, Heal, Shield, Summon }
    /// Whom a buff's effect reaches. The other is the one at the far end of the blow.
    Reach { Itself, Other, Friends, Foes }
    Worn { Fang, Charm }
    /// Whom a foe goes for while nobody holds it.
    Prey { Any, Weakest, Healer }
    /// The ladder is the journey.
    Place { Ladder, Den }
    /// What wins a fight.
    Goal { Kill, Last, Guard, Caller }
    /// In the order of `icons.png`.
    Icon { Fang, Claw, Bash, Paw, Drop, Shard, Bolt, Storm, Heart, Shield, Horn, Howl, Eye, Stance }
    /// In the order of `badges.png`.
    Badge { Slow, Swift, Might, Weak, Mark, Stars, Blood, Poison, Heal, Guard, Thorns }
    /// The wolves are in the order of `pack.png`, and the rest in that of `foes.png`.
    Figure {
        RedWolf, IceWolf, WhiteWolf, BlackWolf, GreyWolf, Cub,
        Imp, Slime, Spiderling, Toad, Bat, Puffcap, Wraith, Urchin, Golem, Hound,
        Gullet, Brood, Tusk, Hollow,
        Rat, Beetle, Warden, Mole, Wisp, Moth, Weaver, Hornet, Snapper, Hedgehog, Bones, Candle,
        Rockhopper, Yeti, Prism, Owl, Snowpuff
    }
}

#[derive(Debug)]
pub struct Ability {
    pub name: &'static str,
    pub kind: Kind,
    pub aim: Aim,
    pub stat: Stat,
    pub power: u16,
    /// Added to the user's speed for the round.
    pub haste: i16,
    /// Rounds to wait before the next use.
    pub rest: u8,
    /// How high its stat must be for a wolf to know it.
    pub needs: u8,
    pub buff: Option<BuffId>,
    pub interrupts: bool,
    pub drains: bool,
    pub summons: Option<BreedId>,
    pub icon: Icon,
    pub text: &'static str,
}

#[derive(Debug)]
pub struct Buff {
    pub name: &'static str,
    /// How many round ends it lasts; 0 is for good.
    pub rounds: u8,
    pub speed: i16,
    /// Eighths more damage dealt.
    pub might: i16,
    /// Eighths less damage taken.
    pub guard: i16,
    /// The share of attacks that it dodges, in 32nds: with 16, every second one.
    pub dodge: i16,
    pub stuns: bool,
    pub when: Option<Moment>,
    pub does: Option<Effect>,
    pub to: Option<Reach>,
    pub amount: u16,
    pub badge: Badge,
    /// Whether a flank gets round its guard.
    pub frontal: bool,
    /// Whether it keeps off every buff that stuns.
    pub steady: bool,
    pub summons: Option<BreedId>,
    /// What its numbers do, in two lines.
    pub text: [&'static str; 2],
}

#[derive(Debug)]
pub struct Gear {
    pub name: &'static str,
    pub role: Role,
    pub worn: Worn,
    /// The wins after which it may be found; 0 is never.
    pub from: u8,
    pub health: u16,
    pub strength: u8,
    pub wit: u8,
    pub agility: u8,
    pub first: AbilityId,
    pub second: AbilityId,
    key: Name,
}

/// A wolf as it starts out, or a kind of foe.
#[derive(Debug)]
pub struct Breed {
    pub name: &'static str,
    pub role: Role,
    pub figure: Figure,
    pub health: u16,
    pub strength: u8,
    pub wit: u8,
    pub agility: u8,
    pub speed: i16,
    pub slots: u8,
    pub attack: AbilityId,
    pub second: Option<AbilityId>,
    pub third: Option<AbilityId>,
    pub fang: Option<GearId>,
    pub charm: Option<GearId>,
    pub r#trait: Option<BuffId>,
    /// It takes the place of the trait below half health.
    pub fury: Option<BuffId>,
    pub hunts: Prey,
    key: Name,
}

#[derive(Debug)]
pub struct Fight {
    pub name: &'static str,
    pub place: Place,
    pub wolves: u8,
    pub level: u8,
    /// For each foe, the breeds among which the seed chooses.
    pub foes: &'static [&'static [BreedId]],
    pub tip: &'static str,
    pub goal: Goal,
    /// The steps of the journey, or the Den's visits, at which it may come, counted from 1.
    pub first: u8,
    pub last: u8,
    /// Its foes in a line.
    pub roster: &'static str,
}

impl Aim {
    pub const fn is_hostile(self) -> bool {
        matches!(self, Self::Foe | Self::Foes)
    }

    pub const fn is_wide(self) -> bool {
        matches!(self, Self::Foes | Self::Friends)
    }

    /// Whether an order names one fighter.
    pub const fn is_chosen(self) -> bool {
        matches!(self, Self::Foe | Self::Friend)
    }
}

impl Kind {
    pub const fn harms(self) -> bool {
        matches!(self, Self::Melee | Self::Shot | Self::Area)
    }
}

impl Figure {
    pub const fn is_wolf(self) -> bool {
        (self as u8) < Self::Cub as u8
    }

    pub const fn is_giant(self) -> bool {
        matches!(self, Self::Gullet | Self::Brood | Self::Tusk | Self::Hollow)
    }
}

impl Stat {
    pub const ALL: [Self; 3] = [Self::Strength, Self::Wit, Self::Agility];
}

impl Gear {
    pub const fn stats(&self) -> Stats {
        Stats([self.strength, self.wit, self.agility])
    }
}

impl Breed {
    pub const fn stats(&self) -> Stats {
        Stats([self.strength, self.wit, self.agility])
    }
}

// The five tables, and in `LENT` each figure that is one of the Den's foes.
include!(concat!(env!("OUT_DIR"), "/skirmish.rs"));
