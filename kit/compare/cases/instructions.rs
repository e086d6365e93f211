//! Every instruction and intrinsic that safe Rust and `core` produce, at every width.

#[path = "support.rs"]
mod support;

use core::{
    fmt::Write,
    hint::black_box,
    sync::atomic::{AtomicBool, AtomicI16, AtomicU32, AtomicU8, Ordering::SeqCst, fence},
};
use support::Mill;

macro_rules! fold {
    ($mill:ident: $($value:expr),* $(,)?) => { $( let value = $value as u128; $mill.fold(value); )* };
}

macro_rules! arithmetic {
    ($type:ty, $seed:expr) => {{
        let mut mill = Mill::new($seed);
        for _ in 0..if <$type>::BITS > 64 { 3 } else { 12 } {
            let (a, b) = (mill.number(<$type>::BITS) as $type, mill.number(<$type>::BITS) as $type);
            let count = mill.next() & 255;
            fold!(mill: a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a & b, a | b, a ^ b, !a, a.wrapping_neg());
            fold!(mill: a.checked_div(b).unwrap_or(7), black_box(a).checked_rem(b).unwrap_or(7), a / 10, a % 7, a / 16, a % 4);
            fold!(mill: a.wrapping_shl(count), a.wrapping_shr(count), a >> 3, a << 5, a.wrapping_mul(77));
            fold!(mill: a.rotate_left(count), a.rotate_right(count), a.rotate_left(3), a.rotate_right(<$type>::BITS / 2));
            fold!(mill: a.wrapping_shl(3) | b.rotate_left(3) & 7, a < b, a <= b, a == b, a > b, a.cmp(&b) as i8);
            fold!(mill: a.min(b), a.max(b), a.abs_diff(b), a.midpoint(b), a.checked_ilog2().unwrap_or(99));
            fold!(mill: a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b));
            for (value, overflow) in [a.overflowing_add(b), a.overflowing_sub(b), a.overflowing_mul(b)] {
                fold!(mill: value, overflow);
            }
            fold!(mill: a.count_ones(), a.leading_zeros(), a.trailing_zeros(), a.swap_bytes(), a.reverse_bits());
            fold!(mill: a as u8, a as i8, a as i16, a as u32, a as i64, a.checked_pow(count & 3).unwrap_or(1));
            fold!(mill: match a { 0 => 5, 1 => 9, 100 => 2, <$type>::MAX => 4, _ => 1 });
            mill.fold_bytes(&black_box(a.to_le_bytes()));
        }
        mill.hash
    }};
}

pub fn t0(seed: u32) -> u32 {
    arithmetic!(u8, seed) ^ arithmetic!(i8, seed + 1)
}

pub fn t1(seed: u32) -> u32 {
    arithmetic!(u16, seed) ^ arithmetic!(i16, seed + 1)
}

pub fn t2(seed: u32) -> u32 {
    arithmetic!(u32, seed) ^ arithmetic!(i32, seed + 1)
}

pub fn t3(seed: u32) -> u32 {
    arithmetic!(u64, seed) ^ arithmetic!(i64, seed + 1)
}

pub fn t4(seed: u32) -> u32 {
    arithmetic!(u128, seed) ^ arithmetic!(i128, seed + 1)
}

