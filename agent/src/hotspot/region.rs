//! The one place where an address becomes a value.

/// An integer, for which any bits are valid.
pub trait Plain: Copy {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for i32 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl Plain for usize {}

pub const WORD: usize = size_of::<usize>();

/// Memory of the JVM's that may be read. A read outside it, or a misaligned one, gives None.
#[derive(Clone, Copy)]
pub struct Region {
    start: usize,
    length: usize,
}

impl Region {
    /// # Safety
    /// Unless `start` is null, the bytes stay mapped while the result is used.
    #[inline]
    pub unsafe fn new(start: usize, length: usize) -> Region {
        Region { start, length: if start == 0 { 0 } else { length } }
    }

    #[inline]
    pub fn start(self) -> usize {
        self.start
    }

    #[inline]
    pub fn contains(self, address: usize) -> bool {
        address.wrapping_sub(self.start) < self.length
    }

    /// The part from `start` up to `end`.
    #[inline]
    pub fn part(self, start: usize, end: usize) -> Option<Region> {
        let inside = self.start <= start && start <= end && end - self.start <= self.length;
        inside.then(|| Region { start, length: end - start })
    }

    pub fn len(self) -> usize {
        self.length
    }

    #[inline]
    pub fn at<T: Plain>(self, address: usize) -> Option<T> {
        let offset = address.wrapping_sub(self.start);
        let readable = offset < self.length && size_of::<T>() <= self.length - offset;
        // SAFETY: the address is aligned and inside the region. Volatile, as other threads may write there.
        (readable && address.is_multiple_of(align_of::<T>()))
            .then(|| unsafe { (address as *const T).read_volatile() })
    }

    #[inline]
    pub fn field<T: Plain>(self, offset: usize) -> Option<T> {
        self.at(self.start.wrapping_add(offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_aligned_reads_inside_succeed() {
        let words = [1_usize, 2, 3];
        // SAFETY: the array outlives the region.
        let region = unsafe { Region::new(words.as_ptr() as usize, 2 * WORD + 4) };
        assert_eq!(region.field::<usize>(WORD), Some(2));
        assert_eq!(region.field::<u32>(2 * WORD), Some(3));
        for offset in [1, 2 * WORD, 3 * WORD, usize::MAX - 7] {
            assert_eq!(region.field::<usize>(offset), None);
        }
        assert!(region.part(region.start(), region.start() + 3 * WORD).is_none());
        // SAFETY: a null region is empty.
        assert_eq!(unsafe { Region::new(0, 64) }.field::<usize>(8), None);
    }
}
