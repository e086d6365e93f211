//! Programs that need the linker to know something that the IR does not say, or to keep its own
//! names and habits out of their way.

#[path = "support.rs"]
mod support;

use core::hint::black_box;
use support::{mix, Mill};

/// LLVM makes a table of words for this, and states no alignment.
pub fn t0(_: u32) -> u32 {
    #[inline(never)]
    fn crc(bytes: &[u8]) -> u16 {
        let step = |crc: u16, _| if crc & 0x8000 != 0 { crc << 1 ^ 0x1021 } else { crc << 1 };
        bytes.iter().fold(0xFFFF, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, step))
    }
    crc(black_box(b"123456789")).into()
}

#[no_mangle]
pub static mut p1: u32 = 0;

/// An exported name that a parameter has in the C.
pub fn t1(seed: u32) -> u32 {
    #[no_mangle]
    #[inline(never)]
    pub extern "C" fn score(a: u32, b: &mut u32) {
        unsafe { p1 = a + *b }
    }
    black_box(score as extern "C" fn(u32, &mut u32))(seed, &mut 5);
    unsafe { p1 }
}

/// GCC knows this as `__paritysi2`.
pub fn t2(seed: u32) -> u32 {
    seed.count_ones() & 1
}

/// An index that fits a word only in the first turn of a `.rept`.
pub fn t3(_: u32) -> u32 {
    static TABLE: [u8; 60000] = {
        let mut table = [0; 60000];
        (table[0], table[20000], table[40000]) = (1, 2, 4);
        table
    };
    #[inline(never)]
    fn sum(table: &[u8; 60000]) -> u32 {
        let mut sum = 0_u32;
        #[cfg(target_arch = "m68k")]
        unsafe {
            core::arch::asm!(".rept 3", "add.b 0({p},{i}.l),{r}", "add.l #20000,{i}", ".endr",
                p = in(reg_addr) table.as_ptr(), i = inout(reg_data) 0_u32 => _, r = inout(reg_data) sum)
        };
        #[cfg(not(target_arch = "m68k"))]
        table.iter().for_each(|&byte| sum += u32::from(byte));
        sum
    }
    sum(black_box(&TABLE))
}

/// A fill of more bytes than a word can count.
pub fn t4(seed: u32) -> u32 {
    let mut bytes = [0_u8; 70000];
    black_box(&mut bytes[..]).fill(seed as u8);
    bytes[69999].into()
}

/// Copies of as many, each way. One seed is enough.
pub fn t5(seed: u32) -> u32 {
    if seed != 7919 {
        return 0;
    }
    let (mut from, mut to) = ([1_u8; 66000], [2_u8; 66000]);
    (from[0], from[65990]) = (3, 4);
    black_box(&mut to[..]).copy_from_slice(black_box(&from[..]));
    black_box(&mut to[..]).copy_within(..65995, 5);
    black_box(&mut from[..]).copy_within(4.., 0);
    u32::from_be_bytes([to[5], to[65995], from[0], from[65986]])
}

/// Exported names that mean something else to C, to the prelude or to the runtime.
pub fn t6(seed: u32) -> u32 {
    macro_rules! exported {
        ($($name:ident)*) => {[$({
            #[no_mangle]
            #[inline(never)]
            extern "C" fn $name(seed: u32) -> u32 {
                (u128::from(seed) * black_box(u128::MAX / 3) >> 70) as u32 ^ stringify!($name).len() as u32
            }
            $name(seed)
        }),*]};
    }
    exported!(v1 p0 int linux s16 opaque mulu wide4_mul divide_longs d0 sp).into_iter().fold(0, mix)
}

/// Each routine that GCC may call for a pattern that it knows, by its own name.
pub fn t7(seed: u32) -> u32 {
    macro_rules! routines {
        ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty $body:block)*) => {$(
            #[cfg(target_arch = "m68k")]
            unsafe extern "C" { safe fn $name($($argument: $kind),*) -> $result; }
            #[cfg(not(target_arch = "m68k"))]
            fn $name($($argument: $kind),*) -> $result $body
        )*};
    }
    routines! {
        __paritysi2(a: u32) -> u32 { a.count_ones() & 1 }
        __paritydi2(a: u64) -> u32 { a.count_ones() & 1 }
        __popcountdi2(a: u64) -> u32 { a.count_ones() }
        __clzdi2(a: u64) -> u32 { a.leading_zeros() }
        __ctzdi2(a: u64) -> u32 { a.trailing_zeros() }
        __ffssi2(a: u32) -> u32 { (a.trailing_zeros() + 1) % 33 }
        __ffsdi2(a: u64) -> u32 { (a.trailing_zeros() + 1) % 65 }
        __clrsbsi2(a: i32) -> u32 { (a ^ a >> 31).leading_zeros() - 1 }
        __clrsbdi2(a: i64) -> u32 { (a ^ a >> 63).leading_zeros() - 1 }
        __bswapsi2(a: u32) -> u32 { a.swap_bytes() }
        __bswapdi2(a: u64) -> u64 { a.swap_bytes() }
        __negdi2(a: u64) -> u64 { a.wrapping_neg() }
        __cmpdi2(a: i64, b: i64) -> u32 { (a.cmp(&b) as i32 + 1) as u32 }
        __ucmpdi2(a: u64, b: u64) -> u32 { (a.cmp(&b) as i32 + 1) as u32 }
    }
    let mut mill = Mill::new(seed);
    for _ in 0..12 {
        let (a, b, short) = (mill.number(64) as u64, mill.number(64) as u64, mill.number(32) as u32);
        let counts = [
            __paritysi2(short),
            __paritydi2(a),
            __popcountdi2(a),
            __clzdi2(a.max(1)),
            __ctzdi2(a.max(1)),
            __ffssi2(short),
            __ffsdi2(a),
            __clrsbsi2(short as i32),
            __clrsbdi2(a as i64),
            __bswapsi2(short),
            __cmpdi2(a as i64, b as i64),
            __cmpdi2(a as i64, (a ^ u64::from(short)) as i64),
            __ucmpdi2(a, b),
            __ucmpdi2(a, a ^ u64::from(short)),
        ];
        mill.hash = counts.into_iter().fold(mill.hash, mix);
        mill.fold(u128::from(__bswapdi2(a)) << 64 | u128::from(__negdi2(a)));
    }
    mill.hash
}

/// Fixed-point products of each kind, which the linker rearranges.
pub fn t8(seed: u32) -> u32 {
    use fixed::types::*;
    let mut mill = Mill::new(seed);
    macro_rules! products {
        ($($kind:ident)*) => {$({
            let [a, b] = [(); 2].map(|()| $kind::from_bits(mill.number(32) as _));
            let constant = $kind::from_bits(0x2C80_u16 as _);
            for product in [a.wrapping_mul(b), a.wrapping_mul(constant), b.wrapping_mul($kind::MIN), a.saturating_mul(b)] {
                mill.hash = mix(mill.hash, product.to_bits() as u32);
            }
        })*};
    }
    for _ in 0..4 {
        products!(I4F4 I8F8 I12F4 I1F15 I0F16 U8F8 U12F4 U0F16 I16F16 I24F8 U16F16);
    }
    mill.hash
}
