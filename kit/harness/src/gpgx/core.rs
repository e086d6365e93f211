//! A libretro front end: the harness's only unsafe code.
//!
//! Every call below is sound for one reason: the library is a libretro core, called in the order
//! and with the types that `libretro.h` gives, from one thread at a time.
#![allow(unsafe_code, reason = "libretro's interface is C")]

use crate::{Picture, Sound};
use anyhow::{Context, Result, ensure};
use libloading::Library;
use libretro_sys as retro;
use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char, c_uint, c_void},
    fs, ptr, slice,
};
use tempfile::TempDir;

/// Libretro's button numbers, in the order of the game's bits. Its Y, B and A are A, B and C.
const BUTTONS: [c_uint; 12] = [4, 5, 6, 7, 0, 8, 1, 3, 11, 9, 10, 2];

/// What the core's callbacks read and write.
#[derive(Default)]
pub struct Peripherals {
    pub pal: bool,
    /// The 68000's speed as the core names it, if it is not the usual one.
    pub overclock: Option<CString>,
    /// Whether the core has yet to read those two again.
    pub settings_changed: bool,
    pub held: [u16; 2],
    pub sound: Sound,
    width: usize,
    pixels: Vec<u16>,
}

thread_local! {
    /// The peripherals of the core that this thread is inside.
    static CURRENT: RefCell<Peripherals> = RefCell::default();
}

pub struct Core {
    pub peripherals: Peripherals,
    library: Library,
    _folder: TempDir,
}

