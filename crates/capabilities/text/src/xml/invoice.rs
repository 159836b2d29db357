//! Electronic invoices under plain names. Their own tree has a dozen members called `ID` or `Name`.

use fieldwright_core::Span;
use fieldwright_core::document::{Node, NodeValue, Place};
use fieldwright_core::json::exact_decimal;
use rust_decimal::Decimal;

use super::Members;

const TERMS: &str = include_str!("../../data/e-invoices.txt");
/// What Peppol wraps a document in.
const ENVELOPE: &str = "StandardBusinessDocument";
/// Lines that sum others up or only inform, and that the invoice's total does not count.
const UNCOUNTED_ROLES: [&str; 2] = ["GROUP", "INFORMATION"];
/// A price for one unit that needs more decimals, such as a third, is not exact.
const MOST_PRICE_DECIMALS: u32 = 12;

/// The invoice's terms, if `tree` is one in a known syntax.
pub(crate) fn terms(tree: &Node) -> Option<Node> {
    let tree = follow(tree, ENVELOPE).first().copied().unwrap_or(tree);
    let (root, rules) = TERMS.split("\n[").skip(1).find_map(|syntax| {
        let (roots, rules) = syntax.split_once(']')?;
        Some((*follow(tree, roots).first()?, parse(rules)))
    })?;
    let found = |name: &str| rules.iter().find(|rule| rule.name == name)?.elements(root).next();
    // Any XML may call its root `Invoice`; only the real syntax has its total where the standard puts it.
    found("total")?;
    let members = read(&rules, root, found("currency").and_then(text));
    Some(Node { value: NodeValue::Object(members), place: root.place })
}

/// A line of the data file.
struct Rule {
    name: &'static str,
    paths: Vec<String>,
    /// For a list, the rules of its items.
    members: Vec<Rule>,
}

impl Rule {
    fn elements<'a>(&self, from: &'a Node) -> impl Iterator<Item = &'a Node> {
        self.paths.iter().flat_map(move |path| follow(from, path))
    }
}

fn parse(lines: &'static str) -> Vec<Rule> {
    let (mut rules, mut shorthands) = (Vec::<Rule>::new(), Vec::<(&str, String)>::new());
    for line in lines.lines().filter(|line| !line.starts_with('#')) {
        let mut words = line.split_whitespace();
        let Some(name) = words.next() else { continue };
        let expand = |path: &str| {
            let (first, rest) = path.split_at(path.find('/').unwrap_or(0));
            shorthands
                .iter()
                .find(|(short, _)| *short == first)
                .map_or(path.to_owned(), |(_, long)| format!("{long}{rest}"))
        };
        let rule = Rule { name, paths: words.map(expand).collect(), members: Vec::new() };
        match rules.last_mut() {
            _ if name.starts_with('$') => shorthands.push((name, rule.paths.concat())),
            Some(list) if line.starts_with(' ') => list.members.push(rule),
            _ => rules.push(rule),
        }
    }
    rules
}

fn read(rules: &[Rule], from: &Node, currency: Option<&str>) -> Members {
    let mut members = Members::new();
    for rule in rules {
        if let Some(name) = rule.name.strip_suffix("[]") {
            let item = |line: &Node| {
                Some(Node {
                    value: NodeValue::Object(item(read(&rule.members, line, currency))?),
                    place: line.place,
                })
            };
            let items: Vec<Node> = rule.elements(from).filter_map(item).collect();
            if !items.is_empty() {
                members.push((name.into(), Node { value: NodeValue::List(items), place: from.place }));
            }
        } else if let Some(element) = rule.elements(from).find(|it| fits(rule.name, it, currency)) {
            insert(&mut members, rule.name, plain(rule.name, element));
        }
    }
    members
}

/// One element holds an IBAN or a national account number, a BIC or a sort code, and the tax in either of
/// two currencies.
fn fits(name: &str, element: &Node, currency: Option<&str>) -> bool {
    let Some(written) = text(element) else { return false };
    let code = || written.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<u8>>();
    let letters = |code: &[u8]| code.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    match name {
        "iban" => letters(&code()) == 2 && (15..=34).contains(&code().len()),
        "bic" => letters(&code()) >= 6 && matches!(code().len(), 8 | 11),
        _ => {
            let own = follow(element, "currencyID").first().copied().and_then(text);
            own.zip(currency).is_none_or(|(own, invoices)| own.eq_ignore_ascii_case(invoices))
        }
    }
}

