//! A reader, verifier and printer for textual LLVM IR.

pub mod ir;
