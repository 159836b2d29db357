use fieldwright_core::document::{KeyOrigin, Node, NodeValue, Positions, Role};
use fieldwright_core::{Document, Limits, Span};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn read(source: &str) -> Document {
    super::read(source, false, &Limits::default()).0
}

fn in_source<'a>(source: &'a str, document: &Document, span: Span) -> &'a str {
    let Positions::Offsets { to_source, .. } = &document.parts[0].positions else { panic!("no offsets") };
    &source[to_source.map(span).range()]
}

fn outline(node: &Node) -> String {
    match &node.value {
        NodeValue::Text(text) | NodeValue::Number(text) => text.to_string(),
        NodeValue::List(items) => format!("[{}]", items.iter().map(outline).collect::<Vec<_>>().join(", ")),
        NodeValue::Object(members) => {
            let members: Vec<_> =
                members.iter().map(|(key, node)| format!("{key}={}", outline(node))).collect();
            format!("{{{}}}", members.join(", "))
        }
        other => format!("{other:?}"),
    }
}

#[test]
fn visible_text() {
    for (source, want) in [
        ("<p>One  <b>t</b>wo\r\n three<p>four<br>five", "One two three\nfour\nfive"),
        ("<title>T</title><style>p{}</style><script>if (a<b) '</p>'</script>x<!-- y -->z", "xz"),
        (
            "a<i hidden>b</i><i style='DISPLAY: none'>c</i><template><p>d</template><svg><text>e</text></svg>",
            "a",
        ),
        ("<p hidden>a<p>b<li class=d-none>c<li class='d-none d-md-block'>d", "b\nd"),
        ("<style>.x{display:none}.y{display:none}.y.on{display:block}</style><p class=x>a<p class=y>b", "b"),
        ("<style>@media print{.x{display:none}}</style><p class=x>a", "a"),
        (
            "2&nbsp;749,00&nbsp;&euro; R&amp;D &copy 1 < 2 &bogus; &#8722;5",
            "2 749,00 € R&D © 1 < 2 &bogus; −5",
        ),
        ("Cafe\u{301} Zu\u{ad}cker", "Café Zucker"),
        ("<dl><dt>SKU<dd><p>K-1</p><dt>Size<dd>M<dd>L</dl>", "SKU  K-1\nSize  M\nL"),
        ("<table><tr><td><p>Net</p><td><div>4</div><tr><td>Tax<td>1</table>x", "Net  4\nTax  1\nx"),
        (
            "<span class=a>19</span><sup>99</sup> <span class=a>$</span><i class=b>5</i><i class=c>.20</i>",
            "19 99 $5.20",
        ),
        ("<span class=spec-label>Colour</span><span>Red</span>", "Colour  Red"),
        ("<pre>a   b\nc d</pre>", "a  b\nc d"),
        ("<select><option>S<option selected>M<option>L</select>", "M"),
        ("text<a href='x", "text"),
    ] {
        assert_eq!(read(source).text.trim_end(), want, "{source}");
    }
}

#[test]
fn text_maps_back_to_the_source() {
    let source = "<p>\r\n Pre\u{301}s\r\n<b>R&amp;D</b> costs 2&nbsp;749 now</p>";
    let document = read(source);
    for (text, want) in
        [("R&D", "R&amp;D"), ("2 749", "2&nbsp;749"), ("costs", "costs"), ("Prés", "Pre\u{301}s")]
    {
        let start = document.text.find(text).unwrap();
        assert_eq!(in_source(source, &document, Span::new(start, start + text.len())), want);
    }
}

#[test]
fn tables_keep_their_columns() {
    let document = read(
        "<table><tr><td><table><tr><th>Item<th>Size<th>Sum<tr><td rowspan=2>Oak plank<td>S<td>4\
         <tr><td>M<td>5<tr><td colspan=2>Total<td>9</table><td>Aside</table>",
    );
    let [table] = &document.tables[..] else { panic!("a table that lays others out is none") };
    let rows: Vec<Vec<_>> =
        table.rows.iter().map(|row| row.iter().map(|cell| document.slice(*cell)).collect()).collect();
    assert_eq!(
        rows,
        [["Item", "Size", "Sum"], ["Oak plank", "S", "4"], ["Oak plank", "M", "5"], ["Total", "", "9"]]
    );
    let cell = |text| document.cells.iter().find(|cell| document.slice(cell.span) == text).unwrap();
    assert_eq!(
        (cell("Sum").bounds.left, cell("Sum").bounds.right),
        (cell("9").bounds.left, cell("9").bounds.right)
    );
    assert!(cell("Sum").bold && !cell("9").bold);
}

