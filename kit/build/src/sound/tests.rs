use super::{ops::Channel, wave::Wave, *};

const INSTRUMENTS: &str = "fm sine\nalgorithm 7\nop4 1 0 0 31 0 0 0 15 0\nvibrato 20 9\n\
    fm drum like sine\nop4 2 0 9 31 20 0 0 15 0\nnote c2\npsg beep\nlevels 2:3 6\nrelease 3";

fn with_song<T>(text: &str, look: impl FnOnce(&song::Piece) -> Parsed<T>) -> Parsed<T> {
    let mut band = Band { instruments: instrument::parse(INSTRUMENTS)?, ..Band::default() };
    band.add_sample("Drum", Wave { levels: vec![0.5; 2000], rate: 22_050.0 });
    look(&song::song(text, &band)?)
}

/// A piece's score and its pitches.
fn compile_alone(piece: &song::Piece) -> Parsed<String> {
    let mut data = Data::default();
    let rust = score::score(&perform(piece, false)?, &mut data) + &data.rust("");
    Ok(format!("{rust} {:?}", data.bytes))
}

/// The start, length and pitch of each note.
fn notes(body: &str, channel: Channel) -> Vec<(usize, usize, i32)> {
    let read = |piece: &song::Piece| {
        Ok(piece.tracks[&channel]
            .iter()
            .map(|note| (note.start, note.length, note.pitch))
            .collect())
    };
    with_song(&format!("tempo 90\norder a\npart a\n{body}"), read).unwrap()
}

#[test]
fn notes_rests_ties_and_repeats_fall_on_their_ticks() {
    assert_eq!(
        notes("fm1 @sine A4:2 . [ bb3:1 - ]2 drum", Channel::Fm(0)),
        [(0, 20, 69), (40, 20, 58), (60, 20, 58), (80, 10, 36)]
    );
}

#[test]
fn a_short_line_repeats_and_follows_the_chords() {
    let body = "chords Am:4 G/B:4\nfm1 from=e2 R:2 R+12\nfm2 from=c4 1:2 3\nfm3 echo fm2 5";
    let pitches =
        |channel| notes(body, Channel::Fm(channel)).iter().map(|n| n.2).collect::<Vec<_>>();
    assert_eq!(pitches(0), [45, 57, 47, 59]);
    assert_eq!(pitches(1), [60, 69, 62, 71]);
    assert_eq!(notes(body, Channel::Fm(2)), [(50, 20, 60), (70, 10, 69)]);
}

#[test]
fn a_song_reads_alike_however_it_was_typed() {
    let compiled = |text| with_song(text, compile_alone).unwrap();
    assert_eq!(
        compiled("tempo 112.5\norder a\npart a\nfm1 @sine [ f#4:8 bb4 | ]2"),
        compiled(
            "# Mine\n\n TEMPO\t112,5 \nOrder A\nPart A\nFM1  @Sine [F♯4:8 Bb4|]2  # twice\n\n"
        )
    );
}

#[test]
fn a_loop_plays_what_the_song_written_out_would() {
    let parts = "part a\nfm1 @sine c4:8\npsg1 @beep e4:8\n\
        part b\nfm1 drum:2 @sine soft=6 g4:6 ~a4:8\npsg1 @beep .:9 g4:7\nfm2 .:12 @sine c3:2 drum";
    let play = |order| {
        with_song(&format!("tempo 150\norder {order}\n{parts}"), |piece| perform(piece, false))
            .unwrap()
    };
    let (looped, written_out) = (play("a loop b"), play("a b b b b b"));
    let again = looped.ticks[looped.loops_from.unwrap()..].iter().cycle();
    assert!(looped.ticks.iter().chain(again).take(450).eq(&written_out.ticks[..450]));
}

