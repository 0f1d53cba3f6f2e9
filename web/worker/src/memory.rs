//! A limit on memory, by which the page cuts short a job that has become too large for its own thread.

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// From now on, holding more than `bytes` at a time is a trap.
#[wasm_bindgen(js_name = limitMemory)]
pub fn limit_memory(bytes: usize) -> Result<(), JsError> {
    ALLOCATOR.set_limit(bytes).map_err(|()| JsError::new("more than that is in use"))
}
