//! Finds the heading that the page is about. Every other finder measures from it.

use fieldwright_analysis::layout::Layout;
use fieldwright_core::document::{Region, Role};
use fieldwright_core::words::{fold, squeeze};
use fieldwright_core::{Candidate, Fact, Field, Span, Value};

use super::marks::Marks;
use super::stated;
use super::words::PageWords;
use crate::facts::*;

const LONGEST: usize = 300;
const MOST_HEADINGS: usize = 400;
/// From this share of a title's words, in hundredths, a heading echoes it.
const ECHO: i32 = 45;

#[derive(Default)]
pub(crate) struct Headline<'a> {
    pub span: Option<Span>,
    /// Without a kicker or a subtitle that shares its element.
    core: Option<(Span, &'a str)>,
    is_first_level: bool,
    is_echoed: bool,
    is_unrivalled: bool,
}

struct Heading<'a> {
    region: &'a Region,
    points: i32,
    echo: i32,
}

/// What the page's head calls the page and the site, folded.
struct Titles {
    titles: Vec<String>,
    site_names: Vec<String>,
}

impl<'a> Headline<'a> {
    pub(crate) fn find(layout: Layout<'a>, lexicon: &PageWords) -> Self {
        let titles = Titles::new(layout);
        let is_heading = |region: &&Region| {
            (3..=LONGEST).contains(&region.span.len())
                && (matches!(region.role, Role::Heading(_))
                    || (region.span.len() > 8 && lexicon.title_marks.end(&region.names)))
        };
        let regions = layout.document.regions.iter().filter(is_heading);
        let (first_level, lesser): (Vec<_>, Vec<_>) =
            regions.partition(|region| region.role == Role::Heading(1));
        let judged = first_level
            .into_iter()
            .chain(lesser)
            .take(MOST_HEADINGS)
            .map(|region| titles.judge(layout, lexicon, region));
        let headings: Vec<Heading> = judged.filter(|heading| heading.points > 0).collect();
        let Some(best) = headings.iter().rev().max_by_key(|heading| heading.points) else {
            return Self::default();
        };
        let is_first_level = best.region.role == Role::Heading(1);
        if !is_first_level && best.echo < ECHO && best.points < 40 {
            return Self::default();
        }
        let text = |span| layout.document.slice(span);
        let is_rival = |other: &Heading| {
            other.points + 20 > best.points
                && !fold(text(best.region.span)).contains(&fold(text(other.region.span)))
        };
        let core = titles.core(layout, lexicon, best.region.span);
        Self {
            span: Some(best.region.span),
            core: Some((core, text(core))),
            // A word or two that no title repeats name a section.
            is_first_level: is_first_level
                && (best.echo > 0 || titles.titles.is_empty() || text(core).split(' ').count() > 2),
            is_echoed: best.echo >= ECHO,
            is_unrivalled: !headings.iter().any(is_rival),
        }
    }

    pub(crate) fn candidates(&self, field: &Field) -> Vec<Candidate> {
        let facts: Vec<Fact> = Fact::holding([
            (self.is_first_level, HEADLINE),
            (!self.is_first_level, HEADING),
            (self.is_echoed, ECHOED_BY_TITLE),
            (self.is_unrivalled, NEAREST),
        ])
        .collect();
        let one_line = |text: &str| Value::Text(text.split_whitespace().collect::<Vec<_>>().join(" "));
        self.core
            .map(|(span, text)| Candidate::new(field.id, one_line(text), span, facts))
            .into_iter()
            .collect()
    }
}

impl Titles {
    fn new(layout: Layout) -> Self {
        let stated = |keys| stated::texts(layout.document, keys).into_iter();
        let host = stated::address(layout.document)
            .and_then(|(url, _)| url.split('/').nth(2))
            .map(|host| host.trim_start_matches("www."));
        let hosts = host.into_iter().flat_map(|host| [host, host.split('.').next().unwrap_or(host)]);
        let site_names: Vec<String> =
            stated(&["og:site_name", "application-name", "publisher"]).chain(hosts).map(squeeze).collect();
        let mut titles = Vec::new();
        // Teasers have headlines in their markup too.
        let headlines = if stated(&["headline"]).len() <= 3 { 3 } else { 0 };
        for title in stated(&["title", "og:title", "twitter:title"])
            .take(4)
            .chain(stated(&["headline"]).take(headlines))
        {
            let title = &title[..title.floor_char_boundary(LONGEST)];
            let words: Vec<&str> = title.split(' ').collect();
            let is_separator =
                |word: &&str| matches!(*word, "|" | "-" | "–" | "—" | "·" | "•" | "::" | "»" | "›");
            let mut pieces: Vec<String> =
                words.split(is_separator).map(|piece| fold(&piece.join(" "))).collect();
            let count = pieces.len();
            pieces.retain(|piece| !site_names.contains(&squeeze(piece)));
            // The site's name mostly comes last, and a section or a kicker may come first.
            let is_last_site = pieces.len() == count;
            let own = &pieces[..pieces.len() - usize::from(is_last_site && !pieces.is_empty())];
            titles.extend(
                own.iter()
                    .enumerate()
                    .filter(|(at, piece)| {
                        (*at == 0 || piece.len() > own[0].len()) && (piece.contains(' ') || own.len() == 1)
                    })
                    .map(|(_, piece)| piece.clone()),
            );
            titles.push(pieces.join(" "));
        }
        titles.retain(|title| !title.is_empty());
        titles.sort();
        titles.dedup();
        Self { titles, site_names }
    }

