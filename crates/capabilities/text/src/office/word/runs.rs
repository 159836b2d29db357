//! What a Word run shows, where that is not the text it holds.

use super::styles::Look;

const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// Word writes a symbol font's codes as they are, or moved up by this.
const PRIVATE_AREA: u32 = 0xF000;
/// The first code of a font's line in `data/symbols.txt`.
const FIRST_SYMBOL: u32 = 0x20;

pub(super) fn write(text: &str, look: &Look, line: &mut String) {
    let font = look.font.as_deref().filter(|font| is_symbol_font(font));
    for letter in text.chars() {
        let letter = font.map_or(letter, |font| symbol(font, letter.into()));
        line.push(
            letter
                .to_digit(10)
                .filter(|_| look.is_raised == Some(true))
                .map_or(letter, |at| RAISED[at as usize]),
        );
    }
}

fn entries(data: &'static str, font: &str) -> impl Iterator<Item = &'static str> {
    let lines = data.lines().filter_map(|line| line.split_once(" = "));
    lines.filter(move |(name, _)| name.eq_ignore_ascii_case(font)).map(|(_, entry)| entry)
}

fn is_symbol_font(font: &str) -> bool {
    let font = font.to_ascii_lowercase();
    font == "symbol" || font == "webdings" || font.starts_with("wingdings")
}

/// What a font draws for a code. A picture that is no letter, such as a telephone, is a space.
pub(super) fn symbol(font: &str, written: u32) -> char {
    let code = if written >> 8 == PRIVATE_AREA >> 8 { written - PRIVATE_AREA } else { written };
    if code > 0xFF || !is_symbol_font(font) {
        return char::from_u32(code).filter(|letter| !letter.is_control()).unwrap_or(' ');
    }
    let name = format!("{code:02X}");
    let mut boxes = entries(include_str!("../../../data/boxes.txt"), font);
    let as_box =
        boxes.find(|codes| codes.split(' ').any(|known| known == name)).and_then(|sign| sign.chars().next());
    let mut letters = entries(include_str!("../../../data/symbols.txt"), font).flat_map(str::chars);
    let as_letter = || letters.nth(code.checked_sub(FIRST_SYMBOL)? as usize).filter(|letter| *letter != '␣');
    as_box.or_else(as_letter).unwrap_or(' ')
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
