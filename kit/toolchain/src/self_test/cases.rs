//! Code of each kind that depends on how GCC behaves. This file is built for the host as a module,
//! and for the 68000 as text, so it uses only `core`, and no result depends on `usize`.

use core::{array::from_fn, fmt::Write, hint::black_box};

/// What it tries, and a hash of its results for a seed.
type Case = (&'static str, fn(u32) -> u32);

pub const CASES: [Case; 8] = [
    ("arithmetic", arithmetic),
    ("large results", large_results),
    ("many arguments", many_arguments),
    ("far fields", far_fields),
    ("odd addresses", odd_addresses),
    ("jump tables", jump_tables),
    ("sorting", sorting),
    ("formatting", formatting),
];

fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_add(0x9E37_79B9)
}

fn mix_bytes(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |hash, &byte| mix(hash, byte.into()))
}

#[inline(never)]
fn roll(state: &mut u32) -> u32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    *state
}

fn arithmetic(mut seed: u32) -> u32 {
    let mut hash = 0;
    macro_rules! each_width {
        ($($number:ty),*) => {$({
            let mut wide = || (0..4).fold(0, |all, _| all << 32 | u128::from(roll(&mut seed)));
            let (a, b, count) = (wide() as $number, wide() as $number, wide() as u32);
            let b = b.wrapping_shr(count >> 8) | 1;
            for result in [
                a.wrapping_mul(b),
                a.wrapping_div(b),
                a.wrapping_rem(b),
                a / 10,
                a.saturating_add(b),
                a.wrapping_shl(count),
                a.rotate_right(count).swap_bytes(),
                a.max(b),
                (a.count_ones() & 1 | b.leading_zeros() << 1) as $number,
            ] {
                hash = mix(hash, mix_bytes(&black_box(result).to_be_bytes()));
            }
        })*};
    }
    for _ in 0..8 {
        each_width!(u8, i8, u16, i16, u32, i32, u64, i64, i128);
    }
    hash
}

/// GCC's ports differ in where the address of such a result goes.
fn large_results(seed: u32) -> u32 {
    #[inline(never)]
    fn pair(seed: u32) -> (u64, u64) {
        (u64::from(seed) << 9, u64::from(!seed) << 20)
    }
    let (first, second) = black_box(pair as fn(u32) -> (u64, u64))(seed);
    mix_bytes(&(first ^ second ^ pair(seed / 3).1).to_be_bytes())
}

fn many_arguments(mut seed: u32) -> u32 {
    #[inline(never)]
    fn weigh(a: u8, b: &u32, c: i16, d: u32, e: &[u8], f: bool) -> (u16, u32) {
        (u16::from(a) ^ c as u16, mix(*b, d) ^ if f { mix_bytes(e) } else { 0 })
    }
    (0..6).fold(0, |hash, _| {
        let [a, b, c] = from_fn(|_| roll(&mut seed));
        let bytes = &c.to_be_bytes()[..a as usize % 4];
        let (low, high) = weigh(a as u8, black_box(&b), c as i16, hash, bytes, b & 1 == 0);
        mix(mix(hash, low.into()), high ^ a ^ b ^ c)
    })
}

/// GCC 14's `fold-mem-offsets` pass loses the offset of a move from memory to memory.
fn far_fields(mut seed: u32) -> u32 {
    #[repr(C)]
    struct Log {
        before: [u8; 988],
        entries: [[u8; 5]; 32],
    }
    #[inline(never)]
    fn note(log: &mut Log, at: u8, from: &[u8; 2], a: u8, b: u8) {
        log.entries[usize::from(at % 32)] = [black_box(from)[1], a, b, a ^ b, a.wrapping_add(b)];
    }
    let mut log = Log { before: [0; 988], entries: [[0; 5]; 32] };
    for _ in 0..8 {
        let [at, a, b, c] = roll(&mut seed).to_be_bytes();
        note(black_box(&mut log), at, black_box(&[a, c]), a, b);
    }
    mix(mix_bytes(&log.before), mix_bytes(log.entries.as_flattened()))
}

/// GCC is apt to read the middle of a long as a word.
fn odd_addresses(mut seed: u32) -> u32 {
    #[inline(never)]
    fn middle(long: &mut u32, bytes: &[u8; 4]) -> u32 {
        let old = u32::from((*long >> 8) as u16);
        *long = *long & 0xFF00_00FF | u32::from(u16::from_be_bytes([bytes[1], bytes[2]])) << 8;
        old ^ u32::from_le_bytes(*bytes)
    }
    let (mut long, mut bytes) = (seed, from_fn::<_, 48, _>(|_| roll(&mut seed) as u8));
    (0..8).fold(0, |hash, start| {
        black_box(&mut bytes).copy_within(start..start + 37, black_box(3));
        let four = bytes[start..].first_chunk().unwrap_or(&[0; 4]);
        mix(hash, middle(black_box(&mut long), black_box(four)) ^ mix_bytes(&bytes))
    })
}

fn jump_tables(mut seed: u32) -> u32 {
    (0..40).fold(seed, |hash, _| match roll(&mut seed) % 9 {
        0 => hash.rotate_left(3),
        1 => hash ^ roll(&mut seed),
        2 => hash / 7,
        3 => hash.wrapping_mul(seed),
        4 => (hash as i16 >> 2) as u32 ^ seed,
        5 => !hash,
        7 => hash.swap_bytes(),
        _ => mix(hash, 1),
    })
}

fn sorting(mut seed: u32) -> u32 {
    let mut words: [i16; 18] = from_fn(|_| roll(&mut seed) as i16);
    words.sort_unstable();
    words.iter().fold(0, |hash, &word| mix(hash, word as u32))
}

/// Calls through vtables and pointers.
fn formatting(seed: u32) -> u32 {
    struct Hash(u32);
    impl Write for Hash {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            self.0 = text.bytes().fold(self.0, |hash, byte| mix(hash, byte.into()));
            Ok(())
        }
    }
    let mut hash = Hash(0);
    let written = write!(hash, "{seed:>12} {:#x} {:?}", u64::from(seed) << 7, Some(seed as i8));
    written.map_or(0, |()| hash.0)
}
