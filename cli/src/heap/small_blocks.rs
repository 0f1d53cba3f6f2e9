//! A free list for each small size, in front of the system's allocator.
//!
//! This saves a twentieth of a translation. mimalloc saves as much on small inputs, but loses it again
//! on large ones, and takes more memory.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::RangeInclusive;
use std::ptr;

/// The alignment of every small block, and the step between their sizes.
const STEP: usize = 16;
const LARGEST: usize = 2048;
/// Each chunk is twice as large as the one before, up to the last size here. Many small chunks would lie
/// between the large blocks, and keep those from merging once they are freed.
const CHUNK_BYTES: RangeInclusive<usize> = 16 << 10..=512 << 10;

/// Invariant: the blocks on a list and the rest of the chunk are disjoint, aligned to [`STEP`], used by
/// nobody, and never given back to the system. A block on a list starts with the next one's address.
struct Pool {
    /// By size in steps.
    lists: [Cell<*mut u8>; LARGEST / STEP + 1],
    chunk: Cell<*mut u8>,
    chunk_bytes: Cell<usize>,
    next_chunk_bytes: Cell<usize>,
}

thread_local! {
    // With a constant start and no destructor, using it never allocates and never fails.
    static POOL: Pool = const {
        Pool {
            lists: [const { Cell::new(ptr::null_mut()) }; _],
            chunk: Cell::new(ptr::null_mut()),
            chunk_bytes: Cell::new(0),
            next_chunk_bytes: Cell::new(*CHUNK_BYTES.start()),
        }
    };
}

impl Pool {
    #[inline]
    fn take(&self, steps: usize) -> *mut u8 {
        let block = self.lists[steps].get();
        if block.is_null() {
            return self.carve(steps * STEP);
        }
        // SAFETY: the block is on a list, so it starts with an address.
        self.lists[steps].set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    fn carve(&self, bytes: usize) -> *mut u8 {
        if self.chunk_bytes.get() < bytes {
            let size = self.next_chunk_bytes.get();
            // SAFETY: the size is within `CHUNK_BYTES`, and `STEP` is a power of two.
            let chunk = unsafe { System.alloc(Layout::from_size_align_unchecked(size, STEP)) };
            if chunk.is_null() {
                return chunk;
            }
            self.chunk.set(chunk);
            self.chunk_bytes.set(size);
            self.next_chunk_bytes.set((2 * size).min(*CHUNK_BYTES.end()));
        }
        self.chunk_bytes.update(|left| left - bytes);
        self.chunk.replace(self.chunk.get().wrapping_add(bytes))
    }
}

/// The size of a small block, in steps.
#[inline]
fn steps(size: usize, align: usize) -> Option<usize> {
    (size <= LARGEST && align <= STEP).then(|| size.div_ceil(STEP))
}

pub struct SmallBlocks;

// SAFETY: a block's layout, which the caller repeats, alone decides whether the pool or the system has it.
// A small block is as large and as aligned as its layout asks, and by the pool's invariant has one user.
unsafe impl GlobalAlloc for SmallBlocks {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match steps(layout.size(), layout.align()) {
            Some(steps) => POOL.with(|pool| pool.take(steps)),
            None => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match steps(layout.size(), layout.align()) {
            Some(steps) => unsafe {
                block.cast::<*mut u8>().write(POOL.with(|pool| pool.lists[steps].replace(block)));
            },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if steps(layout.size(), layout.align()).is_none() {
            return unsafe { System.alloc_zeroed(layout) };
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (steps(layout.size(), layout.align()), steps(size, layout.align())) {
            (None, None) => unsafe { System.realloc(block, layout, size) },
            (old, new) if old == new => block,
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

#[test]
fn blocks_keep_their_bytes_as_others_come_grow_and_go() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut blocks: Vec<Vec<u8>> = vec![Vec::new(); 200];
    for _ in 0..20_000 {
        let owner = random.usize(..blocks.len());
        let (block, length) = (&mut blocks[owner], random.usize(..2 * LARGEST));
        assert!(block.iter().all(|&byte| byte == owner as u8));
        if random.bool() {
            *block = vec![0; length];
            assert!(block.iter().all(|&byte| byte == 0));
            block.fill(owner as u8);
        } else {
            block.resize(length, owner as u8);
            block.shrink_to_fit();
        }
        assert!(block.is_empty() || block.as_ptr().addr().is_multiple_of(STEP));
    }
}
