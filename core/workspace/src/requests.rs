//! Answers the page.

use spvlab_model::protocol::{Reply, Request};
use spvlab_model::{Bytes, View};

use crate::{Session, options};

impl Session {
    /// A request about a unit that does not exist is answered by [`Reply::Nothing`].
    pub fn handle(&mut self, request: Request) -> Reply {
        self.answer(request).unwrap_or(Reply::Nothing)
    }

    fn answer(&mut self, request: Request) -> Option<Reply> {
        Some(match request {
            Request::Load(workspace) => {
                self.load(*workspace);
                Reply::Done
            }
            Request::Edit { unit, edits } => {
                self.edit(self.existing(unit)?, &edits);
                Reply::Done
            }
            Request::SetFilters(filters) => {
                self.set_filters(filters);
                Reply::Done
            }
            Request::UnitReport(unit) => Reply::UnitReport(self.unit_report(self.existing(unit)?)),
            Request::Report => Reply::Report(self.report()),
            Request::Listing(View::Linked) if !self.workspace().wants_link() => return None,
            Request::Listing(view) => Reply::Listing(self.listing(view)?),
            Request::Hover(view, position) => Reply::Hover(self.hover(view, position)?),
            Request::References(view, position) => Reply::References(self.references(view, position)?),
            Request::Completions(unit, position) => Reply::Completions(self.completions(unit, position)?),
            Request::Outline(view) => Reply::Outline(self.outline(view)?),
            Request::Passes(unit) => Reply::Passes(self.pass_diffs(self.existing(unit)?)),
            Request::Compare(comparison) => Reply::Compare(self.compare(&comparison)?),
            Request::Binary(view) => Reply::Binary(Bytes(self.module(view)?.to_bytes())),
            Request::Assembly(view) => Reply::Text(self.assembly(view)?),
            Request::Stamp => Reply::Stamp(self.stamp()),
            Request::Issue { link } => Reply::Text(self.issue_markdown(&link)),
            Request::LitTest(unit) => Reply::Text(self.lit_test(self.existing(unit)?)?),
            Request::Choices => Reply::Choices(options::choices()),
        })
    }

    fn existing(&self, unit: usize) -> Option<usize> {
        self.has_unit(unit).then_some(unit)
    }
}
