//! Proves that neither a hit nor a frenzy leaves a wolf where it cannot live.
//!
//! Both guard the wolf, and a guard ends only in a rest. So it is enough that a guarded wolf lives
//! wherever it is, and that every end of a guard has it standing before the next phrase's plan begins.

use super::site::{MARGIN, Runner, Site, Terms};
use anyhow::{Result, bail, ensure};
use rimefang::run::{
    body::{Body, Controls, Events},
    composer::REST_END,
    track::{Column, Slope},
    units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
};

/// Higher than any throw and a jump in the air can take a wolf.
const HIGHEST: i16 = -128;

fn guarded(mut body: Body) -> Body {
    body.guarded = true;
    body
}

/// Puts a guarded wolf at every fourth pixel of a site, at every slab's height down to the bottom of
/// its pits, and lets it run on. Returns how many there were.
pub fn lives_anywhere(site: &Site) -> Result<usize> {
    let mut cases = 0;
    for (x, feet) in
        (0..site.end).step_by(4).flat_map(|x| (0..=224).step_by(16).map(move |y| (x, y)))
    {
        let (mut at, mut body) = (Distance::at_pixel(x), guarded(Body::plummeting(pixels(feet))));
        // Once it has landed it is a wolf that another case begins with.
        while at.pixel() < site.end
            && !(body.is_grounded() && body.feet <= site.track.at(at.pixel()).level)
        {
            at = site.track.advance(at);
            let events = body.step(Controls::default(), &site.track, at);
            ensure!(!events.intersects(Events::DIED), "a guarded wolf from {x}, {feet} died");
        }
        cases += 1;
    }
    Ok(cases)
}

/// A rest of HUNT's shortest kind that climbs or drops by `slabs`, and then a pit.
fn rest(level: Height, slabs: i16, pace: Pace, end: u8) -> Site {
    let flat = |level| Column { resting: true, ..Column::flat(level, pace) };
    let slope = if slabs < 0 { Slope::Up } else { Slope::Down };
    let ramp = (1..=slabs.abs())
        .map(|step| Column { slope, ..flat(level + Column::SLAB * step * slabs.signum()) });
    let last = level + Column::SLAB * slabs;
    let pit = |level| Column { pit: true, ..Column::flat(level, pace) };
    let columns = [pit(level)].into_iter().chain([flat(level); REST_END as usize]).chain(ramp);
    let columns = columns.chain(std::iter::repeat_n(flat(last), end.into())).chain([pit(last)]);
    Site::of_columns(level, columns, Terms::fair(pace))
}

/// Tries every place and height at which a guard can run out before or in a rest.
fn ends_in_time(site: &Site) -> Result<usize> {
    let (start, handover) = (2 * COLUMN_WIDTH, site.end - COLUMN_WIDTH - MARGIN);
    let standing = Body::standing(site.track.at(handover).level);
    let mut cases = 0;
    for grains in 2 * start as u16..2 * handover as u16 {
        let at = Distance(Pace::GRAIN * grains);
        let ground = site.track.at(at.pixel()).surface(at.pixel());
        let in_the_air =
            (HIGHEST..ground.to_num()).step_by(4).map(|feet| Body::plummeting(pixels(feet)));
        for body in in_the_air.chain([Body::standing(ground)]) {
            let mut wolf = Runner { at, body: guarded(body) };
            let mut was_in_haven = false;
            while wolf.at.pixel() < handover {
                was_in_haven |= site.track.is_haven(wolf.at.pixel());
                wolf.body.drop_guard(&site.track, wolf.at);
                wolf.at = site.track.advance(wolf.at);
                let events = wolf.body.step(Controls::default(), &site.track, wolf.at);
                ensure!(!events.intersects(Events::DIED), "a wolf from {at:?} died in a rest");
            }
            // A guard that runs out past the haven lasts to the next; one from before it must end.
            let goes_on = wolf.body.guarded && !was_in_haven && at.pixel() >= start + COLUMN_WIDTH;
            ensure!(
                goes_on || wolf.body == standing,
                "a guard from {at:?} ends in {:?}",
                wolf.body
            );
            cases += 1;
        }
    }
    Ok(cases)
}

/// For every pace, and every climb and drop that a rest can have. An idle wolf that enters a rest
/// running is among the cases, so this also proves the rests themselves.
pub fn prove_ends() -> Result<usize> {
    let mut cases = 0;
    for pace in Pace::ALL {
        for slabs in -3..=4 {
            let level = if slabs > 0 { Column::HIGHEST } else { Column::LOWEST };
            cases += ends_in_time(&rest(level, slabs, pace, REST_END))?;
        }
    }
    Ok(cases)
}

/// Shows that the proof can fail.
pub fn refuse_a_shorter_rest() -> Result<String> {
    match ends_in_time(&rest(Column::LOWEST, 0, Pace::TOP, REST_END - 1)) {
        Ok(_) => bail!("a rest too short to end a guard in is accepted"),
        Err(_) => Ok("a rest of 3 columns is refused: a guard cannot end in it".into()),
    }
}
