//! A figure's TOML file, as it is typed.

use crate::figures::words::Line;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub type Named<T> = BTreeMap<String, T>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub palette: Option<String>,
    #[serde(default)]
    pub points: Vec<Line>,
    #[serde(default)]
    pub rest: Vec<Line>,
    #[serde(default)]
    pub stamps: Vec<Line>,
    pub materials: Named<Line>,
    pub body: Named<Vec<Line>>,
    pub views: Named<Spanned<View>>,
    pub clips: Named<Spanned<Clip>>,
    #[serde(default)]
    pub coats: Named<Coat>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct View {
    pub size: [usize; 2],
    pub origin: [i16; 2],
    pub clips: Vec<Line>,
    #[serde(default)]
    pub tilt: f32,
    pub scale: Option<f32>,
    pub facings: Option<Vec<f32>>,
    #[serde(default)]
    pub keys: Vec<Line>,
    #[serde(default)]
    pub snap: Vec<Line>,
    #[serde(default)]
    pub over: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    pub pictures: Option<usize>,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub lag: f32,
    #[serde(default)]
    pub over: Vec<Line>,
    #[serde(default)]
    pub keys: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    #[serde(default)]
    pub materials: Named<Line>,
    pub recolour: Option<Line>,
    #[serde(default)]
    pub dither: bool,
}
