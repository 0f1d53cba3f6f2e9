//! Brings a translation's code into the processor's caches.
//!
//! Most of it runs once, and would wait for memory line by line. Reading it in one sweep first saves a
//! tenth of a short run, and costs a fiftieth where it was cached already.

#[cfg(all(has_hot_functions, not(test)))]
#[allow(unsafe_code)]
pub fn read_hot_functions() {
    const CACHE_LINE: usize = 64;
    unsafe extern "C" {
        static spvlab_hot_start: u8;
        static spvlab_hot_end: u8;
    }
    for address in
        ((&raw const spvlab_hot_start).addr()..(&raw const spvlab_hot_end).addr()).step_by(CACHE_LINE)
    {
        // SAFETY: the linker script puts both names in one section of code, which is readable and never written.
        unsafe { std::ptr::with_exposed_provenance::<u8>(address).read_volatile() };
    }
}

#[cfg(not(all(has_hot_functions, not(test))))]
pub fn read_hot_functions() {}
