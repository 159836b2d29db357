//! From examples to lessons, and to what the lessons make of each example when it is left out.

use std::collections::BTreeSet;

use fieldwright_core::capability::Memo;
use fieldwright_core::contract::learnt::{Learnt, LearntField, LearntLayout};
use fieldwright_core::{Candidate, Context, Contract, Document, Field, FieldId, Options, Value};

use crate::cue::{Book, Interest};
use crate::label::Label;
use crate::layouts::{self, Marks, Recogniser};
use crate::lesson::Subject;
use crate::page::{Page, Unshown, is_free_text, with_lines};
use crate::placing::{self, Case, Item, Study};
use crate::spelling::is_negative;
use crate::trials::{Class, Layout};

/// The share of a choice's values that must be printed for it to be found by its place.
const PRINTED_CHOICE: f32 = 0.7;
/// The share of an earlier layout's marks from which an example is one of it.
const SAME_LAYOUT: f32 = 0.85;

/// A document with its right values.
pub struct Example<'a> {
    /// The document.
    pub document: &'a Document,
    /// Its locale and the like.
    pub options: &'a Options,
    /// The labels of learnable fields.
    pub labels: &'a [(FieldId, Label)],
    /// Each field for which the built-in finders give a value, with whether that is right.
    pub guesses: &'a [(FieldId, bool)],
}

/// What [`learn`] gives. Examples are named by their index.
#[derive(Default)]
pub struct Course {
    /// The lessons. Their tallies are empty, since judging answers is the reconciler's job.
    pub learnt: Learnt,
    /// The examples of each of its layouts.
    pub layouts: Vec<Vec<usize>>,
    /// By field and example: a trial without the example, if its layout has others, then one without its layout.
    pub trials: Vec<Trial>,
    /// Each value that its document does not hold.
    pub unplaced: Vec<(usize, FieldId, Value)>,
    /// The labels that the other examples of their layout contradict.
    pub slips: Vec<Slip>,
}

/// A label that stands in another place than those of its layout's other examples.
pub struct Slip {
    /// The example.
    pub example: usize,
    /// The field.
    pub field: FieldId,
    /// What stands in their place.
    pub pointed_to: Option<Value>,
    /// Whether they are enough for it to be left out.
    pub is_outvoted: bool,
}

/// What lessons propose for a field of an example that they were not learnt from.
pub struct Trial {
    /// The example.
    pub example: usize,
    /// The field.
    pub field: FieldId,
    /// As the capability gives them.
    pub candidates: Vec<Candidate>,
}

/// Learns from examples, whose order decides ties. `progress` is called after each field.
pub fn learn<'a>(contract: &Contract, examples: &[Example<'a>], progress: &dyn Fn()) -> Course {
    let (book, memos) = (Book::default(), examples.iter().map(|_| Memo::default()).collect::<Vec<_>>());
    let lines_of =
        |it: &Example<'a>| with_lines(it.document, &Context::new(contract, it.options, &Memo::default()));
    let documents: Vec<_> = examples.iter().map(lines_of).collect();
    let unshown: Vec<_> = documents.iter().map(|it| Unshown::of(it, Interest::All(&book))).collect();
    let study = |index: usize| {
        let context = Context::new(contract, examples[index].options, &memos[index]);
        let page = Page::new(&documents[index], &context, Interest::All(&book));
        Study::of(index, page.with(unshown[index].as_ref(), examples[index].options), examples[index].labels)
    };
    let studies: Vec<Study> = (0..examples.len()).map(study).collect();
    let marks: Vec<Marks> = studies
        .iter()
        .map(|study| Marks::of(&study.page, examples[study.index].document, &study.frame()))
        .collect();
    let (recogniser, mut layout_of) = (Recogniser::new(&marks), vec![0; examples.len()]);
    let sorted = layouts::sort(&recogniser, &Vec::from_iter(studies.iter().map(Study::setting)));
    let mut course = Course { layouts: sorted.clone(), ..Course::default() };
    let mut layouts = Vec::new();
    for (at, members) in sorted.iter().enumerate() {
        members.iter().for_each(|member| layout_of[*member] = at);
        let layout = Layout::new(members, |some| recogniser.marks(some, &studies[some[0]].private_words));
        let (examples, marks) = (members.len() as u32, layout.marks.clone());
        course.learnt.layouts.push(LearntLayout { examples, marks, ..LearntLayout::default() });
        layouts.push(layout);
    }
    let fits: Vec<_> =
        marks.iter().enumerate().map(|(at, marks)| Layout::fits(&layouts, at, marks)).collect();

    for field in contract.planned() {
        let cases = placing::cases(&studies, field.id, &layout_of);
        if cases.is_empty() {
            continue;
        }
        let (is_signalled, unsigned) =
            (is_signalled(field, &cases), unsigned_members(contract, field, &cases));
        let names_field = |word: &str| studies[0].page.names_field(word, field);
        let subject =
            Subject { field, is_signalled, unsigned: &unsigned, names_field: &names_field, book: &book };
        for (case, missing) in cases.iter().filter(|_| !is_signalled) {
            course.unplaced.extend(missing.iter().map(|value| (case.study.index, field.id, value.clone())));
        }
        // A text that its document spells otherwise is no proof of a wrong guess.
        let misspelt = cases.iter().filter(|(_, missing)| is_free_text(field) && !missing.is_empty());
        let misspelt: Vec<usize> = misspelt.map(|(case, _)| case.study.index).collect();
        let guess = |at: usize| {
            let (_, is_right) = examples[at].guesses.iter().find(|(id, _)| *id == field.id)?;
            misspelt.binary_search(&at).is_err().then_some(*is_right)
        };
        let class =
            Class::teach(subject, cases.into_iter().map(|(case, _)| case).collect(), &layouts, &guess);
        course.trials.extend(class.trials(&fits));
        let examples = class.size() as u32;
        let any_layout = class.finish(&mut course);
        course.learnt.fields.push(LearntField {
            field: field.id,
            examples,
            left_out: Vec::new(),
            any_layout,
        });
        progress();
    }
    let earlier: Vec<_> =
        contract.learnt.layouts.iter().filter_map(|old| not_relearnt(old, &course, &marks)).collect();
    course.learnt.layouts.extend(earlier);
    course
}