/// Calls one of the core's functions, with its peripherals in reach of the callbacks.
macro_rules! call {
    ($core:expr, $name:ident($($argument:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let core: &mut Core = $core;
        CURRENT.set(std::mem::take(&mut core.peripherals));
        // SAFETY: see the top of the file.
        let function = unsafe { core.library.get::<unsafe extern "C" fn($($kind),*) $(-> $result)?>(stringify!($name)) };
        let function = function.expect(concat!("a libretro core has ", stringify!($name)));
        #[allow(clippy::macro_metavars_in_unsafe, reason = "the arguments are plain values")]
        // SAFETY: see the top of the file.
        let result = unsafe { function($($argument),*) };
        core.peripherals = CURRENT.take();
        result
    }};
}

impl Core {
    pub fn load(rom: &[u8], pal: bool) -> Result<Self> {
        // The core's state is global, so each console gets a copy of the library.
        let (folder, installed) = (tempfile::tempdir()?, rimekit_toolchain::paths::gpgx());
        let (copy, cartridge) = (folder.path().join("core.so"), folder.path().join("rom.bin"));
        fs::copy(&installed, &copy)
            .with_context(|| format!("no Genesis Plus GX at {}", installed.display()))?;
        fs::write(&cartridge, rom)?;
        // SAFETY: see the top of the file.
        let library = unsafe { Library::new(&copy) }.context("cannot load Genesis Plus GX")?;
        let mut core = Self {
            peripherals: Peripherals { pal, ..Peripherals::default() },
            library,
            _folder: folder,
        };

        call!(&mut core, retro_set_environment(environment => retro::EnvironmentFn));
        call!(&mut core, retro_set_video_refresh(video => retro::VideoRefreshFn));
        call!(&mut core, retro_set_audio_sample_batch(audio => retro::AudioSampleBatchFn));
        call!(&mut core, retro_set_input_poll(poll => retro::InputPollFn));
        call!(&mut core, retro_set_input_state(input => retro::InputStateFn));
        call!(&mut core, retro_init());
        let path = CString::new(cartridge.into_os_string().into_encoded_bytes())?;
        let game = retro::GameInfo {
            path: path.as_ptr(),
            data: rom.as_ptr().cast(),
            size: rom.len(),
            meta: ptr::null(),
        };
        let loaded = call!(&mut core, retro_load_game(&game => *const retro::GameInfo) -> bool);
        ensure!(loaded, "Genesis Plus GX refuses the ROM");
        Ok(core)
    }

    pub fn run(&mut self) {
        call!(self, retro_run());
    }

    pub fn reset(&mut self) {
        call!(self, retro_reset());
    }

    pub fn plug(&mut self, port: c_uint, device: c_uint) {
        call!(self, retro_set_controller_port_device(port => c_uint, device => c_uint));
    }

    /// Work RAM or save RAM. Both are arrays of 64 KiB, whatever size the core reports.
    pub fn memory(&mut self, which: c_uint) -> &mut [u8] {
        let start = call!(self, retro_get_memory_data(which => c_uint) -> *mut u8);
        if start.is_null() {
            return &mut [];
        }
        // SAFETY: the array lives as long as the library, and the core cannot run while it is borrowed.
        unsafe { slice::from_raw_parts_mut(start, 0x1_0000) }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        call!(self, retro_unload_game());
        call!(self, retro_deinit());
    }
}

impl Peripherals {
    pub fn picture(&self) -> Picture {
        let channel =
            |pixel: u16, shift: u16, most: u16| ((pixel >> shift & most) * 255 / most) as u8;
        let rgb =
            |&pixel: &u16| [channel(pixel, 11, 31), channel(pixel, 5, 63), channel(pixel, 0, 31)];
        Picture { width: self.width, pixels: self.pixels.iter().map(rgb).collect() }
    }
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    if command == retro::ENVIRONMENT_GET_VARIABLE_UPDATE {
        let changed = CURRENT.with_borrow_mut(|it| std::mem::take(&mut it.settings_changed));
        // SAFETY: this command's data is a flag.
        unsafe { data.cast::<bool>().write(changed) };
        return true;
    }
    if command != retro::ENVIRONMENT_GET_VARIABLE {
        return command == retro::ENVIRONMENT_SET_PIXEL_FORMAT;
    }
    // SAFETY: this command's data is a variable, whose key is a C string.
    let (variable, key) = unsafe {
        (
            &mut *data.cast::<retro::Variable>(),
            CStr::from_ptr((*data.cast::<retro::Variable>()).key),
        )
    };
    let value: *const c_char = match key.to_bytes() {
        b"genesis_plus_gx_region_detect" if CURRENT.with_borrow(|it| it.pal) => c"pal".as_ptr(),
        b"genesis_plus_gx_region_detect" => c"ntsc-u".as_ptr(),
        b"genesis_plus_gx_addr_error" => c"enabled".as_ptr(),
        b"genesis_plus_gx_overclock" => {
            CURRENT.with_borrow(|it| it.overclock.as_deref().map_or(ptr::null(), CStr::as_ptr))
        }
        _ => ptr::null(),
    };
    variable.value = value;
    !value.is_null()
}

unsafe extern "C" fn video(data: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    CURRENT.with_borrow_mut(|peripherals| {
        peripherals.width = width as usize;
        peripherals.pixels.clear();
        for row in (0..height as usize).filter(|_| !data.is_null()) {
            // SAFETY: the core passes `height` rows of 16-bit pixels, `pitch` bytes apart.
            let row =
                unsafe { slice::from_raw_parts(data.byte_add(row * pitch).cast(), width as usize) };
            peripherals.pixels.extend_from_slice(row);
        }
    });
}

unsafe extern "C" fn audio(data: *const i16, count: usize) -> usize {
    // SAFETY: the core passes `count` pairs of samples.
    let samples = unsafe { slice::from_raw_parts(data.cast(), count) };
    CURRENT.with_borrow_mut(|peripherals| peripherals.sound.samples.extend_from_slice(samples));
    count
}

extern "C" fn poll() {}

extern "C" fn input(port: c_uint, _device: c_uint, _index: c_uint, id: c_uint) -> i16 {
    let held = CURRENT
        .with_borrow(|peripherals| peripherals.held.get(port as usize).copied().unwrap_or(0));
    BUTTONS.iter().position(|&button| button == id).is_some_and(|bit| held >> bit & 1 != 0).into()
}
