//! The linker's table: who exports and who imports each symbol.

use spvlab_model::View;
use spvlab_model::protocol::{Location, Report, Symbol};
use yew::prelude::*;

use crate::state::{Action, Shared};
use crate::widgets::use_page;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Shared<Report>,
    pub names: Vec<String>,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Symbols(Props { report, names, dispatch }: &Props) -> Html {
    let (shown, more) = use_page(report.symbols.len());
    let unit = |&location: &Location| match location.view {
        View::Source(unit) | View::Spirv(unit) => html! {
            <button class="link" onclick={dispatch.reform(move |_| Action::GoTo(location))}>
                {names.get(unit).cloned().unwrap_or_default()}
            </button>
        },
        View::Linked => Html::default(),
    };
    let row = |symbol: &Symbol| {
        html! {
            <tr>
                <th scope="row" class="code" title={symbol.name.clone()}>{symbol.signature.as_ref().unwrap_or(&symbol.name)}</th>
                <td>
                    {for symbol.exports.iter().map(unit)}
                    if symbol.exports.is_empty() { <span class="badge warning">{"nobody"}</span> }
                </td>
                <td>{for symbol.imports.iter().map(unit)}</td>
            </tr>
        }
    };
    // What is unresolved or shared among units is what a reader came for.
    let mut symbols: Vec<&Symbol> = Vec::with_capacity(report.symbols.len());
    for rank in 0..3 {
        let rank_of =
            |symbol: &Symbol| usize::from(symbol.exports.len() == 1) + usize::from(symbol.imports.is_empty());
        symbols.extend(report.symbols.iter().filter(|symbol| rank_of(symbol) == rank));
    }
    html! {
        <details class="symbols" open=true>
            <summary>{format!("Symbols ({})", symbols.len())}</summary>
            <div>
                <table>
                    <thead><tr><th>{"Name"}</th><th>{"Exported by"}</th><th>{"Imported by"}</th></tr></thead>
                    <tbody>{for symbols.into_iter().take(shown).map(row)}</tbody>
                </table>
                {more}
            </div>
        </details>
    }
}
