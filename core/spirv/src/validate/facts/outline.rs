//! Divides a module into sections, functions and blocks, and reports what is out of place.

use std::ops::Range;

use super::Stages;
use super::placement::{Home, Section, home, is_ordinary, is_terminator};
use crate::grammar::Class;
use crate::spv::Op;
use crate::validate::report::{Check, Cite, fail, instruction_name, section};
use crate::{Id, Inst, InstIndex, Module};

#[derive(Clone, Copy, Default)]
pub(in crate::validate) struct Block {
    pub label: Id,
    pub terminator: InstIndex,
}

#[derive(Default)]
pub(in crate::validate) struct Function {
    pub id: Id,
    /// The id of its `OpTypeFunction`.
    pub signature: Id,
    pub return_type: Id,
    pub instructions: Range<u32>,
    /// Positions in `Outline::blocks`. The first holds the parameters too, so a declaration has one.
    pub blocks: Range<u32>,
    pub has_body: bool,
    /// Its blocks could not be told apart for certain, so no rule looks at its control flow.
    pub is_malformed: bool,
    pub is_entry_point: bool,
    pub is_recursive: bool,
    pub stages: Stages,
}

#[derive(Default)]
pub(in crate::validate) struct Outline {
    pub functions: Vec<Function>,
    /// The first stands for module scope.
    pub blocks: Vec<Block>,
    /// The position of each caller among the functions, and what it calls.
    pub calls: Vec<(u32, Id)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    Parameters,
    /// The first block, up to its last variable.
    Variables,
    /// Any other block, up to its last phi.
    Phis,
    Body,
    BetweenBlocks,
}

/// After an error it goes on as if the missing instruction had been there.
pub(super) struct Reader<'m> {
    module: &'m Module,
    outline: Outline,
    section: Section,
    /// The first instruction of the current section, and of the current block's body.
    section_start: InstIndex,
    body_start: InstIndex,
    state: State,
    first_definition: Option<InstIndex>,
    /// Since an error, no function has started in good order.
    is_lost: bool,
}