#[test]
fn roles() {
    for (source, want) in [
        ("<del>x</del>", Role::Struck),
        ("<i style='text-decoration: line-through'>x</i>", Role::Struck),
        ("<i class=price--old>x</i>", Role::Struck),
        ("<i class=has-old-price>x</i>", Role::Named),
        ("<div class=relatedProducts>x</div><h1>y</h1>", Role::Margin),
        ("<div class=menu-layout><h1>x</h1></div>", Role::Named),
        ("<footer>x</footer><h1>y</h1>", Role::Margin),
        ("<article>x</article>", Role::Main),
        ("<h2>x</h3>", Role::Heading(2)),
    ] {
        assert_eq!(read(source).regions[0].role, want, "{source}");
    }
}

#[test]
fn markup_becomes_keys() {
    let document = read(
        r#"<html lang=de><title>A &amp; B</title><meta property=og:locale content=de_AT>
        <script type="application/ld+json">not JSON at all</script>
        <script type="application/ld+json">//<![CDATA[
        {"name": "Salt &amp;amp; <b>pepper</b>"}
        //]]></script>
        <div itemscope itemtype=Product><h1 itemprop=name>Mill</h1><i hidden itemprop=sku> M-1 </i>
        <p itemprop=offers itemscope><meta itemprop=price content=9.5></div>
        <div typeof=Person><a property=schema:name href=/ada>Ada</a></div>"#,
    );
    let keys: Vec<_> = document.keys.iter().map(|set| (set.origin, outline(&set.root))).collect();
    let microdata = "[{@type=Product, name=Mill, sku=M-1, offers={price=9.5}}, {@type=Person, name={@value=Ada, url=/ada}}]";
    assert_eq!(
        keys,
        [
            (KeyOrigin::JsonLd, "{name=Salt & pepper}".into()),
            (KeyOrigin::Microdata, microdata.into()),
            (KeyOrigin::Meta, "{title=A & B, og:locale=de_AT}".into()),
        ]
    );
    assert_eq!(document.language.unwrap().to_string(), "de-AT");
    assert_eq!(document.diagnostics[0].code, "json_ld_skipped");
}

#[test]
fn deep_nesting_is_flattened() {
    for tag in ["<div>", "<b class=x>", "<table><tr><td>", "<i itemprop=a itemscope>"] {
        let source = format!("{}deep<p hidden>unseen</p></html>", tag.repeat(100_000));
        assert_eq!(read(&source).text, "deep\n", "{tag}");
    }
}

fn tag_soup() -> impl Strategy<Value = String> {
    let pieces = "<p>|</p>|<table>|</table>|<tr>|<td colspan=3>|<td rowspan=2>|</td>|<dt>|<dd>|<b class=label>|</b>|<pre>|\
        <div itemscope>|</div>|<i itemprop='a b'>|</i>|<i hidden>|<svg>|<script>|</script>|<!--|-->|<body itemtype=x>|\
        <style>|</style>|.a{|}|<a href=|\"|>|<|</|&|&amp;|&nbsp;|&#x301;|é|e\u{301}|word| |\r\n|\r|\0|<h1>|<?|<title>";
    let pieces: Vec<&str> = pieces.split('|').collect();
    prop::collection::vec(prop::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_markup_gives_sound_spans(source in tag_soup()) {
        let document = read(&source);
        for cell in &document.cells {
            let text = document.slice(cell.span);
            prop_assert!(!text.is_empty() && text.trim() == text);
            prop_assert!(!in_source(&source, &document, cell.span).is_empty());
        }
        for region in &document.regions {
            prop_assert!(!document.slice(region.span).is_empty());
            prop_assert!(region.parent.is_none_or(|at| document.regions[at as usize].span.contains(region.span)));
        }
    }
}
