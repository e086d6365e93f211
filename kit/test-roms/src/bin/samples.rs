//! Plays a sampled 1 kHz tone under the heaviest frames that a game can make.
//!
//! A starts the tone as an effect, and B as music, with as many FM writes as a song may have. C
//! starts a silent sample, to keep the other voice busy, and Up the tone an octave down. Left
//! starts an imported tune, and Right an effect that borrows its channel. Start pauses.
//! While Down is held, frames are late.
#![no_std]
#![no_main]

use core::hint::black_box;
use rimekit::{
    audio::Cues,
    gfx::{
        Cell, Colour, Even, Frame, Level, PaletteLine, Point, Sprite, SpriteSize, Tile, Tiles,
        Words,
    },
    hw::Console,
    input::{Buttons, Input},
};
use sound::{Effect, Tune};

rimekit::entry!(main);
rimekit::resources!();

/// Half of all that a vblank can move beside the sprites and the palettes.
static BALLAST: Even<[u8; 2840]> = Even([0; _]);

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues, mut input) = (Frame::default(), Cues::default(), Input::default());
    frame.palettes.set_brightness(Level::FULL);
    for blue in (0..8).cycle() {
        let pad = input.pads[0];
        match pad.pressed {
            Buttons::A => cues.play(Effect::Tone),
            Buttons::B => cues.music(Tune::Tone),
            Buttons::C => cues.play(Effect::Hush),
            Buttons::UP => cues.play(Effect::LowTone),
            Buttons::LEFT => cues.music(Tune::Tracked),
            Buttons::RIGHT => cues.play(Effect::Beep),
            Buttons::START => cues.pause(),
            _ => {}
        }
        for home in [Tile(4), Tile(200)] {
            assert!(frame.put_tiles(&Tiles { pixels: Words::new(&BALLAST), home }));
        }
        let sprite = Sprite { size: SpriteSize::new(1, 1), cell: Cell::BLANK };
        frame.sprites.extend((0..80).map(|place| (Point::new(8, 2 * place), sprite)));
        frame.palettes.line(PaletteLine::Zero)[1] = Colour::new(0, 0, blue);
        for line in (16..208).step_by(16) {
            assert!(frame.splits.colours(
                line,
                PaletteLine::Zero,
                2,
                &[Colour::new(blue, 0, 0); 2]
            ));
        }
        for _ in 0..if pad.held.contains(Buttons::DOWN) { 900 } else { 250 } {
            black_box(black_box(i16::MIN + 1).checked_div(black_box(3)));
        }
        input.advance(console.present(&mut frame, &mut cues));
    }
    unreachable!("the colours go round for ever")
}
