//! Text fields, selects and checkboxes.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TextFieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    /// Called on Enter, or when the field is left.
    pub onchange: Callback<String>,
}

/// Leaves what is being typed alone, however often the page is drawn meanwhile.
#[component]
pub fn TextField(TextFieldProps { label, value, placeholder, class, onchange }: &TextFieldProps) -> Html {
    let input = use_node_ref();
    use_effect_with((input.clone(), value.clone()), |(input, value)| {
        input.cast().iter().for_each(|input: &HtmlInputElement| input.set_value(value));
    });
    let onchange = onchange.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <input type="text" ref={input} class={class.clone()} aria-label={label} {placeholder} {onchange}
            spellcheck="false" autocomplete="off" autocapitalize="off" />
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    pub choices: Vec<String>,
    pub chosen: usize,
    pub onchange: Callback<usize>,
}

#[component]
pub fn Select(SelectProps { label, choices, chosen, onchange }: &SelectProps) -> Html {
    let select = use_node_ref();
    // Once the user has chosen, an option's `selected` attribute no longer counts.
    use_effect_with((select.clone(), choices.clone(), *chosen as i32), |(select, _, chosen)| {
        select.cast().iter().for_each(|select: &HtmlSelectElement| select.set_selected_index(*chosen));
    });
    let onchange = onchange
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize);
    html! {
        <select ref={select} aria-label={label} {onchange}>
            {for choices.iter().map(|choice| html!(<option>{choice}</option>))}
        </select>
    }
}

pub fn checkbox(label: impl Into<AttrValue>, checked: bool, onchange: Callback<Event>) -> Html {
    html!(<label class="check"><input type="checkbox" {checked} {onchange} />{label.into()}</label>)
}