/// A line's members with its price for one unit; none if the line bills nothing, as a note does not.
fn item(mut members: Members) -> Option<Members> {
    let mut take =
        |name: &str| members.iter().position(|(key, _)| **key == *name).map(|at| members.remove(at).1);
    let (role, base) = (take("_role"), take("_base_quantity"));
    let is_counted = role.as_ref().and_then(text).is_none_or(|role| !UNCOUNTED_ROLES.contains(&role));
    let bills = members.iter().any(|(name, value)| {
        matches!(&**name, "quantity" | "unit_price" | "amount") && number(value) != Some(Decimal::ZERO)
    });
    // Some programs write a base of 0 where they mean none.
    if let Some(base) =
        base.filter(|base| number(base).is_none_or(|base| !base.is_zero() && base != Decimal::ONE))
    {
        members.retain_mut(|(name, price)| {
            &**name != "unit_price" || for_one_unit(price, &base).map(|for_one| *price = for_one).is_some()
        });
    }
    (is_counted && bills).then_some(members)
}

/// 40.00 for 100 pieces is 0.40, and stands where the two do.
fn for_one_unit(price: &Node, base: &Node) -> Option<Node> {
    let for_all = number(price)?;
    let mut for_one = for_all.checked_div(number(base)?)?.normalize();
    for_one.rescale(for_one.scale().max(for_all.scale()));
    let (Place::Source(one), Place::Source(other)) = (price.place, base.place) else { return None };
    let place = Place::Source(Span { start: one.start.min(other.start), end: one.end.max(other.end) });
    (for_one.normalize().scale() <= MOST_PRICE_DECIMALS)
        .then(|| Node { value: NodeValue::Text(for_one.to_string().into()), place })
}

fn number(node: &Node) -> Option<Decimal> {
    exact_decimal(text(node)?)
}

fn insert(members: &mut Members, name: &str, value: Node) {
    let Some((owner, name)) = name.split_once('.') else { return members.push((name.into(), value)) };
    match members.last_mut() {
        Some((last, Node { value: NodeValue::Object(inner), .. })) if **last == *owner => {
            inner.push((name.into(), value))
        }
        _ => members.push((
            owner.into(),
            Node { place: value.place, value: NodeValue::Object(vec![(name.into(), value)]) },
        )),
    }
}

/// `20250314`, and `2025-03-14+01:00` with its zone, become ISO dates.
fn plain(name: &str, node: &Node) -> Node {
    let node = content(node);
    let date = match text(node).filter(|date| name.ends_with("date") && date.is_ascii()) {
        Some(digits) if digits.len() == 8 => format!("{}-{}-{}", &digits[..4], &digits[4..6], &digits[6..]),
        Some(zoned) if zoned.get(10..).is_some_and(|zone| zone.starts_with(['Z', '+', '-'])) => {
            zoned[..10].into()
        }
        _ => return node.clone(),
    };
    Node { value: NodeValue::Text(date.into()), place: node.place }
}

fn text(element: &Node) -> Option<&str> {
    match &content(element).value {
        NodeValue::Text(text) => Some(text),
        _ => None,
    }
}

/// An element without its attributes.
fn content(element: &Node) -> &Node {
    follow(element, "#text").first().unwrap_or(&element)
}

fn follow<'a>(from: &'a Node, path: &str) -> Vec<&'a Node> {
    path.split('/').fold(vec![from], |nodes, step| {
        let (names, test) = step.split_once('(').unwrap_or((step, ""));
        let passes = |node: &&Node| {
            test.trim_end_matches(')').split_once('=').is_none_or(|(key, wanted)| {
                follow(node, &key.replace('.', "/")).iter().any(|found| text(found) == Some(wanted))
            })
        };
        let members = nodes.into_iter().flat_map(|node| match &node.value {
            NodeValue::Object(members) => &members[..],
            _ => &[],
        });
        let named = members.filter(|(key, _)| names.split('|').any(|name| name == &**key));
        let each = named.flat_map(|(_, node)| match &node.value {
            NodeValue::List(items) => &items[..],
            NodeValue::Null => &[],
            _ => std::slice::from_ref(node),
        });
        each.filter(passes).collect()
    })
}
