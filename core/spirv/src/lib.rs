//! A SPIR-V reader, assembler, disassembler, validator, linker and diff.
