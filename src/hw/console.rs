//! The console as a program sees it: hand over a frame, get the pads back.

use super::{beam::Beam, cpu, dma, pads, status, vdp, z80};
use crate::{
    audio::{Cues, Sequencer},
    clock::Region,
    gfx::{Display, Frame, Level},
    input::{Buttons, Wires},
    status::is_play,
};
use core::{mem::MaybeUninit, ptr};

/// What the main loop lends to one vblank.
struct Job<'a> {
    frame: &'a Frame,
    cues: &'a mut Cues,
    /// Whether the display's settings differ from those that the VDP has.
    reconfigure: bool,
    wires: Wires,
}

/// What the vblank interrupt keeps. The main loop touches it only with interrupts masked.
struct Vblank {
    job: *mut Job<'static>,
    beam: Beam,
    /// Whether a vblank with no job would be a lag frame.
    watched: bool,
    /// The lines of the vblanks that the frame being made has missed.
    lines_late: u16,
    sequencer: MaybeUninit<Sequencer>,
}

static mut VBLANK: Vblank = Vblank {
    job: ptr::null_mut(),
    beam: Beam::NTSC,
    watched: false,
    lines_late: 0,
    sequencer: MaybeUninit::uninit(),
};

/// # Safety
/// Interrupts must be masked for as long as the result is used, as they are within the handler.
#[inline(always)]
unsafe fn vblank_state() -> &'static mut Vblank {
    let state = &raw mut VBLANK;
    // SAFETY: with interrupts masked, nothing else runs.
    unsafe { &mut *state }
}

/// Owns the hardware. There is only one.
pub struct Console {
    region: Region,
    shown: (Display, bool),
}

impl Console {
    /// Puts every chip into a known state, whatever ran before.
    ///
    /// # Safety
    /// Call it once, with interrupts masked. [`entry!`](crate::entry) does.
    pub unsafe fn power_on() -> Self {
        status::sign();
        reset_chips();
        pads::connect();
        let beam = Beam::of_console();
        // SAFETY: the caller has masked interrupts, and the first `present` unmasks them.
        let state = unsafe { vblank_state() };
        state.beam = beam;
        state.sequencer.write(Sequencer::new(beam.region));
        vdp::configure(&Display::default(), false);
        Self { region: beam.region, shown: (Display::default(), false) }
    }

    pub const fn region(&self) -> Region {
        self.region
    }

    /// Shows a frame and starts its sounds in the next vblank, and returns the pads as they are
    /// then. The frame and the cues are left ready for the next.
    #[inline(always)]
    pub fn present(&mut self, frame: &mut Frame, cues: &mut Cues) -> [Buttons; 2] {
        frame.finish();
        let settings = (frame.display, is_lit(frame));
        let reconfigure = settings != self.shown;
        if reconfigure {
            self.shown = settings;
        }
        let mut job = Job { frame, cues, reconfigure, wires: Wires::default() };

        cpu::mask_interrupts();
        // SAFETY: interrupts are masked until `await_interrupt`, and `state` is not used after it.
        let state = unsafe { vblank_state() };
        let lines_late = core::mem::take(&mut state.lines_late);
        if state.watched {
            status::note_work(lines_late.saturating_add(state.beam.lines_since_vblank()));
        }
        state.watched = settings.1 && is_play(status::screen());
        // The only interrupt is the vblank's, and it gives the job back before this returns.
        state.job = (&raw mut job).cast();
        cpu::await_interrupt();

        let wires = job.wires;
        frame.retire();
        wires.buttons()
    }

    /// Silences the console and shows a frame until Reset, with no interrupts.
    ///
    /// # Safety
    /// Interrupts must be masked, and the `Console` must never be used again.
    pub(crate) unsafe fn show_for_good(frame: &mut Frame) -> ! {
        reset_chips();
        while !frame.is_loaded() {
            frame.finish();
            frame.transfers().as_slice().iter().for_each(dma::send);
            frame.palettes.upload().map(dma::send_palettes);
            frame.retire();
        }
        vdp::configure(&frame.display, true);
        cpu::halt()
    }
}

#[inline(always)]
fn is_lit(frame: &Frame) -> bool {
    frame.palettes.brightness() != Level::NONE
}

#[inline(never)]
fn reset_chips() {
    vdp::await_dma();
    vdp::start_clearing();
    z80::park();
    vdp::await_dma();
}

// SAFETY: `vblank` is defined here alone; start.s calls it from the interrupt.
#[unsafe(no_mangle)]
extern "C" fn vblank() {
    // SAFETY: the 68000 masks this interrupt while it is served, and no other is enabled.
    let state = unsafe { vblank_state() };
    // SAFETY: `power_on` wrote it before any interrupt.
    let sequencer = unsafe { state.sequencer.assume_init_mut() };
    status::count_vblank();
    // SAFETY: a job is set only while `present` sleeps, with all that it borrows.
    let Some(job) = (unsafe { core::mem::take(&mut state.job).as_mut() }) else {
        if state.watched {
            status::count_lag_frame();
            state.lines_late = state.lines_late.saturating_add(state.beam.lines());
        }
        return;
    };

    if job.reconfigure {
        vdp::configure(&job.frame.display, is_lit(job.frame));
    }
    let mut palettes = job.frame.palettes.upload();
    for transfer in job.frame.transfers().as_slice() {
        dma::send(transfer);
        palettes.take_if(|_| !state.beam.is_in_bottom_border()).map(dma::send_palettes);
    }
    job.wires = pads::read();
    sequencer.take(job.cues);
    if let Some(palettes) = palettes {
        while state.beam.is_in_bottom_border() {}
        dma::send_palettes(palettes);
    }
}
