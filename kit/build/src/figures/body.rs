//! The spheres, thick lines and plates that dress a skeleton.

use crate::figures::{
    skeleton::Skeleton,
    space::{self, Place},
    words::{Line, Parsed, Words},
};
use glam::{Mat3, Vec3};

const MOST_KNOTS: usize = 12;
/// A plate is filled sphere by sphere, so a thick one would take too long.
const THICKEST_PLATE: f32 = 2.0;

/// A sphere hung on a point.
struct Knot {
    point: usize,
    offset: Vec3,
    radius: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Tapered lines from knot to knot.
    Solid,
    /// A flat fan of triangles around the first knot.
    Plate,
    /// Adds nothing, but gives its material to whatever of its group lies inside it.
    Paint,
}

pub struct Shape {
    pub group: usize,
    pub material: usize,
    pub kind: Kind,
    knots: Vec<Knot>,
    /// Makes spheres into ellipsoids, along the first knot's axes.
    squash: Vec3,
    /// Whether it hangs on a point that has a twin.
    pub limb: bool,
    both: bool,
    /// Copies around the points' z axes.
    ring: usize,
}

/// One copy of a shape, on the screen.
pub struct Posed<'a> {
    pub shape: &'a Shape,
    pub side: usize,
    /// Centres and radii.
    pub knots: Vec<(Vec3, f32)>,
    /// Takes a sphere of radius 1 to the screen.
    pub axes: Mat3,
}

impl Shape {
    pub fn parse(
        line: &Line,
        group: usize,
        skeleton: &Skeleton,
        materials: &[String],
    ) -> Parsed<Self> {
        let mut words = Words::of(line);
        let kinds = [("plate", Kind::Plate), ("paint", Kind::Paint)];
        let kind = kinds.iter().find(|kind| words.take(kind.0)).map_or(Kind::Solid, |kind| kind.1);
        let material = words.choice("material", materials)?;
        let mut knots: Vec<Knot> = vec![];
        while knots.is_empty() || words.take(">") {
            let point = match knots.last() {
                Some(last) if words.at_number() => last.point,
                _ => words.choice("point", &skeleton.names)?,
            };
            knots.push(Knot { point, offset: words.offset()?, radius: words.radius()? });
        }
        if knots.len() > MOST_KNOTS {
            return Err(words.fault(format!("a shape has at most {MOST_KNOTS} knots")));
        }
        let thick = knots.iter().any(|knot| knot.radius > THICKEST_PLATE);
        if kind == Kind::Plate && (knots.len() < 3 || thick) {
            return Err(words.fault(format!(
                "a plate needs three knots or more, of r{THICKEST_PLATE} at most"
            )));
        }
        let limb = knots.iter().any(|knot| skeleton.paired[knot.point]);
        let mut shape =
            Self { group, material, kind, knots, squash: Vec3::ONE, limb, both: limb, ring: 1 };
        while !words.is_empty() {
            match words.choice("shape's option", &["both", "squash", "ring"])? {
                0 => shape.both = true,
                1 => shape.squash = words.vector(0.05..=8.0)?,
                _ => shape.ring = words.number(2.0..=16.0)? as usize,
            }
        }
        Ok(shape)
    }

    pub fn posed<'a>(&'a self, places: &'a [[Place; 2]]) -> impl Iterator<Item = Posed<'a>> {
        let copies = (0..=usize::from(self.both))
            .flat_map(|side| (0..self.ring).map(move |step| (side, step)));
        copies.filter_map(move |(side, step)| {
            let turn = space::yaw(360.0 * step as f32 / self.ring as f32);
            let place = |knot: &Knot| places[knot.point][side].turned(turn);
            if self.knots.iter().any(|knot| place(knot).is_hidden()) {
                return None;
            }
            let knots = self.knots.iter().map(|knot| (place(knot).point(knot.offset), knot.radius));
            let axes = place(&self.knots[0]).axes * Mat3::from_diagonal(self.squash);
            Some(Posed { shape: self, side, knots: knots.collect(), axes })
        })
    }
}
