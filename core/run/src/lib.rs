//! A SPIR-V interpreter that reports undefined behaviour.
