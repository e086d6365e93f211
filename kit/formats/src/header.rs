//! The header at $100 of a cartridge, which consoles, emulators and flash carts read.

/// Where the header starts in a ROM.
pub const START: usize = 0x100;
/// Where it ends, and the part that the checksum covers starts.
pub const END: usize = 0x200;
/// Where the checksum lies in a ROM.
pub const CHECKSUM: usize = 0x18E;
/// Where the address of the ROM's last byte lies.
pub const LAST_ADDRESS: usize = 0x1A4;

/// A header for any region and both kinds of pad, with 32 KiB of battery RAM. The build fills in
/// the ROM's size and checksum.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Header([u8; END - START]);

impl Header {
    /// For a game of this name: at most 48 characters of ASCII, which are stored as capitals.
    pub const fn new(title: &str) -> Self {
        assert!(title.is_ascii() && title.len() <= 48, "a title is at most 48 characters of ASCII");
        let serial = if title.len() > 8 { title.split_at(8).0 } else { title };
        Self([b' '; _])
            .with_text(0x100, "SEGA MEGA DRIVE")
            .with_text(0x120, title)
            .with_text(0x150, title)
            .with_text(0x180, "GM XXXXXXXX-00")
            .with_text(0x183, serial)
            .with_text(0x190, "J6")
            .with_long(0x1A0, 0)
            .with_long(0x1A8, 0xFF_0000)
            .with_long(0x1AC, 0xFF_FFFF)
            // Battery RAM, at odd addresses.
            .with_long(0x1B0, u32::from_be_bytes(*b"RA\xF8\x20"))
            .with_long(0x1B4, 0x20_0001)
            .with_long(0x1B8, 0x20_FFFF)
            .with_text(0x1F0, "JUE")
    }

    /// Adds a notice of at most 16 characters. By custom it reads like `(C)NAME 2027.JAN`.
    #[must_use]
    pub const fn copyright(self, notice: &str) -> Self {
        assert!(
            notice.is_ascii() && notice.len() <= 16,
            "a notice is at most 16 characters of ASCII"
        );
        self.with_text(0x110, notice)
    }

    const fn with_text(mut self, at: usize, text: &str) -> Self {
        let field = self.field(at, text.len());
        field.copy_from_slice(text.as_bytes());
        field.make_ascii_uppercase();
        self
    }

    const fn with_long(mut self, at: usize, long: u32) -> Self {
        self.field(at, 4).copy_from_slice(&long.to_be_bytes());
        self
    }

    const fn field(&mut self, at: usize, length: usize) -> &mut [u8] {
        self.0.split_at_mut(at - START).1.split_at_mut(length).0
    }
}

/// The sum of a padded ROM's words after the header.
pub fn checksum(rom: &[u8]) -> [u8; 2] {
    let words = rom[END..].as_chunks::<2>().0.iter().map(|&word| u16::from_be_bytes(word));
    words.fold(0, u16::wrapping_add).to_be_bytes()
}
