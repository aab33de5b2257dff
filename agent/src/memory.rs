//! The agent's native memory: how the `memory` cap is shared out, and how much is in use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Each part stays within its share. The rest is slack for growing vectors, for the batch being encoded,
/// and for the moment when a new generation of names overlaps the old.
#[derive(Clone, Copy)]
pub struct Shares {
    pub buffers: usize,
    pub weighers: usize,
    pub names: usize,
    pub segment: usize,
    pub batch: usize,
    pub backlog: usize,
    pub live: usize,
}

impl Shares {
    pub fn of(cap: usize) -> Shares {
        let part = cap / 64;
        Shares {
            buffers: 8 * part,
            weighers: 5 * part,
            names: 20 * part,
            segment: 10 * part,
            batch: part.min(1 << 20),
            backlog: 5 * part,
            live: 6 * part,
        }
    }
}

pub fn in_use() -> usize {
    IN_USE.load(Relaxed)
}

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Large blocks bypass malloc: it would keep them resident once freed, and would raise the threshold at
/// which it maps the application's own blocks.
const LARGE: usize = 128 << 10;
const PAGE: usize = 4096;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn is_large(layout: Layout) -> bool {
    layout.size() >= LARGE && layout.align() <= PAGE
}

// SAFETY: each block comes from, and returns to, the source that its layout selects. Mappings are page-aligned.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        IN_USE.fetch_add(layout.size(), Relaxed);
        if !is_large(layout) {
            // SAFETY: the caller's contract is System's.
            return unsafe { System.alloc(layout) };
        }
        let (access, kind) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping aliases nothing.
        let block = unsafe { libc::mmap(null_mut(), layout.size(), access, kind, -1, 0) };
        if block == libc::MAP_FAILED { null_mut() } else { block.cast() }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `alloc` made this block with this layout.
        unsafe {
            if is_large(layout) {
                libc::munmap(block.cast(), layout.size());
            } else {
                System.dealloc(block, layout);
            }
        }
    }
}