    /// The share of words, in hundredths, that the text has in common with the title most like it.
    fn echo(&self, text: &str) -> i32 {
        let folded = fold(text);
        let words: Vec<&str> = folded.split(' ').collect();
        let likeness = |title: &String| {
            let shared: usize = words
                .iter()
                .filter(|word| title.split(' ').any(|own| own == **word))
                .map(|word| word.len() + 1)
                .sum();
            (shared.min(title.len() + 1) * 200 / (title.len() + folded.len() + 2)) as i32
        };
        self.titles.iter().map(likeness).max().unwrap_or(0)
    }

    fn judge<'a>(&self, layout: Layout<'a>, lexicon: &PageWords, region: &'a Region) -> Heading<'a> {
        let text = layout.document.slice(region.span);
        let is_named =
            |marks: &Marks| layout.close_around(region.span).any(|around| marks.are_in(&around.names));
        let echo = self.echo(text);
        let level = match region.role {
            Role::Heading(1) => 55,
            Role::Heading(2) => 15,
            Role::Heading(_) => 5,
            _ => 0,
        };
        if level < 15 && echo < ECHO {
            return Heading { region, points: 0, echo };
        }
        let is_link = layout.close_around(region.span).any(|around| around.role == Role::Link)
            || layout.inside(region.span).any(|inner| inner.role == Role::Link && inner.span == region.span);
        let is_site = self.site_names.contains(&squeeze(text))
            || is_named(&lexicon.site_marks)
            || layout
                .inside(region.span)
                .any(|inner| inner.span == region.span && lexicon.site_marks.are_in(&inner.names));
        let points =
            level + if echo >= ECHO { echo * 2 / 3 } else { echo / 3 } + text.len().min(60) as i32 / 5
                - 45 * i32::from(lexicon.unseen_marks.are_in(&region.names))
                + 10 * i32::from(layout.has_role(region.span, Role::Main))
                + 5 * i32::from(lexicon.title_marks.end(&region.names))
                - 15 * i32::from(is_link)
                - 30 * i32::from(layout.has_role(region.span, Role::Margin))
                - 130 * i32::from(is_site && (is_link || echo < ECHO));
        Heading { region, points, echo }
    }

    /// A heading may hold a kicker, a subtitle or a badge beside the headline.
    fn core(&self, layout: Layout, lexicon: &PageWords, whole: Span) -> Span {
        let parts = || layout.inside(whole).filter(|part| part.span != whole);
        let mut core = whole;
        for kicker in parts().filter(|part| lexicon.kicker_marks.are_in(&part.names)) {
            if kicker.span.start == core.start && kicker.span.end < core.end {
                core.start = kicker.span.end;
            } else if kicker.span.end == core.end && kicker.span.start > core.start {
                core.end = kicker.span.start;
            }
        }
        let lines = &layout.document.lines[layout.line_holding(core.start)..=layout.line_holding(core.end)];
        let lines = lines.iter().map(|line| line.span).filter(|line| core.contains(*line));
        let echo = |span: Span| self.echo(layout.document.slice(span));
        let named = parts().find(|part| {
            lexicon.title_marks.end(&part.names)
                && core.contains(part.span)
                && part.span.len() * 2 > core.len()
        });
        let is_title = |part: &Span| part.len() * 2 > core.len() && echo(*part) == 100 && echo(core) < 100;
        let core = named
            .map(|part| part.span)
            .or_else(|| lines.chain(parts().map(|part| part.span)).find(is_title))
            .unwrap_or(core);
        let text = layout.document.slice(core);
        let start = text.len() - text.trim_start_matches([' ', '\n', ':']).len();
        core.narrow(start..text.trim_end().len().max(start))
    }
}
