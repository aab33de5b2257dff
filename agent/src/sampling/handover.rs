//! A value that passes between threads, none of which ever waits for it.

use std::ops::{Deref, DerefMut};

#[cfg(all(test, feature = "loom"))]
use loom::{cell::UnsafeCell, sync::atomic};
#[cfg(not(all(test, feature = "loom")))]
use std::{cell::UnsafeCell, sync::atomic};

/// On cache lines of its own, so that neighbours do not slow each other.
#[repr(align(128))]
pub struct Handover<T> {
    claimed: atomic::AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: only the holder of the one claim reaches the value.
unsafe impl<T: Send> Sync for Handover<T> {}

pub struct Claim<'a, T> {
    claimed: &'a atomic::AtomicBool,
    /// Not a reference, which would have to stay exclusive for a moment after the flag is cleared.
    value: *mut T,
}

impl<T> Handover<T> {
    pub fn new(value: T) -> Self {
        Handover { claimed: atomic::AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    /// None if another thread has it now.
    #[inline]
    pub fn claim(&self) -> Option<Claim<'_, T>> {
        self.claimed
            .compare_exchange(false, true, atomic::Ordering::Acquire, atomic::Ordering::Relaxed)
            .ok()?;
        #[cfg(all(test, feature = "loom"))]
        let value = self.value.with_mut(|value| value);
        #[cfg(not(all(test, feature = "loom")))]
        let value = self.value.get();
        Some(Claim { claimed: &self.claimed, value })
    }
}

impl<T> Drop for Claim<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.claimed.store(false, atomic::Ordering::Release);
    }
}

impl<T> Deref for Claim<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this claim set the flag, and Acquire showed it all that the last holder wrote.
        unsafe { &*self.value }
    }
}

impl<T> DerefMut for Claim<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { &mut *self.value }
    }
}

#[cfg(all(test, feature = "loom"))]
mod tests {
    use super::*;
    use loom::{sync::Arc, thread};

    #[test]
    fn every_sample_is_drained_once_or_counted_as_dropped() {
        loom::model(|| {
            let cells = Arc::new([Handover::new(0), Handover::new(0)]);
            let drain = |cells: &[Handover<u32>; 2]| -> u32 {
                cells
                    .iter()
                    .filter_map(Handover::claim)
                    .map(|mut samples| std::mem::take(&mut *samples))
                    .sum()
            };
            let writers = [0, 1].map(|_| {
                let cells = cells.clone();
                thread::spawn(move || {
                    u32::from(cells.iter().find_map(Handover::claim).map(|mut n| *n += 1).is_none())
                })
            });
            let early = drain(&cells);
            let dropped: u32 = writers.into_iter().map(|writer| writer.join().unwrap()).sum();
            assert_eq!(early + drain(&cells) + dropped, 2);
        });
    }
}
