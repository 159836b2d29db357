//! Form controls, which hold what was offered beside what was chosen.

use scraper::ElementRef;

/// The selected options of a `select`; any other element stands for itself.
pub(super) fn chosen(element: ElementRef) -> Vec<ElementRef> {
    match element.value().name() {
        "select" => element.descendent_elements().filter(|option| is_chosen(*option)).collect(),
        _ => vec![element],
    }
}

/// An option that is disabled or has an empty value only prompts for a choice.
pub(super) fn is_chosen(option: ElementRef) -> bool {
    option.attr("selected").is_some() && option.attr("disabled").is_none() && option.attr("value") != Some("")
}

pub(super) fn is_input(element: ElementRef, kind: &str) -> bool {
    element.value().name() == "input"
        && element.attr("type").is_some_and(|own| own.eq_ignore_ascii_case(kind))
}

pub(super) fn is_box(element: ElementRef) -> bool {
    is_input(element, "checkbox") || is_input(element, "radio")
}
