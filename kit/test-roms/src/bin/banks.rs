//! Fills vblanks with maps, of which the first lies across a multiple of 128 KiB in the ROM, each
//! time cut at another place. A makes them whole rows, and B takes the same cells from before the cut.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Even, Frame, Level, PaletteLine, Picture, Plane, Spot, Words},
    hw::Console,
    input::Buttons,
};

rimekit::entry!(main);
rimekit::resources!();

const BANK: usize = 128 << 10;
/// The cells repeat after this many bytes. It divides a map, and no row.
const PERIOD: usize = 14;
const MAP_BYTES: usize = 16 * 28 * 2;

/// Long enough to hold a bank's end with room on both sides, wherever it is linked.
static CELLS: Even<[u8; BANK + 3 * MAP_BYTES]> = Even({
    let (mut bytes, mut done) = ([0; _], 0);
    while done < PERIOD {
        [bytes[done], bytes[done + 1]] = (art::WALL.tiles.home.0 + done as u16).to_be_bytes();
        done += 2;
    }
    while done < bytes.len() {
        let (filled, rest) = bytes.split_at_mut(done);
        let more = if done < rest.len() { done } else { rest.len() };
        rest.split_at_mut(more).0.copy_from_slice(filled.split_at(more).0);
        done += more;
    }
    bytes
});

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    *frame.palettes.line(PaletteLine::Zero) = art::COLOURS;
    frame.palettes.set_brightness(Level::FULL);
    frame.load_tiles(&art::WALL.tiles);
    let first = CELLS.0.as_ptr().addr();
    let bank_end = (first + 2 * MAP_BYTES).next_multiple_of(BANK) - first;
    let (mut held, mut head) = (Buttons::empty(), 0);
    loop {
        if frame.is_loaded() {
            head = if head == MAP_BYTES { 0 } else { head + 16 };
            let start = bank_end - head - if held.contains(Buttons::B) { MAP_BYTES } else { 0 };
            for (nth, start) in (0..).zip([start, 0, 0]) {
                let (columns, at) = match held.contains(Buttons::A) {
                    true => (64, Spot::new(0, 7 * nth)),
                    false => (16, Spot::new(16 * nth, 0)),
                };
                let cells = Words::part(&CELLS, start, MAP_BYTES);
                frame.load_map(&Picture { cells, columns, ..art::WALL }, Plane::Back, at);
            }
        }
        [held, _] = console.present(&mut frame, &mut cues);
    }
}
