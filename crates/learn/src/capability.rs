//! The capability that applies a contract's lessons.

use std::borrow::Cow;
use std::sync::Arc;

use fieldwright_core::capability::Memo;
use fieldwright_core::contract::learnt::{LESSONS, LearntLayout, Lesson};
use fieldwright_core::words::{fold, nearest};
use fieldwright_core::{
    Capability, CapabilityResult, CapabilitySpec, Context, Contract, Diagnostic, Document, Error, ErrorKind,
    Field, FieldId, FieldType, InputProfile, Json, Prepared, SkipReason, Tier,
};
use rustc_hash::FxHashSet;

use crate::LONGEST_DOCUMENT;
use crate::cue::{Interest, Kind, Sieve};
use crate::label::Label;
use crate::layouts::fit;
use crate::lesson::Compiled;
use crate::page::{Page, Unshown, with_lines};
use crate::proposing::{Fitting, could_fit, propose, remark};

/// The capabilities of this crate.
pub fn capabilities() -> Vec<Arc<dyn Capability>> {
    let mut spec = CapabilitySpec::new(LESSONS, 1, Tier::LocalDeterministic);
    spec.guesses = true;
    vec![Arc::new(Lessons(spec))]
}

/// The share, in hundredths, that a document has of the marks of the learnt layout that it fits best.
pub fn layout_fit(contract: &Contract, as_read: &Document, options: &fieldwright_core::Options) -> u8 {
    if contract.learnt.layouts.is_empty() || as_read.text.len() > LONGEST_DOCUMENT {
        return 0;
    }
    let (document, memo) =
        (with_lines(as_read, &Context::new(contract, options, &Memo::default())), Memo::default());
    let sieve = Sieve::of(std::iter::empty());
    let page = Page::new(&document, &Context::new(contract, options, &memo), Interest::Only(&sieve));
    fits(&page, as_read, contract).into_iter().map(|fit| (100.0 * fit) as u8).max().unwrap_or(0)
}

/// By layout, the share of its marks that a page has.
fn fits(page: &Page, as_read: &Document, contract: &Contract) -> Vec<f32> {
    let marks: FxHashSet<_> = page.marks(as_read).into_iter().map(|mark| mark.text).collect();
    // A mark that a person wrote may have its capitals and accents.
    let is_folded = |mark: &str| mark.bytes().all(|byte| byte.is_ascii_lowercase()) || mark.starts_with('.');
    let has = |mark: &str| marks.contains(mark) || !is_folded(mark) && marks.contains(&*fold(mark));
    contract.learnt.layouts.iter().map(|layout| fit(&layout.marks, has)).collect()
}

struct Lessons(CapabilitySpec);

fn lesson_of<T>(lessons: &[(FieldId, T)], field: FieldId) -> Option<&T> {
    lessons.iter().find(|(id, _)| *id == field).map(|(_, lesson)| lesson)
}

fn was_guess_right(layout: &LearntLayout, field: FieldId) -> Option<bool> {
    let is_wrong = layout.built_in_wrong.contains(&field);
    (is_wrong || layout.built_in_right.contains(&field)).then_some(!is_wrong)
}

fn layouts_with<'a>(contract: &'a Contract, field: &'a Field) -> impl Iterator<Item = &'a LearntLayout> {
    contract.learnt.layouts.iter().filter(|layout| {
        lesson_of(&layout.lessons, field.id).is_some()
            || was_guess_right(layout, field.id).is_some()
            || layout.absent.contains(&field.id)
    })
}

fn for_any_layout<'a>(contract: &'a Contract, field: &Field) -> Option<&'a Lesson> {
    contract.learnt.field(field.id)?.any_layout.as_ref()
}

impl Capability for Lessons {
    fn spec(&self) -> &CapabilitySpec {
        &self.0
    }

    fn supports(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Result<(), SkipReason> {
        let is_taught =
            for_any_layout(contract, field).is_some() || layouts_with(contract, field).next().is_some();
        match is_taught {
            true => Ok(()),
            false if contract.learnt.fields.is_empty() => Err(SkipReason::default()),
            false => Err("nothing was learnt about it".into()),
        }
    }

    fn describe(&self, contract: &Contract, field: &Field, _: &InputProfile) -> Cow<'static, str> {
        let layouts = match layouts_with(contract, field).count() {
            0 => None,
            1 => Some("1 layout".to_owned()),
            count => Some(format!("{count} layouts")),
        };
        let levels: Vec<_> =
            layouts.into_iter().chain(for_any_layout(contract, field).map(|_| "any layout".into())).collect();
        format!("what examples taught about {}", levels.join(" and about ")).into()
    }

    fn prepare(&self, contract: &Contract) -> Result<Box<dyn Prepared>, Error> {
        let of_kind =
            contract.learnt.fields.iter().filter_map(|it| Some((it.field, it.any_layout.as_ref()?)));
        let of_layouts =
            contract.learnt.layouts.iter().flat_map(|it| &it.lessons).map(|(id, lesson)| (*id, lesson));
        of_kind.clone().chain(of_layouts).try_for_each(|(id, lesson)| check(contract, id, lesson))?;
        let compiled = |(id, lesson): (FieldId, &Lesson)| (id, Compiled::of(lesson.clone()));
        let any_layout: Vec<_> = of_kind.map(compiled).collect();
        let of_layout =
            |layout: &LearntLayout| layout.lessons.iter().map(|(id, it)| compiled((*id, it))).collect();
        let layouts: Vec<Vec<_>> = contract.learnt.layouts.iter().map(of_layout).collect();
        let sieve = Sieve::of(layouts.iter().flatten().chain(&any_layout).flat_map(|(_, it)| it.cues()));
        Ok(Box::new(Ready { any_layout, layouts, sieve }))
    }
}

