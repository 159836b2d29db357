//! Several readings of one picture as one. Tesseract is often sure of a wrong digit, and seldom of the same
//! wrong digit in another view, so agreement says more than its own confidence does.

/// The share of the doubt that is left after another reading agrees.
const DOUBT_AFTER_AGREEMENT: f32 = 0.4;
/// The doubt that a differing reading adds, as a share of its confidence: if none agrees, and if one does.
const DISSENT: [f32; 2] = [0.5, 0.25];
/// The doubt that a reading adds if it has nothing there, and the least that a differing one adds.
const SILENCE: f32 = 12.0;
/// The mean doubt about the numbers of an ordinary scan, and how far a better or worse page scales each doubt.
const USUAL_DOUBT: f32 = 15.0;
const DOUBT_FACTORS: (f32, f32) = (0.8, 1.6);
/// Tesseract is sure of a word from this confidence on.
const SURE: f32 = 80.0;
/// A word that only one reading has is taken from this confidence on.
const LIKELY: f32 = 60.0;
/// Words that share less of their width than this are neighbours, and no rivals.
const LEAST_OVERLAP: f32 = 0.35;
/// Each letter, up to this many, counts as a point of confidence between rivals.
const LONG_WORD: usize = 8;
/// How far a line of a straightened picture may still sink or rise, for each pixel along it.
const LINE_DRIFT: f32 = 0.05;
/// A number of this confidence needs no further reading.
const SETTLED: f32 = 90.0;
/// A reading with less than this share of its letters in sure words may be of a picture that is not upright.
const LEGIBLE_SHARE: f32 = 0.35;
/// With this many such letters half that share will do, since a photo's background adds noise.
const MANY_LETTERS: usize = 80;

#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    /// Its left, top, right and bottom edge.
    pub bounds: [f32; 4],
    /// From 0 to 100.
    pub confidence: f32,
}

/// The lines of one picture.
#[derive(Clone, Default)]
pub(super) struct Reading(pub Vec<Vec<Word>>);

impl Word {
    fn has_digit(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }

    /// The share of the smaller word that the two have in common, across (0) or down (1).
    fn shared(&self, other: &Word, axis: usize) -> f32 {
        let (a, b) = (&self.bounds, &other.bounds);
        let shorter = (a[axis + 2] - a[axis]).min(b[axis + 2] - b[axis]).max(1.0);
        (a[axis + 2].min(b[axis + 2]) - a[axis].max(b[axis])) / shorter
    }

    /// Whether the two have more than an edge in common.
    fn meets(&self, other: &Word) -> bool {
        self.shared(other, 1) > 0.5 && self.shared(other, 0) > LEAST_OVERLAP
    }

    /// Whether the word stands in `text`, and not as a part of a longer number.
    fn stands_in(&self, text: &str) -> bool {
        let own = without_specks(&self.text);
        let goes_on = |text: &str| text.contains(|letter: char| letter.is_ascii_digit() || letter == '-');
        let is_whole = |(at, _): (usize, &str)| {
            !self.has_digit() || !goes_on(&text[..at]) && !goes_on(&text[at + own.len()..])
        };
        text.match_indices(own).any(is_whole)
    }
}

fn without_specks(text: &str) -> &str {
    let trimmed = text.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '-');
    if trimmed.is_empty() { text } else { trimmed }
}

fn joined<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    words.into_iter().map(|word| word.text.as_str()).collect()
}

impl Reading {
    fn words(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().flatten()
    }

    pub fn move_boxes(&mut self, to: impl Fn([f32; 4]) -> [f32; 4]) {
        self.0.iter_mut().flatten().for_each(|word| word.bounds = to(word.bounds));
    }

    /// How many letters stand in words that are sure. Short words turn up in any noise.
    pub fn sure_letters(&self) -> usize {
        let letters = |word: &Word| word.text.chars().filter(|letter| letter.is_alphanumeric()).count();
        self.words().filter(|word| word.confidence >= SURE).map(letters).filter(|count| *count > 2).sum()
    }

    pub fn is_legible(&self) -> bool {
        let letters: usize = self.words().map(|word| word.text.chars().count()).sum();
        let share = if self.sure_letters() < MANY_LETTERS { LEGIBLE_SHARE } else { 0.5 * LEGIBLE_SHARE };
        self.sure_letters() as f32 > share * letters as f32
    }

    pub fn is_settled(&self) -> bool {
        self.is_legible() && self.words().all(|word| word.confidence >= SETTLED || !word.has_digit())
    }

    /// The best supported word in each place, on the lines of the fullest reading.
    pub fn merge(readings: &[Reading]) -> Reading {
        let Some(fullest) = readings.iter().rev().max_by_key(|reading| reading.sure_letters()) else {
            return Reading::default();
        };
        let mut judged = Vec::new();
        for reading in readings {
            for line in &reading.0 {
                let others = || readings.iter().filter(|other| !std::ptr::eq(*other, reading));
                let judge = |word: &Word| Word { confidence: support(word, line, others()), ..word.clone() };
                // What only a poorer reading sees, and badly, is noise.
                let is_wanted = |word: &Word| {
                    word.confidence >= LIKELY
                        || std::ptr::eq(reading, fullest)
                        || others().flat_map(Reading::words).any(|it| word.meets(it))
                };
                judged.extend(line.iter().map(judge).filter(is_wanted));
            }
        }
        // Of equals the longer wins, so that `152.00` is not left as `152.` and `00`.
        let merit = |word: &Word| word.confidence + word.text.len().min(LONG_WORD) as f32;
        judged.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let mut merged = Reading(vec![Vec::new(); fullest.0.len()]);
        for word in judged {
            // A pen's stroke gives a box that spans lines, and it must not push out the words of another.
            match fullest.line_of(&word).or_else(|| merged.line_of(&word)).map(|line| &mut merged.0[line]) {
                Some(line) if line.iter().any(|taken| word.meets(taken)) => {}
                Some(line) => line.push(word),
                None => merged.0.push(vec![word]),
            }
        }
        merged.0.iter_mut().for_each(|line| line.sort_by(|a, b| a.bounds[0].total_cmp(&b.bounds[0])));
        merged.0.retain(|line| !line.is_empty());
        merged
    }

