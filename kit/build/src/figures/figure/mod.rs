//! A whole figure: read from its file and checked.

use crate::{
    figures::{
        body::{Kind, Shape},
        coat::Coat,
        file::{self, File, Named},
        ink::Ramp,
        motion::Layer,
        skeleton::Skeleton,
        stamp::Stamp,
        view::{View, choices},
        words::{Fault, Parsed, position},
    },
    res::Res,
};
use anyhow::Result;
use toml::Spanned;

mod bake;

const MOST_PICTURES: usize = 32;
const MOST_SHAPES: usize = 200;

struct Clip {
    pictures: usize,
    looped: bool,
    layer: Layer,
    /// The clips that play under this one.
    over: Vec<usize>,
}

/// Things with their names, in the same order.
struct List<T> {
    names: Vec<String>,
    items: Vec<T>,
}

/// A creature: its skeleton, shapes, clips, views and coats.
pub struct Figure {
    path: String,
    /// The file in `res/` whose colours the indices mean.
    pub palette: String,
    skeleton: Skeleton,
    rest: Layer,
    /// Paint comes last.
    shapes: Vec<Shape>,
    stamps: Vec<Stamp>,
    plain: Coat,
    coats: List<Coat>,
    clips: List<Clip>,
    views: List<View>,
}

impl<T> List<T> {
    fn parse<U>(typed: &Named<U>, parse: impl FnMut(&U) -> Parsed<T>) -> Parsed<Self> {
        let items = typed.values().map(parse).collect::<Parsed<_>>()?;
        Ok(Self { names: typed.keys().cloned().collect(), items })
    }

    fn get(&self, kind: &str, name: &str) -> Result<&T, String> {
        Ok(&self.items[position(kind, name, &self.names)?])
    }
}

impl Clip {
    fn parse(spanned: &Spanned<file::Clip>, skeleton: &Skeleton, all: &[String]) -> Parsed<Self> {
        let typed = spanned.get_ref();
        let pictures = typed.pictures.unwrap_or(1);
        if !(1..=MOST_PICTURES).contains(&pictures) || !(-1.0..=1.0).contains(&typed.lag) {
            let cause = format!("a clip has 1 to {MOST_PICTURES} pictures, and a lag from -1 to 1");
            return Err(Fault::at(spanned, cause));
        }
        let layer = Layer::parse(&typed.keys, typed.lag, skeleton)?;
        Ok(Self { pictures, looped: !typed.once, layer, over: choices("clip", &typed.over, all)? })
    }
}

impl Figure {
    /// Reads `figures/<name>.toml`.
    pub fn load(res: &Res, name: &str) -> Result<Self> {
        let name = format!("figures/{name}.toml");
        match Self::parse(&res.toml(&name)?, res.path(&name).display().to_string()) {
            Ok(figure) => Ok(figure),
            Err(Fault { offset, cause }) => {
                let breaks = res.text(&name)?.bytes().take(offset).filter(|&b| b == b'\n').count();
                Err(res.fault(&name, breaks + 1, cause))
            }
        }
    }

    fn parse(file: &File, path: String) -> Parsed<Self> {
        let skeleton = Skeleton::parse(&file.points)?;
        let materials = List::parse(&file.materials, Ramp::parse)?;
        let mut shapes = vec![];
        for (group, lines) in file.body.values().enumerate() {
            for line in lines {
                if shapes.len() == MOST_SHAPES {
                    return Err(Fault::at(
                        line,
                        format!("a figure has at most {MOST_SHAPES} shapes"),
                    ));
                }
                shapes.push(Shape::parse(line, group, &skeleton, &materials.names)?);
            }
        }
        shapes.sort_by_key(|shape| shape.kind == Kind::Paint);
        let clips: Vec<_> = file.clips.keys().cloned().collect();
        let plain = Coat::plain(materials.items);
        let stamps = file.stamps.iter().map(|line| Stamp::parse(line, &skeleton));
        Ok(Self {
            path,
            palette: format!("palettes/{}.png", file.palette.as_deref().unwrap_or("cast")),
            rest: Layer::parse(&file.rest, 0.0, &skeleton)?,
            shapes,
            stamps: stamps.collect::<Parsed<_>>()?,
            coats: List::parse(&file.coats, |coat| plain.changed(coat, &materials.names))?,
            clips: List::parse(&file.clips, |clip| Clip::parse(clip, &skeleton, &clips))?,
            views: List::parse(&file.views, |view| View::parse(view, &skeleton, &clips))?,
            plain,
            skeleton,
        })
    }

    /// Each view with each of its clips.
    pub fn strips(&self) -> impl Iterator<Item = (&str, &str)> {
        self.views.names.iter().zip(&self.views.items).flat_map(|(name, view)| {
            view.clips.iter().map(|&clip| (name.as_str(), self.clips.names[clip].as_str()))
        })
    }
}
