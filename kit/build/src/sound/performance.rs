//! The events of each tick of a piece, whether it was performed from a song or imported.

use super::{
    ops::{self, Channel, ChannelMask, Event, FASTEST_RELEASE, RELEASES},
    tuning::Tuned,
    wave::Sample,
};

const LOADS_A_TICK: usize = ops::MOST_IN_FULL as usize;
/// An effect loads beside the music, in the little that each frame has left.
const EFFECT_LOADS_A_TICK: usize = 3;

#[derive(Default)]
pub struct Performance {
    pub ticks: Vec<Vec<Event>>,
    pub loops_from: Option<usize>,
    pub lead_in: usize,
    pub reload: usize,
    pub pitches: Vec<Tuned>,
    pub samples: Vec<Sample>,
    pub channels: ChannelMask,
    pub priority: u8,
    pub steady_work: ops::Work,
}

impl Performance {
    /// Takes ticks that play the loop twice, `length` being the end of the first time. The second
    /// time is the one that repeats, from as early as it equals the first.
    pub fn close_loop(&mut self, from: usize, length: usize) {
        let (mut start, mut end) = (length, 2 * length - from);
        self.ticks.resize(end, Vec::new());
        while start > 0 && self.ticks[start - 1] == self.ticks[end - 1] {
            (start, end) = (start - 1, end - 1);
        }
        self.ticks.truncate(end);
        self.loops_from = Some(start);
    }

    /// Puts events before the first tick, over as many ticks as they need.
    pub fn open_with(&mut self, opening: &[Event]) {
        self.lead_in = opening.len().div_ceil(LOADS_A_TICK);
        self.ticks.splice(..0, opening.chunks(LOADS_A_TICK).map(<[Event]>::to_vec));
        self.loops_from = self.loops_from.map(|from| from + self.lead_in);
    }

    /// The same for an effect. Last comes all that it needs in order to start again while it sounds:
    /// the loads that its own ticks undo, and the ends of its notes.
    pub fn open_effect_with(&mut self, hushes: &[Event], loads: &[Event]) {
        let is_undone = |load: &Event| self.ticks.iter().flatten().any(|it| it[0] == load[0]);
        let (undone, lasting): (Vec<_>, Vec<_>) = loads.iter().copied().partition(is_undone);
        let [once, again] = [[hushes, &lasting], [&undone, hushes]].map(|events| {
            Vec::from_iter(events.concat().chunks(EFFECT_LOADS_A_TICK).map(<[Event]>::to_vec))
        });
        (self.lead_in, self.reload) = (once.len() + again.len(), again.len());
        self.ticks.splice(..0, [once, again].concat());
    }

    /// Gives each sample a tick of its own, since an effect waits for room for its heaviest.
    pub fn part_samples(&mut self) {
        let parted = |tick: Vec<Event>| {
            let (sample, rest): (Vec<_>, Vec<_>) =
                tick.into_iter().partition(|event| event[0] == Channel::VOICE.setting(0));
            if sample.is_empty() || rest.is_empty() {
                vec![[sample, rest].concat()]
            } else {
                vec![sample, rest]
            }
        };
        self.ticks = std::mem::take(&mut self.ticks).into_iter().flat_map(parted).collect();
    }
}

/// Silences every channel at once, and undoes what only an imported tune can have done.
pub fn clean_slate() -> Vec<Event> {
    let mut events = Channel::ALL.map(Channel::hush).to_vec();
    for channel in (0..6).map(Channel::Fm) {
        events.extend(RELEASES.map(|place| [channel.setting(place), FASTEST_RELEASE]));
    }
    events.extend(ops::PLAIN_NOISE);
    events.push([ops::THIRD_CHANNEL_MODE, 0]);
    events
}