    /// The line of the word that is most nearly level with `word`, if any is.
    fn line_of(&self, word: &Word) -> Option<usize> {
        let middle = |word: &Word, axis: usize| word.bounds[axis].midpoint(word.bounds[axis + 2]);
        let offset = |other: &Word, axis| (middle(word, axis) - middle(other, axis)).abs();
        let distance = |other: &Word| offset(other, 1) + LINE_DRIFT * offset(other, 0);
        let words =
            self.0.iter().enumerate().flat_map(|(at, line)| line.iter().map(move |other| (at, other)));
        let level = words.filter(|(_, other)| word.shared(other, 1) > 0.5);
        level.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|(line, _)| line)
    }

    /// Drops what Tesseract makes of the paper's edges and of the table, to the left and right of all print.
    pub fn drop_margins(&mut self) {
        let letters = |word: &Word| word.text.chars().filter(|letter| letter.is_alphanumeric()).count();
        let is_print = |word: &Word| {
            word.confidence >= SURE && (letters(word) > 2 || word.has_digit())
                || word.text.chars().filter(char::is_ascii_digit).count() > 1
        };
        let extents = self.words().filter(|word| is_print(word)).map(|word| (word.bounds[0], word.bounds[2]));
        let Some((left, right)) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else { return };
        let is_kept = |word: &Word| {
            let reach = word.bounds[3] - word.bounds[1];
            word.bounds[2] > left - reach && word.bounds[0] < right + reach
                || word.confidence >= SETTLED && letters(word) > 0
                || word.confidence >= LIKELY && letters(word) > 3
        };
        self.0.iter_mut().for_each(|line| line.retain(is_kept));
    }

    /// Where most numbers are in dispute, two readings often agree by chance. Where few are, they seldom do.
    pub fn doubt_as_a_whole(&mut self) {
        let is_number = |word: &&Word| word.text.chars().filter(char::is_ascii_digit).count() > 1;
        let doubts: Vec<f32> = self.words().filter(is_number).map(|word| 100.0 - word.confidence).collect();
        let mean = doubts.iter().sum::<f32>() / doubts.len().max(1) as f32;
        let factor = (mean / USUAL_DOUBT).clamp(DOUBT_FACTORS.0, DOUBT_FACTORS.1);
        for word in self.0.iter_mut().flatten().filter(|word| word.has_digit()) {
            word.confidence = (100.0 - factor * (100.0 - word.confidence)).max(0.0);
        }
    }

    /// Doubts what may be only a piece of a number: `®` `35` for `8.35`, or `53.` `6O` for `53.60`.
    pub fn doubt_fragments(&mut self) {
        let is_digits = |text: &str| text.chars().all(|letter| letter.is_ascii_digit());
        for line in &mut self.0 {
            let read = line.clone();
            for (at, pair) in read.windows(2).enumerate() {
                let (first, second) = (&pair[0], &pair[1]);
                if second.bounds[0] - first.bounds[2] >= second.bounds[3] - second.bounds[1] {
                    continue;
                }
                let ends_in_point = first.text.ends_with(['.', ',']);
                let are_cents = second.has_digit() && second.text.chars().count() <= 2;
                if ends_in_point && first.has_digit() && are_cents && !is_digits(&second.text) {
                    line[at].confidence = 0.0;
                } else if ends_in_point && first.text.len() == 1 && are_cents {
                    line[at + 1].confidence = 0.0;
                }
                for (at, beside) in [(at, second), (at + 1, first)] {
                    if is_digits(&line[at].text) {
                        line[at].confidence = line[at].confidence.min(beside.confidence);
                    }
                }
            }
        }
    }
}

/// The confidence of a word of `line`, given what the other readings have in its place.
fn support<'a>(word: &Word, line: &[Word], others: impl Iterator<Item = &'a Reading>) -> f32 {
    let (mut agreeing, mut differing) = (vec![word.confidence], Vec::new());
    for other in others {
        let theirs: Vec<&Word> = other.words().filter(|it| word.meets(it)).collect();
        // They may have one word where this reading has two.
        let ours = joined(line.iter().filter(|own| theirs.iter().any(|it| own.meets(it))));
        let text = joined(theirs.iter().copied());
        let agrees =
            word.stands_in(&text) || !text.is_empty() && without_specks(&ours) == without_specks(&text);
        let confidence = theirs.iter().map(|word| word.confidence).reduce(f32::min).unwrap_or(0.0);
        if agrees { agreeing.push(confidence) } else { differing.push(confidence) }
    }
    let doubt = 100.0 - agreeing.iter().copied().fold(word.confidence, f32::max);
    let doubt = agreeing.iter().skip(1).fold(doubt, |doubt, _| doubt * DOUBT_AFTER_AGREEMENT);
    let dissent = |confidence: &f32| (DISSENT[usize::from(agreeing.len() > 1)] * confidence).max(SILENCE);
    (100.0 - doubt - differing.iter().map(dissent).sum::<f32>()).max(0.0)
}
