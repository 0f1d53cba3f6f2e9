//! The form that edits the workspace's launch. An emptied field goes back to its default.

use spvlab_model::{Launch, LaunchForm, Side};
use yew::prelude::*;

use crate::app::Store;
use crate::panes::placeholder;
use crate::state::Action;
use crate::widgets::{Select, TextField};

const FORMS: &str = "An argument is 7 or 1,2,3 or zeros:N, iota:N, random:N:SEED, fill:N:VALUE, hex:DIGITS or local:N. \
                     A leading type, as in i32:iota:64, says how it is read and shown.";

pub fn edit(store: &Store, launch: Launch) {
    // Two units that run against each other are not linked, so the other panes may change too.
    let sides = |launch: &Launch| (launch.module.clone(), launch.against.clone());
    let changes_link = sides(&launch) != sides(&given(store));
    store.dispatch.emit(Action::Describe(Box::new(|workspace| workspace.launch = Some(launch))));
    if changes_link {
        store.dispatch.emit(Action::Retry);
    }
}

fn given(store: &Store) -> Launch {
    store.workspace.launch.clone().unwrap_or_default()
}

/// Applies a change to the launch as the user gave it, so that the defaults around it follow.
fn on<Input: 'static>(
    store: &Store,
    form: &LaunchForm,
    change: impl Fn(&mut Launch, Input) -> Result<(), String> + 'static,
) -> Callback<Input> {
    let (store, entry) = (store.clone(), form.launch.entry.clone());
    Callback::from(move |input| {
        let mut launch = given(&store);
        if launch.entry != entry && !launch.entry.is_empty() {
            reset(&mut launch);
        }
        launch.entry = entry.clone();
        match change(&mut launch, input) {
            Ok(()) => edit(&store, launch),
            Err(problem) => store.warn(format!("Run: {problem}.")),
        }
    })
}

fn reset(launch: &mut Launch) {
    let Launch { module, against, entry, .. } = std::mem::take(launch);
    *launch = Launch { module, against, entry, ..Launch::default() };
}

/// Dispatches actions, but takes a budget's flag from a report into the launch.
pub fn raising_budgets(store: &Store) -> Callback<Action> {
    let store = store.clone();
    Callback::from(move |action| {
        let Action::ApplyFlags { flags, .. } = &action else { return store.dispatch.emit(action) };
        match flags.split_once('=') {
            Some(("--max-steps", steps)) => {
                edit(&store, Launch { max_steps: steps.parse().ok(), ..given(&store) })
            }
            Some(("--max-memory", size)) => {
                edit(&store, Launch { max_memory: size.parse().ok(), ..given(&store) })
            }
            _ => store.dispatch.emit(action),
        }
    })
}

fn row(name: &str, detail: &str, control: Html) -> Html {
    html!(<label><span>{name}<small>{detail}</small></span>{control}</label>)
}

fn field(name: &str, detail: &str, value: String, placeholder: &str, onchange: Callback<String>) -> Html {
    let (label, placeholder) = (name.to_owned(), placeholder.to_owned());
    row(name, detail, html!(<TextField class="code" {label} {value} {placeholder} {onchange} />))
}

fn number<Number: std::str::FromStr>(text: &str) -> Result<Option<Number>, String> {
    let text = text.trim();
    if text.is_empty() {
        Ok(None)
    } else {
        text.parse().map(Some).map_err(|_| format!("\"{text}\" is not a count"))
    }
}

