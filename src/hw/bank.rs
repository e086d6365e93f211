//! The FM chip's ports. The sequencer's tables hold their addresses, so `audio` builds this file.

/// A half of the FM chip, as the address of its ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Bank {
    Low = 0xA0_4000,
    High = 0xA0_4002,
}
