//! The fault screen: what happened, where, and the seed that brings it back.

use crate::{
    gfx::{Colour, Font, Frame, Level, PaletteLine, SCREEN_ROWS, Spot},
    hw::{self, Console},
    status::{self, PANIC, REPORT_BYTES},
};
use core::{
    fmt::{Arguments, Write},
    panic::PanicInfo,
};
use heapless::String;

const FONT: Font = Font::BUILT_IN;
const MARGIN: u8 = 3;
const LINE_LENGTH: usize = 34;
const REPORT_ROWS: core::ops::Range<u8> = 7..21;

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    let (file, line) = info.location().map_or(("?", 0), |place| (place.file(), place.line()));
    stop(PANIC, format_args!("panic at {file}:{line}\n{}", info.message()))
}

// SAFETY: it is defined here alone; the start-up code calls it for every exception.
#[unsafe(no_mangle)]
extern "C" fn rimekit_fault(vector: u32, place: u32) -> ! {
    let vector = vector as u16;
    stop(vector, format_args!("{} near ${place:06X}", status::fault_name(vector)))
}

fn stop(code: u16, what: Arguments) -> ! {
    hw::mask_interrupts();
    if hw::status::faulted() {
        // The fault screen itself has failed; the first report stands.
        hw::halt();
    }
    hw::status::begin_fault(code);
    let mut report = String::<REPORT_BYTES>::new();
    let _may_be_cut_short = write!(report, "{what}");
    hw::status::describe_fault(report.as_bytes());
    hw::debug::print(report.as_bytes());
    unsafe extern "C" {
        /// Empties the stack, which need then have no room for a second `Frame`, and calls the
        /// function below.
        safe fn rimekit_leave_for_fault_screen() -> !;
    }
    rimekit_leave_for_fault_screen()
}

// SAFETY: it is defined here alone; the start-up code calls it.
#[unsafe(no_mangle)]
extern "C" fn rimekit_fault_screen() -> ! {
    let (report, seed) = hw::status::fault();
    let report = report.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut frame = Frame::default();
    frame.load_built_in_font();
    frame.display_mut().window_rows = SCREEN_ROWS;
    frame.palettes.line(PaletteLine::Zero)[0] = Colour::new(2, 0, 1);
    frame.palettes.set_brightness(Level::FULL);

    frame.window.print(Spot::new(MARGIN, 4), &FONT, "The game has stopped");
    let lines = super::wrap::rows(report, LINE_LENGTH);
    let spacing = if lines.clone().count() > REPORT_ROWS.len() / 2 { 1 } else { 2 };
    for (row, line) in REPORT_ROWS.step_by(spacing).zip(lines) {
        frame.window.print(Spot::new(MARGIN, row), &FONT, line);
    }
    let after = frame.window.print(Spot::new(MARGIN, 21), &FONT, "Seed ");
    frame.window.print(after, &FONT, crate::gfx::text::hex(seed));
    frame.window.print(Spot::new(MARGIN, 23), &FONT, "Press Reset. Your save is safe.");
    // SAFETY: interrupts are masked, and the program that held the console never runs again.
    unsafe { Console::show_for_good(&mut frame) }
}
