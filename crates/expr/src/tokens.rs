//! Splits a formula into tokens.

use rust_decimal::Decimal;

/// With the bound on nesting, this keeps a formula's tree shallow enough to walk by recursion.
const MAX_TOKENS: usize = 512;

const SIGNS: [&str; 19] =
    ["==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "/", "%", "!", "(", ")", "[", "]", ","];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Number(Decimal),
    Text(&'a str),
    /// A keyword, a function or a field's path.
    Word(&'a str),
    /// A field's path in backticks.
    Quoted(&'a str),
    Sign(&'static str),
}

impl std::fmt::Display for Token<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Token::Number(number) => write!(out, "`{number}`"),
            Token::Text(text) => write!(out, "`'{text}'`"),
            Token::Word(text) | Token::Quoted(text) | Token::Sign(text) => write!(out, "`{text}`"),
        }
    }
}

pub(crate) fn split(source: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        let run = |fits: fn(char) -> bool| &rest[..rest.find(|letter| !fits(letter)).unwrap_or(rest.len())];
        let (token, length) = if first.is_ascii_digit() {
            let digits = run(|letter| letter.is_ascii_digit() || letter == '.');
            let number = Decimal::from_str_exact(digits)
                .map_err(|_| format!("`{digits}` is not a number of at most 28 digits"))?;
            (Token::Number(number), digits.len())
        } else if first.is_alphabetic() || first == '_' {
            let word = run(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '.'));
            (Token::Word(word), word.len())
        } else if matches!(first, '\'' | '"' | '`') {
            let (inside, _) = rest[1..].split_once(first).ok_or(format!("a {first} is never closed"))?;
            (if first == '`' { Token::Quoted(inside) } else { Token::Text(inside) }, inside.len() + 2)
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            (Token::Sign(sign), sign.len())
        } else if first == '=' {
            return Err("`=` is not an operator; did you mean `==`?".into());
        } else {
            return Err(format!("`{first}` is not an operator"));
        };
        tokens.push(token);
        if tokens.len() > MAX_TOKENS {
            return Err(format!("it is longer than the limit of {MAX_TOKENS} tokens; split it over fields"));
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}
