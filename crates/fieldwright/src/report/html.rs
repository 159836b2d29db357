//! The one way in which outside text enters the page.

use std::fmt::{self, Write};

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $out, format_args!($($format)*));
    }};
}
pub(super) use put;

/// Prints as text, in an element or in a quoted attribute.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            '\n' | '\t' => out.write_char(letter),
            '\r' | '\u{c}' => Ok(()),
            // An override of the writing direction could show `21` where `12` stands.
            '\u{202d}' | '\u{202e}' => out.write_char('\u{fffd}'),
            _ if letter.is_control() => out.write_char('\u{fffd}'),
            _ => out.write_char(letter),
        })
    }
}
