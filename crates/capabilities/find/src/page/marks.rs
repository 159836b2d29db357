//! Words in class names and ids, by which a page marks its headline and each field.

use std::sync::OnceLock;

use crate::prelude::*;

/// A shorter mark must be a whole word: `date` is not in `update`, but `price` is in `saleprice`.
const SHORTEST_INFIX: usize = 5;

/// Words or phrases, compared without case or separators.
pub(crate) struct Marks {
    marks: Vec<String>,
    /// For each first byte's low bits, those of the second bytes. It rules out most places at a glance.
    openings: [u32; 32],
}

impl Marks {
    pub(crate) fn new(marks: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let marks: Vec<String> =
            marks.into_iter().map(|mark| squeeze(mark.as_ref())).filter(|mark| mark.len() > 1).collect();
        let mut openings = [0; 32];
        for mark in marks.iter().map(String::as_bytes) {
            openings[usize::from(mark[0] & 31)] |= 1 << (mark[1] & 31);
        }
        Self { marks, openings }
    }

    /// The marks of one item, where these are a list's.
    pub(crate) fn of_one(&self) -> Self {
        Self::new(self.marks.iter().filter_map(|mark| singular(mark)))
    }

    /// Whether one of `names` holds a mark.
    pub(crate) fn are_in(&self, names: &str) -> bool {
        self.any_hit(names, false, |name, Range { start, end }, length| {
            length >= SHORTEST_INFIX || (is_edge(name, start) && is_edge(name, end))
        })
    }

    /// Whether one of `names` ends in a mark, and so says what its element is: `job-location` does,
    /// and `location-map` does not. What follows may only say that it is the value, or be generated.
    pub(crate) fn end(&self, names: &str) -> bool {
        self.any_hit(names, true, |name, Range { end, .. }, _| {
            let rest =
                name[end..].iter().map(u8::to_ascii_lowercase).skip_while(|byte| matches!(byte, b'-' | b'_'));
            let rest: Vec<u8> = rest.collect();
            let is_generated =
                rest.iter().any(u8::is_ascii_digit) && rest.iter().all(u8::is_ascii_alphanumeric);
            let says_value =
                matches!(&rest[..], b"" | b"value" | b"text" | b"name" | b"link" | b"list" | b"item");
            is_edge(name, end) && (says_value || is_generated)
        })
    }

    fn any_hit(&self, names: &str, from_edge: bool, accepts: fn(&[u8], Range<usize>, usize) -> bool) -> bool {
        let may_open = |pair: &[u8]| self.openings[usize::from(pair[0] & 31)] & 1 << (pair[1] & 31) != 0;
        names.as_bytes().split(|byte| *byte == b' ').any(|name| {
            let starts = name.windows(2).enumerate().filter(|(_, pair)| may_open(pair));
            starts.filter(|(start, _)| !from_edge || is_edge(name, *start)).any(|(start, _)| {
                let hit = |mark: &String| Some((length_at(&name[start..], mark.as_bytes())?, mark.len()));
                let mut hits = self.marks.iter().filter_map(hit);
                hits.any(|(length, own)| accepts(name, start..start + length, own))
            })
        })
    }
}

/// How many bytes of `name` spell `mark`.
fn length_at(name: &[u8], mark: &[u8]) -> Option<usize> {
    name.first().filter(|first| first.eq_ignore_ascii_case(&mark[0]))?;
    let mut letters = name.iter().enumerate().filter(|(_, byte)| !matches!(byte, b'-' | b'_'));
    mark.iter().try_fold(0, |_, wanted| {
        letters.next().filter(|(_, byte)| byte.eq_ignore_ascii_case(wanted)).map(|(at, _)| at + 1)
    })
}

fn is_edge(name: &[u8], at: usize) -> bool {
    let (Some(before), Some(after)) = (at.checked_sub(1).map(|before| name[before]), name.get(at)) else {
        return true;
    };
    !before.is_ascii_alphabetic()
        || !after.is_ascii_alphabetic()
        || (before.is_ascii_lowercase() && after.is_ascii_uppercase())
}

/// The vocabulary's lists for pages, and each field's marks.
pub(crate) struct PageWords {
    /// By field id.
    pub marks: Vec<Marks>,
    pub title_marks: Marks,
    /// By [`List`], each built when it is first asked for.
    listed: Vec<OnceLock<Marks>>,
}

impl PageWords {
    pub(crate) fn new(contract: &Contract) -> Self {
        let vocabulary = &contract.vocabulary;
        let own_marks = |field: &Field| {
            let name = fold_name(&field.path);
            let is_unit = |word: &str| vocabulary.has(&[UnitWords], word);
            let bare =
                name.rsplit_once(' ').filter(|(_, last)| is_unit(last)).map_or(&*name, |(bare, _)| bare);
            let known =
                contract.concept(field).map(|concept| &concept.marks).filter(|marks| !marks.is_empty());
            known.map_or_else(|| Marks::new([bare]), Marks::new)
        };
        let titles = vocabulary.concepts.iter().filter(|it| it.places.contains(&UsualPlace::Headline));
        Self {
            marks: contract.fields.iter().map(own_marks).collect(),
            title_marks: Marks::new(titles.flat_map(|it| &it.marks)),
            listed: List::ALL.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    pub(crate) fn of(&self, vocabulary: &Vocabulary, list: List) -> &Marks {
        self.listed[list as usize].get_or_init(|| Marks::new(vocabulary.list(list)))
    }
}