/// Operands that are known to fit a word, for which there are quicker multiplies and divides.
pub fn t5(seed: u32) -> u32 {
    let mut mill = Mill::new(seed);
    for _ in 0..40 {
        let (long, other) = (mill.number(32) as u32, mill.number(32) as u32);
        let (a, b) = (mill.number(16) as u16, mill.number(16) as u16);
        let (ua, ub, sa, sb) = (u32::from(a), u32::from(b), i32::from(a as i16), i32::from(b as i16));
        fold!(mill: ua * ub, sa * sb, sa.wrapping_mul(ub as i32), long.wrapping_mul(ub), (ua + ub).wrapping_mul(ub), (sa - sb).wrapping_mul(sa));
        fold!(mill: long.checked_div(ub).unwrap_or(0), black_box(long).checked_rem(ub).unwrap_or(0), long / 1000, long % 65535);
        fold!(mill: (long as i32).checked_div(sb).unwrap_or(0), (other as i32).checked_rem(sb).unwrap_or(0), long as i32 / -300);
        fold!(mill: sa.checked_div(sb).unwrap_or(0), (sa >> 1).checked_div(sb).unwrap_or(0), (sa << 8).checked_div(sb).unwrap_or(0));
        fold!(mill: u64::from(long) * u64::from(other), i64::from(long as i32) * i64::from(other as i32), i64::from(sa) * i64::from(sb));
        fold!(mill: sa.abs() * sb.abs(), (long >> 16) * (other & 0xFFFF), (long as i32 >> 16) * (other as i32 >> 17), sa.signum());
        let count = other & 31;
        fold!(mill: ((u64::from(long) << 32 | u64::from(other)) << count >> 32) as u32, long << count | (other >> 1) >> (31 - count));
    }
    let (a, b) = (mill.number(128), mill.number(128));
    let (low, high) = a.carrying_mul(b, a);
    fold!(mill: low, high, (a as i128).wrapping_abs(), a.isqrt());
    mill.hash
}

/// `memcpy`, `memmove`, `memset` and `memcmp`, at every parity and of many lengths.
pub fn t6(seed: u32) -> u32 {
    let mut mill = Mill::new(seed);
    let mut bytes: [u8; 160] = core::array::from_fn(|_| mill.next() as u8);
    let source = black_box(bytes);
    for _ in 0..30 {
        let [from, to, length] = [(); 3].map(|()| (mill.next() >> 9) as usize % 80);
        bytes.copy_within(from..from + length, to);
        mill.fold_bytes(&bytes);
        fold!(mill: bytes[to..][..length].cmp(&source[from..][..length]) as i8, bytes[to..][..length] == source[from..][..length]);
        bytes[from..][..length / 2].fill(length as u8 ^ 0x91);
        bytes.copy_within(from..from + 5, from + 2);
        bytes[to..][..7].fill(from as u8);
        mill.fold_bytes(&bytes);
        bytes[to..][..length].copy_from_slice(&source[from..][..length]);
        fold!(mill: u64::from_be_bytes(bytes[to..][..8].try_into().unwrap()), u128::from_le_bytes(bytes[from..][..16].try_into().unwrap()));
    }
    let mut words: [u16; 21] = core::array::from_fn(|_| mill.next() as u16);
    black_box(&mut words).copy_within(0..19, 2);
    words.rotate_left(seed as usize % 21);
    words.iter().for_each(|&word| mill.fold(word.into()));
    mill.hash
}

/// Values of odd sizes, and aggregates passed and returned in every way.
pub fn t7(seed: u32) -> u32 {
    #[derive(Clone, Copy)]
    #[repr(C, packed)]
    struct Packed(u8, u32, u16, u64);
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Large([u16; 9], u8);
    #[inline(never)]
    fn turn<const N: usize>(mut bytes: [u8; N]) -> [u8; N] {
        bytes.reverse();
        bytes
    }
    #[inline(never)]
    fn pair(a: u64, b: u8) -> (u64, bool) {
        (a.rotate_left(b.into()), b & 1 == 0)
    }
    #[inline(never)]
    fn tail(text: &[u8], skip: u8) -> Option<&[u8]> {
        text.get(usize::from(skip)..)
    }
    #[inline(never)]
    extern "C" fn spoil(mut large: Large) -> u16 {
        large.0[usize::from(large.1 % 9)] ^= 0xFF;
        black_box(&large).0.iter().fold(0, |sum, word| sum ^ word)
    }
    let mut mill = Mill::new(seed);
    let bytes: [u8; 12] = core::array::from_fn(|_| mill.next() as u8);
    macro_rules! sizes {
        ($($size:literal)*) => { $( mill.fold_bytes(&turn::<$size>(black_box(bytes[..$size].try_into().unwrap()))); )* };
    }
    sizes!(1 2 3 4 5 6 7 9 12);
    let mut packed = black_box([Packed(1, seed, 2, 3); 3]);
    packed[seed as usize % 3].3 = mill.number(64) as u64;
    for Packed(a, b, c, d) in black_box(packed) {
        fold!(mill: a, b, c, d);
    }
    let (turned, even) = pair(mill.number(64) as u64, bytes[0]);
    mill.fold_bytes(tail(black_box(&bytes), bytes[1] & 15).unwrap_or(b"none"));
    let large = Large(core::array::from_fn(|_| mill.next() as u16), bytes[2]);
    fold!(mill: turned, even, black_box(spoil as extern "C" fn(Large) -> u16)(large), large.0[usize::from(large.1 % 9)]);
    mill.hash
}