impl<'m> Reader<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self {
            module,
            outline: Outline { blocks: vec![Block::default()], ..Outline::default() },
            section: Section::Capabilities,
            section_start: InstIndex(0),
            body_start: InstIndex(0),
            state: State::Outside,
            first_definition: None,
            is_lost: false,
        }
    }

    #[inline]
    pub fn block(&self) -> u32 {
        if self.state == State::Outside { 0 } else { self.outline.blocks.len() as u32 - 1 }
    }

    pub fn function(&self) -> u32 {
        self.outline.functions.len() as u32 - 1
    }

    /// Whether `read` would have nothing to do. It is then a decoration, or any result is a plain value.
    #[inline(always)]
    pub fn changes_nothing(&self, inst: Inst<'m>) -> bool {
        match self.state {
            State::Body => is_ordinary(inst),
            State::Variables => inst.op() == Op::Variable,
            State::Parameters => inst.op() == Op::FunctionParameter,
            State::Outside => inst.op() == Op::Decorate && self.section == Section::Annotations,
            _ => false,
        }
    }

    #[inline]
    pub fn read(&mut self, inst: Inst<'m>) -> Check {
        match inst.op() {
            Op::Function => self.start_function(inst),
            Op::FunctionParameter if self.state == State::Parameters => Ok(()),
            Op::FunctionParameter => self.misplaced(inst, "must follow an OpFunction or another parameter"),
            Op::FunctionEnd => self.end_function(inst),
            Op::Label => self.start_block(inst),
            _ => self.place(inst),
        }
        .section(section::LAYOUT)
    }

    pub fn finish(mut self) -> (Outline, Check) {
        let mut complete = Ok(());
        if self.state != State::Outside {
            let last = self.module.inst(InstIndex(self.module.len() as u32 - 1));
            complete = self.misplaced(last, "ends the module, but its function has no OpFunctionEnd");
            self.close_function(self.module.len() as u32);
        }
        (self.outline, complete.section(section::LAYOUT))
    }

    #[inline]
    fn place(&mut self, inst: Inst<'m>) -> Check {
        use State::*;
        match (home(inst), self.state) {
            (Home::Block | Home::DeclarationsOrBlock | Home::NonSemantic, Variables | Phis | Body) => {
                self.extend_block(inst)
            }
            (Home::Section(section), Outside) => self.enter(section, inst),
            (Home::Section(_), _) if self.is_lost => Ok(()),
            (Home::Section(_), _) => error(inst, "cannot stand in a function"),
            (Home::Line | Home::NonSemantic, Outside) if self.section == Section::Functions => Ok(()),
            (Home::Line | Home::NonSemantic | Home::DeclarationsOrBlock, Outside) => {
                self.enter(Section::Declarations, inst)
            }
            (Home::Function, Outside) => self.misplaced(inst, "must stand in a function"),
            (Home::Line | Home::Function | Home::Anywhere, _) => Ok(()),

            _ => self.misplaced(inst, "must stand in a block, after an OpLabel and before a terminator"),
        }
    }

    fn enter(&mut self, section: Section, inst: Inst<'m>) -> Check {
        let (previous, start) = (self.section, self.section_start);
        if section != previous {
            (self.section, self.section_start) = (section, inst.index());
        }
        if section >= previous || self.is_lost {
            return Ok(());
        }
        let later = instruction_name(self.module.inst(start));
        fail(inst.index(), format_args!("{} must come before any {later}", instruction_name(inst)))
            .label(start, "a later section starts here")
    }

    #[inline]
    fn extend_block(&mut self, inst: Inst<'m>) -> Check {
        let out_of_order = match (inst.op(), self.state) {
            (Op::Variable | Op::UntypedVariableKHR, State::Variables) | (Op::Phi, State::Phis) => {
                return Ok(());
            }
            (Op::Variable | Op::UntypedVariableKHR, _) => {
                "must stand at the start of its function's first block"
            }
            (Op::Phi, _) => "must stand at the start of a block that is not its function's first",
            (op, state) => {
                if state != State::Body {
                    (self.state, self.body_start) = (State::Body, inst.index());
                }
                if op == Op::FunctionCall {
                    self.outline.calls.push((self.function(), inst.id_arg(0)));
                } else if is_terminator(op) || op == Op::Nop && inst.info().class == Class::ControlFlow {
                    let block = self.block() as usize;
                    self.outline.blocks[block].terminator = inst.index();
                    self.state = State::BetweenBlocks;
                }
                return Ok(());
            }
        };
        let mut found = error(inst, out_of_order);
        if self.state == State::Body {
            found = found.label(self.body_start, "the block's body starts here");
        }
        if self.state == State::Body && self.body_start.0 + 1 == inst.index().0 {
            // More likely the one instruction before is astray than all the variables or phis that follow.
            self.state = if inst.op() == Op::Phi { State::Phis } else { State::Variables };
        }
        found
    }

    fn start_function(&mut self, inst: Inst<'m>) -> Check {
        let mut closed = Ok(());
        self.is_lost &= self.state != State::Outside;
        if self.state != State::Outside {
            closed = self.misplaced(inst, "starts before the previous function's OpFunctionEnd");
            self.close_function(inst.index().0);
        }
        self.open_function(inst);
        let function = self.current();
        function.id = inst.result_id().unwrap_or_default();
        (function.return_type, function.signature) = (inst.result_type().unwrap_or_default(), inst.id_arg(1));
        closed
    }

    fn open_function(&mut self, first: Inst<'m>) {
        if self.section != Section::Functions {
            (self.section, self.section_start) = (Section::Functions, first.index());
        }
        let (start, block) = (first.index().0, self.outline.blocks.len() as u32);
        self.outline.blocks.push(Block::default());
        let function = Function {
            instructions: start..start,
            blocks: block..block,
            is_malformed: self.is_lost,
            ..Function::default()
        };
        self.outline.functions.push(function);
        self.state = State::Parameters;
    }

    fn current(&mut self) -> &mut Function {
        let position = self.function() as usize;
        &mut self.outline.functions[position]
    }

    fn close_function(&mut self, end: u32) {
        let blocks = self.outline.blocks.len() as u32;
        let function = self.current();
        (function.instructions.end, function.blocks.end) = (end, blocks);
        self.state = State::Outside;
    }

    fn end_function(&mut self, inst: Inst<'m>) -> Check {
        let ended = match self.state {
            State::Outside => return self.misplaced(inst, "has no OpFunction before it"),
            State::Parameters | State::BetweenBlocks => Ok(()),
            _ => self.misplaced(inst, UNTERMINATED),
        };
        self.close_function(inst.index().0 + 1);
        let Function { has_body, is_malformed, ref instructions, .. } = *self.current();
        let start = InstIndex(instructions.start);
        match self.first_definition {
            None if has_body => self.first_definition = Some(start),
            Some(definition) if !has_body && !is_malformed => {
                return fail(
                    start,
                    format_args!("OpFunction without a body must come before all that have one"),
                )
                .label(definition, "the first function with a body is here");
            }
            _ => {}
        }
        ended
    }

    fn start_block(&mut self, inst: Inst<'m>) -> Check {
        let started = match self.state {
            State::Outside => self.misplaced(inst, "must stand in a function"),
            State::Parameters | State::BetweenBlocks => Ok(()),
            _ => self.misplaced(inst, UNTERMINATED),
        };
        if self.state == State::Outside {
            self.open_function(inst);
        }
        self.open_block(inst.result_id().unwrap_or_default());
        started
    }

    fn open_block(&mut self, label: Id) {
        if std::mem::replace(&mut self.current().has_body, true) {
            self.outline.blocks.push(Block::default());
            self.state = State::Phis;
        } else {
            self.state = State::Variables;
        }
        let block = self.block() as usize;
        self.outline.blocks[block].label = label;
    }

    /// What follows a lost line is all out of place, so only the first error of a run is given.
    #[cold]
    fn misplaced(&mut self, inst: Inst<'m>, problem: &str) -> Check {
        if let Some(function) = self.outline.functions.last_mut() {
            function.is_malformed = true;
        }
        if std::mem::replace(&mut self.is_lost, true) { Ok(()) } else { error(inst, problem) }
    }
}

const UNTERMINATED: &str = "follows a block that has no terminator";

#[cold]
fn error(inst: Inst<'_>, problem: &str) -> Check {
    fail(inst.index(), format_args!("{} {problem}", instruction_name(inst)))
}
