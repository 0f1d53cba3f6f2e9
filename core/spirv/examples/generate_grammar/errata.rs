//! Where SPIRV-Tools 2026.4 is ahead of the grammar of SPIRV-Headers 1.4.350.

use serde_json::{Value, json};

/// The old name, which stays as an alias, and the new one.
const RENAMED: [(&str, &str); 9] = [
    ("CooperativeMatrixPerElementOperationsNV", "CooperativeMatrixPerElementOperationsEXT"),
    ("CooperativeMatrixReductionsNV", "CooperativeMatrixReductionsEXT"),
    ("RayTracingOpacityMicromapEXT", "RayTracingOpacityMicromapKHR"),
    ("SplitBarrierINTEL", "SplitBarrierEXT"),
    ("OpControlBarrierArriveINTEL", "OpControlBarrierArriveEXT"),
    ("OpControlBarrierWaitINTEL", "OpControlBarrierWaitEXT"),
    ("OpCooperativeMatrixConvertNV", "OpCooperativeMatrixConvertUseEXT"),
    ("OpCooperativeMatrixPerElementOpNV", "OpCooperativeMatrixPerElementOpEXT"),
    ("OpCooperativeMatrixReduceNV", "OpCooperativeMatrixReduceEXT"),
];

/// Renamed capabilities, and the further extension that enables each.
const PROMOTED: [(&str, &str); 4] = [
    ("CooperativeMatrixPerElementOperationsEXT", "SPV_EXT_cooperative_matrix_maintenance1"),
    ("CooperativeMatrixReductionsEXT", "SPV_EXT_cooperative_matrix_maintenance1"),
    ("RayTracingOpacityMicromapKHR", "SPV_KHR_opacity_micromap"),
    ("SplitBarrierEXT", "SPV_EXT_split_barrier"),
];

pub fn apply(core: &mut Value) {
    for inst in items(&mut core["instructions"]) {
        rename(inst, "opname");
        let id = |name| json!({ "kind": "IdRef", "name": name });
        // The grammar gives these a result, which they do not have.
        match inst["opname"].as_str() {
            Some("OpReadPipeBlockingALTERA" | "OpWritePipeBlockingALTERA") => {
                inst["operands"] = ["Pipe", "Pointer", "Packet Size", "Packet Alignment"].map(id).into();
            }
            Some("OpCompositeConstructContinuedINTEL") => {
                inst["operands"] = json!([{ "kind": "IdRef", "quantifier": "*", "name": "Constituents" }]);
            }
            _ => {}
        }
    }
    let kinds = items(&mut core["operand_kinds"]).filter(|kind| kind["kind"] == "Capability");
    for capability in kinds.flat_map(|kind| items(&mut kind["enumerants"])) {
        rename(capability, "enumerant");
        if let Some((_, extension)) = PROMOTED.iter().find(|(name, _)| capability["enumerant"] == *name) {
            prepend(&mut capability["extensions"], extension);
        }
    }
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn rename(item: &mut Value, key: &str) {
    if let Some(&(old, new)) = RENAMED.iter().find(|(old, _)| item[key] == *old) {
        item[key] = new.into();
        prepend(&mut item["aliases"], old);
    }
}

fn prepend(list: &mut Value, name: &str) {
    *list = [name.into()].into_iter().chain(items(list).map(Value::take)).collect();
}
