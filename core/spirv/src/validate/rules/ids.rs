//! Ids: each is defined once, before and above its uses, and is the kind of thing that a use needs.

use rustc_hash::FxHashSet;

use super::control_flow::Flow;
use crate::grammar::{Class, ExtSet};
use crate::spv::{Capability, Op, OpenclDebuginfo100Op as DebugOp};
use crate::validate::facts::{Definition, Role};
use crate::validate::report::{Check, Cite, fail, section};
use crate::validate::site::Site;
use crate::{Id, InstIndex};

/// A function or a module-scope value uses another.
#[derive(Clone, Copy)]
pub(in crate::validate) struct Reference {
    pub user: Id,
    pub used: Id,
    pub at: InstIndex,
}

#[derive(Default)]
pub(in crate::validate) struct Ids {
    pub references: Vec<Reference>,
    /// The ids that are missing, late or out of reach, which is said only once of each.
    reported: FxHashSet<Id>,
    has_passed_bound: bool,
}

impl Ids {
    /// Tells whether the result and its type leave the instruction open to the rules.
    #[inline(always)]
    pub fn check_result(&mut self, site: &Site<'_>, id: Id, definition: &Definition) -> bool {
        if definition.is_passed.get() || id.0 >= site.bound {
            site.record(self.refuse_result(site, id));
        }
        let Some(ty) = site.inst.result_type() else { return true };
        let declared = site.definition(ty);
        if site.result.exists() && declared.is_passed.get() && site.result.op != Op::TypeFunction {
            return !declared.is_exempt.get();
        }
        site.record(self.refuse_result_type(site, ty));
        definition.is_exempt.set(true);
        false
    }

    #[cold]
    fn refuse_result(&mut self, site: &Site<'_>, id: Id) -> Check {
        let (place, name, bound) = (site.inst.index(), site.name(id), site.bound);
        if site.place(id) != place {
            return fail(place, format_args!("{name} is defined a second time"))
                .label(site.place(id), "it is first defined here")
                .section(section::UNIVERSAL);
        }
        if std::mem::replace(&mut self.has_passed_bound, true) {
            return Ok(());
        }
        fail(place, format_args!("the id {} is not below the header's bound of {bound}", id.0))
            .section(section::PHYSICAL_LAYOUT)
    }

    #[cold]
    fn refuse_result_type(&mut self, site: &Site<'_>, ty: Id) -> Check {
        if site.role(ty) == Role::Undefined || site.result.exists() && site.result.op != Op::TypeFunction {
            return self.refuse_missing(site, ty);
        }
        let (name, actual) = (site.name(ty), site.describe(ty));
        site.fail(format_args!("needs its Result Type to be the type of a value, but {name} is {actual}"))
            .see(site, ty)
    }

    #[cold]
    fn refuse_missing(&mut self, site: &Site<'_>, id: Id) -> Check {
        let is_explained = site.role(id) != Role::Undefined && site.is_misplaced(site.place(id));
        if is_explained || !self.reported.insert(id) {
            return Ok(());
        }
        let name = site.name(id);
        match site.role(id) {
            Role::Undefined => site.fail(format_args!("uses {name}, which is never defined")),
            _ => site.fail(format_args!("uses {name} before its definition")).see(site, id),
        }
        .section(section::LAYOUT)
    }

    /// Tells whether this operand leaves the instruction open to the rules.
    #[inline(always)]
    pub fn check_use(&mut self, site: &Site<'_>, flow: &Flow, operand: usize, id: Id) -> bool {
        let definition = site.definition(id);
        let is_plain = definition.role.get() == Role::Value
            && definition.is_passed.get()
            && flow.is_available(definition.block);
        let is_free = || match (definition.role.get(), site.inst.info().class) {
            (Role::Undefined, _) => false,
            (Role::Label, Class::ControlFlow) => true,
            _ => matches!(site.op, Op::Name | Op::Decorate) && !definition.is_passed.get(),
        };
        (is_plain || is_free() || self.check_other_use(site, flow, operand, id))
            && !definition.is_exempt.get()
    }

    #[inline(never)]
    fn check_other_use(&mut self, site: &Site<'_>, flow: &Flow, operand: usize, id: Id) -> bool {
        let (definition, role) = (site.definition(id), site.role(id));
        let is_late = !definition.is_passed.get();
        if role == Role::Undefined || is_late && !may_refer_forward(site, operand, id) {
            site.record(self.refuse_missing(site, id));
            return false;
        }
        if role == Role::Global || role == Role::Function && site.op == Op::FunctionCall {
            self.note_reference(site, id);
        }
        let is_value = !matches!(role, Role::Function | Role::Label | Role::Type);
        if is_value && site.op != Op::Phi && !flow.is_available(definition.block) {
            if site.function.is_some_and(|function| !function.is_malformed) && self.reported.insert(id) {
                site.record(flow.refuse_unavailable(site, id));
            }
            return false;
        }
        site.record(check_role(site, flow, operand, id))
    }

    fn note_reference(&mut self, site: &Site<'_>, used: Id) {
        let user = match (site.function, site.inst.result_id()) {
            (Some(function), _) => function.id,
            (None, Some(id)) if matches!(site.role(id), Role::Value | Role::Global) => {
                site.definition(id).role.set(Role::Global);
                id
            }
            _ => return,
        };
        if self.references.last().is_none_or(|last| (last.user, last.used) != (user, used)) {
            self.references.push(Reference { user, used, at: site.inst.index() });
        }
    }
}

