//! What Run writes on the pause and on the summary.

use super::{
    chase::Chase,
    game::Game,
    hazard::Hazard,
    missions::{MISSIONS, MissionRow},
    progress::Progress,
    race::Race,
    stage::{DIRECTOR, Scenery},
    start::Rules,
    wolf::Killer,
};
use crate::ui::{Text, icons, panel};
use rimekit::gfx::{Frame, SCREEN_COLUMNS, Spot};

const MARGIN: u8 = 2;
/// What a wolf is called, from so many missions done.
static RANKS: [(usize, &str); 9] = [
    (0, "Cub"),
    (3, "Yearling"),
    (8, "Scout"),
    (15, "Tracker"),
    (24, "Hunter"),
    (34, "Stalker"),
    (45, "Giant's Bane"),
    (56, "Pack Leader"),
    (64, "Rimefang"),
];

pub fn controls(frame: &mut Frame, row: u8, rules: Rules) -> u8 {
    let lines = [
        (icons!("Ⓐ Ⓑ Ⓒ"), "Hop; hold to leap"),
        ("In the air", "Jump once more"),
        (icons!("✚ Down"), "Slide under logs"),
        ("Land on prey", "Bounce, for points"),
    ];
    panel::controls(frame, row, &lines[..if rules == Rules::Hunt { 4 } else { 3 }])
}

/// The missions that are on, or the totals once all are done.
pub fn missions(frame: &mut Frame, row: u8, game: &Game, progress: &Progress) -> u8 {
    match game.missions.rows().next() {
        Some(_) => mission_rows(frame, row, game),
        None => panel::lines(frame, row, &[totals(progress)]),
    }
}

fn missions_done(progress: &Progress) -> usize {
    MISSIONS.iter().filter(|mission| progress.has_done(mission.number)).count()
}

/// The wolf's rank, and how far it is to the next.
pub fn rank(progress: &Progress) -> Text {
    let done = missions_done(progress);
    let (reached, ahead) = RANKS.split_at(RANKS.partition_point(|&(from, _)| from <= done));
    let rank = Text::from(reached.last().map_or("", |rank| rank.1));
    match ahead.first().filter(|&&(from, _)| from <= MISSIONS.len()) {
        Some((from, next)) => {
            rank.then(": ").number((from - done) as u16).then(" more to ").then(next)
        }
        None => rank,
    }
}

pub fn totals(progress: &Progress) -> Text {
    let done = missions_done(progress);
    let escaped = Chase::ALL.iter().filter(|&&chase| progress.has_escaped(chase)).count();
    let missions =
        Text::from("Missions ").number(done as u16).then("/").number(MISSIONS.len() as u16);
    missions.then("    Chases ").number(escaped as u16).then("/").number(Chase::ALL.len() as u16)
}

fn mission_rows(frame: &mut Frame, row: u8, game: &Game) -> u8 {
    game.missions.rows().fold(row, |row, MissionRow { text, count, goal, done }| {
        // Each text has its goal in it, so a long count needs no second figure.
        let count = match Text::default().number(count) {
            _ if done => Text::from("DONE"),
            count if goal < 100 => count.then("/").number(goal),
            count => count,
        };
        let right = SCREEN_COLUMNS - MARGIN - count.as_ref().len() as u8;
        panel::print(&mut frame.window, Spot::new(MARGIN, row), text);
        panel::print(&mut frame.window, Spot::new(right, row), count);
        row + 2
    })
}

pub fn summary(
    frame: &mut Frame,
    row: u8,
    game: &Game,
    progress: Option<&Progress>,
    is_ranked: bool,
) -> u8 {
    if let Some(race) = &game.race {
        return rounds(frame, row, race);
    }
    if game.is_finale() {
        return panel::lines(frame, row, &[Text::from("The long winter is over."), haul(game)]);
    }
    // The panel must leave the wolf in sight, so a remark takes the place of the haul.
    let remark = against_ghost(game)
        .or_else(|| (!is_ranked).then(|| Text::from("A later start does not rank")));
    let row = panel::lines(frame, row, &[death(game), remark.unwrap_or_else(|| haul(game))]);
    match (game.rules, progress) {
        (Rules::Hunt, Some(progress)) => missions(frame, row, game, progress),
        (Rules::Hunt, None) => row,
        (Rules::Classic, _) => {
            next_scenery(game).map_or(row, |next| panel::lines(frame, row, &[next]))
        }
    }
}

