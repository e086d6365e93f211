//! The Skirmish's parts of the shell's panels: the rules in the pause, and the summary.

use super::{map::REGION_NAMES, panel::defeat};
use crate::{
    skirmish::{
        Play,
        rules::{DEPTHS, Leg, STEPS},
    },
    ui::{Text, icons, panel},
};
use rimekit::gfx::{Frame, Spot};

pub static RULES: [&[&str]; 2] = [
    &[
        icons!("✚ across: skill. Up, down: target."),
        icons!("Ⓐ next wolf, Ⓑ back, Ⓒ inspect."),
        "Red lines are the foes' blows, and",
        "blue ones yours. Dashes do no harm.",
        "Health shows now, then after the",
        "round. A skull will fall.",
        "The forecast is exact: no luck.",
        "A quarter of all harm stays as",
        "wounds, and more after a fall.",
    ],
    &[
        "Slots are the dots under health.",
        "A bite takes one on each side.",
        "Intercept: bite a free foe before it",
        "acts, and it must strike you.",
        "Flank: bite one with no free slot,",
        "for x1.5, then x2, then x2.5.",
        "A wind-up lands on the next turn.",
        "A flank breaks it, as some skills do",
        "Skills raise the stat that they use.",
    ],
];

pub fn describe(page: u8, frame: &mut Frame, row: u8) -> u8 {
    RULES[usize::from(page)].iter().fold(row + 1, |row, text| {
        panel::print(&mut frame.window, Spot::new(2, row), text);
        row + 2
    })
}

/// How the journey ended, how far it came, what it found, and what was next.
pub fn summarise(play: &Play, frame: &mut Frame, row: u8) -> u8 {
    let (journey, tally) = (&play.journey, play.journey.tally);
    let number = |text: Text, number: u8, more: &str| text.number(number.into()).then(more);
    let (end, next) = if journey.leg == Leg::End {
        (Text::from(journey.hero.name()).then(" has led the pack home."), None)
    } else {
        let cause = match play.battle.slayer.filter(|_| !play.battle.is_called()) {
            Some(slayer) => Text::from(defeat(play)).then(" to ").then(slayer.get().name),
            None => Text::from(defeat(play)),
        };
        let left = (DEPTHS.len() - journey.depth()) as u8;
        let wins = number(Text::default(), left, if left == 1 { " win" } else { " wins" });
        let region = REGION_NAMES[usize::from(journey.region())];
        (cause.then("."), Some(wins.then(" short of crossing ").then(region).then(".")))
    };
    let won = number(number(Text::from("Won "), tally.wins, " of "), STEPS, ", ");
    let won = number(won, tally.clean_wins, " with no wolf down.");
    let pack = number(Text::from("Pack of "), journey.pack.len() as u8, ", ");
    let found = number(pack, tally.gear_found, " gear, ").number(tally.foes_felled);
    let row = panel::lines(frame, row, &[end, won, found.then(" foes felled.")]);
    panel::lines(frame, row, next.as_slice())
}
