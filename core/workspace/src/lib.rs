//! Units and options in, a report out: the one entry to spvlab's core.
//!
//! A [`Session`] holds a [`Workspace`](model::Workspace) and builds what is asked of it. The command
//! line and the JavaScript API ask for a [`Task`]; the page sends [`Request`](model::protocol::Request)s.
//!
//! ```
//! use spvlab_workspace::model::{Unit, Workspace};
//! use spvlab_workspace::{Session, Task};
//!
//! let units = vec![Unit::text("k.ll", "define spir_kernel void @k() { ret void }")];
//! let session = Session::new(Workspace { units, ..Workspace::default() });
//! let outcome = session.perform(Task::Translate);
//! assert!(outcome.succeeded(), "{}", session.render(&outcome.issues, false));
//! assert!(session.assembly(outcome.view).unwrap().contains("OpEntryPoint Kernel"));
//! ```

mod build;
mod disassembly;
mod export;
mod finding;
mod input;
mod issue;
pub mod launch;
mod options;
mod passes;
mod reading;
mod report;
mod requests;
mod session;
mod sides;
mod stamp;
mod task;

pub use finding::MAX_FINDINGS;
pub use input::MAX_UNIT_BYTES;
pub use issue::{Issue, Place};
pub use options::{check_target_env, check_version};
pub use session::Session;
pub use spvlab_model as model;
pub use spvlab_translate::{PassResult, pass_names};
pub use task::{Outcome, Task};

/// Runs the manual's examples.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
