//! Touch-ups too small to render, such as eyes: a few pixels that follow a point.

use crate::figures::{
    raster::Raster,
    skeleton::Skeleton,
    space::Place,
    words::{Line, Parsed, Words},
};
use glam::{Vec2, Vec3};

/// How far under the surface, in pixels, a stamp's point may lie and still show.
const BURIED: f32 = 1.6;

pub struct Stamp {
    point: usize,
    offset: Vec3,
    both: bool,
    size: Vec2,
    /// Colours, by their distance from the stamp's middle.
    dots: Vec<(Vec2, u8)>,
}

impl Stamp {
    pub fn parse(line: &Line, skeleton: &Skeleton) -> Parsed<Self> {
        let mut words = Words::of(line);
        let rows: Vec<_> = words.word("the stamp's pixels")?.split('/').collect();
        let size = Vec2::new(rows[0].len() as f32, rows.len() as f32);
        let mut dots = vec![];
        for (y, row) in rows.iter().enumerate() {
            for (x, digit) in row.char_indices().filter(|dot| dot.1 != '.') {
                dots.push((Vec2::new(x as f32, y as f32) + 0.5 - size / 2.0, words.colour(digit)?));
            }
            if row.len() != rows[0].len() {
                return Err(words.fault("the stamp's rows differ in length"));
            }
        }
        let point = words.choice("point", &skeleton.names)?;
        let offset = words.offset()?;
        let both = words.take("both") || skeleton.paired[point];
        words.end()?;
        Ok(Self { point, offset, both, size, dots })
    }

    /// Stamps are drawn for a figure that faces right. They flip and turn with their point.
    pub fn press(&self, places: &[[Place; 2]], raster: &Raster, pixels: &mut [u8]) {
        let index = |at: Vec2| {
            let inside = at.min_element() >= 0.0 && at.x < raster.width as f32;
            Some(at.y as usize * raster.width + at.x as usize)
                .filter(|&pixel| inside && pixel < raster.surfaces.len())
        };
        for place in &places[self.point][..=usize::from(self.both)] {
            let at = place.point(self.offset);
            let surface = index(at.truncate()).and_then(|pixel| raster.surfaces[pixel]);
            let shows = surface.is_some_and(|it| it.nearness - at.z < BURIED);
            if place.is_hidden() || !shows {
                continue;
            }
            let up = place.axes.z_axis.truncate();
            let down = match up.x.abs() > up.y.abs() {
                true => Vec2::new(-up.x.signum(), 0.0),
                false => Vec2::new(0.0, -up.y.signum()),
            };
            let inward = if self.both { -place.axes.y_axis } else { Vec3::ZERO };
            let ahead = (place.axes.x_axis * 0.9 + inward).truncate().dot(-down.perp());
            let right = if ahead < -0.01 { down.perp() } else { -down.perp() };
            let half = (right * self.size.x + down * self.size.y).abs() / 2.0;
            // Ties round towards the nose, so that a pair of eyes stays symmetrical.
            let middle = (at.truncate() - half + right * 0.01).round() + half;
            for &(dot, colour) in &self.dots {
                if let Some(pixel) = index(middle + right * dot.x + down * dot.y)
                    && raster.surfaces[pixel].is_some()
                {
                    pixels[pixel] = colour;
                }
            }
        }
    }
}
