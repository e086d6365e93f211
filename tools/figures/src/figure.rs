//! A whole figure: read from its file, checked, and baked a strip at a time.

use crate::{
    Strip,
    body::{Kind, Shape},
    coat::Coat,
    file::{self, File, Named},
    ink::Ramp,
    motion::{Layer, Moment, Pose},
    raster::Raster,
    skeleton::Skeleton,
    space::{self, Place},
    stamp::Stamp,
    view::{View, choices},
    words::{Fault, Parsed, position},
};
use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3};
use rimefang_res::Res;
use toml::Spanned;

const MOST_PICTURES: usize = 32;
/// The colour that darkens what lies under it, in the VDP's shadow mode.
const SHADOW: u8 = 15;
/// The coats that every figure has: its shadow, with the way that each unit of height falls.
const LIGHTS: [(&str, Vec2); 3] = [
    ("shadow", Vec2::new(-0.5, 0.5)),
    ("shadow-noon", Vec2::new(0.0, 0.25)),
    ("shadow-dusk", Vec2::new(0.5, 0.5)),
];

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

pub struct Figure {
    path: String,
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
                shapes.push(Shape::parse(line, group, &skeleton, &materials.names)?);
            }
        }
        shapes.sort_by_key(|shape| shape.kind == Kind::Paint);
        let clips: Vec<_> = file.clips.keys().cloned().collect();
        let plain = Coat::plain(materials.items);
        let stamps = file.stamps.iter().map(|line| Stamp::parse(line, &skeleton));
        Ok(Self {
            path,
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

    /// The coats that the file names.
    pub fn coats(&self) -> &[String] {
        &self.coats.names
    }

    pub fn bake(&self, view: &str, clip: &str, coat: Option<&str>) -> Result<Strip> {
        self.strip(view, clip, coat).map_err(|cause| anyhow!("{}: {cause}", self.path))
    }

    fn strip(&self, view: &str, clip: &str, coat: Option<&str>) -> Result<Strip, String> {
        let view = self.views.get("view", view)?;
        let offered: Vec<_> = view.clips.iter().map(|&clip| &self.clips.names[clip]).collect();
        let clip = &self.clips.items[view.clips[position("clip of this view", clip, &offered)?]];
        let light = LIGHTS.iter().find(|light| Some(light.0) == coat).map(|light| light.1);
        let coat = match coat {
            Some(name) if light.is_none() => self.coats.get("coat", name)?,
            _ => &self.plain,
        };
        let (frame, projection) = match light {
            Some(light) => (view.shadow_frame, space::shadow(view.tilt, light)),
            None => (view.frame, space::camera(view.tilt)),
        };
        let ([width, height], [x, y]) = (frame.size, frame.origin);
        let (origin, facings) = ((x.into(), y.into()), view.facings.len());
        let mut strip = Strip { width, height, origin, facings, pictures: vec![], cropped: vec![] };
        for &facing in &view.facings {
            let axes = projection * space::yaw(facing) * view.scale;
            let root = Place { at: Vec3::new(x.into(), y.into(), 0.0), axes };
            for picture in 0..clip.pictures {
                let places = self.places(root, view, clip, picture);
                let mut raster = Raster::new(width, height);
                let posed = self.shapes.iter().flat_map(|shape| shape.posed(&places));
                posed.for_each(|posed| raster.draw(&posed));
                if light.is_none() && raster.crop() {
                    strip.cropped.push(strip.pictures.len());
                }
                raster.tidy();
                strip.pictures.push(match light {
                    Some(_) => raster.surfaces.iter().map(|it| it.map_or(0, |_| SHADOW)).collect(),
                    None => self.paint(&raster, &places, coat),
                });
            }
        }
        Ok(strip)
    }

    fn places(&self, root: Place, view: &View, clip: &Clip, picture: usize) -> Vec<[Place; 2]> {
        let under = clip.over.iter().map(|&under| &self.clips.items[under].layer);
        let layers = under.chain([&self.rest, &view.layer, &clip.layer]);
        let moment = Moment { picture, pictures: clip.pictures, looped: clip.looped };
        self.skeleton.place(root, &Pose::new(&self.skeleton, layers, moment), |point, at| {
            if view.snapped.contains(&point) { at.truncate().round().extend(at.z) } else { at }
        })
    }

    fn paint(&self, raster: &Raster, places: &[[Place; 2]], coat: &Coat) -> Vec<u8> {
        let mut pixels = raster.ink(&coat.ramps);
        self.stamps.iter().for_each(|stamp| stamp.press(places, raster, &mut pixels));
        coat.finish(raster, &mut pixels);
        pixels
    }
}
