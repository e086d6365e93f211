//! Whole journeys in the ROM, by pad presses alone.

use crate::{
    pad::{Pad, entry},
    player::Player,
    trace::check_hardware,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rimefang::{
    den::Scene,
    shell::{App, Screen, Stage},
    skirmish::{
        Phase, Play, Skirmish,
        rules::{Id, Manner},
    },
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;
use rimekit_toolchain::root;
use std::{fmt::Write, fs};

const JOURNEYS: u32 = 2;
/// Twenty minutes, of which the bot needs under ten.
const MOST_FRAMES: usize = 20 * 3600;

/// The one that is on, by itself or in the Den.
pub fn skirmish(app: &App) -> Option<&Skirmish> {
    match app.stage() {
        Stage::Skirmish(skirmish) => Some(skirmish),
        Stage::Den(den) if let Scene::Skirmish(skirmish) = den.scene() => Some(skirmish),
        _ => None,
    }
}

pub fn play(app: &App) -> Option<&Play> {
    skirmish(app).map(Skirmish::play)
}

/// How many stand in a forecast, and how many of them will fall.
type Crowd = (usize, usize);

/// Leaves a round that is about to be fought in `target/proof`, as a picture and in words, if it
/// is the most crowded so far.
fn keep_if_crowded(twin: &Twin, play: &Play, most: &mut Crowd) -> Result<()> {
    let standing = Vec::from_iter(Id::all().filter(|&id| play.battle[id].stands()));
    let falls = |id: Id| play.forecast.prospect(id).falls;
    let crowd = (standing.len(), standing.iter().filter(|&&id| falls(id)).count());
    if crowd <= *most {
        return Ok(());
    }
    *most = crowd;
    let name = |id: Id| {
        let above = standing.iter().filter(|&&other| other.side() == id.side() && other < id);
        format!("{} ({:?} {})", play.battle[id].breed.get().name, id.side(), above.count() + 1)
    };
    let mut words = String::from("Each side is counted from the top.\n");
    for &id in &standing {
        let deed = match play.forecast.prospect(id).turn.map(|turn| (turn, turn.ability.get())) {
            None => "no turn".to_owned(),
            Some((turn, _)) if matches!(turn.manner, Manner::WindUp | Manner::Stunned) => {
                format!("{:?}", turn.manner)
            }
            Some((turn, it)) if it.aim.is_chosen() => {
                format!("{:?} at {}", it.kind, name(turn.target))
            }
            Some((_, it)) => format!("{:?} at {:?}", it.kind, it.aim),
        };
        writeln!(words, "- {}: {deed}{}", name(id), if falls(id) { "; falls" } else { "" })?;
    }
    let path = root().join("target/proof/skirmish-crowded.png");
    fs::create_dir_all(root().join("target/proof"))?;
    fs::write(path.with_extension("md"), words)?;
    twin.rom.picture().enlarged(3).save(path)
}

/// Returns whether it was won.
fn journey(twin: &mut Twin, most: &mut Crowd) -> Result<bool> {
    let mut player = Player::default();
    for _ in 0..MOST_FRAMES {
        let (held, play) = (player.buttons(twin.app()), play(twin.app()).context("no Skirmish")?);
        if twin.app().screen() == Screen::GameOver {
            break;
        }
        if play.phase == Phase::Orders && play.order_menu.wolf.is_none() && held[0] == Buttons::A {
            keep_if_crowded(twin, play, most)?;
        }
        twin.step(held)?;
    }
    twin.wait(60)?;
    ensure!(twin.app().screen() == Screen::GameOver, "it does not end");
    ensure!(twin.status.lag_frames == 0, "{} lag frames", twin.status.lag_frames);
    Ok(play(twin.app()).is_some_and(|play| play.phase == Phase::Ending))
}

/// No frame may lag. On each region's first journey the probe must find no rule of the hardware broken.
pub fn prove() -> Result<String> {
    let (mut report, mut most, mut replays) = (String::new(), Crowd::default(), Vec::new());
    for (region, pal) in [("NTSC", false), ("PAL", true)] {
        let (setup, mut busiest, mut won) = (Setup { pal, ..Setup::default() }, 0, 0);
        // The wait at the title decides the seed.
        for wait in 0..JOURNEYS {
            let mut twin = Twin::at_title(&setup)?;
            twin.wait(wait)?;
            twin.choose(entry::SKIRMISH)?;
            let game = format!("seed {:04X} on {region}", twin.app().seed().0);
            won += u32::from(journey(&mut twin, &mut most).context(game.clone())?);
            if wait == 0 {
                replays.push((game, setup.clone(), std::mem::take(&mut twin.host.presses)));
            }
            busiest = twin.status.busiest_lines.max(busiest);
        }
        ensure!(won != 0, "no journey was won on {region}");
        writeln!(
            report,
            "  {region}: {won} of {JOURNEYS} journeys won, no lag frame; the busiest takes {busiest} lines."
        )?;
    }
    for (game, setup, presses) in replays {
        check_hardware(&setup, &presses).with_context(|| format!("{report}{game}"))?;
    }
    Ok(report)
}
