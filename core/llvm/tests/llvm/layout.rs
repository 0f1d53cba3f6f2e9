//! Sizes, alignments and offsets.

use spvlab_llvm::layout::DataLayout;

use crate::read_valid;

/// The store size, size and alignment of `ty`.
fn measure(layout: &DataLayout, ty: &str) -> [u64; 3] {
    let module = read_valid(&format!("@g = external global {ty}"));
    let (layout, types, ty) = (layout.clone(), &module.types, module.globals[module.order[0]].value_type);
    [layout.store_size(types, ty), layout.size(types, ty), layout.align(types, ty)]
}

#[test]
fn spir_types_have_opencl_sizes() {
    let layout = DataLayout::for_triple("spir64-unknown-unknown");
    for (ty, expected) in [
        ("i1", [1, 1, 1]),
        ("i24", [3, 4, 4]),
        ("i128", [16, 16, 8]),
        ("ptr addrspace(1)", [8, 8, 8]),
        ("<3 x float>", [12, 16, 16]),
        ("<9 x i1>", [2, 2, 2]),
        ("<5 x i24>", [15, 16, 16]),
        ("[3 x i24]", [12, 12, 4]),
        ("{ i8, i64, i8 }", [24, 24, 8]),
        ("<{ i8, i64 }>", [9, 9, 1]),
        ("{}", [0, 0, 1]),
        ("target(\"spirv.Padding\", 12)", [12, 12, 1]),
        ("target(\"spirv.Type\", 21, 24, 8)", [24, 24, 8]),
        ("[4294967295 x [4294967295 x i64]]", [u64::MAX, u64::MAX, 8]),
    ] {
        assert_eq!(measure(&layout, ty), expected, "{ty}");
    }
    assert_eq!(measure(&DataLayout::for_triple("spirv32v1.4"), "{ ptr, i8 }"), [8, 8, 4]);
}

#[test]
fn the_string_overrides_the_defaults() {
    assert_eq!(measure(&DataLayout::default(), "i64"), [8, 8, 4]);
    let mut layout = DataLayout::parse("E-m:e-p3:32:32:32:16-i64:64-v96:32-a:32-n8:16").unwrap();
    assert!(layout.big_endian);
    assert_eq!([layout.pointer_bits(1), layout.pointer_bits(3), layout.index_bits(3)], [64, 32, 16]);
    assert_eq!(measure(&layout, "<3 x i32>"), [12, 12, 4]);
    assert_eq!(measure(&layout, "{ i8 }"), [1, 4, 4]);
    layout.set_pointer_bits(32);
    assert_eq!(measure(&layout, "ptr addrspace(1)"), [4, 4, 4]);
    for malformed in ["e-", "x", "i32", "i32:24", "i8:16", "p:0:8", "é"] {
        assert!(DataLayout::parse(malformed).is_err(), "{malformed}");
    }
}

#[test]
fn doubling_structs_are_measured_once_each() {
    let levels: String =
        (0..50).map(|level| format!("%t{} = type {{ %t{level}, %t{level} }}\n", level + 1)).collect();
    let module = read_valid(&format!("%t0 = type {{ i8, i32 }}\n{levels}@g = external global %t50"));
    let ty = module.globals[module.order[0]].value_type;
    assert_eq!(DataLayout::of(&module).field_offset(&module.types, ty, 1), 8 << 49);
}

#[test]
fn vectors_may_be_aligned_as_their_elements() {
    let layout = DataLayout::parse("e-ve-i64:64").unwrap();
    assert_eq!(measure(&layout, "<3 x float>"), [12, 12, 4]);
    assert_eq!(measure(&layout, "{ i8, <2 x i64> }"), [24, 24, 8]);
}
