//! Selectors with `~`. The library walks back over all earlier siblings of each element, which is quadratic,
//! so these are matched from left to right, one compound at a time.

use ego_tree::NodeId;
use rustc_hash::FxHashSet;
use scraper::selector::ToCss;
use scraper::{Element, ElementRef, Html, Selector};

pub(super) type Elements = FxHashSet<NodeId>;

/// For each selector of a list, its compounds, each with the combinator before it.
pub(super) struct Chains(Vec<Vec<(char, Selector)>>);

impl Chains {
    /// None if the selector has no `~`, or depends on the element within which it looks.
    pub fn of(selector: &Selector) -> Option<Self> {
        let css = selector.to_css_string();
        // A name is printed without its escapes, and may then mean something else.
        if !css.contains(" ~ ") || css.contains(":scope") || Selector::parse(&css).ok()? != *selector {
            return None;
        }
        let (mut chains, mut combinator) = (vec![Vec::new()], ',');
        for word in words(&css) {
            if let ">" | "+" | "~" = word {
                combinator = word.chars().next()?;
                continue;
            }
            let compound = word.strip_suffix(',');
            chains.last_mut()?.push((combinator, Selector::parse(compound.unwrap_or(word)).ok()?));
            combinator = if compound.is_some() { ',' } else { ' ' };
            chains.extend(compound.map(|_| Vec::new()));
        }
        Some(Self(chains))
    }

    pub fn matches(&self, html: &Html) -> Elements {
        let of_chain = |chain: &Vec<(char, Selector)>| {
            chain.iter().fold(Elements::default(), |left, (combinator, compound)| {
                let reached = reached(html, &left, *combinator);
                html.select(compound).map(|element| element.id()).filter(|id| reached.contains(id)).collect()
            })
        };
        self.0.iter().flat_map(of_chain).collect()
    }
}

/// The elements to which a combinator leads from `left`. A chain starts at any.
fn reached(html: &Html, left: &Elements, combinator: char) -> Elements {
    let mut reached = Elements::default();
    for element in html.root_element().descendent_elements() {
        let from = match combinator {
            '+' | '~' => element.prev_sibling_element(),
            _ => element.parent_element(),
        };
        let leads_here = |from: ElementRef| {
            left.contains(&from.id()) || matches!(combinator, ' ' | '~') && reached.contains(&from.id())
        };
        if combinator == ',' || from.is_some_and(leads_here) {
            reached.insert(element.id());
        }
    }
    reached
}

/// Cuts CSS as the library prints it at the spaces outside brackets and strings.
fn words(css: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    css.split(move |letter: char| {
        if std::mem::take(&mut is_escaped) {
            return false;
        }
        match letter {
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ' ' && depth == 0
    })
}

#[test]
fn chains_match_what_the_library_does() {
    let html = Html::parse_document(
        "<p>a<h1 title='x ~ y)'>b</h1>c<p>d<div><p>e<h2>f</h2><b><p>g</b></div><p>h<div><i></i><p>i</div>",
    );
    for css in [
        "h1 ~ p",
        "h1~div p",
        "h1 ~ div > p",
        "h1 ~ div + p, h2 ~ b, i",
        "body p ~ * ~ :nth-child(2n + 1)",
        "[title='x ~ y)'] ~ div :not(h2 ~ b)",
    ] {
        let selector = Selector::parse(css).unwrap();
        let expected: Elements = html.select(&selector).map(|element| element.id()).collect();
        assert!(!expected.is_empty(), "{css}");
        assert_eq!(Chains::of(&selector).unwrap().matches(&html), expected, "{css}");
    }
}