fn spelled(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// With several units: which module runs, and which runs against it.
fn modules(store: &Store, form: &LaunchForm) -> Html {
    let (names, Launch { module, against, .. }) = (store.unit_names(), &form.launch);
    let side = |choice: usize| Side { unit: choice.checked_sub(1), options: None };
    let choices = |first: &str| [first.to_owned()].into_iter().chain(names.clone()).collect::<Vec<_>>();
    let chosen = |side: Option<&Side>| side.and_then(|side| side.unit).map_or(0, |unit| unit + 1);
    let choose_module = on(store, form, move |launch, choice| {
        launch.module = side(choice);
        Ok(())
    });
    let is_pair = names.len() == 2;
    let choose_against = on(store, form, move |launch, choice: usize| {
        launch.against = (choice > 0).then(|| side(choice));
        if is_pair && choice > 0 && launch.module.unit.is_none() {
            launch.module = side(3 - choice);
        }
        Ok(())
    });
    html! {
        if names.len() > 1 || module.unit.is_some() || against.is_some() {
            {row("Module", "", html!(<Select label="Module" choices={choices("The linked module")} chosen={chosen(Some(module))} onchange={choose_module} />))}
            {row("Against", "", html!(<Select label="Against" choices={choices("Nothing")} chosen={chosen(against.as_ref())} onchange={choose_against} />))}
        }
    }
}

fn entry_point(store: &Store, form: &LaunchForm) -> Html {
    let choices = form.entry_points.clone();
    let chosen = choices.iter().position(|name| *name == form.launch.entry).unwrap_or(0);
    let names = choices.clone();
    let onchange = on(store, form, move |launch, index: usize| {
        reset(launch);
        launch.entry = names[index].clone();
        Ok(())
    });
    html!(if !choices.is_empty() {
        { row("Kernel", "", html!(<Select label="Kernel" {choices} {chosen} {onchange} />)) }
    })
}

fn sizes_and_arguments(store: &Store, form: &LaunchForm) -> Html {
    let size = |name, sizes: &[u32], place: fn(&mut Launch) -> &mut Vec<u32>| {
        let change = move |launch: &mut Launch, text: String| {
            Launch::parse_sizes(&text).map(|sizes| *place(launch) = sizes)
        };
        field(name, "", Launch::spell_sizes(sizes), "", on(store, form, change))
    };
    let arguments =
        form.parameters.iter().zip(&form.launch.arguments).enumerate().map(|(index, ((name, ty), value))| {
            let change = move |launch: &mut Launch, text| {
                launch.arguments.resize(launch.arguments.len().max(index + 1), String::new());
                launch.arguments[index] = text;
                Ok(())
            };
            field(name, ty, value.clone(), "", on(store, form, change))
        });
    let constants = form.constants.iter().map(|&(spec_id, ref name, ref default)| {
        let change = move |launch: &mut Launch, text: String| {
            launch.constants.insert(spec_id, text);
            launch.constants.retain(|_, text| !text.trim().is_empty());
            Ok(())
        };
        let value = form.launch.constants.get(&spec_id).cloned().unwrap_or_default();
        field(name, "specialisation constant", value, default, on(store, form, change))
    });
    html! {
        <>
            {size("Global size", &form.launch.global, |launch| &mut launch.global)}
            {size("Local size", &form.launch.local, |launch| &mut launch.local)}
            {for arguments}
            {for constants}
        </>
    }
}

fn more(store: &Store, form: &LaunchForm) -> Html {
    let Launch { sub_group_size, max_steps, max_memory, .. } = form.launch;
    let set_sub_group =
        on(store, form, |launch, text: String| number(&text).map(|size| launch.sub_group_size = size));
    let set_steps =
        on(store, form, |launch, text: String| number(&text).map(|steps| launch.max_steps = steps));
    let set_memory =
        on(store, form, |launch, text: String| number(&text).map(|size| launch.max_memory = size));
    let onclick = on(store, form, |launch, _| {
        reset(launch);
        Ok(())
    });
    html! {
        <details>
            <summary>{"Budgets and help"}</summary>
            {field("Sub-group size", "", spelled(sub_group_size), "Default", set_sub_group)}
            {field("Most steps", "", spelled(max_steps), "Default", set_steps)}
            {field("Most memory", "MiB", spelled(max_memory), "Default", set_memory)}
            <p class="hint">{FORMS}</p>
            <button {onclick}>{"Back to the defaults"}</button>
        </details>
    }
}

pub fn view(store: &Store, form: &LaunchForm) -> Html {
    html! {
        <>
            {modules(store, form)}
            {entry_point(store, form)}
            if let Some(problem) = &form.problem {
                {placeholder(format!("Nothing to run: {problem}."))}
            } else {
                {sizes_and_arguments(store, form)}
                {more(store, form)}
            }
        </>
    }
}
