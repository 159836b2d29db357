//! HTML, XML, or text that happens to hold an angle bracket.

use fieldwright_core::InputKind;

/// Elements that no business XML vocabulary would open with.
const HTML_ELEMENTS: &str = "html head body meta link script style title div span p a b i u em strong br hr img \
    table tbody thead tr td th ul ol li dl dt dd h1 h2 h3 h4 h5 h6 pre center font form input label button \
    section article main header footer nav aside figure blockquote iframe noscript small sup";

pub(super) fn kind(content: &str, named_html: bool) -> Option<InputKind> {
    memchr::memchr(b'<', content.as_bytes())?;
    let root = after_prolog(content);
    if let Some(name) = tag_name(root) {
        let declares_xml = content.starts_with("<?xml") || starts_with(content, "<!doctype");
        if name.eq_ignore_ascii_case("html") || starts_with(content, "<!doctype html") {
            return Some(InputKind::Html);
        }
        if !declares_xml && is_html_element(name) && !wraps_data(root, name) {
            return Some(InputKind::Html);
        }
        if declares_xml || is_one_element(root, name) {
            return Some(if !declares_xml && has_page(content) { InputKind::Html } else { InputKind::Xml });
        }
    }
    let is_html = starts_with(content, "<!doctype html")
        || (!content.contains("```") && has_page(content))
        || (named_html && tags(content).any(is_html_element));
    is_html.then_some(InputKind::Html)
}

fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// What follows the declarations and comments at the start.
fn after_prolog(mut text: &str) -> &str {
    loop {
        let end = match text.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => "-->",
            [b'<', b'!' | b'?', ..] | [b']', ..] => ">",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest).trim_start();
    }
}

fn tag_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    let end = rest.find(|letter: char| !(letter.is_alphanumeric() || "_-.:".contains(letter)))?;
    let is_tag = rest.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && rest[end..].starts_with(['>', '/', ' ', '\t', '\r', '\n'])
        && !rest[end..].starts_with("//");
    is_tag.then(|| &rest[..end])
}

fn tags(text: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b'<', text.as_bytes()).filter_map(|at| tag_name(&text[at..]))
}

fn is_html_element(name: &str) -> bool {
    HTML_ELEMENTS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// `<article><sku>…` is data, though HTML has an element of that name.
fn wraps_data(root: &str, name: &str) -> bool {
    let foreign = tags(root).take(20).filter(|name| !is_html_element(name) && !name.contains('-')).count();
    foreign * 2 > tags(root).take(20).count() && is_one_element(root, name)
}

/// Whether the text is one element, perhaps cut off, and not prose that opens with a tag.
fn is_one_element(root: &str, name: &str) -> bool {
    let root = root.trim_end();
    match root.rfind(&format!("</{name}>")) {
        Some(at) => after_prolog(root[at + name.len() + 3..].trim_start()).is_empty(),
        None => {
            root.ends_with("/>")
                || root.split_once('>').is_some_and(|(_, rest)| tag_name(rest.trim_start()).is_some())
        }
    }
}

/// Whether a page starts anywhere, as after a server's warnings. Prose may name one such tag.
fn has_page(text: &str) -> bool {
    let mut tags = tags(text)
        .skip_while(|name| !["html", "head", "body"].iter().any(|page| page.eq_ignore_ascii_case(name)));
    tags.next().is_some() && tags.any(is_html_element) && text.contains("</")
}
