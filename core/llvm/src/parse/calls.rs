//! Calls, with their arguments and operand bundles.

use rustc_hash::FxHashMap;

use super::instructions::Operation;
use super::upgrade::{Intrinsic, Undeclared};
use super::{Parser, Result};
use crate::ir::{
    AttributeList, AttributeSetId, CallSite, CallSiteId, CallingConvention, ConstKind, EntityRef, Flags,
    GlobalId, InstId, Opcode, Symbol, Type, TypeId, Value,
};

#[derive(Default)]
pub struct State {
    /// Those of the call being read, or the parameters of the header being read.
    pub arguments: Vec<Argument>,
    sites: FxHashMap<CallSite, CallSiteId>,
    /// The call just read was to `llvm.dbg.*`, and is no instruction.
    pub was_debug_intrinsic: bool,
    /// The calls of this function to the old `llvm.lifetime.*`, which took any pointer.
    pub old_lifetime_markers: Vec<InstId>,
    pub undeclared: Undeclared,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub value: Value,
    pub ty: TypeId,
    pub attributes: Option<AttributeSetId>,
}

/// What a call says outside its list of arguments.
struct Frame {
    convention: CallingConvention,
    result_attributes: Option<AttributeSetId>,
    /// The type of the result, or of the whole function.
    written_type: TypeId,
    function_attributes: Option<AttributeSetId>,
    bundles: Vec<(Symbol, u32)>,
}

