//! Questions that need not be put to every instruction.
//!
//! An instruction's form is its opcode, its flags, its type, its operands' types and its constant
//! operands. The reader finds that a module has few, and notes an example of each in each function.
//!
//! The reader numbers forms by their spelling, so two numbers may stand for one form.

use super::{Body, InstId};

/// Known from reading until a function's first edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// Each with its form's number in the module. Those of the entry block come first, and stand for no others.
    pub list: Vec<(InstId, u32)>,
    pub in_entry: usize,
}

/// The answers to one question that depends on nothing but an instruction's form.
pub struct ByForm<T>(Vec<Option<T>>);

impl<T> Default for ByForm<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> ByForm<T> {
    /// Gives `note` every answer that an instruction of `body` would get from `ask`, at least once for
    /// the entry block, which it is told, and once for the others.
    #[inline(always)]
    pub fn survey(&mut self, body: &Body, mut ask: impl FnMut(InstId) -> T, mut note: impl FnMut(T, bool)) {
        let Some(Examples { list, in_entry }) = &body.examples else {
            for (position, &block) in body.order.iter().enumerate() {
                for &inst in &body.blocks[block].insts {
                    note(ask(inst), position == 0);
                }
            }
            return;
        };
        for (position, &(inst, form)) in list.iter().enumerate() {
            if self.0.len() <= form as usize {
                self.0.resize(2 * form as usize + 1, None);
            }
            note(*self.0[form as usize].get_or_insert_with(|| ask(inst)), position < *in_entry);
        }
    }
}

impl ByForm<bool> {
    /// Whether `ask` holds for some instruction of `body`.
    #[inline(always)]
    pub fn any(&mut self, body: &Body, ask: impl FnMut(InstId) -> bool) -> bool {
        let mut found = false;
        self.survey(body, ask, |holds, _| found |= holds);
        found
    }
}
