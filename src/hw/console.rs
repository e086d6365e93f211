//! The console as a program sees it: hand over a frame, get the pads back.

use super::{Sound, beam::Beam, cpu, dma, pads, status, vdp, z80};
use crate::{
    audio::{Cues, Sequencer},
    clock::Region,
    gfx::{Display, Frame, Level, Palette, Transfer},
    input::Buttons,
    status::is_play,
};
use core::{
    mem::MaybeUninit,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

/// Set while `present` sleeps. It then does the vblank's work itself, and start.s calls no handler.
// SAFETY: the name is defined here alone.
#[unsafe(export_name = "frame_is_ready")]
static FRAME_IS_READY: AtomicBool = AtomicBool::new(false);

/// What each vblank works on, whether a frame is ready for it or not.
struct Vblank {
    beam: Beam,
    /// Whether a vblank with no frame would be a lag frame.
    watched: bool,
    /// The lines of the vblanks that the frame being made has missed.
    lines_late: u16,
    sequencer: MaybeUninit<Sequencer>,
}

static mut VBLANK: Vblank =
    Vblank { beam: Beam::NTSC, watched: false, lines_late: 0, sequencer: MaybeUninit::uninit() };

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
    /// The settings that the VDP has.
    shown: Display,
    lit: bool,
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
        // SAFETY: the caller has masked interrupts, and `state` is not used once they are unmasked.
        let state = unsafe { vblank_state() };
        state.beam = beam;
        state.sequencer.write(Sequencer::new(beam.region));
        vdp::configure(&Display::default(), false);
        // The interrupt of a vblank long past is still due, and would start a frame mid-picture.
        sleep_until_vblank();
        cpu::unmask_interrupts();
        Self { region: beam.region, shown: Display::default(), lit: false }
    }

    pub const fn region(&self) -> Region {
        self.region
    }

    /// Shows a frame and starts its sounds in the next vblank, and returns the pads as they are
    /// then. The frame and the cues are left ready for the next.
    #[inline(always)]
    pub fn present(&mut self, frame: &mut Frame, cues: &mut Cues) -> [Buttons; 2] {
        frame.finish();
        cpu::mask_interrupts();
        // SAFETY: interrupts are masked, but for the one below, which touches nothing.
        let state = unsafe { vblank_state() };
        if state.watched {
            status::note_work(state.lines_late.saturating_add(state.beam.lines_since_vblank()));
        }
        state.lines_late = 0;
        sleep_until_vblank();

        if frame.display != self.shown || is_lit(frame) != self.lit {
            self.configure(frame);
        }
        if let Some(entries) = frame.sprites.upload() {
            dma::send_sprites(entries);
        }
        let mut palettes = frame.palettes.upload();
        if !frame.transfers().as_slice().is_empty() {
            palettes = send_transfers(frame.transfers().as_slice(), palettes, &state.beam);
        }
        let buttons = pads::read().buttons();
        // The palettes must be in before the top border. Only PAL has time for the music first.
        if let Some(palettes) = palettes.take_if(|_| self.region == Region::Ntsc) {
            send_below_border(palettes, &state.beam);
        }
        state.sequencer().take(cues);
        state.every_vblank();
        if let Some(palettes) = palettes {
            send_below_border(palettes, &state.beam);
        }
        state.watched = self.lit && is_play(status::screen());
        cpu::unmask_interrupts();
        frame.retire();
        buttons
    }

    #[inline(never)]
    fn configure(&mut self, frame: &Frame) {
        (self.shown, self.lit) = (frame.display, is_lit(frame));
        vdp::configure(&self.shown, self.lit);
    }

    /// Silences the console and shows a frame until Reset.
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
        // Interrupts go on, though they do nothing, so that a debugger waiting for one gets its turn.
        loop {
            sleep_until_vblank();
        }
    }
}

/// Interrupts are masked before and after, and no handler runs.
#[inline(always)]
fn sleep_until_vblank() {
    FRAME_IS_READY.store(true, Relaxed);
    cpu::await_interrupt();
    FRAME_IS_READY.store(false, Relaxed);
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
    Sound::silence();
    vdp::await_dma();
}

#[cold]
fn send_below_border(palettes: &[Palette; 4], beam: &Beam) {
    while beam.is_in_bottom_border() {}
    dma::send_palettes(palettes);
}

/// Sends the palettes too as soon as the beam has left the border, or else returns them.
#[inline(never)]
fn send_transfers<'a>(
    transfers: &[Transfer],
    mut palettes: Option<&'a [Palette; 4]>,
    beam: &Beam,
) -> Option<&'a [Palette; 4]> {
    for transfer in transfers {
        dma::send(transfer);
        palettes.take_if(|_| !beam.is_in_bottom_border()).map(dma::send_palettes);
    }
    palettes
}

impl Vblank {
    #[inline(always)]
    fn sequencer(&mut self) -> &mut Sequencer {
        // SAFETY: `power_on` wrote it, before any vblank was served.
        unsafe { self.sequencer.assume_init_mut() }
    }

    #[inline(always)]
    fn every_vblank(&mut self) {
        status::count_vblank();
        self.sequencer().frame(&mut Sound);
    }
}

// SAFETY: the name is defined here alone; start.s calls it from the interrupt.
#[unsafe(no_mangle)]
extern "C" fn vblank_without_frame() {
    // SAFETY: the 68000 masks this interrupt while it is served, and no other is enabled.
    let state = unsafe { vblank_state() };
    if state.watched {
        status::count_lag_frame();
        state.lines_late = state.lines_late.saturating_add(state.beam.lines());
    }
    state.every_vblank();
}
