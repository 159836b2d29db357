//! What a Word run shows, where that is not the text it holds.

const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Default)]
pub(super) struct Run<'a> {
    pub bold: bool,
    /// Hidden or struck out.
    pub is_void: bool,
    pub is_raised: bool,
    pub font: &'a str,
}

impl Run<'_> {
    pub(super) fn write(&self, text: &str, line: &mut String) {
        let has_boxes = boxes(self.font).next().is_some();
        for letter in text.chars() {
            match letter.to_digit(10) {
                _ if has_boxes => line.push(symbol(self.font, letter.into()).unwrap_or(letter)),
                Some(digit) if self.is_raised => line.push(RAISED[digit as usize]),
                _ => line.push(letter),
            }
        }
    }
}

fn boxes(font: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../data/boxes.txt").lines().filter_map(|line| line.split_once(" = "));
    lines.filter(move |(name, _)| name.eq_ignore_ascii_case(font)).map(|(_, codes)| codes)
}

/// Word writes a symbol font's codes as they are, or moved up to U+F000.
pub(super) fn symbol(font: &str, code: u32) -> Option<char> {
    let code = format!("{:02X}", code.checked_sub(0xF000).unwrap_or(code));
    boxes(font).find(|codes| codes.split(' ').any(|known| known == code))?.chars().next()
}

/// Two raised digits after a whole number may be its cents. `12.⁹⁹` would pass for 12 with a footnote, and
/// `12^99` is never read.
pub(super) fn mark_cents(line: String) -> String {
    if !line.contains(RAISED) {
        return line;
    }
    let letters: Vec<char> = line.chars().collect();
    let mut marked = String::with_capacity(line.len());
    for group in letters.chunk_by(|one, next| RAISED.contains(one) == RAISED.contains(next)) {
        let number = marked.strip_suffix(['.', ',', ' ']).unwrap_or(&marked);
        let is_whole = !matches!(number.as_bytes(), [.., b'.' | b',', _, _])
            && number.ends_with(|last: char| last.is_ascii_digit());
        if is_whole && group.len() == 2 && RAISED.contains(&group[0]) {
            marked.truncate(number.len());
            marked.push('^');
            marked.extend(
                group
                    .iter()
                    .filter_map(|raised| Some(('0'..='9').zip(RAISED).find(|(_, known)| known == raised)?.0)),
            );
        } else {
            marked.extend(group);
        }
    }
    marked
}
