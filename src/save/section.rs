//! One part of the save, kept in two slots that are written in turn.
//!
//! A slot is a header and the bytes. Its mark is cleared first and set last, so a slot that was
//! cut short never counts, and the other one is whole all the while.

use core::hash::{Hash, Hasher};
use rimekit::save::SaveRam;

const MARK: u8 = b'W';
const VERSION: u8 = 1;
/// Mark, version, fingerprint (4), sequence, checksum (2).
const HEADER_BYTES: u16 = 9;
type Header = [u8; HEADER_BYTES as usize];

/// CRC-16/IBM-3740, a byte at a time.
static CRC_TABLE: [u16; 256] = {
    let mut table = [0; 256];
    let mut step = 0;
    while step < 256 * 8 {
        let crc = if step % 8 == 0 { (step as u16 / 8) << 8 } else { table[step / 8] };
        table[step / 8] = crc << 1 ^ if crc >> 15 == 0 { 0 } else { 0x1021 };
        step += 1;
    }
    table
};

fn crc(from: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(from, |crc, byte| crc << 8 ^ CRC_TABLE[usize::from((crc >> 8) as u8 ^ byte)])
}

/// Where a section lies, and whose it is.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub slots: [u16; 2],
    /// Of the mod that the ROM was built with, or 0.
    pub fingerprint: u32,
}

/// A section's bytes in work RAM, and how far they are written out. Blank is all zeros.
#[derive(Debug)]
pub struct Section<Bytes: ?Sized> {
    place: Place,
    /// Which slot the next write goes to: the one that does not hold the last good save.
    spare: u8,
    /// That of the last good save.
    sequence: u8,
    checksum: u16,
    /// How many bytes are written, while a write is due.
    written: Option<u16>,
    pub bytes: Bytes,
}

impl<const N: usize> Section<[u8; N]> {
    pub const fn blank(place: Place) -> Self {
        assert!(HEADER_BYTES + N as u16 <= place.slots[1] - place.slots[0]);
        Self { place, spare: 0, sequence: 0, checksum: 0, written: None, bytes: [0; N] }
    }

    /// The bytes, to change. A write under way starts again, in the same slot.
    pub fn change(&mut self) -> &mut [u8; N] {
        self.written = Some(0);
        &mut self.bytes
    }
}

impl Section<[u8]> {
    fn header(&self, sequence: u8) -> Header {
        let ([a, b, c, d], [high, low]) =
            (self.place.fingerprint.to_be_bytes(), self.checksum.to_be_bytes());
        [MARK, VERSION, a, b, c, d, sequence, high, low]
    }

    /// Reads the newer of the slots that are whole and in range.
    pub fn read(&mut self, ram: &mut dyn SaveRam, in_range: fn(&[u8]) -> bool) {
        let headers = self.place.slots.map(|slot| {
            let mut header = Header::default();
            ram.read(slot, &mut header);
            header
        });
        let [first, second] = headers.map(|[.., sequence, _, _]| sequence);
        let older = u8::from(first.wrapping_sub(second).cast_signed() > 0);
        for slot in [older ^ 1, older] {
            let header @ [.., sequence, high, low] = headers[usize::from(slot)];
            self.checksum = u16::from_be_bytes([high, low]);
            if header != self.header(sequence) {
                continue;
            }
            ram.read(self.place.slots[usize::from(slot)] + HEADER_BYTES, &mut self.bytes);
            if crc(crc(!0, &[sequence]), &self.bytes) == self.checksum && in_range(&self.bytes) {
                (self.spare, self.sequence) = (slot ^ 1, sequence);
                return;
            }
            self.bytes.fill(0);
        }
        // These may be another mod's slots. Were its newer one to go first, it would be left with a
        // save that it had already replaced, such as the floor of a wolf that has died since.
        (self.spare, self.checksum) = (older, 0);
    }

    pub fn erase(&mut self) {
        self.bytes.fill(0);
        self.written = Some(0);
    }

    pub const fn is_due(&self) -> bool {
        self.written.is_some()
    }

    /// Writes up to `most` more of the bytes, or the header once they are all out.
    pub fn write_some(&mut self, ram: &mut dyn SaveRam, most: u16) {
        let Some(written) = self.written else { return };
        let (slot, sequence) =
            (self.place.slots[usize::from(self.spare & 1)], self.sequence.wrapping_add(1));
        if written == 0 {
            ram.write(slot, &[0]);
            self.checksum = crc(!0, &[sequence]);
        }
        let rest = &self.bytes[written.into()..];
        let part = rest.get(..most.into()).unwrap_or(rest);
        ram.write(slot + HEADER_BYTES + written, part);
        self.checksum = crc(self.checksum, part);
        self.written = Some(written + part.len() as u16);
        if part.len() == rest.len() {
            let [mark, header @ ..] = self.header(sequence);
            ram.write(slot + 1, &header);
            ram.write(slot, &[mark]);
            (self.spare, self.sequence, self.written) = (self.spare ^ 1, sequence, None);
        }
    }
}

/// The checksum stands for the bytes, which are too many to hash in every frame.
impl<Bytes: ?Sized> Hash for Section<Bytes> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sequence, self.checksum, self.written).hash(state);
    }
}

#[test]
fn the_checksum_has_its_published_check_value() {
    assert_eq!(crc(!0, b"123456789"), 0x29B1);
}
