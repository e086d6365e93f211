//! Turns the chips' state on each tick into events, keeping every tick within the driver's time.
//!
//! A tracker changes several instruments in the instant of their notes. Here the notes keep their
//! tick, and the changes move back into the ticks before. Only if those are full does a note wait.

use super::{
    chips::{Chips, Pitch},
    log::Clocks,
};
use crate::sound::{
    ops::{
        self, Channel, Event, FM_PAGE, NOISE_KIND, OPERATOR_PITCHES, PAGE, PANNING, PSG_PAGE,
        PSG_SILENT, THIRD_CHANNEL_MODE, THIRD_TONE_LEVEL, TIMBRE, VIBRATO_ON,
    },
    performance::{Performance, clean_slate},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// What a tick may cost: about 10,000 cycles with its codes, or this many registers.
const MOST_COST: u32 = 76;
pub const MOST_WRITES: usize = 19;
/// In ticks: how long before its time a change may come, and how long after it a note.
const MOST_EARLY: usize = 12;
pub const MOST_LATE: usize = 4;
const ALL_KEYS: u8 = 0xF0;
/// Places in a timbre that change together: a new algorithm with the old levels can be very loud.
const MIX: [usize; 6] = [0, 1, 2, 3, PANNING - 1, PANNING];

/// An op and its value. A pitch's is its place among all the pages.
type Write = (u8, usize);

#[derive(Clone, Copy, Default)]
struct Lane {
    /// The keys that were pressed and have not been sent.
    struck: u8,
    /// The tick of the latest note that has been sent.
    attack: Option<usize>,
    late: usize,
}

pub struct Schedule {
    performance: Performance,
    /// What is loaded before the first tick.
    loads: Vec<Event>,
    costs: Vec<u32>,
    places: BTreeMap<Pitch, usize>,
    /// Each op's latest value, and its tick.
    sent: [Option<(usize, usize)>; 256],
    lanes: BTreeMap<Channel, Lane>,
}

impl Schedule {
    pub fn new(states: &[Chips], clocks: Clocks) -> Self {
        // The commonest pitches go on the first page, which needs no turning.
        let mut counts = BTreeMap::from_iter(states[0].pitches().map(|pitch| (pitch, 0)));
        for pair in states.windows(2) {
            let changed = pair[0].pitches().zip(pair[1].pitches()).filter(|(old, new)| old != new);
            changed.for_each(|(_, pitch)| *counts.entry(pitch).or_default() += 1);
        }
        let mut pitches = Vec::from_iter(counts.keys().copied());
        pitches.sort_by_key(|pitch| Reverse(counts[pitch]));
        let tuned = pitches.iter().map(|pitch| pitch.tuned(clocks)).collect();
        let mut schedule = Self {
            performance: Performance { pitches: tuned, ..Performance::default() },
            loads: Vec::new(),
            costs: Vec::new(),
            places: pitches.into_iter().zip(0..).collect(),
            sent: [None; 256],
            lanes: Channel::ALL[1..].iter().map(|&channel| (channel, Lane::default())).collect(),
        };
        for channel in 0..6 {
            let Some(first) = states.iter().find(|it| it.fm[channel].struck != 0) else { continue };
            let ops = (0..TIMBRE).map(|place| Channel::Fm(channel as u8).setting(place));
            schedule.loads.extend(ops.zip(first.timbre(channel)).map(Event::from));
        }
        for [op, value] in [clean_slate(), schedule.loads.clone()].concat() {
            schedule.sent[usize::from(op)] = Some((value.into(), 0));
        }
        schedule
    }

    fn value(&self, op: u8) -> Option<usize> {
        self.sent[usize::from(op)].map(|(value, _)| value)
    }

    fn change(&self, op: u8, value: impl Into<usize>) -> Option<Write> {
        let value = value.into();
        (self.value(op) != Some(value)).then_some((op, value))
    }

    /// A pitch beyond the first page turns to its own, and back.
    fn events(writes: &[Write]) -> Vec<Event> {
        let mut events = Vec::new();
        for &(op, value) in writes {
            match (ops::takes_pitch(op), (value / PAGE) as u8, (value % PAGE) as u8) {
                (true, page @ 1.., place) => {
                    events.extend([[FM_PAGE, page], [op, place], [FM_PAGE, 0]])
                }
                _ => events.push([op, value as u8]),
            }
        }
        events
    }

    fn cost(writes: &[Write]) -> u32 {
        ops::cost_of_all(&Self::events(writes))
    }

    fn put(&mut self, tick: usize, writes: &[Write]) {
        self.costs[tick] += Self::cost(writes);
        self.performance.ticks[tick].extend(Self::events(writes));
        writes.iter().for_each(|&(op, value)| self.sent[usize::from(op)] = Some((value, tick)));
    }

    fn psg_notes(&self, tone: u8, want: &Chips) -> Vec<Write> {
        let (channel, level) = (Channel::Psg(tone), want.psg_level(tone.into()));
        let mut levels = vec![self.change(channel.setting(0), level)];
        let mut needs_pitch = level != PSG_SILENT;
        if channel == Channel::NOISE {
            let noise = want.psg_level(3);
            needs_pitch |= noise != PSG_SILENT && want.noise & 3 == 3;
            levels = vec![
                self.change(channel.setting(NOISE_KIND), want.noise)
                    .filter(|_| noise != PSG_SILENT),
                self.change(channel.setting(THIRD_TONE_LEVEL), level),
                self.change(channel.setting(0), noise),
            ];
        }
        let place = self.places[&Pitch::Psg(want.periods[usize::from(tone)])];
        let mut writes =
            Vec::from_iter(self.change(channel.pitch(), place).filter(|_| needs_pitch));
        // The driver needs the channel's page to restore its tone after an effect.
        let page = channel.setting(PSG_PAGE);
        if !writes.is_empty() && self.value(page).unwrap_or(0) != place / PAGE {
            writes.insert(0, (page, place / PAGE));
        }
        writes.extend(levels.into_iter().flatten());
        writes
    }

    /// A note brings all that an effect or a jingle may have changed, and the driver does not restore.
    fn fm_notes(&self, number: u8, want: &Chips) -> Vec<Write> {
        let (channel, voice) = (Channel::Fm(number), &want.fm[usize::from(number)]);
        let Lane { struck, attack, .. } = self.lanes[&channel];
        let mut writes = Vec::new();
        if struck == 0 && attack.is_none() {
            return writes;
        }
        let renew =
            |op, value: usize| self.change(op, value).or((struck != 0).then_some((op, value)));
        let place = |pitch| self.places[&Pitch::Fm(pitch)];
        if channel == Channel::Fm(2) && want.third_mode != 0 {
            writes.extend(renew(THIRD_CHANNEL_MODE, want.third_mode.into()));
            let pitches = OPERATOR_PITCHES.into_iter().zip(want.operator_pitches);
            writes.extend(pitches.filter_map(|(op, pitch)| renew(op, place(pitch))));
        } else if channel == Channel::Fm(2) {
            writes.extend(self.change(THIRD_CHANNEL_MODE, 0_u8));
        }
        let (keys_op, keys) = (channel.hush()[0], voice.keys | struck);
        let held = self.value(keys_op).unwrap_or(0) as u8;
        if held & struck != 0 {
            writes.push((keys_op, (held & !struck).into()));
        }
        if struck != 0 && keys == ALL_KEYS {
            writes.push((channel.note(), place(voice.pitch)));
        } else {
            writes.extend(renew(channel.pitch(), place(voice.pitch)));
            writes.extend(renew(keys_op, keys.into()));
        }
        writes
    }

    /// Changes some of a timbre, on the latest tick with room. Returns whether there was one.
    fn load(&mut self, number: u8, places: &[usize], want: &Chips) -> bool {
        let (channel, timbre) = (Channel::Fm(number), want.timbre(number.into()));
        let Lane { struck, attack, .. } = self.lanes[&channel];
        // Until its first note a channel keeps what was loaded, but samples need their panning.
        let matters =
            |&&place: &&usize| struck != 0 || attack.is_some() || (number, place) == (0, PANNING);
        let change = |&place: &usize| self.change(channel.setting(place), timbre[place]);
        let writes = Vec::from_iter(places.iter().filter(matters).filter_map(change));
        let now = self.costs.len() - 1;
        let earlier = writes.iter().filter_map(|&(op, _)| Some(self.sent[usize::from(op)]?.1));
        let earliest = earlier
            .chain(attack.map(|tick| tick + 1))
            .fold(now.saturating_sub(MOST_EARLY), usize::max);
        let cost = Self::cost(&writes);
        let tick = (earliest..=now).rfind(|&tick| self.costs[tick] + cost <= MOST_COST);
        tick.map(|tick| self.put(tick, &writes)).is_some() || writes.is_empty()
    }

    /// The vibrato's speed, which an effect or a jingle may have set to the usual one.
    fn vibrato(&self, want: &Chips) -> Option<Write> {
        let ([op, usual], speed) = (VIBRATO_ON, want.vibrato?);
        let sways = |it: usize| want.fm[it].struck != 0 && want.timbre(it)[PANNING] & 0x37 != 0;
        self.change(op, speed)
            .or((speed != usual && (0..6).any(sways)).then_some((op, speed.into())))
    }

    /// Adds a tick, on which a sample may start or stop. `None` if a channel has fallen too far behind.
    pub fn follow(&mut self, want: &Chips, sample: Option<u8>) -> Option<()> {
        let now = self.costs.len();
        self.costs.push(0);
        self.performance.ticks.push(Vec::new());
        let sample = sample.map(|place| (Channel::DRUMS.setting(0), place.into()));
        self.performance.channels |= sample.map_or(0, |_| Channel::DRUMS.mask());
        self.put(now, &Vec::from_iter(sample.into_iter().chain(self.vibrato(want))));
        for (number, voice) in (0..).zip(&want.fm) {
            self.lanes.entry(Channel::Fm(number)).or_default().struck |= voice.struck;
        }
        let mut order = Channel::ALL[1..].to_vec();
        order.sort_by_key(|channel| Reverse(self.lanes[channel].late));

        // The notes take their room first, and are put last, after their timbres.
        let (mut notes, mut behind) = (Vec::new(), Vec::new());
        for &channel in &order {
            let writes = match channel {
                Channel::Psg(tone) => self.psg_notes(tone, want),
                Channel::Fm(number) => self.fm_notes(number, want),
                Channel::Pcm(_) => continue,
            };
            if self.costs[now] + Self::cost(&writes) <= MOST_COST {
                self.costs[now] += Self::cost(&writes);
                notes.push((channel, writes));
            } else {
                behind.push(channel);
            }
        }
        // What would be most heard on the note before is placed first, nearest to its own note.
        let others = Vec::from_iter(4..PANNING - 1);
        for places in [&MIX[..]].into_iter().chain(others.chunks(1)) {
            for &channel in &order {
                if let Channel::Fm(number) = channel
                    && !self.load(number, places, want)
                {
                    behind.push(channel);
                }
            }
        }
        for (channel, writes) in notes {
            self.costs[now] -= Self::cost(&writes);
            if self.lanes[&channel].struck == 0 || !behind.contains(&channel) {
                self.sound(channel, &writes);
            }
        }
        for (channel, lane) in &mut self.lanes {
            lane.late = if behind.contains(channel) { lane.late + 1 } else { 0 };
        }
        self.lanes.values().all(|lane| lane.late <= MOST_LATE).then_some(())
    }

    fn sound(&mut self, channel: Channel, writes: &[Write]) {
        let now = self.costs.len() - 1;
        self.put(now, writes);
        if let (Channel::Fm(_), Some(&(op, pitch))) = (channel, writes.last())
            && op == channel.note()
        {
            self.sent[usize::from(channel.pitch())] = Some((pitch, now));
            self.sent[usize::from(channel.hush()[0])] = Some((ALL_KEYS.into(), now));
        }
        if !writes.is_empty() {
            self.performance.channels |= channel.mask();
        }
        let lane = self.lanes.entry(channel).or_default();
        if std::mem::take(&mut lane.struck) != 0 {
            lane.attack = Some(now);
        }
    }

    /// The ticks, and what must be loaded before them.
    pub fn finish(mut self) -> (Performance, Vec<Event>) {
        // Effects wait for a light tick, and must find one in every three.
        let steady = self.costs.windows(3).filter_map(|costs| costs.iter().min()).max();
        // A code holds about three events.
        self.performance.steady_work = steady.map_or(0, |cost| cost + cost / 3) as ops::Work;
        (self.performance, self.loads)
    }
}