#[test]
fn every_note_in_range_is_within_ten_cents_in_both_regions() {
    for (region, clock) in [53_693_175.0, 53_203_424.0].into_iter().enumerate() {
        for note in 12..=108 {
            let cents = |hertz: f64| 1200.0 * (hertz / 440.0).log2() - 100.0 * f64::from(note - 69);
            let fm = u16::from_be_bytes(tuning::tune(Channel::Fm(0), note.into()).unwrap()[region]);
            let number = f64::from(u32::from(fm & 0x7FF) << (fm >> 11));
            assert!(cents(number * clock / 1008.0 / 2_097_152.0).abs() < 2.0, "{note}");
            if (45..=87).contains(&note) {
                let [low, high] = tuning::tune(Channel::Psg(0), note.into()).unwrap()[region];
                let period = f64::from(high) * 16.0 + f64::from(low);
                assert!(cents(clock / 480.0 / period).abs() < 10.0, "{note}");
                assert!(tuning::psg_is_in_tune(note.into()));
            }
        }
    }
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let check = |fault: text::Fault, line, cause: &str| {
        assert!(fault.line == line && fault.cause.contains(cause), "{fault:?}");
    };
    for (body, cause) in [
        ("fm1 @sine h4", "`h4` is not a note"),
        ("fm1 @tuba c4", "no instrument `tuba`"),
        ("fm1 @beep c4", "fm1 needs an FM instrument"),
        ("fm7 @sine c4", "`fm7` is none of"),
        ("fm1 @sine c4:15 |", "15 steps into bar 1"),
        ("fm1 @sine c4:3", "3 steps do not divide the part's 16"),
        ("fm1 @sine c4:0", "not a number from 1 to 255"),
        ("fm1 @sine R:16", "needs a `chords` line"),
        ("fm1 @sine . ~c4", "must follow a note"),
        ("fm1 @sine [ c4", "has no `]`"),
        ("fm1 @sine [[[ c4 ]64 ]64 ]64", "at most 4096 words"),
        ("fm1 echo fm5 3", "`fm5` has no notes"),
        ("pcm gong", "nor the name of a WAV in sound/samples/"),
        ("pcm @drum c4>c5:16", "cannot glide or sweep"),
        ("pcm c4", "pcm needs a sample"),
        ("pcm drum\nfm1 drum", "`pcm` or `fm1`, not both"),
        ("chords Cq", "is not a chord"),
        ("psg1 @beep c2", "out of the range of psg1"),
        ("psg1 @beep b7", "too high"),
        ("psg1 @beep é4", "is not a note"),
    ] {
        let text = format!("tempo 120\norder a\npart a\nfm2 @sine c4:16\n\n{body}");
        check(with_song(&text, compile_alone).unwrap_err(), 6, cause);
    }
    check(with_song("tempo 120\norder a", compile_alone).unwrap_err(), 2, "no part `a`");
    check(with_song("", compile_alone).unwrap_err(), 1, "needs a `tempo`");
    check(instrument::parse("fm a\n\nop1 1 0 200").unwrap_err(), 3, "write `op1 MULTIPLE");
    let effect = song::effects("effect zap 3\nfm1 c4", &Default::default()).err();
    check(effect.unwrap(), 2, "an effect's channels are fm5, fm6, psg2, noise, pcm");
}

/// 1 kHz, at half of full scale.
fn wav(rate: u32, bits: u16, is_float: bool, channels: u16, seconds: f64) -> Vec<u8> {
    use hound::{SampleFormat, WavSpec, WavWriter};
    let sample_format = if is_float { SampleFormat::Float } else { SampleFormat::Int };
    let spec = WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for index in 0..(f64::from(rate) * seconds) as u32 * u32::from(channels) {
        let time = f64::from(index / u32::from(channels)) / f64::from(rate);
        let level = 0.5 * (std::f64::consts::TAU * 1000.0 * time).sin();
        match is_float {
            true => writer.write_sample(level as f32),
            false => writer.write_sample((level * 2_f64.powi(i32::from(bits) - 1)).round() as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn a_wav_of_any_usual_rate_and_depth_gives_the_same_sound() {
    for rate in [8_000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000] {
        for (bits, is_float, channels) in
            [(8, false, 1), (16, false, 2), (24, false, 1), (32, true, 2)]
        {
            let sample = Wave::read(&wav(rate, bits, is_float, channels, 0.1)).unwrap().sample(1.0);
            assert_eq!(sample.is_half_rate, rate == 8_000);
            assert!((6..=7).contains(&sample.ticks()));
            let step = 1000.0 * if sample.is_half_rate { 2.0 } else { 1.0 } / ops::SAMPLE_RATE;
            for (index, &byte) in sample.bytes.iter().enumerate().take(700).skip(20) {
                let wanted = 64.0 * (std::f64::consts::TAU * step * index as f64).sin();
                assert!((f64::from(byte as i8) - wanted).abs() < 1.6, "{rate} Hz, {bits} bits");
            }
            assert_eq!((sample.bytes.first(), sample.bytes.last()), (Some(&0), Some(&0)));
        }
    }
}

#[test]
fn an_octave_down_takes_no_more_rom() {
    let wave = Wave::read(&wav(44_100, 16, false, 1, 0.1)).unwrap();
    let [low, plain] = [0.5, 1.0].map(|speed| wave.sample(speed));
    assert!(low.bytes == plain.bytes && low.is_half_rate && !plain.is_half_rate);
}

#[test]
fn a_wav_that_cannot_be_played_is_refused_with_the_cause() {
    let good = wav(8_000, 16, false, 1, 0.1);
    let mut compressed = good.clone();
    compressed[20] = 0x11;
    for (file, cause) in [
        (wav(8_000, 8, false, 1, 10.5), "it lasts 10.50 s, and the limit for a sample is 10 s"),
        (wav(8_000, 8, false, 1, 0.0), "no sound"),
        (b"ID3 and then an MP3".to_vec(), "not a plain WAV"),
        (compressed, "with no compression"),
        (good[..500].to_vec(), "cut short"),
    ] {
        let refusal = Wave::read(&file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
