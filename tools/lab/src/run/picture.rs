//! Draws a phrase and the paths of wolves across it.

use super::{
    plan::{Attempt, Plan},
    site::{MARGIN, Progress, Site},
    solver,
};
use anyhow::Result;
use rimefang::run::{
    track::{Column, Track},
    units::{COLUMN_WIDTH, pixels},
};
use rimekit_harness::Picture;
use std::path::Path;

type Rgb = [u8; 3];
const SKY: Rgb = [214, 230, 242];
const ROCK: [Rgb; 2] = [[92, 74, 66], [110, 90, 78]];
const HAZARD: Rgb = [240, 140, 0];
const THROUGH: Rgb = [20, 130, 60];
const FAILED: Rgb = [210, 30, 40];
const ZOOM: i16 = 2;
const HEIGHT: i16 = 224;

/// Writes a PNG of a site, with the paths of a plan's attempts: green if they get through, else red.
/// With no plan, it shows the one that gets an exact player through, if there is one.
pub fn draw(site: &Site, plan: Option<&Plan>, path: &Path) -> Result<()> {
    let width = site.end + MARGIN + COLUMN_WIDTH;
    let places = (0..HEIGHT * ZOOM).flat_map(|y| (0..width * ZOOM).map(move |x| (x, y)));
    let mut image: Vec<Rgb> = places.map(|(x, y)| scenery(site, x / ZOOM, y / ZOOM)).collect();
    let exact = site.entries.iter().map(|&entry| Attempt { entry, lateness: [0; _] });
    let exact: Vec<_> = exact.take(1).collect();
    let plan = plan.cloned().or_else(|| solver::search(site, &exact, true)).unwrap_or_default();
    let slack = site.terms.slack;
    for (first, others) in (-slack..=slack).flat_map(|a| (-slack..=slack).map(move |b| (a, b))) {
        let Attempt { entry: mut runner, mut lateness } = exact[0];
        lateness.fill(others);
        lateness[0] = first;
        let mut dots = Vec::new();
        let end = (0..).find_map(|tick| {
            let (press, hold) = plan.button(&lateness, tick);
            let progress = site.step(&mut runner, press, hold);
            dots.push((runner.at.pixel() * ZOOM, runner.body.feet.to_num::<i16>() * ZOOM));
            (progress != Progress::Going).then_some(progress)
        });
        for (x, y) in
            dots.into_iter().flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y - 1), (x + 1, y - 1)])
        {
            let index = usize::try_from(i32::from(y) * i32::from(width * ZOOM) + i32::from(x));
            if let Some(pixel) = index.ok().and_then(|index| image.get_mut(index)) {
                *pixel = if end == Some(Progress::Through) { THROUGH } else { FAILED };
            }
        }
    }
    Picture { width: (width * ZOOM) as usize, pixels: image }.save(path)
}

fn scenery(site: &Site, x: i16, y: i16) -> Rgb {
    let (column, height) = (site.track.at(x), pixels(y));
    let in_shelf = (column.shelf_top..column.shelf_top + Column::SLAB).contains(&height);
    let in_hazard = column.hazard.is_some_and(|hazard| {
        let (foot, size) = (column.perch() + pixels(hazard.foot(0).y), hazard.size());
        (x - Track::middle(x)).abs() < size.x && (foot - pixels(size.y)..foot).contains(&height)
    });
    if !column.pit && height >= column.surface(x)
        || height < column.ceiling
        || column.shelf.is_some() && in_shelf
    {
        ROCK[(x / COLUMN_WIDTH % 2) as usize]
    } else if in_hazard {
        HAZARD
    } else {
        SKY
    }
}
