//! Times the sound driver's share of each vblank, on the real chips, through every tune.

use rimefang::sound::{Effect, Tune};
use rimekit::{
    audio::{Cues, Sequencer},
    clock::Region,
    hw::{Sound, debug},
};

/// All of most tunes. Here frames follow one another at once, so what is heard is a blur.
const FRAMES: u16 = 3600;
/// With so many frames of each tune, BlastEm is done before its clock starts afresh.
const FRAMES_WITH_EFFECTS: u16 = 1500;
const FRAMES_BETWEEN_EFFECTS: u16 = 15;

#[inline(never)]
fn play(name: &str, region: Region, frames: u16, mut cue: impl FnMut(u16, &mut Cues)) {
    let (mut sequencer, mut cues) = (Sequencer::new(region), Cues::new());
    debug::print(name.as_bytes());
    for frame in 0..frames {
        cue(frame, &mut cues);
        debug::time(|| {
            sequencer.take(&mut cues);
            sequencer.frame(&mut Sound);
        });
    }
}

pub fn measure() {
    let mut effects = Effect::ALL.iter().cycle();
    for &tune in Tune::ALL.iter().filter(|tune| tune.score().loops()) {
        let start = |frame, cues: &mut Cues| {
            if frame == 0 {
                cues.music(tune);
            }
        };
        play("music", Region::Ntsc, FRAMES, start);
        play("music on PAL", Region::Pal, FRAMES, start);
        play("music and effects", Region::Ntsc, FRAMES_WITH_EFFECTS, |frame, cues| {
            start(frame, cues);
            if frame % FRAMES_BETWEEN_EFFECTS == 1 {
                effects.by_ref().take(1).for_each(|&effect| cues.play(effect));
            }
        });
    }
}
