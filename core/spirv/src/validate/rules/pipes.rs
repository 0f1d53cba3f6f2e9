//! Pipe instructions.

use crate::spv::{AccessQualifier, Op, StorageClass};
use crate::validate::report::Check;
use crate::validate::site::Site;
use crate::validate::want::*;

const PIPE: Want = Want::Kind(Op::TypePipe);
const RESERVATION: Want = Want::Kind(Op::TypeReserveId);
const STORAGE: Want = Want::Kind(Op::TypePipeStorage);
const POINTER: Want = Want::Kind(Op::TypePointer);

fn signature(op: Op) -> Signature {
    use Op::*;
    match op {
        ReadPipe | WritePipe => &[INT32, PIPE, POINTER, INT32, INT32],
        ReservedReadPipe | ReservedWritePipe => &[INT32, PIPE, RESERVATION, INT32, POINTER, INT32, INT32],
        ReserveReadPipePackets | ReserveWritePipePackets => &[RESERVATION, PIPE, INT32, INT32, INT32],
        GroupReserveReadPipePackets | GroupReserveWritePipePackets => {
            &[RESERVATION, ANY, PIPE, INT32, INT32, INT32]
        }
        CommitReadPipe | CommitWritePipe => &[ANY, PIPE, RESERVATION, INT32, INT32],
        GroupCommitReadPipe | GroupCommitWritePipe => &[ANY, ANY, PIPE, RESERVATION, INT32, INT32],
        IsValidReserveId => &[BOOL, RESERVATION],
        GetNumPipePackets | GetMaxPipePackets => &[INT32, PIPE, INT32, INT32],
        ConstantPipeStorage => &[STORAGE],
        CreatePipeFromPipeStorage => &[PIPE, STORAGE],
        _ => &[ANY],
    }
}

pub(super) fn check(site: &Site<'_>) -> Check {
    site.check_signature(signature(site.op))?;
    let name = site.inst.info().name();
    let pipe = usize::from(name.starts_with("OpGroup"));
    let access = site.module.def(site.type_at(pipe).id).and_then(|ty| ty.args().first().copied());
    let has_access = |wanted: AccessQualifier| access == Some(wanted as u32);
    if name.contains("ReadPipe") {
        site.require_operand(pipe, has_access(AccessQualifier::ReadOnly), "ReadOnly")?;
    } else if name.contains("WritePipe") {
        site.require_operand(pipe, has_access(AccessQualifier::WriteOnly), "WriteOnly")?;
    }
    match site.op {
        Op::ReadPipe | Op::WritePipe => site.require_storage(1, &[StorageClass::Generic]),
        Op::ReservedReadPipe | Op::ReservedWritePipe => site.require_storage(3, &[StorageClass::Generic]),
        Op::GetNumPipePackets | Op::GetMaxPipePackets => {
            site.require_operand(0, !has_access(AccessQualifier::ReadWrite), "ReadOnly or WriteOnly")
        }
        _ => Ok(()),
    }
}
