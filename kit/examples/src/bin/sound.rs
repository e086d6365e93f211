//! Tunes, a jingle and effects, from the text files, the WAV and the tracker's VGM in `res/sound/`.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, SCREEN_ROWS, Spot},
    hw::Console,
    input::{Buttons, Input},
};
use sound::{Effect, Tune};

rimekit::entry!(main);
rimekit::resources!();

/// A button, what it does in words, and its cue.
type Key = (Buttons, &'static str, fn(&mut Cues));

const KEYS: [Key; 7] = [
    (Buttons::A, "A     an effect on the PSG", |cues| cues.play(Effect::Jump)),
    (Buttons::B, "B     an effect on the FM chip", |cues| cues.play(Effect::Coin)),
    (Buttons::C, "C     a jingle; the tune waits", |cues| cues.jingle(Tune::Fanfare)),
    (Buttons::RIGHT, "Right a sample", |cues| cues.play(Effect::Yelp)),
    (Buttons::LEFT, "Left  a tune from a tracker", |cues| cues.music(Tune::Tracked)),
    (Buttons::DOWN, "Down  pause", Cues::pause),
    (Buttons::UP, "Up    go on", Cues::resume),
];

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_built_in_font();
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = SCREEN_ROWS;
    for (row, (_, words, _)) in (7..).step_by(2).zip(KEYS) {
        frame.window.print(Spot::new(4, row), &Font::BUILT_IN, words);
    }

    cues.music(Tune::Theme);
    let mut input = Input::default();
    loop {
        input.advance(console.present(&mut frame, &mut cues));
        for (button, _, cue) in KEYS {
            if input.pads[0].pressed.contains(button) {
                cue(&mut cues);
            }
        }
    }
}
