//! How a figure is looked at: the frame, the eye's height, the facings, and changes of build.

use crate::figures::{
    file,
    motion::Layer,
    skeleton::Skeleton,
    words::{ANY, Fault, Line, Parsed, Words},
};
use toml::Spanned;

const LARGEST_SIDE: usize = 128;
const MOST_FACINGS: usize = 16;

pub struct View {
    pub size: [usize; 2],
    pub origin: [i16; 2],
    pub tilt: f32,
    pub scale: f32,
    pub facings: Vec<f32>,
    pub layer: Layer,
    /// The clips that play under all of this view's.
    pub over: Vec<usize>,
    /// Points that keep to whole pixels, so that a face does not shimmer as it bobs.
    pub snapped: Vec<usize>,
    pub clips: Vec<usize>,
}

/// The position among `names` of the name on each line.
pub fn choices(kind: &str, lines: &[Line], names: &[String]) -> Parsed<Vec<usize>> {
    let choice = |line| {
        let mut words = Words::of(line);
        let choice = words.choice(kind, names)?;
        words.end().map(|()| choice)
    };
    lines.iter().map(choice).collect()
}

impl View {
    pub fn parse(
        spanned: &Spanned<file::View>,
        skeleton: &Skeleton,
        clips: &[String],
    ) -> Parsed<Self> {
        let typed = spanned.get_ref();
        let view = Self {
            size: typed.size,
            origin: typed.origin,
            over: choices("clip", &typed.over, clips)?,
            tilt: typed.tilt,
            scale: typed.scale.unwrap_or(1.0),
            facings: typed.facings.clone().unwrap_or(vec![0.0]),
            layer: Layer::parse(&typed.keys, 0.0, skeleton)?,
            snapped: choices("point", &typed.snap, &skeleton.names)?,
            clips: choices("clip", &typed.clips, clips)?,
        };
        let rules = [
            (
                view.size.iter().all(|&side| side % 8 == 0 && (8..=LARGEST_SIDE).contains(&side)),
                format!("a size is two multiples of 8, up to {LARGEST_SIDE}"),
            ),
            (
                view.origin.iter().all(|&at| ANY.contains(&at.into())),
                format!("the origin is from {} to {}", ANY.start(), ANY.end()),
            ),
            ((0.0..=90.0).contains(&view.tilt), "the tilt is from 0 to 90 degrees".to_owned()),
            ((0.1..=8.0).contains(&view.scale), "the scale is from 0.1 to 8".to_owned()),
            (
                (1..=MOST_FACINGS).contains(&view.facings.len())
                    && view.facings.iter().all(|angle| ANY.contains(angle)),
                format!("a view has 1 to {MOST_FACINGS} facings, in degrees"),
            ),
        ];
        let broken = rules.into_iter().find(|rule| !rule.0);
        broken.map_or(Ok(view), |rule| Err(Fault::at(spanned, rule.1)))
    }
}