impl Parser<'_> {
    /// `'call' flags call`, after `tail`, `musttail` or `notail`.
    pub(super) fn marked_call(&mut self, mark: Flags, flags: &mut Flags) -> Result<Operation> {
        self.expect_word("call")?;
        *flags |= mark | self.flags();
        self.call(Opcode::Call)
    }

    /// `convention? attribute* addrspace? type callee '(' arguments ')' attribute* bundles?`
    pub(super) fn call(&mut self, opcode: fn(CallSiteId) -> Opcode) -> Result<Operation> {
        let convention = self.convention()?;
        let result_attributes = self.value_attributes()?;
        let space = self.address_space()?.unwrap_or(self.layout.program_space);
        let start = self.position;
        let written_type = self.any_type()?;
        let result = match self.module.types[written_type] {
            Type::Function { result, .. } => result,
            _ => self.require_result_type(written_type, start).map(|()| written_type)?,
        };
        let first_operand = self.body.pool.len();
        let callee = self.callee(space)?;
        let callee_span = self.span_from(start);
        let intrinsic = callee.and_then(|id| self.symbols.entries[id.index()].intrinsic);
        let is_debug = intrinsic == Some(Intrinsic::Debug) && result == TypeId::VOID;
        self.metadata.is_discarding = is_debug;
        let arguments = self.arguments();
        self.metadata.is_discarding = false;
        arguments?;
        let is_upgraded = intrinsic.is_some_and(|intrinsic| self.upgrade_call(intrinsic));
        self.forms.is_unrepeatable |=
            is_upgraded || matches!(intrinsic, Some(Intrinsic::Debug | Intrinsic::Lifetime));
        self.body.pool.extend(self.calls.arguments.iter().map(|argument| argument.value));
        let frame = Frame {
            convention,
            result_attributes,
            written_type: if is_upgraded { result } else { written_type },
            function_attributes: self.function_attributes()?,
            bundles: self.bundles()?,
        };
        let site = self.call_site(frame, callee);
        if let (Some(callee), Some(_)) = (callee, intrinsic) {
            self.note_intrinsic_call(callee, site, first_operand, callee_span);
        }
        self.calls.was_debug_intrinsic = is_debug && opcode(site) == Opcode::Call(site);
        Ok((opcode(site), result))
    }

    /// Adds the callee to the operands, and returns the global that it names.
    fn callee(&mut self, space: u32) -> Result<Option<GlobalId>> {
        let ty = self.module.types.pointer(space);
        if self.next == b'@' {
            let (global, address) = self.global_use(ty)?;
            self.body.pool.push(Value::Const(address));
            return Ok(Some(global));
        }
        if self.at_word("asm") {
            self.inline_assembly(ty)?;
        } else {
            self.push_operand(ty)?;
        }
        Ok(None)
    }

    /// `'asm' 'sideeffect'? 'alignstack'? 'inteldialect'? 'unwind'? string ',' string`
    fn inline_assembly(&mut self, ty: TypeId) -> Result {
        let start = self.position;
        for word in ["asm", "sideeffect", "alignstack", "inteldialect", "unwind"] {
            self.eat_word(word);
        }
        self.string()?;
        self.expect(b',')?;
        self.string()?;
        let text = self.module.names.intern(&self.text[start..self.end]);
        self.body.pool.push(Value::Const(self.module.constants.intern(ty, ConstKind::InlineAsm(text))));
        Ok(())
    }

    /// `'(' (type attribute* value | 'metadata' metadata),* '...'? ')'`
    fn arguments(&mut self) -> Result {
        self.expect(b'(')?;
        self.calls.arguments.clear();
        self.parameter_list(|parser| {
            let ty = parser.parameter_type()?;
            let (attributes, value) = if ty == TypeId::METADATA {
                let node = ConstKind::Metadata(parser.metadata()?);
                (None, Value::Const(parser.module.constants.intern(ty, node)))
            } else {
                (parser.value_attributes()?, parser.operand(ty)?)
            };
            parser.calls.arguments.push(Argument { value, ty, attributes });
            Ok(())
        })?;
        Ok(())
    }

    /// `('[' (string '(' (type value),* ')'),+ ']')?`
    fn bundles(&mut self) -> Result<Vec<(Symbol, u32)>> {
        let mut bundles = Vec::new();
        if self.eat(b'[') {
            self.list(b']', |parser| {
                let (tag, first) = (parser.string()?, parser.body.pool.len());
                parser.expect(b'(')?;
                parser.list(b')', Self::bundle_operand)?;
                bundles.push((tag, (parser.body.pool.len() - first) as u32));
                Ok(())
            })?;
        }
        Ok(bundles)
    }

    /// `type value | 'metadata' metadata`
    pub(super) fn bundle_operand(&mut self) -> Result {
        if !self.eat_word("metadata") {
            return self.typed_operand().map(drop);
        }
        let node = ConstKind::Metadata(self.metadata()?);
        self.body.pool.push(Value::Const(self.module.constants.intern(TypeId::METADATA, node)));
        Ok(())
    }

    /// Those of `calls.arguments`, up to the last that has any.
    pub(super) fn argument_attributes(&self) -> Box<[Option<AttributeSetId>]> {
        let arguments = &self.calls.arguments;
        let count =
            arguments.iter().rposition(|argument| argument.attributes.is_some()).map_or(0, |last| last + 1);
        arguments[..count].iter().map(|argument| argument.attributes).collect()
    }

    fn call_site(&mut self, frame: Frame, callee: Option<GlobalId>) -> CallSiteId {
        let last = callee.and_then(|id| self.symbols.entries[id.index()].last_call);
        if let Some(last) = last.filter(|&last| self.is_same_site(&frame, &self.module.call_sites[last])) {
            return last;
        }
        let signature = match self.module.types[frame.written_type] {
            Type::Function { .. } => frame.written_type,
            _ => {
                let params = self.calls.arguments.iter().map(|argument| argument.ty).collect();
                self.module.types.intern(Type::Function {
                    result: frame.written_type,
                    params,
                    variadic: false,
                })
            }
        };
        let attributes = AttributeList {
            function: frame.function_attributes,
            result: frame.result_attributes,
            params: self.argument_attributes(),
        };
        let site =
            CallSite { signature, convention: frame.convention, attributes, bundles: frame.bundles.into() };
        let id = *self
            .calls
            .sites
            .entry(site)
            .or_insert_with_key(|site| self.module.call_sites.push(site.clone()));
        if let Some(callee) = callee {
            self.symbols.entries[callee.index()].last_call = Some(id);
        }
        id
    }

    fn is_same_site(&self, frame: &Frame, site: &CallSite) -> bool {
        let arguments = &self.calls.arguments;
        let is_same_type = match &self.module.types[site.signature] {
            Type::Function { result, params, variadic: false } if *result == frame.written_type => {
                params.iter().copied().eq(arguments.iter().map(|argument| argument.ty))
            }
            _ => site.signature == frame.written_type,
        };
        is_same_type
            && (site.convention, site.attributes.result) == (frame.convention, frame.result_attributes)
            && site.attributes.function == frame.function_attributes
            && site.attributes.params.len() <= arguments.len()
            && arguments
                .iter()
                .enumerate()
                .all(|(at, argument)| site.attributes.param(at) == argument.attributes)
            && *site.bundles == *frame.bundles
    }
}
