//! Instructions as text. Operands that do not fit their opcode are printed as a plain list.

use super::{Printer, flag_words, put};
use crate::ir::{
    Access, Align, Body, CallSiteId, Flags, HostOp, InstId, Opcode, Ordering, Type, TypeId, Value,
};

/// The flags that are not written after the opcode.
const ELSEWHERE: Flags =
    Flags::TAIL.union(Flags::MUSTTAIL).union(Flags::NOTAIL).union(Flags::CLEANUP).union(Flags::UNWINDS);

impl Printer<'_> {
    pub(super) fn instruction(&mut self, body: &Body, id: InstId) {
        let (inst, operands) = (&body[id], body.operands(id));
        self.text("  ");
        if inst.ty != TypeId::VOID {
            self.label("%", self.locals.label(Value::Inst(id)));
            self.text(" = ");
        }
        self.opcode(inst.op, inst.flags);
        if !matches!(inst.op, Opcode::Unreachable | Opcode::Fence(_)) {
            self.text(" ");
        }
        match inst.op {
            Opcode::Host(op) => self.host(body, op, inst.flags, inst.ty, operands),
            op => self.operands(body, op, inst.ty, operands),
        }
        inst.location.inspect(|&location| self.attachment(", ", "dbg", location));
        self.attachments(", ", inst.attachments);
        self.text("\n");
    }

    /// Everything before the first operand.
    pub(super) fn opcode(&mut self, op: Opcode, flags: Flags) {
        let flags = flags & op.allowed_flags();
        let marks = [(Flags::MUSTTAIL, "musttail"), (Flags::TAIL, "tail"), (Flags::NOTAIL, "notail")];
        self.word(marks.iter().find(|mark| flags.contains(mark.0)).map(|mark| mark.1));
        self.text(op.keyword());
        if matches!(op, Opcode::Load(access) | Opcode::Store(access) if access.ordering.is_some()) {
            self.text(" atomic");
        }
        self.text(&flag_words(flags - ELSEWHERE));
        match op {
            Opcode::ICmp(predicate) => put!(self, " {}", predicate.keyword()),
            Opcode::FCmp(predicate) => put!(self, " {}", predicate.keyword()),
            Opcode::AtomicRmw { op, .. } => put!(self, " {}", op.keyword()),
            _ => {}
        }
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Const(constant) => self.constant(constant),
            _ => self.label("%", self.locals.label(value)),
        }
    }

    /// `before`, then the values with their types.
    fn then(&mut self, before: &str, body: &Body, values: &[Value]) {
        self.text(before);
        self.typed_values(body, values);
    }

    pub(super) fn typed_values(&mut self, body: &Body, values: &[Value]) {
        self.commas(values, |printer, &value| {
            printer.ty(body.type_of(value, &printer.module.constants));
            printer.text(" ");
            printer.value(value);
        });
    }

    pub(super) fn operands(&mut self, body: &Body, op: Opcode, ty: TypeId, operands: &[Value]) {
        match (op, operands) {
            (Opcode::Ret, []) => self.text("void"),
            (Opcode::Binary(_) | Opcode::ICmp(_) | Opcode::FCmp(_), [left, right]) => {
                self.typed_values(body, &[*left]);
                self.text(", ");
                self.value(*right);
            }
            (Opcode::Cast(_), _) => {
                self.typed_values(body, operands);
                self.text(" to ");
                self.ty(ty);
            }
            (Opcode::ExtractValue, [_, indices @ ..]) | (Opcode::InsertValue, [_, _, indices @ ..]) => {
                self.typed_values(body, &operands[..operands.len() - indices.len()]);
                indices.iter().for_each(|&index| put!(self, ", {}", self.module.as_int(index).unwrap_or(0)));
            }
            (Opcode::Switch, [_, _, cases @ ..]) => {
                self.typed_values(body, &operands[..2]);
                self.text(" [");
                cases.chunks(2).for_each(|case| self.then("\n    ", body, case));
                self.text("\n  ]");
            }
            (Opcode::Phi, _) => {
                self.ty(ty);
                self.commas(operands.chunks(2), |printer, pair| {
                    printer.text(if printer.out.ends_with(' ') { "[ " } else { " [ " });
                    printer.commas(pair, |printer, &value| printer.value(value));
                    printer.text(" ]");
                });
            }
            (Opcode::Call(site) | Opcode::Invoke(site) | Opcode::CallBr(site), [callee, rest @ ..]) => {
                self.call(body, op, site, *callee, rest);
            }
            _ => self.memory_operands(body, op, ty, operands),
        }
    }

    fn memory_operands(&mut self, body: &Body, op: Opcode, ty: TypeId, operands: &[Value]) {
        let leading_type = match op {
            Opcode::Alloca { allocated: ty, .. } | Opcode::GetElementPtr { source: ty } => Some(ty),
            Opcode::Load(_) => Some(ty),
            _ => None,
        };
        leading_type.inspect(|&ty| self.ty(ty));
        self.then(if leading_type.is_some() && !operands.is_empty() { ", " } else { "" }, body, operands);
        match op {
            Opcode::Alloca { align, .. } => {
                self.alignment(align);
                if let Some(space @ 1..) = self.module.types.address_space(ty) {
                    put!(self, ", addrspace({space})");
                }
            }
            Opcode::Load(access) | Opcode::Store(access) | Opcode::AtomicRmw { access, .. } => {
                self.access(access, None)
            }
            Opcode::Fence(access) => self.access(Access { align: None, ..access }, None),
            Opcode::CmpXchg { access, on_failure } => self.access(access, Some(on_failure)),
            _ => {}
        }
    }

    fn access(&mut self, access: Access, on_failure: Option<Ordering>) {
        if let (Some(scope), Some(_)) = (access.scope, access.ordering) {
            self.text(" syncscope(");
            self.string(scope);
            self.text(")");
        }
        access.ordering.iter().chain(&on_failure).for_each(|ordering| put!(self, " {}", ordering.keyword()));
        self.alignment(access.align);
    }

    fn alignment(&mut self, align: Option<Align>) {
        align.inspect(|align| put!(self, ", align {}", align.bytes()));
    }

    fn call(&mut self, body: &Body, op: Opcode, site: CallSiteId, callee: Value, rest: &[Value]) {
        let (module, site) = (self.module, &self.module.call_sites[site]);
        let (arguments, mut bundled, targets) = site.split_operands(op, rest);
        self.before_result(site.convention, site.attributes.result);
        if let Some(space @ 1..) = module.types.address_space(body.type_of(callee, &module.constants)) {
            put!(self, "addrspace({space}) ");
        }
        match module.types[site.signature] {
            Type::Function { result, variadic: false, .. } => self.ty(result),
            _ => self.ty(site.signature),
        }
        self.text(" ");
        self.value(callee);
        self.text("(");
        self.commas(arguments.iter().enumerate(), |printer, (position, &argument)| {
            printer.ty(body.type_of(argument, &module.constants));
            printer.attributes(site.attributes.param(position), false);
            printer.text(" ");
            printer.value(argument);
        });
        self.text(")");
        self.group_reference(site.attributes.function);
        if !site.bundles.is_empty() {
            self.text(" [ ");
            self.commas(&site.bundles, |printer, &(tag, count)| {
                printer.string(tag);
                printer.then("(", body, bundled.split_off(..count as usize).unwrap_or_default());
                printer.text(")");
            });
            self.text(" ]");
        }
        if let Some((first, others)) = targets.split_at_checked(1) {
            self.then(" to ", body, first);
            if matches!(op, Opcode::Invoke(_)) {
                self.then(" unwind ", body, others)
            } else {
                self.bracketed(body, others)
            }
        }
    }

    fn bracketed(&mut self, body: &Body, values: &[Value]) {
        self.then(" [", body, values);
        self.text("]");
    }

    fn host(&mut self, body: &Body, op: HostOp, flags: Flags, ty: TypeId, operands: &[Value]) {
        match (op, operands) {
            (HostOp::LandingPad, _) => {
                self.ty(ty);
                self.text(if flags.contains(Flags::CLEANUP) { " cleanup" } else { "" });
                for &clause in operands {
                    let is_filter =
                        self.module.types.is_aggregate(body.type_of(clause, &self.module.constants));
                    self.then(if is_filter { " filter " } else { " catch " }, body, &[clause]);
                }
            }
            (HostOp::VaArg, _) => {
                self.typed_values(body, operands);
                self.text(", ");
                self.ty(ty);
            }
            (HostOp::IndirectBr, [address, targets @ ..]) => {
                self.typed_values(body, &[*address]);
                self.text(",");
                self.bracketed(body, targets);
            }
            (HostOp::Resume, _) | (_, []) => self.typed_values(body, operands),
            (_, [pad, rest @ ..]) => self.funclet(body, op, flags, *pad, rest),
        }
    }

    fn funclet(&mut self, body: &Body, op: HostOp, flags: Flags, pad: Value, rest: &[Value]) {
        self.text(if matches!(op, HostOp::CatchRet | HostOp::CleanupRet) { "from " } else { "within " });
        self.value(pad);
        let unwind = match op {
            HostOp::CatchRet => return self.then(" to ", body, rest),
            HostOp::CleanupRet => rest,
            HostOp::CatchSwitch => {
                let (handlers, unwind) =
                    rest.split_at(rest.len().saturating_sub(flags.contains(Flags::UNWINDS).into()));
                self.bracketed(body, handlers);
                unwind
            }
            _ => return self.bracketed(body, rest),
        };
        self.then(if unwind.is_empty() { " unwind to caller" } else { " unwind " }, body, unwind);
    }
}
