//! Runs a workspace's launch: arguments as people spell them in, typed buffers and placed reports out.

mod argument;
mod binding;
mod buffer;
mod execution;
mod form;
mod picture;
mod runner;
mod scalar;

pub use binding::{LaunchError, ReadFile};
pub use buffer::Buffer;
pub use execution::Execution;
pub use runner::Runner;
