//! What sets each wolf apart in HUNT. No perk touches the body's physics: it changes what things
//! pay, or begins a guard. So the proof holds for every wolf.

use crate::outfit::Hero;

#[derive(Debug)]
pub struct Perk {
    /// Whether it starts in an ice coat.
    pub coat: bool,
    /// How many ticks of frenzy each step of the meter gives.
    pub frenzy_ticks: u8,
    /// Whether its frenzy waits for Down, which also spends a meter that is not yet full.
    pub holds_frenzy: bool,
    /// Whether it pays for a hit with half of the meter.
    pub shrugs: bool,
    /// Whether meat always comes to it, as if to a magnet.
    pub draws_meat: bool,
    pub arc_points: u8,
    /// What the first bounce of a chain pays, and how many bounces each pay more than the last.
    pub bounce_points: u8,
    pub longest_paid_chain: u8,
    /// How many ticks it may spend on the ground before its chain ends.
    pub chain_ticks: u8,
    /// What a player is told at the start of a run, if anything.
    pub hint: &'static str,
}

const PLAIN: Perk = Perk {
    coat: true,
    frenzy_ticks: 6,
    holds_frenzy: false,
    shrugs: false,
    draws_meat: false,
    arc_points: 0,
    bounce_points: 5,
    longest_paid_chain: 5,
    chain_ticks: 0,
    hint: "",
};

impl Perk {
    pub const fn of(hero: Hero) -> &'static Self {
        match hero {
            Hero::Sleet => &Self { frenzy_ticks: 9, ..PLAIN },
            Hero::Grim => {
                &Self { coat: false, shrugs: true, hint: "Grim pays for a hit with meter", ..PLAIN }
            }
            Hero::Moss => &Self {
                draws_meat: true,
                arc_points: 6,
                bounce_points: 2,
                hint: "Moss draws in meat, and arcs pay",
                ..PLAIN
            },
            Hero::Vex => &Self {
                coat: false,
                longest_paid_chain: 8,
                bounce_points: 7,
                chain_ticks: 70,
                hint: "Vex keeps a chain going on foot",
                ..PLAIN
            },
            Hero::Tor => &Self {
                frenzy_ticks: 7,
                holds_frenzy: true,
                hint: "Down sets off Tor's frenzy",
                ..PLAIN
            },
        }
    }
}
