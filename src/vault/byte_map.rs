//! A table with a value for every key of one byte, so that no lookup needs a check of its bounds.

use core::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

pub trait Key {
    fn byte(self) -> u8;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(align(2))]
pub struct ByteMap<K, T>(pub [T; 256], PhantomData<K>);

impl<K, T: Copy> ByteMap<K, T> {
    #[inline(always)]
    pub const fn filled(value: T) -> Self {
        Self([value; _], PhantomData)
    }
}

impl<K, T: Copy + Default> Default for ByteMap<K, T> {
    #[inline(always)]
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<K: Key, T> Index<K> for ByteMap<K, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: K) -> &T {
        &self.0[usize::from(key.byte())]
    }
}

impl<K: Key, T> IndexMut<K> for ByteMap<K, T> {
    #[inline(always)]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.0[usize::from(key.byte())]
    }
}
