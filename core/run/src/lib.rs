//! A SPIR-V interpreter that reports undefined behaviour.
//!
//! It runs OpenCL kernels and Vulkan compute shaders from any producer. `decode` turns the functions that an
//! entry point reaches into steps over registers, and `machine` runs them. [`run`] does both at once, and
//! [`Run`] does so in slices. A module that is not valid is refused or runs to some end: it never panics.

mod decode;
mod dispatch;
mod image;
mod machine;
mod numeric;
mod printf;
mod run;
mod signature;

pub use decode::entry_points;
pub use dispatch::{Argument, Dispatch, Limits};
pub use image::{Addressing, Encoding, ImageLayout, Sampler, TexelFormat};
pub use machine::{MAX_REPORTS, Report};
pub use run::{Outcome, Progress, Run, Writer, run};
pub use signature::{Constant, Element, EntryPoint, Parameter, Role, Scalar, ScalarKind};
