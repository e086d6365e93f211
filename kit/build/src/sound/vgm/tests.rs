use super::*;
use crate::{
    res::{Res, Role},
    sound::{
        ops::{Event, FM_PAGE, NOTHING, PAGE, SAMPLE_RATE, cost_of_all},
        tuning::MASTER_HZ,
    },
};
use std::{fs, io::Write};

const END: [u8; 1] = [0x66];
const PAL_FM: u32 = 7_600_489;

/// A file as a tracker writes it, looping from the end of `intro`.
fn vgm(intro: &[u8], looped: &[u8]) -> Vec<u8> {
    let mut file = [&b"Vgm "[..], &[0; 60], intro, looped, &END].concat();
    let loop_point = if looped.is_empty() { 0 } else { 0x40 + intro.len() as u32 - 0x1C };
    let size = file.len() as u32 - 4;
    for (at, value) in
        [(4, size), (8, 0x160), (0x0C, 3_546_895), (0x1C, loop_point), (0x2C, PAL_FM)]
    {
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }
    file
}

fn wait(ticks: usize) -> Vec<u8> {
    vec![0x62; ticks]
}

fn fm(channel: u8, register: u8, value: u8) -> Vec<u8> {
    vec![0x52 + channel / 3, register + channel % 3, value]
}

fn pitch(channel: u8, pitch: u16) -> Vec<u8> {
    [fm(channel, 0xA4, (pitch >> 8) as u8), fm(channel, 0xA0, pitch as u8)].concat()
}

fn note(channel: u8, at: u16) -> Vec<u8> {
    let key = channel + channel / 3;
    [fm(0, 0x28, key), pitch(channel, at), fm(0, 0x28, 0xF0 | key)].concat()
}

/// Notes on all six channels, with every register of their operators set to `value`.
fn chord(value: u8) -> Vec<u8> {
    let timbre = |channel| (0x30..0x90).step_by(4).flat_map(move |at| fm(channel, at, value));
    (0..6).flat_map(|channel| timbre(channel).chain(note(channel, 0x2400))).collect()
}

/// The ticks after the lead-in, going round the loop.
fn played(tune: &Performance, ticks: usize) -> Vec<&Vec<Event>> {
    let again = tune.ticks[tune.loops_from.unwrap()..].iter().cycle();
    tune.ticks.iter().chain(again).skip(tune.lead_in).take(ticks).collect()
}

fn ticks_with(tune: &Performance, op: u8, ticks: usize) -> Vec<(usize, u8)> {
    let value = |(tick, events): (usize, &Vec<Event>)| {
        Some((tick, events.iter().find(|it| it[0] == op)?[1]))
    };
    played(tune, ticks).into_iter().enumerate().filter_map(value).collect()
}

#[test]
fn notes_keep_their_tick_and_find_their_instruments_loaded_each_time_round() {
    let looped = [chord(2), wait(20), chord(3), wait(20)].concat();
    let (tune, warning) = import(&vgm(&[chord(1), wait(20)].concat(), &looped), true).unwrap();
    let mut registers = [0; 256];
    tune.ticks[..tune.lead_in]
        .iter()
        .flatten()
        .for_each(|&[op, to]| registers[usize::from(op)] = to);
    for (tick, events) in played(&tune, 200).into_iter().enumerate() {
        assert!(cost_of_all(events) <= 76);
        let mut notes = 0;
        for &[op, value] in events {
            registers[usize::from(op)] = value;
            if let Some(channel) = (0..6).map(Channel::Fm).find(|it| it.note() == op) {
                let wanted = if tick == 0 { 1 } else { 3 - (tick / 20 % 2) as u8 };
                assert_eq!(registers[channel.setting(4).into()..][..20], [wanted; 20], "{tick}");
                notes += 1;
            }
        }
        assert_eq!(notes, if tick % 20 == 0 { 6 } else { 0 }, "{tick}");
    }
    assert_eq!(warning, None);
}

#[test]
fn a_slide_through_several_pages_of_pitches_is_in_tune_in_both_regions() {
    let pitches = Vec::from_iter((0..700).map(|step| 0x2000 + 60 + 2 * step).chain([0x27FF]));
    let slide = pitches.iter().flat_map(|&at| [pitch(0, at), wait(1)].concat());
    let file = vgm(&Vec::from_iter(note(0, 0x2000).into_iter().chain(wait(1)).chain(slide)), &[]);
    let tune = import(&file, true).unwrap().0;
    let steps = |pitch: u16| f64::from(u32::from(pitch & 0x7FF) << (pitch >> 11));
    for (events, &wanted) in played(&tune, 702)[1..].iter().zip(&pitches) {
        let place = match events[..] {
            [[_, place]] => usize::from(place),
            [[FM_PAGE, page], [_, place], [FM_PAGE, 0]] => {
                PAGE * usize::from(page) + usize::from(place)
            }
            _ => panic!("{events:?}"),
        };
        for (bytes, master) in tune.pitches[place].into_iter().zip(MASTER_HZ) {
            let ratio =
                steps(u16::from_be_bytes(bytes)) * master / 7.0 / steps(wanted) / f64::from(PAL_FM);
            assert!((1200.0 * ratio.log2()).abs() < 4.0, "{wanted:X}");
        }
    }
}

