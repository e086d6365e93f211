//! The rows of the tables in `res/skirmish/`. `docs/skirmish-tables.md` explains each column.

use super::Stats;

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

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }
    )*};
}

choices! {
    /// What an ability does. An area attack winds up for a round; a passive is switched freely.
    Kind { Melee, Shot, Area, Heal, Shield, Taunt, Buff, Summon, Passive }
    Aim { Foe, Foes, Friend, Friends, Itself }
    Stat { Strength, Wit, Agility }
    Role { Tank, Striker, Healer }
    /// When a buff's effect fires. The holder deals a hit, and is hurt by one.
    Moment { Dodge, Hit, Hurt, Death, RoundStart, RoundEnd }
    Effect { Damage, Heal, Shield }
    /// Whom a buff's effect reaches. The other is the one at the far end of the blow.
    Reach { Itself, Other, Friends, Foes }
    Worn { Fang, Charm }
    /// Whom a foe goes for while nobody holds it.
    Prey { Any, Weakest, Healer }
    Place { Ladder, Den }
    /// In the order of `icons.png`.
    Icon { Fang, Claw, Bash, Paw, Drop, Shard, Bolt, Storm, Heart, Shield, Horn, Howl, Eye, Stance }
    /// In the order of `badges.png`.
    Badge { Slow, Swift, Might, Weak, Mark, Stars, Blood, Poison, Heal, Guard, Thorns }
    /// In the order of `pack.png` and then `foes.png`. The last four, the giants, are the Den's
    /// bosses in their order.
    Figure {
        RedWolf, IceWolf, WhiteWolf, BlackWolf, GreyWolf,
        Imp, Slime, Spiderling, Toad, Bat, Puffcap, Wraith, Urchin, Golem, Hound,
        Gullet, Brood, Tusk, Hollow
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
    /// Added chance to dodge, in 32nds.
    pub dodge: i16,
    pub stuns: bool,
    pub when: Option<Moment>,
    pub does: Option<Effect>,
    pub to: Option<Reach>,
    pub amount: u16,
    pub badge: Badge,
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
    pub hunts: Prey,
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

impl Figure {
    pub const fn is_wolf(self) -> bool {
        (self as u8) < Self::Imp as u8
    }

    pub const fn is_giant(self) -> bool {
        self as u8 >= Self::Gullet as u8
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

include!(concat!(env!("OUT_DIR"), "/skirmish.rs"));