/// A slip in an edit would otherwise be a cue that never holds, or a lesson that never answers.
fn check(contract: &Contract, field: FieldId, lesson: &Lesson) -> Result<(), Error> {
    let field = contract.field(field);
    let fail = |message: String| Err(Error::new(ErrorKind::Contract, message).in_field(&field.path));
    let cues =
        lesson.cues.iter().chain(&lesson.ends.cues).chain(lesson.signals.iter().flat_map(|(_, cues)| cues));
    let mut kinds =
        cues.clone().map(|cue| &cue.kind).chain(lesson.spelling.negative.iter().map(|(kind, _)| kind));
    if let Some(kind) = kinds.find(|kind| Kind::named(kind).is_none()) {
        let hint = nearest(kind, Kind::names())
            .map(|meant| format!("; did you mean `{meant}`?"))
            .unwrap_or_default();
        return fail(format!("unknown key `{kind}` in a lesson{hint}"));
    }
    for cue in cues {
        let most = Kind::named(&cue.kind).and_then(|kind| kind.most_terms(&cue.text));
        if let Some(most) = most.filter(|most| cue.text.split_whitespace().count() > *most) {
            return fail(format!(
                "`{}` has too many words; a cue under `{}` has at most {most}",
                cue.text, cue.kind
            ));
        }
    }
    let mut values = lesson.signals.iter().map(|(value, _)| value).chain(&lesson.otherwise);
    if let Some(value) =
        values.find(|it| Label::read(&Json::String(it.to_string()), field, contract).is_err())
    {
        return fail(format!("`{value}` in a lesson is no value of the field"));
    }
    // A table whose leading member has left the contract has a warning already.
    if let Some(row) =
        contract.item(field).filter(|it| it.kind == FieldType::Object && lesson.members.is_empty())
        && !contract.warnings.iter().any(|warning| warning.contains(&format!("`{}[].", field.path)))
    {
        let names: Vec<_> = contract.children(row).map(|member| format!("`{}`", member.name)).collect();
        return fail(format!(
            "`row_at` must name one of {} that has a lesson under `members`",
            names.join(", ")
        ));
    }
    lesson.members.iter().try_for_each(|(member, lesson)| check(contract, *member, lesson))
}

/// With no lesson to correct them, guesses that some layout showed wrong must not pass.
fn too_long(fields: &[FieldId], contract: &Contract) -> CapabilityResult {
    let is_suspect = |id: &&FieldId| contract.learnt.layouts.iter().any(|it| it.built_in_wrong.contains(id));
    let layout = Fitting { fit: 1.0, lesson: None, was_guess_right: Some(false), is_absent: false };
    let message = format!("lessons are not applied to more than {LONGEST_DOCUMENT} bytes of text");
    CapabilityResult {
        candidates: fields
            .iter()
            .filter(is_suspect)
            .filter_map(|id| remark(contract.field(*id), &layout))
            .collect(),
        diagnostics: vec![Diagnostic::new("lessons_skipped", message)],
    }
}

fn in_doubt(field: &Field, doubt: &str) -> Diagnostic {
    let message = format!(
        "what the lessons find for `{}` {doubt}, unlike any example; add this document to the examples",
        field.path
    );
    Diagnostic::new("lessons_in_doubt", message).about(field)
}

/// A contract's lessons, by field.
struct Ready {
    any_layout: Vec<(FieldId, Compiled)>,
    layouts: Vec<Vec<(FieldId, Compiled)>>,
    sieve: Sieve,
}

impl Prepared for Ready {
    fn run(&self, fields: &[FieldId], as_read: &Document, context: &Context) -> CapabilityResult {
        if as_read.text.len() > LONGEST_DOCUMENT {
            return too_long(fields, context.contract);
        }
        let (contract, document, own) = (context.contract, with_lines(as_read, context), Memo::default());
        // What the other finders have worked out is not about a document with other lines.
        let memo = if matches!(document, Cow::Owned(_)) { &own } else { context.memo };
        let interest = Interest::Only(&self.sieve);
        let unshown = Unshown::of(&document, interest);
        let page = Page::new(&document, &Context::new(contract, context.options, memo), interest)
            .with(unshown.as_ref(), context.options);
        let layouts = contract.learnt.layouts.iter().zip(&self.layouts).zip(fits(&page, as_read, contract));
        let fitted: Vec<_> = layouts.filter(|(_, fit)| could_fit(*fit)).collect();
        let mut result = CapabilityResult::default();
        for field in fields.iter().map(|id| contract.field(*id)) {
            let fitting = fitted.iter().map(|((layout, lessons), fit)| Fitting {
                fit: *fit,
                lesson: lesson_of(lessons, field.id),
                was_guess_right: was_guess_right(layout, field.id),
                is_absent: layout.absent.contains(&field.id),
            });
            let any_layout = lesson_of(&self.any_layout, field.id);
            let (fitting, is_found): (Vec<_>, _) = (fitting.collect(), context.value(field.id).is_some());
            let (candidates, doubt) =
                propose(&page, field, any_layout, &fitting, self.layouts.len(), is_found);
            result.candidates.extend(candidates);
            result.diagnostics.extend(doubt.filter(|_| !is_found).map(|doubt| in_doubt(field, doubt)));
        }
        result
    }
}
