//! A map without end. A plane is only 512 pixels wide and wraps round, so each column of blocks
//! is painted just before it comes into sight.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    clock::Clock,
    gfx::{Cell, Frame, Level, PaletteLine, Plane, Point, SCREEN_ROWS, SCREEN_WIDTH, Spot},
    hw::Console,
};

rimekit::entry!(main);
rimekit::resources!();

/// A block is two cells each way.
const BLOCK_PIXELS: u16 = 16;
/// How many blocks high the ground is in each column, round and round.
const HEIGHTS: [u8; 32] = [
    2, 2, 2, 3, 3, 4, 4, 4, 3, 0, 0, 2, 2, 5, 5, 6, 6, 3, 3, 3, 1, 1, 1, 0, 0, 4, 4, 3, 3, 2, 1, 1,
];

/// Paints the column that starts at `x`. Returns false if this frame has no time left for it.
fn paint(frame: &mut Frame, x: u16) -> bool {
    let height = HEIGHTS[usize::from(x / BLOCK_PIXELS) % HEIGHTS.len()];
    let top = usize::from(SCREEN_ROWS - 2 * height);
    let at = Spot::new((x / 8) as u8, 0);
    let Some(cells) = frame.stage_rows(Plane::Front, at, 2, SCREEN_ROWS) else { return false };
    for (row, pair) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        // ground.png has a block of earth, and then one under snow.
        let [earth_left, earth_right, snow_left, snow_right] = art::GROUND.cells[row % 2];
        *pair = match row.checked_sub(top) {
            None => [Cell::BLANK; 2],
            Some(0 | 1) => [snow_left, snow_right],
            Some(_) => [earth_left, earth_right],
        };
    }
    true
}

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_tiles(&art::TILES);
    frame.load_map(&art::LAKE, Plane::Back, Spot::default());
    [*frame.palettes.line(PaletteLine::One)] = art::GROUND_COLOURS;
    [*frame.palettes.line(PaletteLine::Two)] = art::LAKE_COLOURS;

    let (mut clock, mut camera, mut painted) = (Clock::default(), 0_u16, 0_u16);
    loop {
        frame.scroll(Point::new(camera as i16, 0), Point::new(camera as i16 / 4, 0));
        let is_due = |x: u16| x.wrapping_sub(camera) <= SCREEN_WIDTH as u16;
        while is_due(painted) && paint(&mut frame, painted) {
            painted = painted.wrapping_add(BLOCK_PIXELS);
        }
        // The picture stays dark, and the camera still, until all is in place.
        if frame.is_loaded() && !is_due(painted) {
            frame.palettes.set_brightness(Level::FULL);
            clock.set_region(console.region());
            camera = camera.wrapping_add(2 * u16::from(clock.next_frame()));
        }
        console.present(&mut frame, &mut cues);
    }
}
