//! A SPIR-V interpreter that reports undefined behaviour.
//!
//! It runs OpenCL kernels and Vulkan compute shaders from any producer. `decode` turns the functions that an
//! entry point reaches into steps over registers, and `machine` runs them. [`run`] does both at once, and
//! [`Run`] does so in slices. A module that is not valid is refused or runs to some end: it never panics.
//!
//! ```
//! use spvlab_run::{Argument, Dispatch, run};
//! use spvlab_spirv::text::{AssembleOptions, assemble};
//!
//! let text = r#"
//!     OpCapability Kernel
//!     OpCapability Addresses
//!     OpMemoryModel Physical64 OpenCL
//!     OpEntryPoint Kernel %double "double"
//!     %void = OpTypeVoid
//!     %uint = OpTypeInt 32 0
//!     %pointer = OpTypePointer CrossWorkgroup %uint
//!     %signature = OpTypeFunction %void %pointer
//!     %double = OpFunction %void None %signature
//!     %cell = OpFunctionParameter %pointer
//!     %entry = OpLabel
//!     %old = OpLoad %uint %cell
//!     %new = OpIAdd %uint %old %old
//!     OpStore %cell %new
//!     OpReturn
//!     OpFunctionEnd"#;
//! let (module, _) = assemble(text, AssembleOptions::default());
//! let launch = |invocations| Dispatch::new("double", invocations, 1, vec![Argument::words(&[21])]);
//! assert_eq!(run(&module, &launch(1)).words(0), [42]);
//! assert!(run(&module, &launch(2)).reports[0].message.starts_with("data race"));
//! ```

mod decode;
mod dispatch;
mod image;
mod machine;
mod numeric;
mod printf;
mod run;
mod signature;

pub use decode::{entry_names, entry_point};
pub use dispatch::{Argument, Dispatch, Limits};
pub use image::{Addressing, Encoding, ImageLayout, Sampler, TexelFormat};
pub use machine::{MAX_REPORTS, Report};
pub use run::{Outcome, Progress, Run, Writer, run};
pub use signature::{Constant, Element, EntryPoint, Parameter, Role, Scalar, ScalarKind};
