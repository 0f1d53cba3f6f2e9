//! The spvlab core as WebAssembly.
