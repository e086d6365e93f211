//! A hardware register.

/// A register of `T`'s size. Each call is exactly one `move`: never a read-modify-write.
pub(super) struct Port<T>(*mut T);

/// On the host no address is a port.
#[inline(always)]
fn ensure_console() {
    if cfg!(not(target_arch = "m68k")) {
        unreachable!("only the console has this hardware");
    }
}

impl<T: Copy> Port<T> {
    /// # Safety
    /// `address` must be a register that takes accesses of this size, and that cannot change
    /// memory which Rust owns.
    pub(super) const unsafe fn at(address: usize) -> Self {
        Self(core::ptr::with_exposed_provenance_mut(address))
    }

    #[inline(always)]
    pub(super) fn read(&self) -> T {
        ensure_console();
        // SAFETY: promised to `at`.
        unsafe { self.0.read_volatile() }
    }

    #[inline(always)]
    pub(super) fn write(&self, value: T) {
        ensure_console();
        // SAFETY: promised to `at`.
        unsafe { self.0.write_volatile(value) }
    }

    /// For accesses that only assembly can make.
    pub(super) const fn address(&self) -> *mut T {
        self.0
    }
}
