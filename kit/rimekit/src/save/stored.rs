//! Values as the bytes of a section.

/// A value that can be saved. Numbers are big-endian, and fields follow each other with no gaps.
///
/// [`stored!`](crate::stored) implements it for a struct. Whatever lies past the end of a section
/// reads as zero, so a later version of a game may add fields at the end.
pub trait Stored {
    /// Puts the value's parts, in order.
    fn write(&self, to: &mut Writer);
    /// Gets them back in the same order. The bytes may be any: this must not panic.
    fn read(from: &mut Reader) -> Self;
}

/// Implements [`Stored`](crate::save::Stored) for a struct, with its fields in the order given.
///
/// ```
/// struct Progress { level: u8, score: u16 }
/// rimekit::stored!(Progress { level, score });
/// ```
#[macro_export]
macro_rules! stored {
    ($name:ty { $($field:tt),+ $(,)? }) => {
        impl $crate::save::Stored for $name {
            fn write(&self, to: &mut $crate::save::Writer) {
                $(to.put(&self.$field);)+
            }

            fn read(from: &mut $crate::save::Reader) -> Self {
                Self { $($field: from.get()),+ }
            }
        }
    };
}

/// The free end of a section that is being written.
#[derive(Debug)]
pub struct Writer<'a>(core::slice::IterMut<'a, u8>);

impl<'a> Writer<'a> {
    /// Writes into `bytes`, from their start.
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytes.iter_mut())
    }

    /// Adds a value.
    ///
    /// # Panics
    /// If the section has no room for it.
    #[inline]
    pub fn put(&mut self, value: &impl Stored) {
        value.write(self);
    }

    /// Adds a byte for their number, and then up to 255 values.
    ///
    /// # Panics
    /// If the section has no room for them.
    #[inline]
    pub fn put_list<'v, T: Stored + 'v>(&mut self, values: impl Iterator<Item = &'v T>) {
        // A writer of its own stays in registers.
        let mut rest = Self(core::mem::take(&mut self.0));
        let (length, mut count) = (rest.next_byte(), 0);
        for value in values {
            rest.put(value);
            count += 1;
        }
        (*length, *self) = (count, rest);
    }

    #[inline]
    fn next_byte(&mut self) -> &'a mut u8 {
        self.0.next().expect("a value is larger than its save section")
    }

    /// How many bytes are still free.
    pub fn room(&self) -> usize {
        self.0.len()
    }
}

/// The rest of a section that is being read.
#[derive(Debug)]
pub struct Reader<'a>(core::slice::Iter<'a, u8>);

impl<'a> Reader<'a> {
    /// Reads `bytes`, from their start.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.iter())
    }

    /// Takes the next value.
    #[inline]
    pub fn get<T: Stored>(&mut self) -> T {
        T::read(self)
    }
}

impl Stored for u8 {
    #[inline]
    fn write(&self, to: &mut Writer) {
        *to.next_byte() = *self;
    }

    #[inline]
    fn read(from: &mut Reader) -> Self {
        from.0.next().copied().unwrap_or_default()
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Stored for $number {
            #[inline(never)]
            fn write(&self, to: &mut Writer) {
                to.put(&self.to_be_bytes());
            }

            #[inline(never)]
            fn read(from: &mut Reader) -> Self {
                Self::from_be_bytes(from.get())
            }
        }
    )+};
}
numbers!(i8, u16, i16, u32, i32);

impl Stored for bool {
    fn write(&self, to: &mut Writer) {
        to.put(&u8::from(*self));
    }

    fn read(from: &mut Reader) -> Self {
        from.get::<u8>() != 0
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    #[inline]
    fn write(&self, to: &mut Writer) {
        self.iter().for_each(|value| to.put(value));
    }

    #[inline]
    fn read(from: &mut Reader) -> Self {
        core::array::from_fn(|_| from.get())
    }
}

/// A byte that says whether there is a value, and then the value if there is.
impl<T: Stored> Stored for Option<T> {
    fn write(&self, to: &mut Writer) {
        to.put(&self.is_some());
        self.iter().for_each(|value| to.put(value));
    }

    fn read(from: &mut Reader) -> Self {
        from.get::<bool>().then(|| from.get())
    }
}

/// A byte for the length, and then the values. Those that no longer fit are dropped.
impl<T: Stored, L: heapless::LenType, const N: usize> Stored for heapless::Vec<T, N, L> {
    fn write(&self, to: &mut Writer) {
        const { assert!(N <= u8::MAX as usize, "a stored list holds at most 255 values") };
        to.put_list(self.iter());
    }

    fn read(from: &mut Reader) -> Self {
        let mut values = Self::new();
        for _ in 0..from.get::<u8>() {
            values.push(from.get()).ok();
        }
        values
    }
}

macro_rules! tuples {
    ($(($($part:ident $place:tt),+))+) => {$(
        impl<$($part: Stored),+> Stored for ($($part,)+) {
            fn write(&self, to: &mut Writer) {
                $(to.put(&self.$place);)+
            }

            fn read(from: &mut Reader) -> Self {
                ($(from.get::<$part>(),)+)
            }
        }
    )+};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
