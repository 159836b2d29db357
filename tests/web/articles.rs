//! News stories and blog posts.

use fieldwright::{Contract, Extractor};

use crate::{check, got, json_ld, page};

const TITLE: &str = "<title>Otters return to the Wharfe - Larkfield</title>";

fn story(head: &str, top: &str) -> String {
    let prose = "<p>The survey, which began on 2 April 2022 and was paid for by Anglers United, found nine holts.</p>".repeat(6);
    let comments =
        "<div id=comments><p class=author>Sam Reed</p><time datetime=2024-06-02>2 June 2024</time></div>";
    page(head, &format!("<article>{top}{prose}</article>{comments}"))
}

#[test]
fn the_headline() {
    for top in [
        "<h1>Otters return to the Wharfe</h1>",
        "<h1><a href=/>Larkfield Notes</a></h1><h2>Otters return to the Wharfe</h2>",
        "<h1><span class=kicker>Wildlife</span> Otters return to the Wharfe</h1>",
        "<h1>Wildlife</h1><h1>Otters return to the Wharfe</h1>",
        "<div class=post-title>Otters return to the Wharfe</div>",
    ] {
        check("Article", &story(TITLE, top), &[("title: string", "Otters return to the Wharfe")]);
    }
}

#[test]
fn the_byline() {
    for (byline, want) in [
        ("<p>By Edith Marsh</p>", "Edith Marsh"),
        ("<p>Von Edith van der Marsh, Reporterin</p>", "Edith van der Marsh"),
        ("<p>17.05.2024 | von <a href=/u>edith77</a></p>", "edith77"),
        ("<p class=byline>By Edith Marsh May 17, 2024</p>", "Edith Marsh"),
        ("<p><a rel=author href=/e>Edith Marsh</a></p>", "Edith Marsh"),
        ("<p>By Edith Marsh and Joel Tan</p>", "Edith Marsh, Joel Tan"),
        ("<p class=byline>By Edith Marsh of Coastline News</p>", "Edith Marsh"),
        ("<p>By University of Leeds</p>", "University of Leeds"),
        ("<p><a href=/e>Edith Marsh</a> (Author), <a href=/j>Joel Tan</a> (Translator)</p>", "Edith Marsh"),
        ("<figure><figcaption>By Pia Lens</figcaption></figure>", "-"),
        ("<p>By the time we arrived, it was dark.</p>", "-"),
        ("<p>By Christmas Eve the water had gone.</p>", "-"),
        ("", "-"),
    ] {
        let input = story(TITLE, &format!("<h1>Otters return to the Wharfe</h1>{byline}"));
        check("Article", &input, &[("author: string", want)]);
    }
}

#[test]
fn a_byline_fills_a_list() {
    for byline in [
        "<p>By Edith Marsh and Joel Tan</p>",
        "<p>By Edith Marsh (<a href=#all>See all</a>)</p><p>Authors: Edith Marsh, Joel Tan</p>",
        "<p>Edith Marsh (Author), Joel Tan (Author), Pia Lens (Photographer)</p>",
    ] {
        let input = story(TITLE, &format!("<h1>Otters return to the Wharfe</h1>{byline}"));
        check("Article", &input, &[("authors: {type: list, items: string}", "[Edith Marsh, Joel Tan]")]);
    }
}

#[test]
fn a_bylines_list_is_whole_or_unresolved() {
    for (byline, want) in [
        ("By Edith Marsh, Joel Tan and Pia Lens", "-"),
        ("By Edith Marsh; Joel Tan", "-"),
        ("By Edith Marsh, Senior Writer and Podcast Host", "[Edith Marsh]"),
        ("By EDITH MARSH AND JOEL TAN", "[EDITH MARSH, JOEL TAN]"),
        ("By Edith Marsh, PhD and Joel Tan | 17 May 2024", "[Edith Marsh, Joel Tan]"),
        ("By Edith Marsh and Joel Tan, Coastline News", "[Edith Marsh, Joel Tan]"),
        ("By Edith Marsh, Senior Editor and Columnist", "[Edith Marsh]"),
        ("17 May 2024| By Edith Marsh", "[Edith Marsh]"),
    ] {
        let input = story(TITLE, &format!("<h1>Otters return to the Wharfe</h1><p>{byline}</p>"));
        check("Article", &input, &[("authors: {type: list, items: string}", want)]);
    }
}

#[test]
fn the_day_of_publication() {
    for (dateline, want) in [
        ("<p>17 May 2024</p>", "2024-05-17"),
        ("<p>Updated 20 May 2024</p><p>Published 17 May 2024</p>", "2024-05-17"),
        ("<time datetime='2024-05-17T08:00'>3 days ago</time>", "2024-05-17"),
        ("<p>Updated 20 May 2024</p>", "-"),
        (&format!("<p>Leeds, 17 May 2024. {}</p>", "Otters are back. ".repeat(12)), "2024-05-17"),
        ("<blockquote>Saw one! <time datetime=2023-01-09>9 January 2023</time></blockquote>", "-"),
        ("<p>May 2024</p>", "-"),
        ("", "-"),
    ] {
        let input = story(TITLE, &format!("<h1>Otters return to the Wharfe</h1>{dateline}"));
        check("Article", &input, &[("published_date: date", want)]);
    }
}

#[test]
fn what_readers_see_beats_what_search_engines_are_told() {
    let markup = json_ld(
        r#"{"@type": "NewsArticle", "headline": "You won't believe where otters return", "author": {"name": "admin"},
        "datePublished": "2024-05-16T23:30:00Z"}"#,
    );
    let top =
        "<h1>Otters return to the Wharfe</h1><p class=byline>By Edith Marsh</p><p class=date>17 May 2024</p>";
    let input = story(&format!("{TITLE}{markup}"), top);
    let artifact = Extractor::new(Contract::builtin("article").unwrap()).unwrap().extract(input.as_bytes());
    assert_eq!(
        ["title", "author", "published_date"].map(|field| got(&artifact, field)),
        ["Otters return to the Wharfe", "Edith Marsh", "2024-05-17"]
    );
}
