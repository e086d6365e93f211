//! Poses keyed over time. Layers add up, so a gait can play under a turn of the head.

use crate::figures::{
    skeleton::{SIDES, Skeleton},
    space,
    words::{ANY, Line, Parsed, Words},
};
use glam::{Mat3, Vec3};

const CHANNELS: [&str; 10] =
    ["x", "y", "z", "yaw", "pitch", "roll", "grow", "long", "wide", "tall"];

/// Evenly spaced keys for one channel of one point.
#[derive(Clone)]
struct Track {
    point: usize,
    /// Both, if none.
    side: Option<usize>,
    channel: usize,
    keys: Vec<f32>,
}

/// Tracks that share a clock.
#[derive(Clone)]
pub struct Layer {
    tracks: Vec<Track>,
    /// The part of a cycle by which the left side runs ahead of the right.
    lag: f32,
}

/// How far through a clip a picture is.
#[derive(Clone, Copy)]
pub struct Moment {
    pub picture: usize,
    pub pictures: usize,
    pub looped: bool,
}

/// Each channel of each side of each point.
pub struct Pose(Vec<[[f32; CHANNELS.len()]; 2]>);

impl Layer {
    pub fn parse(lines: &[Line], lag: f32, skeleton: &Skeleton) -> Parsed<Self> {
        let mut tracks = vec![];
        for line in lines {
            let mut words = Words::of(line);
            let side = ["right", "left"].iter().position(|side| words.take(side));
            let point = words.choice("point", &skeleton.names)?;
            if side.is_some() && !skeleton.paired[point] {
                return Err(words.fault("only a point marked `both` has a left and a right"));
            }
            loop {
                let channel = words.choice("channel", &CHANNELS)?;
                let mut keys = vec![words.number(ANY)?];
                while words.at_number() {
                    keys.push(words.number(ANY)?);
                }
                tracks.push(Track { point, side, channel, keys });
                if words.is_empty() {
                    break;
                }
            }
        }
        Ok(Self { tracks, lag })
    }
}

impl Track {
    /// A Catmull-Rom curve through the keys.
    fn at(&self, moment: Moment, lag: f32) -> f32 {
        let count = self.keys.len() as i32;
        let time = if moment.looped {
            (moment.picture as f32 / moment.pictures as f32 + lag) * count as f32
        } else {
            (moment.picture as i32 * (count - 1)) as f32 / (moment.pictures - 1).max(1) as f32
        };
        let [a, b, c, d] = [-1, 0, 1, 2].map(|step| {
            let key = time.floor() as i32 + step;
            self.keys[if moment.looped { key.rem_euclid(count) } else { key.clamp(0, count - 1) }
                as usize]
        });
        let part = time - time.floor();
        let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + part * (3.0 * (b - c) + d - a);
        b + part / 2.0 * (c - a + part * curve)
    }
}

impl Pose {
    pub fn new<'a>(
        skeleton: &Skeleton,
        layers: impl IntoIterator<Item = &'a Layer>,
        moment: Moment,
    ) -> Self {
        let mut points = vec![[[0.0; CHANNELS.len()]; 2]; skeleton.names.len()];
        for layer in layers {
            for track in &layer.tracks {
                for side in SIDES.into_iter().filter(|&s| track.side.is_none_or(|only| only == s)) {
                    points[track.point][side][track.channel] +=
                        track.at(moment, layer.lag * side as f32);
                }
            }
        }
        Self(points)
    }

    /// How far a point has moved from rest, and how it is turned and stretched.
    pub fn of(&self, point: usize, side: usize) -> (Vec3, Mat3) {
        let [x, y, z, yaw, pitch, roll, grow, long, wide, tall] = self.0[point][side];
        let stretch = ((Vec3::new(long, wide, tall) + 1.0) * (grow + 1.0)).max(Vec3::ZERO);
        let turn = space::yaw(yaw) * space::pitch(pitch) * space::roll(roll);
        (Vec3::new(x, y, z), turn * Mat3::from_diagonal(stretch))
    }
}