#[test]
fn a_tune_at_50_hz_keeps_its_tempo_and_loops_whole_with_no_loop_point() {
    let beat = [note(0, 0x2400), vec![0x63; 25]].concat();
    let tune = import(&vgm(&beat.repeat(4), &[]), true).unwrap().0;
    let ticks = ticks_with(&tune, Channel::Fm(1).note(), 300).into_iter().map(|(tick, _)| tick);
    assert!(ticks.eq((0..300).step_by(30)));
}

#[test]
fn a_jingle_plays_once_and_ends_after_its_last_note() {
    let file = vgm(&[vec![0x50, 0x90], wait(10), vec![0x50, 0x9F]].concat(), &wait(600));
    let jingle = import(&file, false).unwrap().0;
    assert!(jingle.loops_from.is_none() && jingle.ticks.len() < 60);
    assert_eq!(jingle.channels, Channel::Psg(0).mask());
}

#[test]
fn samples_are_stored_once_whether_streamed_or_written_level_by_level() {
    let levels = Vec::from_iter((0..2205_u32).map(|at| 88 + (at % 20 * 4) as u8));
    let block =
        [&[0x67, 0x66, 0][..], &2205_u32.to_le_bytes(), &levels, &fm(0, 0x2B, 0x80)].concat();
    let start = [&[0x92, 0][..], &11_025_u32.to_le_bytes(), &[0x95, 0, 0, 0, 0]].concat();
    let streamed = [start.clone(), wait(30), start, wait(6), vec![0x94, 0], wait(24)].concat();
    let write = |count: usize| [&[0xE0, 0, 0, 0, 0][..], &vec![0x84; count]].concat();
    let written = [write(2205), wait(18), write(1102), wait(24)].concat();
    for looped in [streamed, written] {
        let tune = import(&vgm(&block, &looped), true).unwrap().0;
        let events = ticks_with(&tune, Channel::DRUMS.setting(0), 90);
        assert_eq!(events, [(0, 0), (30, 0), (36, NOTHING), (60, 0)]);
        let [sample] = &tune.samples[..] else { panic!("{} samples", tune.samples.len()) };
        assert!((sample.bytes.len() as f64 / SAMPLE_RATE - 0.2).abs() < 0.005);
    }
}

fn zipped(file: &[u8]) -> Vec<u8> {
    let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zip.write_all(file).unwrap();
    zip.finish().unwrap()
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let after_a_second =
        |commands: &[u8]| vgm(&[&note(0, 0x2400)[..], &wait(60), commands].concat(), &[]);
    let good = after_a_second(&[]);
    let flood = Vec::from_iter((1..20).flat_map(|value| [chord(value), wait(1)].concat()));
    for (file, cause) in [
        (b"Furnace module".to_vec(), "not a VGM"),
        (good[..30].to_vec(), "cut short in its header"),
        (good[..100].to_vec(), "cut short: 100 of 137 bytes"),
        (zipped(&good)[..40].to_vec(), "cut short or damaged"),
        (after_a_second(&[0x61]), "cut short at 0:01.0"),
        (after_a_second(&[0x54, 0, 0]), "written for a YM2151"),
        (after_a_second(&[0xA2, 0, 0]), "a second YM2612"),
        (after_a_second(&[0x12]), "damaged: at 0:01.0"),
        (after_a_second(&[0x95, 0, 3, 0, 0]), "a sample that it lacks"),
        (after_a_second(&fm(0, 0x27, 0x80)), "at 0:01.0 it uses CSM"),
        (after_a_second(&flood), "at 0:01.1 it asks more than the driver can play"),
        (after_a_second(&[0x61, 0xFF, 0xFF].repeat(500)), "ten minutes"),
        (vgm(&wait(60), &[]), "no note"),
        (vgm(&wait(60), &note(0, 0x2400)), "shorter than a frame"),
    ] {
        let refusal = import(&file, true).err().map(|fault| fault.to_string());
        assert!(refusal.as_ref().is_some_and(|it| it.contains(cause)), "{cause}: {refusal:?}");
    }
    let warning = import(&after_a_second(&fm(1, 0x90, 8)), true).unwrap().1;
    assert!(warning.unwrap().contains("from 0:01.0 it uses SSG-EG"));
}

#[test]
fn a_mods_vgz_stands_in_for_the_song_of_its_name() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [plain, modded] = ["plain", "mod"].map(|name| folder.path().join(name));
    let song = "tempo 90\norder loop a\npart a\nfm1 kick:4".as_bytes();
    let file = vgm(&[note(0, 0x2400), wait(60)].concat(), &[]);
    for (root, name, bytes) in
        [(&plain, "theme.song", song), (&modded, "Theme.vgz", &zipped(&file))]
    {
        fs::create_dir_all(root.join("sound/tunes"))?;
        fs::write(root.join("sound/tunes").join(name), bytes)?;
    }
    let res = Res::new(plain, Some(modded.clone()));
    let survey = || res.survey(|| crate::sound::compile(&res, folder.path()));
    let note = "it is heard in place of sound/tunes/theme.song".to_owned();
    assert_eq!(survey()?[0].1, Role::Replaces(vec![note]));
    assert!(fs::read_to_string(folder.path().join("sound.rs"))?.contains("enum Tune { Theme }"));
    fs::write(modded.join("sound/tunes/theme.vgm"), file)?;
    assert!(survey().unwrap_err().to_string().contains("has the same name"));
    Ok(())
}
