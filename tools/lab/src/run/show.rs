//! What eight minutes of HUNT look like in the ROM: how varied they are, and how easy to read.

use super::{
    cartridge::{game, start},
    picture_path,
};
use crate::{player::Player, proof::progress, twin::Twin};
use anyhow::{Result, ensure};
use rimefang::{art::run::CREATURES, run::stage::Scenery};
use rimekit::gfx::{Frame, SCREEN_HEIGHT, SCREEN_WIDTH};
use rimekit_harness::{Picture, Setup};
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, ops::Range};

const FRAMES: usize = 8 * 60 * 60;
const SHEET_FRAMES: usize = 14 * 60;
/// The colours of one frame in this many are measured.
const MEASURED_FRAMES: usize = 6;
const LARGEST_FLAT_SHARE: f64 = 0.45;
/// A pixel stands out if its grey differs by this much, of 255, from that of its surroundings.
const GREY_STEP: u8 = 56;
/// So many pixels of a hazard must stand out: as many as an icicle's whole middle has.
const FEWEST_STANDING_OUT: usize = 60;

/// The share of a picture that its commonest colour fills.
pub fn flat_share(picture: &Picture) -> f64 {
    let mut counts = FxHashMap::default();
    for run in picture.pixels.chunk_by(|first, second| first == second) {
        *counts.entry(run[0]).or_insert(0) += run.len();
    }
    counts.into_values().max().unwrap_or_default() as f64 / picture.pixels.len() as f64
}

type Area = [Range<usize>; 2];

/// How many more pixels stand out in an area than in as much of the picture on either side of it.
/// Both are measured against the middling grey of those sides, line by line.
fn standing_out(picture: &Picture, [across, down]: &Area) -> usize {
    const SIDE: usize = 12;
    let grey = |x: usize, y: usize| {
        let [red, green, blue] = picture.pixel(x, y).map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    };
    let (mut inside, mut outside) = (0, 0);
    for y in down.clone() {
        let sides = (across.start - SIDE..across.start).chain(across.end..across.end + SIDE);
        let mut around: Vec<_> = sides.map(|x| grey(x, y)).collect();
        around.sort_unstable();
        let stands_out = |grey: &u8| grey.abs_diff(around[SIDE]) >= GREY_STEP;
        inside += across.clone().map(|x| grey(x, y)).filter(stands_out).count();
        outside += around.iter().copied().filter(stands_out).count();
    }
    inside.saturating_sub(outside * across.len() / (2 * SIDE))
}

/// Where the hazards are that the wolf has yet to meet.
fn hazards(frame: &Frame) -> Vec<Area> {
    let tiles = CREATURES.home.0..CREATURES.home.0 + CREATURES.tiles;
    let own = frame.sprites.iter().filter(|(_, sprite)| tiles.contains(&sprite.cell.tile().0));
    let areas = own.filter_map(|(at, sprite)| {
        let [width, height] =
            [sprite.size.columns(), sprite.size.rows()].map(|it| 8 * i16::from(it));
        let is_clear =
            (160..SCREEN_WIDTH - 48).contains(&at.x) && (0..SCREEN_HEIGHT - 48).contains(&at.y);
        is_clear.then(|| {
            [at.x as usize..(at.x + width) as usize, at.y as usize..(at.y + height) as usize]
        })
    });
    areas.collect()
}

/// Leaves the contact sheet in `target/proof`.
pub fn prove() -> Result<String> {
    let mut twin = start(Twin::boot(&Setup::default())?, super::cartridge::Entry::Hunt, 211)?;
    let (mut player, bar) = (Player::default(), progress("Playing", FRAMES));
    let (mut sheet, mut pictures_of) = (Vec::new(), [0; Scenery::ALL.len()]);
    let (mut flattest, mut contrasts) = ((0.0, 0), BTreeMap::<_, Vec<_>>::new());
    // The ROM shows a frame's sprites in the frame after.
    let mut areas = Vec::new();
    for frame in 1..=FRAMES {
        let held = player.buttons(twin.app());
        let drawn = twin.step_and_look(held, |_, frame| hazards(frame))?;
        let game = game(twin.app());
        ensure!(game.is_running(), "the bot died after {} s: {}", frame / 60, twin.status);
        let here = game.track.at(game.x());
        if frame % MEASURED_FRAMES == 0 && frame > 60 {
            let picture = twin.rom.picture();
            let share = flat_share(&picture);
            if share > flattest.0 {
                flattest = (share, frame / 60);
                picture.save(picture_path("run-flattest"))?;
            }
            let contrasts = contrasts.entry((here.night, here.scenery.name())).or_default();
            contrasts.extend(areas.iter().map(|area| standing_out(&picture, area)));
            if frame % SHEET_FRAMES == 0 {
                pictures_of[here.scenery as usize] += 1;
                sheet.push(picture);
            }
        }
        areas = drawn;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Picture::sheet(&sheet, 6).save(picture_path("run-eight-minutes"))?;
    contrasts.retain(|_, counts| !counts.is_empty());
    let faintest = contrasts.into_iter().map(|((night, name), mut counts)| {
        counts.sort_unstable();
        (format!("{name}{}", if night { " by night" } else { "" }), counts[counts.len() / 10])
    });
    let faintest: Vec<_> = faintest.collect();
    let report = format!(
        "  pictures of each scenery, of {}: {pictures_of:?}\n  \
         the commonest colour fills {:.0}% at most, after {} s\n  \
         pixels of a hazard that stand out in grey, nine times in ten: {faintest:?}\n  {}",
        sheet.len(),
        100.0 * flattest.0,
        flattest.1,
        twin.status
    );
    ensure!(pictures_of.iter().all(|&count| 4 * count <= sheet.len()), "too alike:\n{report}");
    ensure!(flattest.0 < LARGEST_FLAT_SHARE, "too flat:\n{report}");
    ensure!(faintest.iter().all(|faint| faint.1 >= FEWEST_STANDING_OUT), "too faint:\n{report}");
    ensure!(twin.status.lag_frames == 0, "too slow:\n{report}");
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hazard_that_differs_only_in_hue_does_not_stand_out() {
        let with = |colour: [u8; 3]| {
            let pixel =
                |at: usize| if (20..28).contains(&(at % 64)) { colour } else { [0, 116, 87] };
            Picture { width: 64, pixels: (0..64 * 16).map(pixel).collect() }
        };
        let area = [16..32, 0..16];
        assert_eq!(standing_out(&with([206, 0, 52]), &area), 0);
        assert_eq!(standing_out(&with([255, 206, 87]), &area), 8 * 16);
        assert_eq!(flat_share(&with([0; 3])), 56.0 / 64.0);
    }
}