fn rounds(frame: &mut Frame, row: u8, race: &Race) -> u8 {
    (1..=u16::from(race.round) + 1).zip(&race.scores).fold(row, |row, (round, &[first, second])| {
        let line = Text::from("Round ")
            .number(round)
            .then(":  ")
            .number(first)
            .then(" to ")
            .number(second);
        panel::lines(frame, row, &[line])
    })
}

fn death(game: &Game) -> Text {
    let wolf = &game.wolves[0];
    if let Some((chase, _)) =
        game.chase().filter(|_| wolf.is_cornered && !wolf.has_fallen() && !game.is_running())
    {
        return Text::from("Stumbled twice: the ").then(chase.name()).then(" won");
    }
    let cause = match wolf.killer.filter(|_| !game.is_running()) {
        None => "Stopped",
        Some(Killer::Pit) if game.track.at(game.x()).scenery == Scenery::Sea => "Went under",
        Some(Killer::Pit) => "Fell in a pit",
        Some(Killer::Sand) => "Swallowed by sand",
        Some(Killer::Ledge) => "Ran into a ledge",
        Some(Killer::Log) => "Ran into a log",
        Some(Killer::Wall) => "Hit an overhang",
        Some(Killer::Hazard(hazard)) => match hazard {
            Hazard::Frog => "Tripped on a frog",
            Hazard::LowBee | Hazard::HighBee => "Stung by a bee",
            Hazard::Icicle => "Ran into an icicle",
            Hazard::Scarab => "Bowled by a scarab",
            Hazard::Bat => "Bitten by a bat",
            Hazard::Penguin => "Floored by a penguin",
            Hazard::Fish => "Slapped by a fish",
            Hazard::Ram => "Butted by a ram",
            Hazard::Wisp => "Burnt by a wisp",
            Hazard::Thorns => "Caught on thorns",
            Hazard::Snowball => "Hit by a snowball",
            Hazard::WormHead | Hazard::Coil => "Taken by the worm",
            Hazard::Rock => "Ran into a rock",
            Hazard::Owl => "Seized by the owl",
            Hazard::Feather => "Pierced by a quill",
            Hazard::Lunge => "Snapped up",
            Hazard::Boulder => "Crushed",
            Hazard::Hornet => "Stung by a hornet",
        },
    };
    Text::from(cause).then(" ").then(place(game.track.at(game.x()).scenery))
}

const fn place(scenery: Scenery) -> &'static str {
    match scenery {
        Scenery::Forest => "in the forest",
        Scenery::Dunes => "in the dunes",
        Scenery::Cavern => "in the cavern",
        Scenery::Glacier => "on the glacier",
        Scenery::Sea => "at sea",
        Scenery::Peak => "on the peak",
    }
}

/// A column counts as a metre.
fn haul(game: &Game) -> Text {
    let metres = Text::default().number(game.track.at(game.x()).number).then(" m");
    match game.rules {
        Rules::Hunt => {
            let tally = game.tally;
            let haul = metres
                .then(", ")
                .number(tally.meat)
                .then(" meat, ")
                .number(tally.prey)
                .then(" prey");
            let has_room = haul.as_ref().len() + ", chain 99".len() <= Text::WIDTH;
            if tally.longest_chain > 1 && has_room {
                haul.then(", chain ").number(tally.longest_chain.into())
            } else {
                haul
            }
        }
        Rules::Classic => metres.then(" run"),
    }
}

fn against_ghost(game: &Game) -> Option<Text> {
    if game.tally.unranked != 0 {
        return Some(
            Text::default().number(game.tally.unranked).then(" won on its course do not rank"),
        );
    }
    let lead = game.lead().filter(|_| game.tally.has_outrun)?;
    let word = if lead < 0 { "Outran the ghost, but " } else { "Outran the ghost, " };
    Some(Text::from(word).number(lead.unsigned_abs() as u16).then(if lead < 0 {
        " behind"
    } else {
        " ahead"
    }))
}

fn next_scenery(game: &Game) -> Option<Text> {
    let here = DIRECTOR.at(game.score()).scenery;
    let (from, stage) =
        DIRECTOR.0.iter().find(|(from, stage)| *from > game.score() && stage.scenery != here)?;
    Some(
        Text::default()
            .number(from - game.score())
            .then(" more to run ")
            .then(place(stage.scenery)),
    )
}