/// Atomics and volatile accesses.
pub fn t8(seed: u32) -> u32 {
    static COUNT: AtomicU32 = AtomicU32::new(5);
    let mut mill = Mill::new(seed);
    let (signed, byte, flag) = (AtomicI16::new(seed as i16), AtomicU8::new(3), AtomicBool::new(false));
    black_box((&signed, &byte, &flag));
    for _ in 0..8 {
        let value = mill.next();
        fold!(mill: COUNT.fetch_add(value, SeqCst), COUNT.fetch_xor(value >> 3, SeqCst), COUNT.fetch_max(value, SeqCst));
        fold!(mill: signed.fetch_min(value as i16, SeqCst), signed.fetch_sub(9, SeqCst), signed.fetch_max(-5, SeqCst), signed.fetch_nand(77, SeqCst));
        fold!(mill: byte.fetch_or(value as u8 & 1, SeqCst), byte.fetch_and(3, SeqCst), byte.fetch_min(2, SeqCst), flag.swap(value & 2 == 0, SeqCst));
        fold!(mill: byte.compare_exchange(2, value as u8 & 3, SeqCst, SeqCst).is_ok(), byte.load(SeqCst));
        fence(SeqCst);
        signed.store(value as i16 >> 2, SeqCst);
    }
    let mut cell = 0_u64;
    // SAFETY: a local of the right type.
    unsafe { (&raw mut cell).write_volatile(mill.number(64) as u64) };
    // SAFETY: as above.
    fold!(mill: unsafe { (&raw const cell).read_volatile() });
    mill.hash
}

/// Trait objects, tables of pointers, jump tables, phis that swap, recursion and formatting.
pub fn t9(seed: u32) -> u32 {
    static WORDS: [&str; 4] = ["rime", "fang", "den", "vault"];
    static INNER: &[u16] = [1, 2, 3, 4, 5].as_slice().split_at(2).1;
    #[inline(never)]
    fn ackermann(m: u16, n: u16) -> u16 {
        match (m, n) {
            (0, _) => n + 1,
            (_, 0) => ackermann(m - 1, 1),
            _ => ackermann(m - 1, ackermann(m, n - 1)),
        }
    }
    let mut mill = Mill::new(seed);
    let (mut a, mut b, mut c) = (seed, !seed, 7_u32);
    let steps: [&dyn Fn(u32) -> u32; 3] = [&|x| x ^ seed, &u32::swap_bytes, &|x| x / 3];
    for _ in 0..mill.next() % 40 {
        (a, b, c) = match mill.next() % 9 {
            0 => (b, a, c),
            1 => (c, a, b),
            2 => (black_box(steps)[a as usize % 3](b), c, a),
            3 => (a ^ u32::from(black_box(INNER)[b as usize % 3]), c, b),
            4 => (ackermann(2, b as u16 & 3).into(), a, c),
            5 => (b, c ^ mill.next(), a),
            7 => (a.wrapping_sub(c), b, a),
            _ => (c, b, a),
        };
    }
    let mut text = heapless::String::<200>::new();
    let (word, wide) = (black_box(&WORDS)[a as usize % 4], mill.number(128));
    write!(text, "{word:>8?} {:+} {b:#b} {wide} {:x} {:?}", c as i64 * -77, wide as i128, char::from_u32(a & 0x7FF)).unwrap();
    mill.fold_bytes(text.as_bytes());
    fold!(mill: text.split(' ').filter_map(|word| word.parse::<i64>().ok()).fold(0, i64::wrapping_add));
    mill.hash
}
