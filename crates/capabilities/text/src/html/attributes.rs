//! The attributes that bear on an element's look and role, gathered in one pass.

use fieldwright_core::Span;

use super::elements::Kind;
use super::roles::{self, Hints, RecentNames};
use super::tokens::Tag;

/// Longer names are generated ones or lists of utility classes, which say nothing and cost memory.
const LONGEST_NAMES: usize = 300;
const TELLING_TAGS: [&str; 14] = [
    "main",
    "time",
    "address",
    "blockquote",
    "li",
    "dd",
    "ol",
    "ul",
    "sup",
    "small",
    "button",
    "select",
    "figcaption",
    "tfoot",
];

#[derive(Default)]
pub(super) struct Attributes<'a> {
    pub class: &'a str,
    pub id: &'a str,
    pub style: &'a str,
    pub role: &'a str,
    pub hidden: bool,
    pub has_microdata: bool,
    address: &'a str,
    /// An item property or a link's relation.
    property: &'a str,
    /// The name that tests know it by: the only meaningful one where classes are generated.
    test_name: &'a str,
}

impl<'a> Attributes<'a> {
    pub(super) fn of(tag: &Tag, source: &'a str) -> Self {
        let slice = |value: Span| source.get(value.range()).unwrap_or_default();
        let mut seen = Self::default();
        for (name, value) in tag.attributes() {
            let slot = match name {
                b"class" => &mut seen.class,
                b"id" => &mut seen.id,
                b"style" => &mut seen.style,
                b"role" => &mut seen.role,
                b"rel" if slice(value).contains("author") => &mut seen.property,
                b"href" => {
                    seen.address = slice(value);
                    continue;
                }
                b"itemprop" | b"property" => {
                    seen.has_microdata = true;
                    &mut seen.property
                }
                b"data-testid" | b"data-test-id" | b"data-test" | b"data-qa" | b"data-cy" => {
                    &mut seen.test_name
                }
                _ => {
                    seen.hidden |= name == b"hidden";
                    seen.has_microdata |= matches!(name, b"itemscope" | b"itemtype" | b"typeof");
                    continue;
                }
            };
            if slot.is_empty() {
                *slot = slice(value);
            }
        }
        seen
    }

    /// Appends the element's names, each followed by a space. A tag that has a meaning is a name too,
    /// and a link to a site's first page is named `homelink`, and one to an author's page `authorlink`.
    pub(super) fn push_names(&self, tag: &str, names: &mut String, recent: &mut RecentNames<'a>) -> Hints {
        let is_bold = matches!(tag, "b" | "strong");
        let tag = TELLING_TAGS.into_iter().find(|telling| *telling == tag).unwrap_or_default();
        let end = names.len() + LONGEST_NAMES;
        let tag = match self.address {
            "" if is_bold => "b",
            "" => tag,
            address if is_home(address) => "homelink",
            address if roles::is_about_author(address) => "authorlink",
            _ => tag,
        };
        let mut hints = Hints::default();
        for attribute in
            [tag, self.property, self.id, self.test_name, self.class].iter().filter(|it| !it.is_empty())
        {
            for name in attribute.split_ascii_whitespace() {
                if names.len() + name.len() < end {
                    names.push_str(name);
                    names.push(' ');
                    recent.add_hints(name, &mut hints);
                }
            }
        }
        hints
    }
}

/// Whether a browser shows none of the element's text, whatever its style.
pub(super) fn is_undrawn(tag: &Tag, kind: Kind) -> bool {
    match kind {
        Kind::Undrawn | Kind::Drawing => true,
        Kind::Choice => tag.place("selected").is_none(),
        _ => tag.name == "dialog" && tag.place("open").is_none(),
    }
}

fn is_home(address: &str) -> bool {
    let host = address.strip_prefix("https://").or(address.strip_prefix("http://"));
    host.map_or(address == "/", |host| !host.trim_end_matches('/').contains(['/', '?']))
}
