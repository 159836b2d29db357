//! Turns the properties that fit a field into candidates: one value, rivals, or a list.

use fieldwright_structure::MOST_RIVALS;

use super::graph::{Item, types_of};
use super::matching::{PathFit, Subject, Wanted};
use super::properties::{PropertyMatch, by_field};
use super::reading::{PropertyText, Reads};
use crate::prelude::*;

const SHORTEST_PAGE: usize = 500;
/// So many regions after the headline hold the item's own price.
const NEAR_REGIONS: usize = 150;

type FactsOf<'f> = dyn Fn(&PropertyMatch) -> Vec<Fact> + 'f;

impl<'a> Reads<'a> {
    /// What the best of `fitting` that can be read offers.
    pub fn offers(&self, fitting: &[PropertyMatch<'a>], facts: &FactsOf) -> Vec<Candidate> {
        let field = self.contract.field(fitting[0].field);
        let mut ranks = fitting.chunk_by(|one, next| one.fit == next.fit).map(|equals| {
            let (facts, first) = (facts(&equals[0]), &equals[0]);
            let node = self.graph.resolve(first.node);
            match field.kind {
                FieldType::List => Vec::from_iter(self.list(field, equals, &facts)),
                FieldType::Object => Vec::from_iter(self.object(field, node, &first.key, &facts)),
                _ => self.scalars(field, equals, &facts),
            }
        });
        ranks.find(|offered: &Vec<Candidate>| !offered.is_empty()).unwrap_or_default()
    }

    fn scalars(&self, field: &Field, equals: &[PropertyMatch<'a>], facts: &[Fact]) -> Vec<Candidate> {
        let is_title = self.contract.stands(field, UsualPlace::Headline);
        let is_price = field.is_numeric() && self.contract.stands(field, UsualPlace::NearHeadline);
        let Meaning { shape, concept, .. } = field.meaning;
        let is_name = field.is_string() && concept.is_some() && matches!(shape, None | Some(Shape::Person));
        let mut rivals: Vec<Candidate> = Vec::new();
        // Microdata repeats a property where JSON-LD has a list.
        for same in equals.chunk_by(|one, next| std::ptr::eq(one.owner, next.owner) && one.key == next.key) {
            let stated = same.iter().flat_map(|one| self.stated(field, one.node, one.owner)).collect();
            for mut one in self.as_one_text(field, stated).into_iter().take(MOST_RIVALS) {
                if is_title {
                    one.text = self.title.without_site(&one.text).into();
                }
                let Some(mut rival) = self.candidate(field, &one, &same[0].key) else { continue };
                rival.facts.extend(facts);
                let is_site = (is_title || shape == Some(Shape::Person)) && self.title.is_site(&one.text);
                let is_page_title = self.set.origin == KeyOrigin::Meta || facts.contains(&SECONDARY_ITEM);
                rival.note([
                    (is_page_title && (is_site || is_title && separators(&one.text).count() > 0), DECORATED),
                    (is_name && !facts.contains(&OF_MAIN_ITEM) && !self.is_shown(&one), NOT_SHOWN),
                    (is_price && self.is_struck_out(&rival), STRUCK_OUT),
                ]);
                rivals.extend(rivals.iter().all(|other| other.reading != rival.reading).then_some(rival));
            }
            if rivals.len() >= MOST_RIVALS {
                break;
            }
        }
        rivals
    }

    /// Shops leave the former price in their markup.
    fn is_struck_out(&self, price: &Candidate) -> bool {
        let regions = self.document.regions.iter().skip_while(|region| region.role != Role::Heading(1));
        let first = regions.take(NEAR_REGIONS).find(|region| region.role == Role::Struck);
        let Some(struck) = first.map(|region| region.span) else { return false };
        self.reader.scan(self.document.slice(struck)).into_iter().any(|token| {
            let raised = |units| {
                Layout::of(self.document).with_raised_cents(struck.narrow(token.range.clone()), units)
            };
            token.number().is_some_and(|it| Some(raised(it).map_or(it, |it| it.1)) == price.decimal())
        })
    }

    /// A page with next to no text is built by its scripts, and shows nothing either way.
    fn is_shown(&self, stated: &PropertyText) -> bool {
        let text = &self.document.text;
        let first = stated.text.split(", ").next().unwrap_or_default();
        let is_in_text =
            |name: &str| text.match_indices(name).any(|(at, _)| !opens_lower(&text[at + name.len()..]));
        text.len() < SHORTEST_PAGE || [first, &first.to_uppercase()].into_iter().any(is_in_text)
    }

    /// Several authors or genres are one text. Of several pictures or titles the first is the main one,
    /// and codes stay rivals.
    fn as_one_text(&self, field: &Field, mut stated: Vec<PropertyText<'a>>) -> Vec<PropertyText<'a>> {
        let is_title = self.contract.stands(field, UsualPlace::Headline);
        let is_code = matches!(field.meaning.shape, Some(Shape::Identifier | Shape::Gtin | Shape::Currency));
        let is_text = matches!(field.kind, FieldType::String | FieldType::Any);
        if stated.len() < 2 || !is_text || is_code || field.constraints.allowed.is_some() {
            return stated;
        }
        let mut whole = stated.remove(0);
        if is_title || whole.text.starts_with("http") || whole.text.starts_with('/') {
            return vec![whole];
        }
        let has_sentences = stated.iter().any(|one| one.text.ends_with('.') && one.text.len() > 30);
        let glue = if has_sentences { "\n" } else { ", " };
        for next in stated {
            // `["4", "4 servings"]` says one thing twice.
            if next.text.starts_with(&format!("{} ", whole.text)) {
                whole = next;
            } else if !whole.text.split(glue).any(|known| known == next.text) {
                whole.text.extend([glue, &next.text]);
                whole.nodes.extend(next.nodes);
            }
        }
        vec![whole]
    }

    fn list(&self, field: &Field, equals: &[PropertyMatch<'a>], facts: &[Fact]) -> Option<Candidate> {
        let item = self.contract.item(field)?;
        let key = &equals[0].key;
        let equals = equals.iter().filter(|one| one.key == *key);
        let parts: Vec<Candidate> = if item.kind == FieldType::Object {
            let objects = equals.flat_map(|one| self.objects(one.node));
            objects.filter_map(|object| self.object(item, object, key, facts)).collect()
        } else {
            let mut stated: Vec<PropertyText> =
                equals.flat_map(|one| self.stated(item, one.node, one.owner)).collect();
            if let [only] = &stated[..] {
                // One text may hold the whole list: steps on lines, or keywords between commas.
                let commas = self.contract.vocabulary.list(CommaProperties);
                let mark = commas.iter().any(|it| key.ends_with(it)).then(|| list_separator(&only.text));
                let items = |line| list_items(line, mark.unwrap_or('\n')).map(move |item| line[item].into());
                let piece = |text| PropertyText { text, nodes: only.nodes.clone(), ..*only };
                stated = only.text.lines().flat_map(items).map(piece).collect();
            }
            stated.iter().filter_map(|one| self.candidate(item, one, key)).collect()
        };
        (!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, facts.into()))
    }

    /// A list's item, or an object that declares no members.
    fn object(&self, field: &Field, node: &'a Node, key: &str, facts: &[Fact]) -> Option<Candidate> {
        if field.children.is_empty() {
            let value = nodes::untyped(node).ok().filter(|_| nodes::is_object(node))?;
            let evidence = self.document.locate_place(self.set.part, node.place);
            return Some(Candidate::new(field.id, Reading::Value(value), evidence, facts.into()));
        }
        let members: Vec<&Field> = self.contract.children(field).collect();
        let mut found = self.matches(&members, node, &field.name);
        found.iter_mut().for_each(|one| one.key = format!("{key}.{}", one.key));
        let parts = Vec::from_iter(by_field(&found).flat_map(|it| self.offers(it, &|_| facts.into())));
        (!parts.is_empty()).then(|| Candidate::of_parts(field.id, parts, facts.into()))
    }

    /// A list that is named for a type, as `products` or `breadcrumbs` is, takes the page's items of that type.
    pub(super) fn listing(&self, field: &Field) -> Option<Candidate> {
        let own = Wanted::of(self.contract, field);
        let is_called = |node: &Node| own.is_called(self.contract, &Subject::new(node, "").words);
        let holds_them = |list: &'a Node| self.objects(list).next().is_some_and(is_called);
        let is_listed = |node| member(node, &["itemListElement"]).is_some_and(holds_them) || is_called(node);
        let mut listed = Vec::from_iter(self.graph.items.iter().filter(|item| is_listed(item.node)));
        let origin = listed.first()?.set.origin;
        listed.retain(|item| item.set.origin == origin);
        let matched = |&&Item { node, .. }: &&Item<'a>| {
            let key = types_of(node).next().unwrap_or_default().into();
            PropertyMatch { field: field.id, fit: PathFit::Exact(0), node, owner: node, key }
        };
        let reads = Reads { set: listed.last()?.set, ..*self };
        reads.list(field, &Vec::from_iter(listed.iter().map(matched)), &[PROPERTY])
    }
}
