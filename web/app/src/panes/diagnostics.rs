//! The Diagnostics pane.

use spvlab_model::protocol::{Finding, Level, Location, Report, UnitReport};
use spvlab_model::{Pane, View};
use yew::prelude::*;

use super::{Frame, placeholder};
use crate::app::WithStore;
use crate::state::{Action, Dialog, Shared};
use crate::widgets::{count, use_page};

#[derive(PartialEq, Properties)]
struct Props {
    units: Vec<Shared<UnitReport>>,
    link: Option<Shared<Report>>,
    /// Whether the compiler failed, and so the reports are those of an earlier input.
    is_stale: bool,
    names: Vec<String>,
    dispatch: Callback<Action>,
}

impl Props {
    /// The gravest first.
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        [Level::Error, Level::Warning, Level::Note].into_iter().flat_map(|level| self.at(level))
    }

    fn at(&self, level: Level) -> impl Iterator<Item = &Finding> {
        let of_units = self.units.iter().flat_map(|report| &report.findings);
        let of_link = self.link.iter().flat_map(|report| &report.link_findings);
        of_units.chain(of_link).filter(move |finding| finding.severity == level)
    }

    fn omitted(&self) -> usize {
        let of_units = self.units.iter().map(|report| report.omitted_findings);
        of_units.chain(self.link.iter().map(|report| report.omitted_link_findings)).sum()
    }
}

fn level_name(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    }
}

#[component]
pub fn DiagnosticsPane(WithStore { store }: &WithStore) -> Html {
    let props = Props {
        units: store.tabs.iter().filter_map(|tab| tab.report.clone()).collect(),
        link: store.link_report.clone(),
        is_stale: store.failure.is_some(),
        names: store.unit_names(),
        dispatch: store.dispatch.clone(),
    };
    let badges = [Level::Error, Level::Warning, Level::Note].into_iter().filter_map(|level| {
        let (number, name) = (props.at(level).count(), level_name(level));
        (number > 0).then(|| html!(<span class={classes!("badge", name)}>{count(number, name)}</span>))
    });
    let status = html!(<span role="status">{for badges}</span>);
    html!(<Frame store={store.clone()} pane={Pane::Diagnostics} {status}><List ..props /></Frame>)
}

#[component]
fn List(props: &Props) -> Html {
    let (shown, more) = use_page(props.findings().count());
    if shown == 0 {
        return placeholder(if props.link.is_some() && !props.is_stale { "No problems." } else { "" });
    }
    html! {
        <div class="scroller">
            <ul class="findings">
                {for props.findings().take(shown).map(|finding| finding_item(finding, &props.names, &props.dispatch))}
            </ul>
            {more}
            if props.omitted() > 0 { {placeholder(format!("{} more are not listed.", props.omitted()))} }
        </div>
    }
}

/// A message, with what it quotes in backticks set as code. One whose backticks do not pair stays as it is.
fn prose(message: &str) -> Html {
    if message.matches('`').count() % 2 == 1 {
        return message.into();
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.into(),
        _ => html!(<code class="code">{part}</code>),
    };
    message.split('`').enumerate().map(part).collect()
}

/// An item for a `<ul class="findings">`. `names` are the units'.
pub fn finding_item(finding: &Finding, names: &[String], dispatch: &Callback<Action>) -> Html {
    let place = |location: Location| {
        let name = |unit: usize| names.get(unit).map_or("", String::as_str);
        let start = location.range.start;
        let text = match location.view {
            View::Source(unit) => format!("{}:{}:{}", name(unit), start.line, start.column),
            View::Spirv(unit) => format!("{} (SPIR-V):{}", name(unit), start.line),
            View::Linked => format!("linked:{}", start.line),
        };
        html!(<button class="link code" onclick={dispatch.reform(move |_| Action::GoTo(location))}>{text}</button>)
    };
    let flag = finding.flag.clone().map(|flag| {
        let label = format!("Set {flag}");
        let onclick = dispatch.reform(move |_| Action::ApplyFlags { flags: flag.clone(), replace: false });
        html!(<button {onclick}>{label}</button>)
    });
    let level = level_name(finding.severity);
    html! {
        <li>
            <span class={classes!("level", level)}>{level}</span>
            <div>
                <p><span class="message">{prose(&finding.message)}</span>{" "}{place(finding.location)}</p>
                {for finding.labels.iter().map(|label| html!(<p class="detail">{prose(&label.message)}{" "}{place(label.location)}</p>))}
                {for finding.notes.iter().map(|note| match note.contains('\n') {
                    true => html!(<p class="detail table">{note}</p>),
                    false => html!(<p class="detail">{prose(note)}</p>),
                })}
                {flag.unwrap_or_default()}
                if finding.spvlab_bug {
                    <button onclick={dispatch.reform(|_| Action::ShowDialog(Some(Dialog::Share)))}>{"Share this as a bug report"}</button>
                }
            </div>
        </li>
    }
}
