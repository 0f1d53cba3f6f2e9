//! A run's buffers as tables of typed cells, a page at a time.

use std::rc::Rc;

use spvlab_model::protocol::Related;
use spvlab_model::{BufferReport, Cell, CellIndex, CellWriter, RunReply, RunReport, RunRequest, View};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::Interpreter;
use super::drawing::{PictureView, plot};
use crate::state::{Action, Shared};

const ROWS_PER_PAGE: usize = 32;
/// A row holds this many cells, or the whole elements that come nearest.
const CELLS_PER_ROW: usize = 8;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub report: Shared<RunReport>,
    pub interpreter: Interpreter,
    pub dispatch: Callback<Action>,
}

fn cells_per_row(buffer: &BufferReport) -> usize {
    (CELLS_PER_ROW / buffer.cells_per_element).max(1) * buffer.cells_per_element
}

/// The last reply to a request that changes with the view.
#[hook]
fn use_answer(interpreter: &Interpreter, request: Option<RunRequest>) -> Option<Rc<RunReply>> {
    let reply = use_state(|| None);
    let (interpreter, set_reply) = (interpreter.clone(), reply.setter());
    use_effect_with(request, move |request| {
        let Some(request) = request.clone() else { return };
        spawn_local(async move {
            set_reply.set(interpreter.ask(request, || true).await.and_then(Result::ok).map(Rc::new))
        });
    });
    (*reply).clone()
}

/// Opens at the first cell in which two modules differ, or else at the first buffer that changed.
#[component]
pub(super) fn Buffers(Props { report, interpreter, dispatch }: &Props) -> Html {
    let difference = report.verdict.as_ref().and_then(|verdict| verdict.cell);
    let changed = report.buffers.iter().find(|buffer| buffer.changed_cells > 0).unwrap_or(&report.buffers[0]);
    let place = use_state(|| difference.unwrap_or(CellIndex { argument: changed.argument, cell: 0 }));
    let selected = use_state(|| difference);
    let buffer = report.buffers.iter().find(|buffer| buffer.argument == place.argument).unwrap_or(changed);

    let count = ROWS_PER_PAGE * cells_per_row(buffer);
    let first = CellIndex { cell: place.cell - place.cell % count, ..*place };
    let cells = use_answer(interpreter, Some(RunRequest::Cells { first, count }));
    let writers = use_answer(interpreter, selected.map(RunRequest::Writers));

    let go_to = |index: CellIndex| {
        let place = place.setter();
        Callback::from(move |_: MouseEvent| place.set(index))
    };
    let tab = |other: &BufferReport| {
        html! {
            <button class="quiet" aria-pressed={(other.argument == buffer.argument).to_string()}
                onclick={go_to(CellIndex { argument: other.argument, cell: 0 })}>
                {&other.name}
            </button>
        }
    };
    let turn = |label: &'static str, cell: Option<usize>| html!(<button disabled={cell.is_none()} onclick={cell.map(|cell| go_to(CellIndex { cell, ..first }))}>{label}</button>);
    let select = Callback::from({
        let selected = selected.setter();
        move |index| selected.set(Some(index))
    });
    let elements = buffer.cells / buffer.cells_per_element;
    html! {
        <div class="buffers">
            <div class="pane-bar">
                <div role="group" aria-label="Buffers">{for report.buffers.iter().map(tab)}</div>
                <span class="hint grow">{format!("{elements} of {}, {} of {} values changed", buffer.element, buffer.changed_cells, buffer.cells)}</span>
                if buffer.cells > count {
                    {turn("Previous", first.cell.checked_sub(count))}
                    {turn("Next", Some(first.cell + count).filter(|&next| next < buffer.cells))}
                }
            </div>
            if let Some(RunReply::Writers(index, writers)) = writers.as_deref() {
                if index.argument == buffer.argument { {last_writers(buffer, index.cell, writers, dispatch)} }
            }
            <div class="contents">
                if let Some(RunReply::Cells(first, cells)) = cells.as_deref() {
                    if first.argument == buffer.argument { {table(buffer, *first, cells, *selected, &select)} }
                }
                if let Some(picture) = &buffer.picture {
                    <PictureView picture={picture.clone()} label={format!("Picture of {}", buffer.name)} />
                } else {
                    {plot(buffer)}
                }
            </div>
        </div>
    }
}

fn table(
    buffer: &BufferReport,
    first: CellIndex,
    cells: &[Cell],
    selected: Option<CellIndex>,
    select: &Callback<CellIndex>,
) -> Html {
    let cell = |(cell, number): (&Cell, usize)| {
        let index = CellIndex { cell: number, ..first };
        let class =
            classes!(cell.before.is_some().then_some("changed"), cell.against.is_some().then_some("differs"));
        html! {
            <td>
                <button {class} title={cell.before.as_ref().map(|before| format!("Was {before}"))}
                    aria-pressed={(selected == Some(index)).to_string()} onclick={select.reform(move |_| index)}>
                    {&cell.value}
                    if let Some(other) = &cell.against { <small>{format!(" ≠ {other}")}</small> }
                </button>
            </td>
        }
    };
    let starts = (first.cell..).step_by(cells_per_row(buffer));
    let rows = cells.chunks(cells_per_row(buffer)).zip(starts).map(|(row, start)| {
        html!(<tr><th scope="row">{start / buffer.cells_per_element}</th>{for row.iter().zip(start..).map(cell)}</tr>)
    });
    html!(<table class="cells code" aria-label={format!("Values of {}", buffer.name)}><tbody>{for rows}</tbody></table>)
}

fn last_writers(
    buffer: &BufferReport,
    cell: usize,
    writers: &[CellWriter],
    dispatch: &Callback<Action>,
) -> Html {
    let line = |Related { location, message }: &Related| {
        let location = *location;
        let view = if matches!(location.view, View::Source(_)) { "line" } else { "SPIR-V line" };
        html! {
            <button class="link code" onclick={dispatch.reform(move |_| Action::GoTo(location))}>
                {format!("{view} {}: {message}", location.range.start.line)}
            </button>
        }
    };
    let writer = |CellWriter { module, invocation, lines }: &CellWriter| {
        let (cell, who) = (
            CellIndex::spell(&buffer.name, cell, buffer.cells_per_element),
            invocation.as_deref().unwrap_or("nobody"),
        );
        html!(<li><p>{format!("In {module}, {cell} was last written by {who}.")}</p>{for lines.iter().map(line)}</li>)
    };
    html!(<ul class="writers" aria-live="polite">{for writers.iter().map(writer)}</ul>)
}
