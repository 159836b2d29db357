//! What a page's head calls the page and the site.

use fieldwright_core::capability::Memo;
use fieldwright_core::document::Cell;

use super::stated;
use crate::prelude::*;

/// In bytes, of a title or a headline.
pub(super) const LONGEST: usize = 300;
const LONGEST_NOTICE: usize = 60;
const MOST_TITLES: usize = 4;
/// Markup with more headlines has those of teasers too.
const MOST_HEADLINES: usize = 3;

#[derive(Default)]
pub(crate) struct PageTitle {
    /// Squeezed.
    site_names: Vec<String>,
    /// Each title without the site's name, and its pieces that may name the page. Folded.
    pub wordings: Vec<String>,
    /// The shorter pieces after the first: "Wildlife" in "Otters are back - Wildlife - Larkfield".
    sections: Vec<String>,
}

impl PageTitle {
    pub(crate) fn of(document: &Document, memo: &Memo) -> Rc<Self> {
        memo.get_or_init(|| {
            let stated = |keys| stated::texts(document, keys).into_iter();
            let host = stated::address(document).and_then(|(url, _)| url.split('/').nth(2));
            let host = host.map(|host| host.trim_start_matches("www."));
            let hosts = host.into_iter().chain(host.and_then(|host| host.split('.').next()));
            let site_names = stated(&["og:site_name", "application-name", "publisher"]).chain(hosts);
            let mut title = Self { site_names: site_names.map(squeeze).collect(), ..Self::default() };
            let headlines = Some(stated(&["headline"])).filter(|all| all.len() <= MOST_HEADLINES);
            let titles = stated(&["title", "og:title", "twitter:title"]).take(MOST_TITLES);
            let notice = site_owner(document);
            titles.chain(headlines.into_iter().flatten()).for_each(|text| title.add(text, &notice));
            title.wordings.retain(|wording| !wording.is_empty());
            title
        })
    }

    fn add(&mut self, title: &str, notice: &str) {
        let title = first_bytes(title, LONGEST);
        let pieces = pieces_of(title);
        let holders =
            pieces.iter().filter(|piece| pieces.len() > 1 && notice.contains(&format!(" {piece} ")));
        self.site_names.extend(holders.map(|piece| squeeze(piece)));
        let own = self.without_site(title);
        let mut pieces = pieces_of(own);
        // A site's name that nothing else states mostly comes last.
        if own == title && pieces.len() > 1 {
            pieces.pop();
        }
        for (at, piece) in pieces.iter().enumerate() {
            if at > 0 && piece.len() <= pieces[0].len() {
                self.sections.push(piece.clone());
            } else if piece.contains(' ') || pieces.len() == 1 {
                self.wordings.push(piece.clone());
            }
        }
        self.wordings.push(fold(own));
        // "CookNook: Bean Chili".
        self.wordings.extend(
            own.split_once(": ")
                .filter(|it| own == title && !it.0.contains(' ') && it.1.contains(' '))
                .map(|it| fold(it.1)),
        );
    }

    /// Whether `text` is the site's name, or a domain's.
    pub(crate) fn is_site(&self, text: &str) -> bool {
        fieldwright_values::is_host(text) || self.site_names.contains(&squeeze(text))
    }

    pub(crate) fn is_section(&self, text: &str) -> bool {
        self.sections.contains(&fold(text))
    }

    /// A title without the site's name at either end.
    pub(crate) fn without_site<'t>(&self, title: &'t str) -> &'t str {
        let cuts = separators(title).chain(title.match_indices(": ").map(|(at, _)| at..at + 2));
        let sides = cuts.map(|cut| (&title[..cut.start], &title[cut.end..]));
        let rests = sides
            .flat_map(|(head, tail)| [(head, tail), (tail, head)])
            .filter(|it| it.0.len() <= LONGEST_NOTICE && self.is_site(it.0));
        rests.map(|(_, rest)| rest).min_by_key(|rest| rest.len()).unwrap_or(title)
    }

    /// The share of letters, in hundredths, that `text` has in common with the wording most like it.
    pub(crate) fn echo(&self, text: &str) -> usize {
        let folded = fold(text);
        self.wordings.iter().map(|wording| likeness(&folded, wording)).max().unwrap_or(0)
    }

    /// Whether a wording holds a text of several words and no digit, and little else: "Tern Inn" in "Save at Tern Inn".
    pub(crate) fn mostly_is(&self, text: &str) -> bool {
        let folded = format!(" {} ", fold(text));
        let holds =
            |wording: &String| format!(" {wording} ").contains(&folded) && 3 * folded.len() > wording.len();
        count_words(text) > 1 && !has_digit(text) && self.wordings.iter().any(holds)
    }

    /// Whether `text` is a wording, or opens one with several words: "Ada Byron" in "Ada Byron, life and work".
    pub(crate) fn opens_with(&self, text: &str) -> bool {
        let folded = fold(text);
        let mut rests = self.wordings.iter().filter_map(|wording| wording.strip_prefix(&folded));
        rests.any(|rest| rest.is_empty() || (rest.starts_with(' ') && folded.contains(' ')))
    }
}

/// The share of letters, in hundredths, that two folded texts have in common words.
pub(crate) fn likeness(one: &str, other: &str) -> usize {
    let (one, other) = (first_bytes(one, LONGEST), first_bytes(other, LONGEST));
    let others: Vec<&str> = other.split(' ').collect();
    let shared = one.split(' ').filter(|word| others.contains(word));
    // Some scripts have no spaces between words.
    let is_within = !one.is_ascii() && (one.contains(other) || other.contains(one));
    let shared: usize = if is_within { usize::MAX } else { shared.map(|word| word.len() + 1).sum() };
    shared.min(one.len().min(other.len()) + 1) * 200 / (one.len() + other.len() + 2)
}

/// Folded.
fn pieces_of(title: &str) -> Vec<String> {
    let words: Vec<&str> = title.split(' ').collect();
    words.split(|word| is_separator(word)).map(|piece| fold(&piece.join(" "))).collect()
}

/// What names the site: the rest of the line after the last "©", and a site's first line, where its logo stands.
/// Folded, between spaces.
fn site_owner(document: &Document) -> String {
    let rest = document.text.rsplit_once('©').and_then(|(_, rest)| rest.lines().next()).unwrap_or_default();
    let layout = Layout::of(document);
    let is_logo = |cell: &&Cell| layout.is_site_page() && !layout.has_role(cell.span, Role::Heading(1));
    let logo = document.cells.first().filter(is_logo).map_or("", |cell| document.slice(cell.span));
    format!(" {} {} ", fold(first_bytes(rest, LONGEST_NOTICE)), fold(first_bytes(logo, LONGEST_NOTICE)))
}