/// The operand that names the function to run, in the instructions that take one.
fn function_operand(op: Op) -> Option<usize> {
    use Op::*;
    Some(match op {
        FunctionCall
        | ConstantFunctionPointerINTEL
        | TaskSequenceCreateALTERA
        | GetKernelWorkGroupSize
        | GetKernelPreferredWorkGroupSizeMultiple
        | GetKernelMaxNumSubgroups => 0,
        EntryPoint
        | GetKernelNDrangeSubGroupCount
        | GetKernelNDrangeMaxSubGroupSize
        | GetKernelLocalSizeForSubgroupCount
        | CooperativeMatrixPerElementOpNV => 1,
        CooperativeMatrixReduceNV => 2,
        EnqueueKernel => 6,
        _ => return None,
    })
}

fn may_refer_forward(site: &Site<'_>, operand: usize, id: Id) -> bool {
    use Op::*;
    match site.op {
        MemberName | Phi | Branch | SelectionMerge | LoopMerge | TypeForwardPointer => true,
        BranchConditional | Switch | GroupDecorate | GroupMemberDecorate => operand != 0,
        ExtInstWithForwardRefsKHR => true,
        ExtInst => {
            let (function, composite) = (DebugOp::DebugFunction as u32, DebugOp::DebugTypeComposite as u32);
            match site.inst.ext_inst() {
                Some((ExtSet::DebugInfo | ExtSet::OpenClDebugInfo, number)) if number == function => {
                    operand == 11
                }
                Some((ExtSet::DebugInfo, number)) => number == composite && operand >= 10,
                Some((ExtSet::OpenClDebugInfo, number)) => number == composite && operand >= 11,
                _ => false,
            }
        }
        _ if declares_type(site) => is_declared_forward(site, id),
        op => {
            matches!(site.inst.info().class, Class::Annotation | Class::ModeSetting)
                || function_operand(op) == Some(operand)
                || op == CooperativeMatrixLoadTensorNV && site.role(id) == Role::Function
        }
    }
}

fn is_declared_forward(site: &Site<'_>, id: Id) -> bool {
    site.forward_pointers.get(&id).is_some_and(|&declaration| declaration < site.inst.index())
}

fn declares_type(site: &Site<'_>) -> bool {
    site.inst.info().class == Class::TypeDeclaration || site.role(site.result_id()) == Role::Type
}

fn is_non_semantic(site: &Site<'_>) -> bool {
    site.inst.ext_inst().is_some_and(|(set, _)| set.is_non_semantic())
}

/// Whether the instruction only says something about its operands, which may then be anything.
fn is_descriptive(site: &Site<'_>) -> bool {
    matches!(site.inst.info().class, Class::Debug | Class::Annotation | Class::ModeSetting)
        || site.inst.ext_inst().is_some_and(|(set, _)| set.is_debug_info() || set.is_non_semantic())
}

/// Whether some operand may be a type, or something else that has no type.
fn takes_types(site: &Site<'_>) -> bool {
    use Op::*;
    let info = site.inst.info();
    declares_type(site)
        || matches!(site.op, Function | SizeOf | SpecConstantOp | CooperativeMatrixLengthKHR | Nop)
        || info.name().starts_with("OpUntyped") && site.op != UntypedPrefetchKHR
        || matches!(info.class, Class::Reserved | Class::Exclude | Class::Graph)
        || site.op == ConstantSizeOfEXT
}

fn check_role(site: &Site<'_>, flow: &Flow, operand: usize, id: Id) -> Check {
    let fits = match site.role(id) {
        Role::Undefined | Role::Value | Role::Global => true,

        Role::NonSemantic => is_non_semantic(site) || !site.definition(id).is_passed.get(),
        _ if is_descriptive(site) => true,
        Role::SampledImage => return check_sampled_image_use(site, flow, id),
        Role::Function => {
            function_operand(site.op) == Some(operand) || site.op == Op::CooperativeMatrixLoadTensorNV
        }
        Role::Type if site.ty(id).op == Op::TypeFunction => {
            matches!(site.op, Op::Function | Op::AsmINTEL)
                || site.op == Op::TypePointer && site.has(Capability::FunctionPointersINTEL)
        }
        Role::Untyped if site.op == Op::ExtInst && operand == 0 => true,
        Role::Untyped if site.op_of(id) == Op::AliasScopeListDeclINTEL => true,
        Role::Type | Role::Label | Role::Untyped => takes_types(site),
    };
    if fits {
        return Ok(());
    }
    let (role, name, actual) = (site.operand_name(operand), site.name(id), site.describe(id));
    let kind = if site.role(id) == Role::NonSemantic { "non-semantic" } else { &actual };
    let is_overlooked = site.op_of(id) == Op::ExtInstImport
        || site.role(id) == Role::Function && function_operand(site.op).is_some();
    site.fail(format_args!("cannot take {name} as its {role}, since that is {kind}"))
        .see(site, id)
        .warning_if(is_overlooked)
}

fn check_sampled_image_use(site: &Site<'_>, flow: &Flow, id: Id) -> Check {
    let class = site.inst.info().class;
    let takes_it =
        matches!(class, Class::Image | Class::Reserved | Class::Exclude) || site.op == Op::CopyObject;
    let problem = if !takes_it && !site.has(Capability::BindlessTextureNV) {
        "cannot take the result of an OpSampledImage"
    } else if !flow.is_current(site.definition(id).block) {
        "must be in the same block as the OpSampledImage that it uses"
    } else {
        return Ok(());
    };
    site.refuse(problem).see(site, id).section(section::UNIVERSAL)
}
