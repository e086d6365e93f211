//! Awkward inputs, and a hash to fold results into, for the files of cases.

/// Folds a value into a hash.
pub fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_add(0x9E37_79B9)
}

pub struct Mill {
    state: u32,
    pub hash: u32,
}

impl Mill {
    pub fn new(seed: u32) -> Self {
        Self::at(seed.wrapping_mul(0x9E37_79B9) | 1)
    }

    /// With the generator in this state, which must not be 0.
    pub fn at(state: u32) -> Self {
        Self { state, hash: 0 }
    }

    #[inline(never)]
    pub fn next(&mut self) -> u32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state
    }

    /// Numbers of every size up to `bits`, and often those at the edges.
    #[inline(never)]
    pub fn number(&mut self, bits: u32) -> u128 {
        let (kind, size) = (self.next(), (self.next() >> 8) & (bits - 1));
        let noise = (0..4).fold(0, |all, _| all << 32 | u128::from(self.next()));
        let plain = match kind & 7 {
            0 => 1 << size,
            1 => 1 << (bits - 1),
            2 => u128::from(kind >> 8 & 1),
            3 | 4 => noise,
            _ => noise & ((1 << size) - 1),
        };
        match kind >> 4 & 3 {
            0 => !plain,
            1 => plain.wrapping_neg(),
            _ => plain,
        }
    }

    #[inline(never)]
    pub fn fold(&mut self, value: u128) {
        for shift in [0, 32, 64, 96] {
            self.hash = mix(self.hash, (value >> shift) as u32);
        }
    }

    pub fn fold_bytes(&mut self, bytes: &[u8]) {
        self.hash = bytes
            .iter()
            .fold(self.hash, |hash, &byte| hash.rotate_left(5).wrapping_add(byte.into()) ^ 0x55);
    }
}
