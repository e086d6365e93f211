//! The line that says what to do now.

use super::{actors::Actors, board::middle};
use crate::{
    ui::icons,
    vault::{
        grid::{Place, Tile, Way},
        maze::Season,
        play::{GRADE_TICKS, MOST_HINTS, Play, Refusal, Scene, VaultPhase},
        progress::Lessons,
        puzzle::Fate,
        series::{Grade, Rank},
    },
};
use rimekit::gfx::Point;

/// The ending's lines, each with the tick until which it shows.
static ENDING: [(u16, &str); 5] = [
    (150, "Under the last Vault lies a garden,"),
    (310, "where the long winter took root."),
    (480, "You give back every crystal."),
    (720, "The garden drinks, and wakes."),
    (u16::MAX, icons!("Spring has a place to begin.  Ⓐ")),
];

/// What C offers in a series, by the hints that are spent.
static HELP: [&str; MOST_HINTS as usize + 1] = [
    icons!("Ⓐ Hint (3 left)   Ⓑ Give up   Ⓒ Back"),
    icons!("Ⓐ Hint (2 left)   Ⓑ Give up   Ⓒ Back"),
    icons!("Ⓐ Hint (1 left)   Ⓑ Give up   Ⓒ Back"),
    icons!("No hint is left.  Ⓑ Give up   Ⓒ Back"),
];

/// `None` keeps the line that is there.
#[inline(never)]
pub fn line(play: &Play, actors: &Actors) -> Option<&'static str> {
    let is_room = play.scene == Scene::Room;
    Some(match play.phase {
        _ if play.scene == Scene::Ending => ENDING.iter().find(|line| play.time <= line.0)?.1,
        _ if play.scene == Scene::Demo => "Only a shortest way lasts.",
        VaultPhase::Opening => play.rank.plan().name,
        VaultPhase::Stepping | VaultPhase::Throwing | VaultPhase::Undoing => return None,
        VaultPhase::Rewinding => icons!("Keep holding Ⓑ to go to the start."),
        VaultPhase::Restarting => "Back to the start...",
        VaultPhase::Recalling => "Back to where the scent was...",
        VaultPhase::Helping if is_room => icons!("Ⓐ Hint, 2 undos   Ⓑ Give up   Ⓒ Back"),
        VaultPhase::Helping => HELP[usize::from(play.hints_spent.min(MOST_HINTS))],
        VaultPhase::Asking if is_room => icons!("Give up and lose a heart? Ⓐ Yes Ⓑ No"),
        VaultPhase::Asking => icons!("End the whole series?   Ⓐ Yes   Ⓑ No"),
        VaultPhase::Cheering => icons!("③ The first crystal! ③"),
        VaultPhase::Thawing => "The thaw! Plants bridge the gaps.",
        VaultPhase::Triumphing if play.age < GRADE_TICKS => icons!("③④ Both crystals! ③④"),
        VaultPhase::Triumphing if is_room => icons!("The Vault is yours.   Ⓐ Go on"),
        VaultPhase::Triumphing => match Grade::of(play.undos) {
            Grade::Gold => icons!("⑦ Gold: not one undo!     Ⓐ Go on"),
            Grade::Silver => icons!("⑥ Silver: 3 undos or fewer.  Ⓐ Go on"),
            Grade::Bronze => icons!("⑤ Bronze: cleared at last.   Ⓐ Go on"),
        },
        VaultPhase::Waiting => advice(play, actors),
    })
}

