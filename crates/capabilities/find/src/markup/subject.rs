//! Which of the things in a page's markup the page is about.

use super::graph::Item;
use super::matching::Subject;
use super::reading::Reads;
use crate::page::title::likeness;
use crate::prelude::*;

const MOST_HEADLINES: usize = 4;
/// Shares of letters, in hundredths: from the first a name and a headline are one thing's, from the second the same.
const ALIKE: usize = 45;
const SAME: usize = 90;
/// These have names, authors and dates too, and are never the subject.
const PARTS: [&str; 6] =
    ["breadcrumblist", "breadcrumb", "listitem", "comment", "usercomments", "sitenavigationelement"];

/// An item, and how it stands to the page and the contract.
struct Standing<'a> {
    index: usize,
    item: &'a Item<'a>,
    name: Option<&'a str>,
    /// How like the headline its name is; none if either is missing.
    likeness: Option<usize>,
    is_titled: bool,
    /// Whether its type is what the contract is named for.
    is_wanted: bool,
    is_page: bool,
    in_margin: bool,
}

impl<'a> Reads<'a> {
    /// The indexes of the items that speak for the page, the surest first, each with what is to be said
    /// against it. `fills` counts the fields that each item has a property for.
    pub(super) fn subjects(&self, fills: &[usize]) -> Vec<(usize, Option<Fact>)> {
        let Reads { document, title, contract, graph, .. } = *self;
        let headings = document.regions_as(Role::Heading(1)).take(MOST_HEADLINES);
        let mut headlines = Vec::from_iter(headings.clone().map(|it| fold(document.slice(it.span))));
        headlines.extend(title.wordings.iter().filter(|_| !document.text.is_empty()).cloned());
        let main_heading = headings.clone().next();
        let topic = fold_name(&contract.name);
        let says_little = |word| contract.vocabulary.has(&[PropertyFillers, PropertyForms], word);
        let topic = Synonyms::of(contract).stems_for(topic.split(' ').filter(|word| !says_little(word)));
        let standing = |(index, item): (usize, &'a Item<'a>)| {
            let written = ["name", "headline", "title"].map(|key| text_of(item.node, key));
            let (names, kinds) = (written.map(|name| name.map(fold)), Subject::new(item.node, "").words);
            let pairs = names.iter().flatten().flat_map(|name| headlines.iter().map(|it| likeness(name, it)));
            let shown = if let Place::Text(span) = item.node.place { Some(span) } else { None };
            let holds_heading = shown.zip(main_heading).is_some_and(|(own, it)| own.contains(it.span));
            let likeness = pairs.max().max((holds_heading && !item.is_furniture).then_some(ALIKE));
            let is_aside = shown.is_some_and(|span| Layout::of(document).has_role(span, Role::Margin));
            Standing {
                index,
                item,
                name: written.into_iter().flatten().next(),
                likeness,
                is_titled: likeness >= Some(ALIKE),
                is_wanted: (0..kinds.len()).any(|at| topic.contains(&stem(kinds.folded(at)))),
                is_page: item.types.iter().any(|kind| kind.ends_with("page")),
                in_margin: is_aside && likeness < Some(SAME),
            }
        };
        let mut all: Vec<Standing> = graph.items.iter().enumerate().map(standing).collect();
        all.retain(|it| !it.item.types.iter().any(|kind| PARTS.contains(&kind.as_str())));
        // The order of preference. A post that holds a recipe is about the recipe.
        let main = all.iter().max_by_key(|it| {
            let is_thing = !it.item.is_furniture && !it.item.types.is_empty();
            let kind = (!it.in_margin, it.is_wanted, is_thing, it.is_titled, fills[it.index] > 0);
            let likeness = (it.likeness >= Some(SAME), fills[it.index], it.likeness);
            (kind, !it.item.is_writing(), likeness, Reverse(it.index))
        });
        let Some(main) = main else { return Vec::new() };
        let doubt = main.doubt(&all, !headlines.is_empty());
        let speaking = all.iter().filter(|it| main.in_margin || !it.in_margin).filter_map(|it| {
            let is_same_kind = it.item.types.iter().any(|kind| main.item.types.contains(kind));
            let is_twin = is_same_kind && (it.likeness >= main.likeness || it.name == main.name);
            let is_retold = it.is_titled && (!is_same_kind || it.item.set.origin != main.item.set.origin);
            // A nameless offer or rating is the subject's.
            let goes_with = it.is_page || (!it.item.is_furniture && (is_retold || it.name.is_none()));
            match it.index == main.index || is_twin {
                true => Some((it.index, doubt)),
                false => goes_with.then_some((it.index, Some(SECONDARY_ITEM))),
            }
        });
        let mut subjects: Vec<(usize, Option<Fact>)> = speaking.collect();
        let is_microdata = |index: usize| graph.items[index].set.origin != KeyOrigin::JsonLd;
        subjects
            .sort_by_key(|&(at, doubt)| (doubt.is_some(), doubt == Some(DOUBTFUL_ITEM), is_microdata(at)));
        subjects
    }
}

impl Standing<'_> {
    /// What is to be said against the likeliest item.
    fn doubt(&self, all: &[Standing], has_headline: bool) -> Option<Fact> {
        let (item, is_titled, is_wanted) = (self.item, self.is_titled, self.is_wanted);
        let mut alike =
            all.iter().filter(|it| it.item.types == item.types && it.item.set.origin == item.set.origin);
        let is_in_listing =
            has_headline && !is_titled && alike.any(|it| it.name.is_some() && it.name != self.name);
        let may_describe_page = if item.is_furniture { self.is_page } else { self.likeness.is_none() };
        match () {
            _ if self.in_margin || is_in_listing => Some(DOUBTFUL_ITEM),
            _ if (is_titled && !item.is_furniture) || (is_wanted && self.likeness != Some(0)) => None,
            _ if is_wanted || is_titled || may_describe_page => has_headline.then_some(SECONDARY_ITEM),
            _ => Some(DOUBTFUL_ITEM),
        }
    }
}

fn text_of<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    let first = items(member(node, &[key])?).first()?;
    nodes::text(member(first, &["value"]).unwrap_or(first)).filter(|text| !text.is_empty())
}
