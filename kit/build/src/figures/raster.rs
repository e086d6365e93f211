//! Draws posed shapes into a depth buffer, by sweeping spheres along them.

use crate::figures::body::{Kind, Posed};
use glam::{Vec2, Vec3};

/// Pixels between the spheres of a sweep.
const STRIDE: f32 = 0.4;
/// Bounds the work that a wildly long line can cause.
const MOST_STEPS: f32 = 256.0;
/// A thinner line would break up between pixel centres.
const THINNEST: f32 = 0.56;
/// Towards the light: above, a little to the right, and in front.
const LIGHT: Vec3 = Vec3::new(0.18, -0.76, 0.62);

/// The nearest surface at a pixel.
#[derive(Clone, Copy)]
pub struct Surface {
    pub nearness: f32,
    /// From -1, facing away from the light, to 1.
    pub light: f32,
    pub material: usize,
    pub group: usize,
    /// The side that a limb is on.
    pub side: Option<usize>,
    /// Whether this is a limb on the side that is turned away.
    pub far: bool,
}

pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub surfaces: Vec<Option<Surface>>,
}

/// Spheres from one knot to another, both included.
fn sweep(from: (Vec3, f32), to: (Vec3, f32)) -> impl Iterator<Item = (Vec3, f32)> {
    let steps = (from.0.distance(to.0) / STRIDE).ceil().min(MOST_STEPS);
    (0..=steps as usize).map(move |step| {
        let part = step as f32 / steps.max(1.0);
        (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
    })
}

impl Posed<'_> {
    /// Every sphere of the shape, with a plate's normal.
    fn spheres(&self, mut each: impl FnMut((Vec3, f32), Option<Vec3>)) {
        let hub = self.knots[0];
        if self.knots.len() == 1 {
            each(hub, None);
        }
        let plate = self.shape.kind == Kind::Plate;
        for pair in self.knots.windows(2).skip(usize::from(plate)) {
            let normal = (pair[0].0 - hub.0).cross(pair[1].0 - hub.0).normalize_or_zero();
            for rim in sweep(pair[0], pair[1]) {
                if plate {
                    sweep(hub, rim).for_each(|ball| each(ball, Some(normal * normal.z.signum())));
                } else {
                    each(rim, None);
                }
            }
        }
    }
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, surfaces: vec![None; width * height] }
    }

    /// The pixels left of, right of, above and below one, as far as they exist.
    pub fn around(&self, pixel: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let (x, y, width) = (pixel % self.width, pixel / self.width, self.width);
        let steps = [(x > 0, -1), (x + 1 < width, 1), (y > 0, -(width as isize))];
        let steps = steps.into_iter().chain([(y + 1 < self.height, width as isize)]);
        steps.filter(|step| step.0).map(move |step| pixel.wrapping_add_signed(step.1))
    }

    pub fn draw(&mut self, posed: &Posed) {
        let shape = posed.shape;
        let inverse = posed.axes.inverse();
        let rows = posed.axes.transpose();
        let reach = Vec2::new(rows.x_axis.length(), rows.y_axis.length());
        let thinnest = THINNEST / reach.max_element();
        let (ray, to_screen) = (inverse.z_axis, inverse.transpose());
        let far = shape.limb && posed.axes.y_axis.normalize_or_zero().z < -0.5;
        let side = shape.limb.then_some(posed.side);
        let size = Vec2::new(self.width as f32, self.height as f32);
        posed.spheres(|(centre, radius), flat| {
            let radius = radius.max(thinnest);
            let low = (centre.truncate() - reach * radius + 0.5).as_uvec2();
            let high = (centre.truncate() + reach * radius + 0.5).min(size).as_uvec2();
            for y in low.y..high.y {
                for x in low.x..high.x {
                    let surface = &mut self.surfaces[y as usize * self.width + x as usize];
                    let start = inverse * (Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0) - centre);
                    if shape.kind == Kind::Paint {
                        if let Some(surface) = surface
                            && surface.group == shape.group
                            && (start + ray * surface.nearness).length() < radius
                        {
                            surface.material = shape.material;
                        }
                        continue;
                    }
                    let middle = -start.dot(ray) / ray.length_squared();
                    let inside = radius * radius - (start + ray * middle).length_squared();
                    if inside <= 0.0 {
                        continue;
                    }
                    let nearness = middle + (inside / ray.length_squared()).sqrt();
                    if surface.is_none_or(|other| nearness > other.nearness) {
                        let normal = flat.unwrap_or(to_screen * (start + ray * nearness));
                        let light = normal.normalize_or_zero().dot(LIGHT);
                        let (material, group) = (shape.material, shape.group);
                        *surface = Some(Surface { nearness, light, material, group, side, far });
                    }
                }
            }
        });
    }

    /// Whether anything lies on the top row or on a side. The ground may cut the bottom.
    pub fn overflows(&self) -> bool {
        let rows = self.surfaces.chunks(self.width);
        let sides = rows.flat_map(|row| [&row[0], &row[self.width - 1]]);
        sides.chain(&self.surfaces[..self.width]).any(Option::is_some)
    }

    /// Empties the border, which the outline needs.
    pub fn crop(&mut self) {
        for (y, row) in self.surfaces.chunks_mut(self.width).enumerate() {
            (row[0], row[self.width - 1]) = (None, None);
            if y == 0 || y + 1 == self.height {
                row.fill(None);
            }
        }
    }
}