fn advice(play: &Play, actors: &Actors) -> &'static str {
    let now = play.puzzle.now();
    let is_threatened = actors.prospects.contains(&Some(Fate::Caught));
    let is_cornered = Fate::is_dead_end(&actors.prospects);
    let knows = |lesson| play.learnt.contains(lesson);
    match (now.fate, play.refusal) {
        _ if play.is_lost() => "No undo is left. The Vault is lost.",
        (Fate::Caught, _) => icons!("Caught!  Ⓑ Undo   Hold Ⓑ Rewind"),
        (Fate::Stranded, _) if now.steps_left(play.puzzle.leg()) == 0 => {
            icons!("Out of steps!  Ⓑ Undo  Hold Ⓑ Rewind")
        }
        (Fate::Stranded, _) => icons!("You fell!  Ⓑ Undo   Hold Ⓑ Rewind"),
        (_, Some(Refusal::Falling)) => "That tile falls with your next step.",
        (_, Some(Refusal::SlideIntoHole)) => "That slide would end in a hole.",
        (_, Some(Refusal::ShutGate)) => "That gate is shut: a switch opens it",
        (_, Some(Refusal::NoUndos)) => "You have too few undos left.",
        (_, Some(Refusal::NoHints)) => "Clear a Vault to get a hint back.",
        _ if play.hinted > now.step && !now.is_astray && !is_threatened => "Follow the paw prints.",
        _ if play.is_going_back && now.step != 0 && !play.controls.aiming => {
            "Going further back costs no more."
        }
        _ if is_cornered => icons!("A dead end.  Ⓑ Undo   Hold Ⓑ Rewind"),
        _ if now.spikes == 0 && is_threatened => icons!("No spike is left for that ⑧."),
        _ if now.spikes == 0 && play.controls.aiming => "You have no spike.",
        _ if play.controls.aiming => icons!("Now push ✚ to throw a spike."),
        _ if is_threatened => icons!("To pass ⑧, hold Ⓐ and push ✚ at it."),
        _ if !knows(Lessons::SPIKE) && Way::ALL.iter().any(|&way| now.has_spike(way)) => {
            "Spikes harm only ghosts. Step on!"
        }
        _ if let Some((lesson, _)) = actors.lesson => lesson,
        _ if now.step == 0 && play.scene == Scene::Room && play.undos == 0 => {
            "Plan well: the Den allows 3 undos."
        }
        _ if now.step == 0 && play.rank.plan().hourglass => "Where will you spend 2 spare steps?",
        _ if now.step == 0 && now.season == Season::Frozen => {
            icons!("Plan a shortest way down to ③")
        }
        _ if now.step == 0 => icons!("Plan a shortest way up to ④"),
        _ if actors.has_later_skulls() => icons!("Spare steps move ⑧ to the green ⑧."),
        _ if now.added_steps > now.steps_late(play.puzzle.leg()) => "You have steps to spare.",
        _ => icons!("✚ Go   Ⓐ+✚ Spike   Ⓑ Undo   Ⓒ Help"),
    }
}

/// The newest thing in this leg that the player has never done, and the tile to point at.
#[inline(never)]
pub fn lesson(play: &Play, skull: Option<Point>) -> Option<(&'static str, Option<Point>)> {
    let (now, leg) = (play.puzzle.now(), play.puzzle.leg());
    let (plan, unlearnt) = (play.rank.plan(), play.learnt.complement());
    let wants = |lesson, count: u8| count > 0 && unlearnt.contains(lesson);
    let nearest = |tile: Tile| {
        let mut nearest: Option<Place> = None;
        for place in Place::all().filter(|&place| leg.floor[place] == tile && place != now.wolf) {
            let is_nearer = |other: Place| place.steps_to(now.wolf) < other.steps_to(now.wolf);
            if now.life(leg, place) > 1 && nearest.is_none_or(is_nearer) {
                nearest = Some(place);
            }
        }
        nearest.map(middle)
    };
    let (text, subject) = if play.plays_itself() {
        return None;
    } else if wants(Lessons::HOURGLASS, plan.hourglass.into()) && now.added_steps == 0 {
        ("An hourglass gives two spare steps.", nearest(Tile::Hourglass))
    } else if wants(Lessons::HOURGLASS, now.added_steps - now.steps_late(leg).min(now.added_steps))
    {
        return Some(("Spend them on a switch or a detour.", None));
    } else if wants(Lessons::GATE, plan.gates) && !now.is_switched {
        ("A switch opens the moon gates.", nearest(Tile::Switch))
    } else if wants(Lessons::GATE, plan.gates) {
        ("They are open until the next switch.", nearest(Tile::MoonGate))
    } else if wants(Lessons::GLAZE, plan.glaze) {
        ("A slide over glaze is just one step.", nearest(Tile::Glaze))
    } else {
        let is_first = play.rank == Rank::FIRST || play.scene == Scene::Room;
        let text = match now.step {
            1 | 2 if wants(Lessons::WAVE, 1) => "Cracks count steps: 3, 2, 1, gone.",
            3 | 4 if wants(Lessons::WAVE, 1) => "Arrows show safe steps, not the way.",
            1 | 2 if is_first && wants(Lessons::THAW, now.season as u8) => {
                "Plants and bridges bear your weight."
            }
            step if skull.is_some() && wants(Lessons::SPIKE, step) => {
                return Some((icons!("⑧ is where a ghost will meet you."), skull));
            }
            0 if !is_first && play.rank.number() == 2 && skull.is_some() => {
                icons!("Each ghost that you meet costs a ①.")
            }
            _ => return None,
        };
        return Some((text, None));
    };
    subject.map(|subject| (text, Some(subject)))
}
