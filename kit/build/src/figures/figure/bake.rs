//! Bakes a figure, a strip at a time.

use super::{Clip, Figure};
use crate::figures::{
    Strip,
    motion::{Moment, Pose},
    raster::Raster,
    space::{self, Place},
    view::View,
    words::position,
};
use anyhow::{Result, anyhow};
use glam::{Mat3, Vec2, Vec3};

/// The name of the coat that a figure has when none is named.
const PLAIN: &str = "plain";
/// The colour that darkens what lies under it, in the VDP's shadow mode.
const SHADOW: u8 = 15;
/// The coats that every figure has: its shadow, with the way that each unit of height falls.
const LIGHTS: [(&str, Vec2); 3] = [
    ("shadow", Vec2::new(-0.5, 0.5)),
    ("shadow-right", Vec2::new(0.5, 1.0 / 3.0)),
    ("shadow-down", Vec2::new(0.0, 0.5)),
];
/// A shadow takes the first of these lengths at which it fits the frame, or else falls straight down.
const SHADOW_LENGTHS: [f32; 5] = [1.0, 0.8, 0.6, 0.4, 0.2];

/// A figure in one pose and facing.
struct Sitting<'a> {
    figure: &'a Figure,
    view: &'a View,
    facing: f32,
    pose: Pose,
}

impl Figure {
    /// One clip, in one view and one coat.
    pub fn bake(&self, view: &str, clip: &str, coat: Option<&str>) -> Result<Strip> {
        self.strip(view, clip, coat).map_err(|cause| anyhow!("{}: {cause}", self.path))
    }

    /// The size of a strip's pictures and their number, if the figure has that strip.
    pub(crate) fn shape(
        &self,
        view: &str,
        clip: &str,
        coat: Option<&str>,
    ) -> Option<([usize; 2], usize)> {
        let view = self.views.get("view", view).ok()?;
        let &clip = view.clips.iter().find(|&&it| self.clips.names[it] == clip)?;
        let has = |coat| {
            coat == PLAIN
                || LIGHTS.iter().any(|light| light.0 == coat)
                || self.coats.get("coat", coat).is_ok()
        };
        coat.is_none_or(has)
            .then(|| (view.size, view.facings.len() * self.clips.items[clip].pictures))
    }

    fn strip(&self, view: &str, clip: &str, coat: Option<&str>) -> Result<Strip, String> {
        let view = self.views.get("view", view)?;
        let offered: Vec<_> = view.clips.iter().map(|&clip| &self.clips.names[clip]).collect();
        let clip = &self.clips.items[view.clips[position("clip of this view", clip, &offered)?]];
        let light = LIGHTS.iter().find(|light| Some(light.0) == coat).map(|light| light.1);
        let coat = match coat {
            Some(name) if light.is_none() && name != PLAIN => self.coats.get("coat", name)?,
            _ => &self.plain,
        };
        let ([width, height], [x, y]) = (view.size, view.origin);
        let (origin, facings) = ((x.into(), y.into()), view.facings.len());
        let mut strip = Strip { width, height, origin, facings, pictures: vec![], cropped: vec![] };
        for &facing in &view.facings {
            for picture in 0..clip.pictures {
                let pose = self.pose(view, clip, picture);
                let sitting = Sitting { figure: self, view, facing, pose };
                if let Some(light) = light {
                    strip.pictures.push(sitting.shadow(light));
                    continue;
                }
                let (mut raster, places) = sitting.draw(space::camera(view.tilt));
                if raster.overflows() {
                    strip.cropped.push(strip.pictures.len());
                }
                raster.crop();
                raster.tidy();
                let mut pixels = raster.ink(&coat.ramps);
                self.stamps.iter().for_each(|stamp| stamp.press(&places, &raster, &mut pixels));
                coat.finish(&raster, &mut pixels);
                strip.pictures.push(pixels);
            }
        }
        Ok(strip)
    }

    fn pose(&self, view: &View, clip: &Clip, picture: usize) -> Pose {
        let under = view.over.iter().chain(&clip.over).map(|&it| &self.clips.items[it].layer);
        let moment = Moment { picture, pictures: clip.pictures, looped: clip.looped };
        Pose::new(&self.skeleton, under.chain([&self.rest, &view.layer, &clip.layer]), moment)
    }
}

impl Sitting<'_> {
    fn draw(&self, projection: Mat3) -> (Raster, Vec<[Place; 2]>) {
        let Self { figure, view, facing, pose } = self;
        let at = Vec3::new(view.origin[0].into(), view.origin[1].into(), 0.0);
        let root = Place { at, axes: projection * space::yaw(*facing) * view.scale };
        let places = figure.skeleton.place(root, pose, |point, at| {
            if view.snapped.contains(&point) { at.truncate().round().extend(at.z) } else { at }
        });
        let mut raster = Raster::new(view.size[0], view.size[1]);
        let posed = figure.shapes.iter().flat_map(|shape| shape.posed(&places));
        posed.for_each(|posed| raster.draw(&posed));
        (raster, places)
    }

    fn shadow(&self, light: Vec2) -> Vec<u8> {
        let cast = |length: f32| self.draw(space::shadow(self.view.tilt, light * length)).0;
        let fits = |raster: &Raster| {
            !raster.overflows()
                && raster.surfaces.iter().rev().take(raster.width).all(Option::is_none)
        };
        let mut raster =
            SHADOW_LENGTHS.into_iter().map(cast).find(fits).unwrap_or_else(|| cast(0.0));
        raster.tidy();
        raster.surfaces.iter().map(|surface| surface.map_or(0, |_| SHADOW)).collect()
    }
}
