//! A `scenery.toml`: how a backdrop moves.

use anyhow::{Context, Result, bail, ensure};
use rimekit_build::{art::OwnKind, res::Res};
use serde::Deserialize;

pub const KIND: OwnKind =
    OwnKind { name: "scenery", rust_type: "crate::ui::scenery::Scenery", compile: expression };

const SCREEN_ROWS: u32 = 28;
const TALLEST_WAVE: u8 = 8;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenery {
    fog: String,
    bands: Vec<Band>,
    #[serde(default)]
    cycle: Vec<u8>,
    #[serde(default)]
    weather: Weather,
    #[serde(default)]
    life: Life,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Band {
    rows: u8,
    speed: u8,
    drift: i8,
    spread: u8,
    ripple: u8,
    sway: u8,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Weather {
    dx: i8,
    dy: i8,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Life {
    y: u8,
    dx: i8,
}

/// The Rust expression for the scenery in `file`.
fn expression(res: &Res, file: &str) -> Result<String> {
    res.toml::<Scenery>(file)?.expression().with_context(|| res.path(file).display().to_string())
}

impl Scenery {
    fn expression(&self) -> Result<String> {
        let Self { fog, bands, cycle, weather, life } = self;
        let &[red @ b'0'..=b'7', green @ b'0'..=b'7', blue @ b'0'..=b'7'] = fog.as_bytes() else {
            bail!("`fog` is `{fog}`; a colour is three digits from 0 to 7");
        };
        let [red, green, blue] = [red, green, blue].map(char::from);
        let rows: u32 = bands.iter().map(|band| u32::from(band.rows)).sum();
        ensure!(rows == SCREEN_ROWS, "the bands have {rows} rows; the screen has {SCREEN_ROWS}");
        ensure!(bands.iter().all(|band| band.rows > 0), "a band has no rows");
        for (nth, band) in (1..).zip(bands) {
            let moves = [band.spread, band.ripple, band.sway].iter().filter(|&&it| it != 0).count();
            ensure!(moves <= 1, "band {nth} may have only one of `spread`, `ripple` and `sway`");
            let wave = band.ripple.max(band.sway);
            ensure!(
                wave <= TALLEST_WAVE,
                "band {nth} has waves of {wave}; the most is {TALLEST_WAVE}"
            );
        }
        ensure!(cycle.iter().all(|&index| index < 32), "the indices in `cycle` are 0 to 31");
        Ok(format!(
            "{{ use crate::ui::scenery::*; \
             Scenery {{ fog: Colour::new({red}, {green}, {blue}), bands: &{bands:?}, cycle: &{cycle:?}, \
             weather: Point::new({}, {}), life: {life:?} }} }}",
            weather.dx, weather.dy
        ))
    }
}
