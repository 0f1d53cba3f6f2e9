//! The options of translation, as controls and as flags. Each mirrors the other.

use spvlab_model::protocol::Choices;
use spvlab_model::{Options, flags};
use yew::prelude::*;

use crate::app::Store;
use crate::state::Action;
use crate::widgets::{Menu, Select, TextField, checkbox};

pub fn bar(store: &Store) -> Html {
    let none = Choices::default();
    let choices = store.choices.as_deref().unwrap_or(&none);
    let options = &store.workspace.options;
    let allowed = choices.extensions.iter().filter(|name| allows(options, name)).count();
    let extensions = match allowed {
        0 => "No extensions".to_owned(),
        _ if allowed == choices.extensions.len() => "All extensions".to_owned(),
        _ => crate::widgets::count(allowed, "extension"),
    };
    let value = flags::format(options, &store.workspace.link);
    let onchange = store.on(|flags| Action::ApplyFlags { flags, replace: true });
    html! {
        <div class="options" role="group" aria-label="Options">
            {choice(store, ("Target", "Module's triple"), &choices.targets, |options| &mut options.target)}
            {choice(store, ("Up to", "Any version"), &choices.versions, |options| &mut options.max_version)}
            {choice(store, ("Validate for", "Any client"), &choices.target_envs, |options| &mut options.target_env)}
            <Menu label={extensions}>{extension_list(store, &choices.extensions)}</Menu>
            <TextField class="code grow" label="Flags" {value} {onchange}
                placeholder="Flags, or a whole llvm-spirv or llc command" />
        </div>
    }
}

/// A select for one option. A value that only a flag could set is listed too.
fn choice(
    store: &Store,
    (label, unset): (&'static str, &str),
    known: &[String],
    field: fn(&mut Options) -> &mut Option<String>,
) -> Html {
    let mut options = store.workspace.options.clone();
    let value = field(&mut options).take();
    let unknown = value.clone().filter(|value| !known.contains(value));
    let values: Vec<Option<String>> =
        [None].into_iter().chain(known.iter().cloned().chain(unknown).map(Some)).collect();
    let choices: Vec<String> =
        values.iter().map(|value| value.as_deref().unwrap_or(unset).to_owned()).collect();
    let chosen = values.iter().position(|other| *other == value).unwrap_or(0);
    let onchange = store.on(move |index: usize| {
        let mut options = options.clone();
        *field(&mut options) = values[index].clone();
        Action::SetOptions(options)
    });
    html!(<label><span>{label}</span><Select {label} {choices} {chosen} {onchange} /></label>)
}

fn allows(options: &Options, name: &str) -> bool {
    let last = options.extensions.iter().rfind(|entry| [Some(name), Some("all")].contains(&entry.get(1..)));
    last.is_some_and(|entry| entry.starts_with('+'))
}

fn toggled(options: &Options, name: &str) -> Options {
    let mut changed = options.clone();
    changed.extensions.retain(|entry| name != "all" && entry.get(1..) != Some(name));
    let allow = !allows(options, name);
    if allows(&changed, name) != allow {
        changed.extensions.push(format!("{}{name}", if allow { '+' } else { '-' }));
    }
    changed
}

fn extension_list(store: &Store, known: &[String]) -> Html {
    let entry = |label: &str, name: &str| {
        let (workspace, name) = (store.workspace.clone(), name.to_owned());
        let checked = allows(&workspace.options, &name);
        checkbox(
            label.to_owned(),
            checked,
            store.on(move |_| Action::SetOptions(toggled(&workspace.options, &name))),
        )
    };
    html!(<>{entry("All", "all")}{for known.iter().map(|name| entry(name, name))}</>)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn toggling_keeps_the_flag_as_short_as_it_can_be() {
        let after =
            |names: &[&str]| names.iter().fold(Options::default(), |so_far, name| toggled(&so_far, name));
        assert_eq!(after(&["A", "B", "A"]).extensions, ["+B"]);
        assert_eq!(after(&["A", "all", "B"]).extensions, ["+all", "-B"]);
        assert_eq!(after(&["all", "B", "B"]).extensions, ["+all"]);
        assert!(after(&["all", "B", "all"]).extensions.is_empty());
    }
}
