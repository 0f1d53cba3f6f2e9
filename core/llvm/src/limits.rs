//! What the reader refuses for its size.

/// Bytes of text. Offsets must fit 32 bits, and the module a browser's memory.
pub const MAX_TEXT_BYTES: usize = 1 << 30;

/// Levels of types, constants or inline metadata inside each other, named structs included. Code
/// that walks a type or a constant of a verified module may therefore recurse.
pub const MAX_NESTING: u32 = 256;

/// Bits of an integer type, as in LLVM.
pub const MAX_INT_BITS: u32 = 1 << 23;

/// Digits of one integer literal.
pub const MAX_LITERAL_DIGITS: usize = 20_000;

/// Bits of all literals wider than 64 together. `i8000000 -1` is short to write but large to hold.
pub const MAX_WIDE_LITERAL_BITS: u64 = 1 << 29;

/// Characters that a `%name = type` which is not a struct may stand for.
pub const MAX_TYPE_ALIAS_CHARS: usize = 1024;

/// Items of a data layout. A real one has about twenty.
pub const MAX_LAYOUT_ITEMS: usize = 1024;

/// Attributes of one function or call, with those of its groups.
pub const MAX_ATTRIBUTES: usize = 256;

/// Errors reported for one text; reading stops there.
pub const MAX_ERRORS: usize = 50;
