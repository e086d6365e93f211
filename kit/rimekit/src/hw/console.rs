//! The console as a program sees it: hand over a frame, get the pads back.

use super::{
    Report, Sound, beam::Beam, cpu, dma, pads, psg, sample_player, splits, status, vdp, z80,
};
use crate::{
    audio::{Cues, Sequencer},
    clock::Region,
    gfx::{Display, Frame, Level, Palette, Transfer},
    input::{Buttons, PadKind, Wires},
};
use core::{hint::cold_path, mem::MaybeUninit};

/// The words that a DMA moves in fifteen lines. A longer one could span all of the lines between
/// the borders, in which palettes have to be sent.
const FIFTEEN_LINES: u16 = 15 * 102;
/// Leaves room in a word for the lines of one more frame.
const MOST_LINES_LATE: u16 = 65_000;

/// What each vblank works on, whether a frame is ready for it or not.
struct Vblank {
    beam: Beam,
    /// Whether the picture that is on is lit.
    lit: bool,
    /// Whether it is also one of play, so that a vblank with no frame would be a lag frame.
    is_watched: bool,
    /// The lines of the vblanks that the frame being made has missed.
    lines_late: u16,
    sequencer: MaybeUninit<Sequencer>,
}

static mut VBLANK: Vblank = Vblank {
    beam: Beam::NTSC,
    is_watched: false,
    lit: false,
    lines_late: 0,
    sequencer: MaybeUninit::uninit(),
};

/// # Safety
/// No vblank may be served while the result is used: interrupts are masked, or one has just begun.
#[inline(always)]
unsafe fn vblank_state() -> &'static mut Vblank {
    let state = &raw mut VBLANK;
    // SAFETY: only the vblank's work uses it.
    unsafe { &mut *state }
}

/// Owns the hardware. There is only one.
pub struct Console {
    wires: Wires,
    /// Whether the game reports, and what it last said.
    reports: bool,
    in_play: bool,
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
        let beam = Beam::of(Beam::region());
        // SAFETY: the caller has masked interrupts, and `state` is not used once they are unmasked.
        let state = unsafe { vblank_state() };
        state.beam = beam;
        state.sequencer.write(Sequencer::new(beam.region));
        sample_player::start(beam.region);
        vdp::configure(&Display::default(), false);
        // The interrupt of a vblank long past is still due, and would start a frame mid-picture.
        cpu::await_vblank();
        vdp::allow_line_interrupts();
        cpu::unmask_interrupts();
        Self { wires: Wires::EMPTY, reports: false, in_play: true }
    }

    /// The picture's rate. Ask in every frame, since some consoles have a 50/60 Hz switch.
    #[inline(always)]
    pub fn region(&self) -> Region {
        Beam::region()
    }

    /// What each port held at the latest [`Self::present`]. Before the first, nothing.
    #[inline]
    pub fn pads(&self) -> [PadKind; 2] {
        self.wires.kinds()
    }

    /// Puts what the game says of itself into the status block; call it before each `present`, or
    /// never. A game that never does has its frames counted as ticks, and all of them as play.
    /// `digest` is called only if a test has asked for it; pass `|| 0` if the game has none.
    #[inline(always)]
    pub fn report(&mut self, report: Report, digest: impl FnOnce() -> u32) {
        (self.reports, self.in_play) = (true, report.in_play);
        status::publish(report, digest);
    }

    /// Shows a frame and starts its sounds in the next vblank, and returns the pads as they are
    /// then. The frame and the cues are left ready for the next.
    #[inline(always)]
    pub fn present(&mut self, frame: &mut Frame, cues: &mut Cues) -> [Buttons; 2] {
        if !self.reports {
            status::count_tick();
        }
        let has_settings = frame.finish();
        cpu::mask_interrupts();
        // SAFETY: interrupts are masked, but for the one below, which touches nothing.
        let state = unsafe { vblank_state() };
        if state.is_watched {
            let late = core::mem::take(&mut state.lines_late);
            status::note_work(late + state.beam.lines_since_vblank());
        }
        cpu::await_vblank();

        sample_player::shut_gate();
        frame.sprites.flush(dma::send_sprites);
        let mut palettes_wait = false;
        if has_settings {
            cold_path();
            palettes_wait = state.send_with_settings(frame);
            frame.retire_copies();
            frame.retire_settings();
        } else if let transfers @ [_, ..] = frame.transfers().as_slice() {
            transfers.iter().for_each(dma::send);
            frame.retire_copies();
        }
        z80::stopped(|| {
            pads::read(&mut self.wires);
            sample_player::open_gate();
        });
        let buttons = self.wires.buttons();
        // The music may run on into the picture, whose splits cannot wait for it.
        cpu::unmask_interrupts();
        state.sequencer().take(cues);
        state.every_vblank();
        if palettes_wait {
            send_after_music(frame.palettes.shown(), &state.beam);
        }
        state.is_watched = state.lit & self.in_play;
        buttons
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
            dma::send_palettes(frame.palettes.shown());
            frame.retire();
        }
        vdp::configure(frame.display(), true);
        // Interrupts go on, though they do nothing, so that a debugger waiting for one gets its turn.
        loop {
            cpu::await_vblank();
        }
    }
}

