//! Makes the heap cheap to touch for the first time.
//!
//! A translation touches each page of its memory about once, so page faults take a fifth of its
//! time. With huge pages, one fault serves 512 of them.

use std::path::Path;

/// A smaller input touches too few pages to repay the clearing of a huge one.
const LARGE_INPUT_BYTES: u64 = 64 << 10;

pub fn prepare_for(input: &Path) {
    if input.metadata().is_ok_and(|file| file.len() >= LARGE_INPUT_BYTES) {
        prefer_huge_pages();
    }
}

/// Asks glibc for one large heap, and Linux for huge pages under it. Either may decline, which
/// costs only speed.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn prefer_huge_pages() {
    use std::hint::black_box;

    const HUGE_PAGE: usize = 2 << 20;
    /// More than the heap that a process starts with.
    const FIRST_HEAP: usize = 256 << 10;
    /// The most that glibc accepts.
    const LARGEST_HEAP_BLOCK: usize = 32 << 20;
    /// Address space only: a page costs nothing until it is touched.
    const HEAP_STEP: usize = 128 << 20;

    for (parameter, bytes) in [
        (libc::M_MMAP_THRESHOLD, LARGEST_HEAP_BLOCK),
        (libc::M_TOP_PAD, HEAP_STEP),
        (libc::M_TRIM_THRESHOLD, 2 * HEAP_STEP),
    ] {
        // SAFETY: `mallopt` takes any values, and no other thread exists to allocate meanwhile.
        unsafe { libc::mallopt(parameter, bytes as libc::c_int) };
    }
    // This makes the heap grow. Once freed, it is where the next blocks will lie. Its end gets a
    // small page, so the first huge one must come after that.
    let probe = black_box(Vec::<u8>::with_capacity(FIRST_HEAP));
    let start = probe.as_ptr().addr();
    drop(probe);
    let aligned = (start + 2 * FIRST_HEAP).next_multiple_of(HUGE_PAGE);
    // SAFETY: this advice changes neither the contents nor the protection of any memory, and an
    // unmapped range is only an error.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(aligned), HEAP_STEP, libc::MADV_HUGEPAGE) };
    // Never touched, this fills the small pages below the first huge one.
    std::mem::forget(black_box(Vec::<u8>::with_capacity(aligned - start)));
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn prefer_huge_pages() {}
