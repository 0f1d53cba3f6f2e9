//! Function headers, and bodies as lists of blocks.

use spvlab_diagnostics::{Diagnostic, Origin, Span};

use super::calls::Argument;
use super::metadata::Attachments;
use super::{Parser, Result};
use crate::ir::{
    Align, AttributeList, AttributeSetId, AttributeValue, BlockId, Body, CallingConvention, Details,
    EntityRef, Examples, Function, Global, GlobalId, GlobalKind, InstId, Linkage, Name, Param, Type, TypeId,
    UnnamedAddr, Value,
};

/// A body with more instructions is handed over in its buffers and not copied out of them.
const LARGEST_COPIED_BODY: usize = 1 << 13;

/// The block being read.
#[derive(Clone, Copy)]
struct OpenBlock {
    id: BlockId,
    first_inst: usize,
    /// The statement before failed, and may have been meant as a terminator.
    may_be_ended: bool,
}

/// What comes next in a body.
enum Line {
    Instruction,
    Label,
    DebugRecord,
    UseListOrder,
    End,
    Outside,
}

impl Parser<'_> {
    /// `'declare' attachment* header | 'define' header attachment* '{' block+ '}'`
    pub(super) fn function(&mut self, start: usize, is_definition: bool) -> Result {
        self.start_locals();
        let id = self.header(start, is_definition)?;
        let mut examples = None;
        if is_definition {
            self.examples.clear();
            let earlier_errors = self.errors.len();
            self.locals.is_in_function = true;
            self.blocks();
            self.locals.is_in_function = false;
            self.finish_locals();
            if self.errors.is_empty() && self.calls.old_lifetime_markers.is_empty() {
                examples = Some(self.examples());
            }
            self.upgrade_lifetime_markers();
            self.errors_in_bodies += self.errors.len() - earlier_errors;
        }
        let body = Body { examples, ..self.take_body() };
        if let Some(function) = self.module.function_mut(id) {
            function.body = body;
        }
        Ok(())
    }

    /// Leaves the buffers for the next function, unless they are large.
    fn take_body(&mut self) -> Body {
        let read = &mut self.body;
        if read.insts.len() > LARGEST_COPIED_BODY {
            return std::mem::take(read);
        }
        Body {
            params: read.params.clone(),
            blocks: std::mem::take(&mut read.blocks),
            order: read.order.clone(),
            insts: with_room(read.insts.values().as_slice()).into(),
            pool: with_room(&read.pool),
            examples: None,
        }
    }

    /// Only for a body that is as the text has it.
    fn examples(&self) -> Examples {
        let last_of_entry = self.body.terminator(self.body.order[0]);
        let in_entry = self.examples.partition_point(|&(inst, _)| Some(inst) <= last_of_entry);
        Examples { list: self.examples.clone(), in_entry }
    }

    /// `linkage convention? attribute* type name '(' parameters ')' unnamed_addr? addrspace? attribute* property*`
    fn header(&mut self, start: usize, is_definition: bool) -> Result<GlobalId> {
        let mut attachments = Attachments::new();
        self.attachments_in_a_row(&mut attachments)?;
        let mut details = Details::default();
        let linkage = self.linkage(&mut details).unwrap_or(Linkage::External);
        let convention = self.convention()?;
        let result_attributes = self.value_attributes()?;
        let result_start = self.position;
        let result = self.any_type()?;
        let result_pointee = self.pointee();
        self.require_result_type(result, result_start)?;
        let name_start = self.position;
        if self.next != b'@' {
            return Err(self.expected("a function's name such as `@f`"));
        }
        let (name, name_span) = (self.name()?, self.span_from(name_start));
        let (value_type, params) = self.parameters(name, result)?;
        details.unnamed_addr = self.eat_keyword(UnnamedAddr::from_keyword);
        let space = self.address_space()?.unwrap_or(self.layout.program_space);
        let mut global = Global { linkage, value_type, ..Global::placeholder(name, name_span, space) };
        let function = self.function_attributes()?;
        let function = self.move_alignment(function, &mut global);
        while self.property(&mut global, &mut details)? {}
        if is_definition {
            self.attachments_in_a_row(&mut attachments)?;
        }
        global.origin = Origin::written(self.span_from(start));
        if is_definition {
            self.expect(b'{')?;
        }
        global.attachments = self.intern_attachments(&attachments);
        let attributes = AttributeList { function, result: result_attributes, params };
        let function = Function { convention, attributes, result_pointee, body: Body::default() };
        global.kind = GlobalKind::Function(Box::new(function));
        let id = self.define_global(global, name_span)?;
        self.module.details[id] = details;
        Ok(id)
    }

    /// A function's `align` stands among its attributes but is none.
    fn move_alignment(&mut self, set: Option<AttributeSetId>, global: &mut Global) -> Option<AttributeSetId> {
        let Some(AttributeValue::Int(bytes)) = self.module.attribute(set, "align") else { return set };
        global.align = Some(Align::of(bytes));
        let mut others = self.module.attributes[set].to_vec();
        others.retain(|attribute| &self.module.names[attribute.key] != "align");
        self.module.attributes.intern(&others)
    }

    /// `keyword | 'cc' number`
    pub(super) fn convention(&mut self) -> Result<CallingConvention> {
        if self.eat_word("spir_func") {
            return Ok(CallingConvention::SPIR_FUNC);
        }
        if self.eat_word("cc") {
            return self.unsigned32().map(CallingConvention);
        }
        let numbered = |word: &str| word.strip_prefix("cc")?.parse().ok().map(CallingConvention);
        Ok(self
            .eat_keyword(|word| CallingConvention::from_keyword(word).or_else(|| numbered(word)))
            .unwrap_or_default())
    }

    /// `'(' (type attribute* name?),* '...'? ')'`, as the function's type and the attributes of each.
    fn parameters(&mut self, name: Name, result: TypeId) -> Result<(TypeId, Box<[Option<AttributeSetId>]>)> {
        self.expect(b'(')?;
        self.calls.arguments.clear();
        let variadic = self.parameter_list(|parser| {
            let start = parser.position;
            let ty = parser.parameter_type()?;
            let pointee = parser.pointee();
            let attributes = parser.value_attributes()?;
            let name = if parser.next == b'%' { parser.name()? } else { Name::None };
            let (value, span) = (Value::Param(parser.body.params.next_key()), parser.span_from(start));
            let name = parser.define_local(name, value, ty, span);
            parser.body.params.push(Param { ty, name, span, pointee });
            parser.calls.arguments.push(Argument { value, ty, attributes });
            Ok(())
        })?;
        self.upgrade_declaration(name);
        let params = self.calls.arguments.iter().map(|param| param.ty).collect();
        Ok((
            self.module.types.intern(Type::Function { result, params, variadic }),
            self.argument_attributes(),
        ))
    }

    /// `(label? (instruction | debug_record)+)+ use_list_order* '}'`
    #[inline(never)]
    fn blocks(&mut self) {
        let mut open: Option<OpenBlock> = None;
        while !self.has_given_up() {
            let (start, earlier_errors) = (self.position, self.errors.len());
            let marks = self.locals.marks(&self.body);
            let result = match self.line_kind() {
                Line::Instruction => self.statement(&mut open),
                Line::Label => self.label(&mut open),
                Line::DebugRecord => self.debug_record(),
                Line::UseListOrder => self.use_list_order(),
                Line::End => return self.end_body(open),
                Line::Outside => {
                    open.inspect(|&open| self.close_block(open));
                    self.expected("`}` at the end of the function");
                    return;
                }
            };
            if result.is_err() {
                self.abandon_statement(start, marks);
                self.recover(start, earlier_errors, Self::at_statement);
                open.iter_mut().for_each(|block| block.may_be_ended = true);
            }
        }
    }

    #[inline(always)]
    fn line_kind(&self) -> Line {
        if self.next == b'%' || self.at_word("store") { Line::Instruction } else { self.rarer_line_kind() }
    }

    #[inline(never)]
    fn rarer_line_kind(&self) -> Line {
        match self.next {
            b'}' => Line::End,
            _ if self.at_word("br") => Line::Instruction,
            _ if self.at_label() => Line::Label,
            b'#' => Line::DebugRecord,
            b'u' if self.word().starts_with("uselistorder") => Line::UseListOrder,
            b'@' | b'!' | b'$' | b'd' | b'a' | 0 if self.at_end() || self.at_entity() => Line::Outside,
            _ => Line::Instruction,
        }
    }

    #[inline(always)]
    fn statement(&mut self, open: &mut Option<OpenBlock>) -> Result {
        let block = match open {
            Some(block) => block,
            None => open.insert(self.open_block(Name::None, Span::new(self.position, self.position))),
        };
        block.may_be_ended = false;
        if self.instruction()? {
            self.close_block(*block);
            *open = None;
        }
        Ok(())
    }

    pub(super) fn at_label(&self) -> bool {
        let end = match self.next {
            b'"' => self.text[self.position + 1..].find('"').map_or(0, |length| self.position + length + 2),
            _ => self.name_end(self.position),
        };
        end > self.position && self.byte_at(end) == b':'
    }

    /// `(number | name | string) ':'`
    fn label(&mut self, open: &mut Option<OpenBlock>) -> Result {
        let start = self.position;
        let is_number = self.byte_at(self.digits(start).1) == b':';
        let name = if is_number { self.name_at(start)? } else { Name::Text(self.text_name(start)?) };
        self.expect(b':')?;
        let span = self.span_from(start);
        open.inspect(|&open| self.close_unterminated(open, span));
        *open = Some(self.open_block(name, span));
        Ok(())
    }

    fn open_block(&mut self, name: Name, span: Span) -> OpenBlock {
        let id = self.define_block(name, span);
        self.forms.example_list += u32::from(self.body.order.len() < 2);
        self.body.order.push(id);
        OpenBlock { id, first_inst: self.body.insts.len(), may_be_ended: false }
    }

    fn close_block(&mut self, OpenBlock { id, first_inst, .. }: OpenBlock) {
        let block = &mut self.body.blocks[id];
        block.insts = (first_inst..self.body.insts.len()).map(InstId::new).collect();
        if block.origin.span.is_empty()
            && let Some(&first) = block.insts.first()
        {
            block.origin = self.body.insts[first].origin;
        }
    }

    /// Ends the open block at the label or brace at `span`.
    #[cold]
    fn close_unterminated(&mut self, open: OpenBlock, span: Span) {
        self.close_block(open);
        if open.may_be_ended {
            return;
        }
        let block = &self.body.blocks[open.id];
        // Statements after a terminator open a block unasked, which its number's clash has reported.
        if self.body.order.len() > 1
            && self.errors.last().is_some_and(|error| error.place == block.origin.span)
        {
            return;
        }
        let last = block.insts.last().map_or(block.origin.span, |&inst| self.body[inst].origin.span);
        let message = "expected a terminator such as `br` or `ret` before this";
        self.report(Diagnostic::error(span, message).with_label(last, "the block ends here"));
    }

    fn end_body(&mut self, open: Option<OpenBlock>) {
        let brace = self.next_span();
        open.inspect(|&open| self.close_unterminated(open, brace));
        if self.body.order.is_empty() {
            self.error(brace, "a function's body needs at least one block");
        }
        self.bump();
    }
}

/// A pass that adds a few items then need not move them all.
fn with_room<T: Copy>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::with_capacity(items.len() + items.len() / 16);
    copy.extend_from_slice(items);
    copy
}