/// What the contract knew of a layout already, without the fields that its new examples label.
fn not_relearnt(old: &LearntLayout, course: &Course, marks: &[Marks]) -> Option<LearntLayout> {
    let has_layout: Vec<bool> = marks.iter().map(|marks| marks.fit(&old.marks) >= SAME_LAYOUT).collect();
    let relearnt = course.trials.iter().filter(|trial| has_layout[trial.example]);
    let relearnt: BTreeSet<FieldId> = relearnt.map(|trial| trial.field).collect();
    let mut kept = old.clone();
    kept.lessons.retain(|(field, _)| !relearnt.contains(field));
    let mut is_spent = kept.lessons.is_empty();
    for fields in [&mut kept.built_in_right, &mut kept.built_in_wrong, &mut kept.absent] {
        fields.retain(|field| !relearnt.contains(field));
        is_spent &= fields.is_empty();
    }
    (relearnt.is_empty() || !is_spent).then_some(kept)
}

fn is_signalled(field: &Field, cases: &[(Case, Vec<Value>)]) -> bool {
    let valued = cases.iter().filter(|(case, _)| *case.label != Label::Absent);
    has_few_values(field) && !are_printed(valued.map(|(_, missing)| missing.is_empty()))
}

/// Whether it is a choice, or a text whose allowed values are listed.
pub(crate) fn has_few_values(field: &Field) -> bool {
    field.is_choice() || field.is_string() && field.constraints.allowed.is_some()
}

/// Whether enough of a choice's values are printed, given that of each.
pub(crate) fn are_printed(values: impl Iterator<Item = bool>) -> bool {
    let (printed, all) = values.fold((0.0, 0.0), |(printed, all), is| (printed + f32::from(is), all + 1.0));
    printed >= PRINTED_CHOICE * all
}

/// The field, or those of its members, that no example gives as negative though one prints it so.
fn unsigned_members(contract: &Contract, field: &Field, cases: &[(Case, Vec<Value>)]) -> Vec<FieldId> {
    let members =
        contract.item(field).map_or(vec![field], |item| contract.children(item).chain([item]).collect());
    let is_unsigned = |member: &&Field| {
        let (mut has_negative, mut drops_sign) = (false, false);
        for (case, _) in cases {
            let spots = case.page.spots(member);
            let of_member =
                case.items.iter().flat_map(|item: &Item| item.iter().filter(|(id, _)| *id == member.id));
            for (_, places) in of_member.filter(|(_, places)| !places.is_empty()) {
                let printed = |spot: usize| {
                    spots[spot].reading.as_ref().and_then(|it| it.value()).is_some_and(is_negative)
                };
                has_negative |= places.iter().any(|place| is_negative(&place.value));
                drops_sign |= places.iter().all(|place| printed(place.spot));
            }
        }
        drops_sign && !has_negative
    };
    members
        .into_iter()
        .filter(|member| member.kind.is_numeric())
        .filter(is_unsigned)
        .map(|member| member.id)
        .collect()
}
