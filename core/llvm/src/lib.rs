//! A reader, verifier and printer for textual LLVM IR.

pub mod ir;
pub mod layout;
pub mod print;
