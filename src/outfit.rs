//! What the player brings to a game: a wolf, its coat, and what it may start with or find.

/// The pack. Each has a perk in HUNT and a way to fight in the Den.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Hero {
    #[default]
    Sleet,
    Grim,
    Moss,
    Vex,
    Tor,
}

impl Hero {
    pub const ALL: [Self; 5] = [Self::Sleet, Self::Grim, Self::Moss, Self::Vex, Self::Tor];

    /// From 0. A number past the last is the first.
    pub fn numbered(number: u8) -> Self {
        Self::ALL.get(usize::from(number)).copied().unwrap_or_default()
    }

    pub const fn name(self) -> &'static str {
        ["Sleet", "Grim", "Moss", "Vex", "Tor"][self as usize]
    }

    /// The one that it was born with.
    pub const fn fur(self) -> Fur {
        Fur::ALL[self as usize]
    }
}

impl rimekit::save::Stored for Hero {
    fn write(&self, to: &mut rimekit::save::Writer) {
        to.put(&(*self as u8));
    }

    fn read(from: &mut rimekit::save::Reader) -> Self {
        Self::numbered(from.get())
    }
}

/// A wolf's colours, which change no rule: those of the five heroes, and then the coats that any of
/// them can wear. [`crate::ui::fur`] draws them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fur {
    #[default]
    Ice,
    Russet,
    White,
    Black,
    Grey,
    Dusk,
    Ember,
    Frost,
    Gold,
    Spring,
}

impl Fur {
    pub const ALL: [Self; 10] = [
        Self::Ice,
        Self::Russet,
        Self::White,
        Self::Black,
        Self::Grey,
        Self::Dusk,
        Self::Ember,
        Self::Frost,
        Self::Gold,
        Self::Spring,
    ];
    /// Those that are no hero's own.
    pub const COATS: [Self; 5] = [Self::Dusk, Self::Ember, Self::Frost, Self::Gold, Self::Spring];

    pub const fn name(self) -> &'static str {
        ["Ice", "Russet", "White", "Black", "Grey", "Dusk", "Ember", "Frost", "Gold", "Spring"]
            [self as usize]
    }
}

/// The default is Sleet, from the forest, with every item in the pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outfit {
    pub hero: Hero,
    pub fur: Fur,
    /// The scenery that HUNT begins in, from 0 for the forest to 5 for the peak. A run from any but
    /// the first is unranked.
    pub scenery: u8,
    /// A bit for each row of `den/items.csv` that the pools lack, as in an `ItemSet`.
    pub withheld: [u8; 16],
}
