//! Turns and projections. A figure faces +x, +y is its right side and +z is up.
//! Sines come from `libm`, so that every machine bakes the same bytes.

use glam::{Mat3, Vec2, Vec3};

/// Swaps a figure's right side for its left.
pub const MIRROR: Mat3 = Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0));

/// Ground seen any flatter would thin a shadow to a sliver.
const FLATTEST_GROUND: f32 = 0.5;

fn sin_cos(degrees: f32) -> (f32, f32) {
    libm::sincosf(degrees.to_radians())
}

/// Turns the nose to the right.
pub fn yaw(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z)
}

/// Lifts the nose.
pub fn pitch(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols(Vec3::new(cos, 0.0, sin), Vec3::Y, Vec3::new(-sin, 0.0, cos))
}

/// Lifts the right side.
pub fn roll(degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    Mat3::from_cols(Vec3::X, Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos))
}

/// From the world to the screen (right, down, nearness), for an eye `tilt` degrees above the level.
pub fn camera(tilt: f32) -> Mat3 {
    roll(90.0 - tilt)
}

/// From the world to its shadow on the screen. Each unit of height falls `light` along the ground.
pub fn shadow(tilt: f32, light: Vec2) -> Mat3 {
    let ground = Mat3::from_diagonal(Vec3::new(1.0, sin_cos(tilt).0.max(FLATTEST_GROUND), 1.0));
    ground * Mat3::from_cols(Vec3::X, Vec3::Y, light.extend(1.0))
}

/// Where a point is, with the axes that its children and shapes are measured along.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Vec3,
    pub axes: Mat3,
}

impl Place {
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.at + self.axes * offset
    }

    pub fn turned(self, turn: Mat3) -> Self {
        Self { axes: self.axes * turn, ..self }
    }

    /// A point that has shrunk to nothing shows none of what hangs on it.
    pub fn is_hidden(&self) -> bool {
        self.axes.determinant().abs() < 1e-4
    }
}
