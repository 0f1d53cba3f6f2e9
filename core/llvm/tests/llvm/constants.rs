//! Making constants and taking them apart.

use spvlab_llvm::ir::{ConstKind, GlobalKind, Module, Value};

use crate::read_valid;

#[test]
fn signed_integers_come_back_at_every_width() {
    let mut module = Module::default();
    for bits in [8, 33, 64, 65, 200] {
        let ty = module.types.int(bits);
        for value in [0, 127, -1, -128] {
            let constant = module.signed_const(ty, value);
            assert_eq!(module.as_signed(Value::Const(constant)), Some(value), "i{bits}");
        }
    }
    let (narrow, wide) = (module.types.int(4), module.types.int(65));
    let [cut, large] = [narrow, wide].map(|ty| Value::Const(module.int_const(ty, u64::MAX)));
    assert_eq!(module.as_int(cut), Some(15));
    assert_eq!(module.as_signed(large), None);
}

#[test]
fn every_form_of_aggregate_has_members() {
    for (constant, expected) in [
        ("[2 x i8] c\"ab\"", ConstKind::Int(98)),
        ("{ i1, i8 } { i1 true, i8 7 }", ConstKind::Int(7)),
        ("<2 x i8> splat (i8 7)", ConstKind::Int(7)),
        ("[2 x float] zeroinitializer", ConstKind::Float(0)),
        ("[2 x ptr] poison", ConstKind::Poison),
    ] {
        let mut module = read_valid(&format!("@g = global {constant}"));
        let GlobalKind::Variable(variable) = &module.globals[module.order[0]].kind else { panic!() };
        let whole = variable.initializer.unwrap();
        let member = module.const_member(whole, 1).unwrap();
        assert_eq!(module.constants[member].kind, expected, "{constant}");
        assert_eq!(module.const_member(whole, 2), None);
    }
}
