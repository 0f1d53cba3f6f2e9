//! Where an instruction came from, and why it was added.

use std::borrow::Cow;
use std::num::NonZeroU16;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Span;

/// Every IR and SPIR-V instruction has one, through all passes and through the linker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The text that the instruction stands for or, if it was added, the text that made it necessary.
    pub span: Span,
    /// The position of the unit among a link's inputs; 0 before linking.
    pub unit: u16,
    /// Set on an instruction that nobody wrote.
    pub reason: Option<Reason>,
}

impl Origin {
    #[inline]
    pub fn written(span: Span) -> Self {
        Self { span, unit: 0, reason: None }
    }

    #[inline]
    pub fn because(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }
}

/// An entry of a module's [`Reasons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reason(NonZeroU16);

/// The answers to "why is this here?". A sentence holds no user's name, so the table stays small:
/// the origin's span says which instruction it is about.
#[derive(Clone, Debug, Default)]
pub struct Reasons(IndexSet<Cow<'static, str>, FxBuildHasher>);

impl Reasons {
    pub fn intern(&mut self, sentence: impl Into<Cow<'static, str>>) -> Reason {
        let (index, _) = self.0.insert_full(sentence.into());
        Reason(NonZeroU16::MIN.saturating_add(u16::try_from(index).unwrap_or(u16::MAX)))
    }

    pub fn text(&self, reason: Reason) -> &str {
        &self.0[usize::from(reason.0.get() - 1)]
    }
}