#[inline(never)]
fn reset_chips() {
    vdp::await_dma();
    vdp::start_clearing();
    psg::silence();
    sample_player::load();
    vdp::await_dma();
}

#[cold]
fn send_below_border(palettes: &[Palette; 4], beam: &Beam) {
    beam.await_end_of_border();
    dma::send_palettes(palettes);
}

#[cold]
fn send_after_music(palettes: &[Palette; 4], beam: &Beam) {
    beam.await_end_of_border();
    sample_player::around_dma(|| dma::send_palettes(palettes));
}

impl Vblank {
    /// Sends a frame that has new settings or palettes. The palettes go as soon as the beam has
    /// left the border. Returns whether they are still to be sent, after the music.
    #[inline(never)]
    fn send_with_settings(&mut self, frame: &Frame) -> bool {
        let lit = frame.palettes.brightness() != Level::NONE;
        if core::mem::replace(&mut self.lit, lit) != lit || frame.has_new_display() {
            vdp::configure(frame.display(), lit);
        }
        splits::set_first_interrupt(&frame.splits);
        let mut palettes = frame.palettes.are_new().then(|| frame.palettes.shown());
        for transfer in frame.transfers().as_slice() {
            if palettes.is_some() && transfer.runs == 1 && transfer.shape().length > FIFTEEN_LINES {
                self.send_in_parts(transfer, &mut palettes);
            } else {
                dma::send(transfer);
                self.send_if_below_border(&mut palettes);
            }
        }
        // They must be in before the top border. Only PAL has time for the music first.
        if let Some(palettes) = palettes.take_if(|_| self.beam.region == Region::Ntsc) {
            send_below_border(palettes, &self.beam);
        }
        // SAFETY: `present` has interrupts masked.
        unsafe { splits::begin(frame) };
        palettes.is_some()
    }

    /// For a transfer that would span all of the lines between the borders.
    #[cold]
    #[inline(never)]
    fn send_in_parts(&self, transfer: &Transfer, palettes: &mut Option<&[Palette; 4]>) {
        for part in transfer.parts(FIFTEEN_LINES) {
            dma::send(&part);
            self.send_if_below_border(palettes);
        }
    }

    #[inline(always)]
    fn send_if_below_border(&self, palettes: &mut Option<&[Palette; 4]>) {
        palettes.take_if(|_| !self.beam.is_in_bottom_border()).map(dma::send_palettes);
    }

    #[cold]
    #[inline(never)]
    fn follow_switch(&mut self) {
        let region = Beam::region();
        self.beam = Beam::of(region);
        self.sequencer().set_region(region);
        sample_player::set_region(region);
    }

    #[inline(always)]
    fn sequencer(&mut self) -> &mut Sequencer {
        // SAFETY: `power_on` wrote it, before any vblank was served.
        unsafe { self.sequencer.assume_init_mut() }
    }

    #[inline(always)]
    fn every_vblank(&mut self) {
        status::count_vblank();
        if Beam::region() != self.beam.region {
            self.follow_switch();
        }
        self.sequencer().frame(&mut Sound);
    }
}

// SAFETY: the name is defined here alone; the start-up code calls it from the interrupt.
#[unsafe(no_mangle)]
extern "C" fn rimekit_vblank_without_frame() {
    // SAFETY: the 68000 masks both interrupts while this one is served.
    let state = unsafe { vblank_state() };
    // SAFETY: as above.
    unsafe { splits::repeat(&state.beam) };
    if state.is_watched {
        status::count_lag_frame();
        state.lines_late = (state.lines_late + state.beam.lines()).min(MOST_LINES_LATE);
    }
    state.every_vblank();
}
