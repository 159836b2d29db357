//! The digits of a number with their grouping and decimal marks.

use rust_decimal::Decimal;

use crate::text::{byte, char_at, digits_end};

/// A `Decimal` holds 28 digits exactly.
const MOST_DIGITS: usize = 28;

#[derive(Clone, Copy)]
pub(crate) struct Digits {
    /// With a doubtful mark, the value if that mark groups thousands.
    pub(crate) value: Decimal,
    pub(crate) end: usize,
    /// The only mark, where exactly three digits follow it: `1,234`.
    pub(crate) doubtful_mark: Option<u8>,
    /// The decimal mark that the number's shape shows its writer to use.
    pub(crate) decimal_mark: Option<u8>,
    /// How many plain spaces group it.
    pub(crate) spaces: usize,
}

#[derive(Clone, Copy, Default)]
struct Group {
    /// What stands before it; `'` for apostrophes and spaces that do not break.
    mark: u8,
    length: usize,
    end: usize,
}

/// Reads the number at `at`. None if its marks make no number, as in `1.2.3`.
pub(crate) fn read(text: &str, at: usize, spaces_group: bool) -> Option<Digits> {
    let mut groups = [Group::default(); 12];
    let end = digits_end(text, at);
    groups[0] = Group { mark: 0, length: end - at, end };
    let can_group = end - at <= 3 && byte(text, at) != b'0';
    let mut count = 1;
    loop {
        let last = groups[count - 1];
        let letter = char_at(text, last.end);
        let mark = match letter {
            '.' | ',' => letter as u8,
            ' ' if spaces_group && can_group && matches!(last.mark, 0 | b' ') => b' ',
            '\'' | '’' | '\u{a0}' | '\u{202f}' | '\u{2009}'
                if can_group && matches!(last.mark, 0 | b'\'') =>
            {
                b'\''
            }
            _ => break,
        };
        let start = last.end + letter.len_utf8();
        let end = digits_end(text, start);
        if end == start || (matches!(mark, b' ' | b'\'') && end - start != 3) {
            break;
        }
        *groups.get_mut(count)? = Group { mark, length: end - start, end };
        count += 1;
    }
    interpret(text, at, &groups[..count], can_group)
}

fn interpret(text: &str, at: usize, groups: &[Group], can_group: bool) -> Option<Digits> {
    let last = groups[groups.len() - 1];
    let is_point = |mark| matches!(mark, b'.' | b',');
    let doubtful = groups.len() == 2 && is_point(last.mark) && last.length == 3 && can_group;
    let has_fraction = is_point(last.mark) && !doubtful && (groups.len() == 2 || groups[1].mark != last.mark);
    let thousands = &groups[1..groups.len() - usize::from(has_fraction)];
    if let Some((units, higher)) = thousands.split_last() {
        let all = |length| higher.iter().all(|group| group.length == length && group.mark == units.mark);
        let indian = units.mark == b',' && groups[0].length <= 2 && all(2);
        if !(can_group && units.length == 3 && (all(3) || indian)) {
            return None;
        }
    }
    if groups.iter().map(|group| group.length).sum::<usize>() > MOST_DIGITS {
        return None;
    }
    let digits = text.as_bytes()[at..last.end].iter().filter(|byte| byte.is_ascii_digit());
    let mantissa = digits.fold(0_i128, |sum, digit| sum * 10 + i128::from(digit - b'0'));
    let scale = if has_fraction { last.length as u32 } else { 0 };
    let decimal_mark = match last.mark {
        mark if has_fraction => Some(mark),
        b'.' if !doubtful => Some(b','),
        b',' if !doubtful => Some(b'.'),
        _ => None,
    };
    Some(Digits {
        value: Decimal::try_from_i128_with_scale(mantissa, scale).ok()?,
        end: last.end,
        doubtful_mark: doubtful.then_some(last.mark),
        decimal_mark,
        spaces: groups.iter().filter(|group| group.mark == b' ').count(),
    })
}

/// Whether all the digits of a text are one number, with spaces between its thousands: `12 520.00`.
pub fn is_grouped_by_spaces(text: &str) -> bool {
    let number = text.find(|it: char| it.is_ascii_digit()).and_then(|at| read(text, at, true));
    number.is_some_and(|it| it.spaces > 0 && !text[it.end..].contains(|it: char| it.is_ascii_digit()))
}

/// The value if its doubtful mark is a decimal mark.
pub(crate) fn as_fraction(mut value: Decimal) -> Decimal {
    value.set_scale(3).map_or(value, |()| value)
}
