//! Named points, each hung on a parent or bent between two others.

use crate::figures::{
    motion::Pose,
    space::{MIRROR, Place},
    words::{ANY, Line, Parsed, Words},
};
use glam::{Mat3, Vec3};

/// A figure's right side, then its left.
pub const SIDES: [usize; 2] = [0, 1];

enum Joint {
    /// It moves with `parent` and turns with `guide`, which is usually the same point.
    Child { parent: usize, offset: Vec3, guide: usize },
    /// A knee between two bones of length `bone`. It bends forwards, or backwards if negative.
    Between { top: usize, foot: usize, bone: f32 },
}

pub struct Skeleton {
    /// The first is `root`, on the ground at the picture's origin.
    pub names: Vec<String>,
    /// Whether each point has a twin on the left side.
    pub paired: Vec<bool>,
    /// For each point after the root.
    joints: Vec<Joint>,
}

impl Skeleton {
    pub fn parse(lines: &[Line]) -> Parsed<Self> {
        let (mut names, mut paired, mut joints) = (vec!["root".to_owned()], vec![false], vec![]);
        for line in lines {
            let mut words = Words::of(line);
            let name = words.word("the point's name")?.to_lowercase();
            if names.contains(&name) {
                return Err(words.fault(format!("there is already a point `{name}`")));
            }
            let between = words.take("between");
            let parent = words.choice("point listed above", &names)?;
            joints.push(if between {
                let foot = words.choice("point listed above", &names)?;
                Joint::Between { top: parent, foot, bone: words.number(ANY)? }
            } else {
                let offset = words.offset()?;
                let guided = words.take("like");
                let guide =
                    if guided { words.choice("point listed above", &names)? } else { parent };
                Joint::Child { parent, offset, guide }
            });
            paired.push(words.take("both") || paired[parent]);
            names.push(name);
            words.end()?;
        }
        Ok(Self { names, paired, joints })
    }

    /// Every point's place on each side. `settle` may move a point before its children follow it.
    pub fn place(
        &self,
        root: Place,
        pose: &Pose,
        settle: impl Fn(usize, Vec3) -> Vec3,
    ) -> Vec<[Place; 2]> {
        let mut places: Vec<[Place; 2]> = Vec::with_capacity(self.names.len());
        for point in 0..self.names.len() {
            let on = |side: usize| {
                let rest = match point.checked_sub(1) {
                    Some(joint) => self.joints[joint].rest(|other| places[other][side]),
                    None => root,
                };
                let (shift, turn) = pose.of(point, side);
                Place { at: settle(point, rest.point(shift)), axes: rest.axes * turn }
            };
            let right = on(0);
            places.push([right, if self.paired[point] { on(1) } else { right.turned(MIRROR) }]);
        }
        places
    }
}

impl Joint {
    fn rest(&self, place: impl Fn(usize) -> Place) -> Place {
        match *self {
            Self::Child { parent, offset, guide } => {
                Place { at: place(parent).point(offset), ..place(guide) }
            }
            Self::Between { top, foot, bone } if !place(top).is_hidden() => {
                let top = place(top);
                let half = Mat3::inverse(&top.axes) * (place(foot).at - top.at) / 2.0;
                let bend = (bone * bone - half.length_squared()).max(0.0).sqrt().copysign(bone);
                let forward = Vec3::new(-half.z, 0.0, half.x).normalize_or_zero();
                Place { at: top.point(half + forward * bend), ..top }
            }
            Self::Between { top, .. } => place(top),
        }
    }
}
