//! From a formula's text to its tree, with names bound to the contract's fields.

use fieldwright_core::expr::{Expr, Formula, Operator};
use fieldwright_core::words::nearest;
use fieldwright_core::{Contract, Field, FieldId, Value};

use crate::functions;
use crate::tokens::{self, Token};

const MAX_NESTING: usize = 64;

// How tightly each operator binds.
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// Parses `source`. A name is looked for among the members of `scope`, then further out.
pub fn parse(source: &str, contract: &Contract, scope: Option<FieldId>) -> Result<Formula, String> {
    parse_with(source, contract, scope, &[])
}

/// As [`parse`], with `locals` as names that go before the fields'.
pub fn parse_with(
    source: &str,
    contract: &Contract,
    scope: Option<FieldId>,
    locals: &[String],
) -> Result<Formula, String> {
    let tokens = tokens::split(source)?;
    let mut parser = Parser { tokens: &tokens, contract, scope, locals, inputs: Vec::new(), nesting: 0 };
    let expr = parser.expression(0)?;
    match parser.tokens.first() {
        Some(extra) => Err(format!("an operator is missing before {extra}")),
        None => Ok(Formula { source: source.trim().to_owned(), expr, inputs: parser.inputs }),
    }
}

/// The field that a dotted `path` names, seen from inside `scope`.
pub fn find_field(path: &str, contract: &Contract, scope: Option<FieldId>) -> Result<FieldId, String> {
    let scopes = std::iter::successors(scope, |id| contract.field(*id).parent).map(Some).chain([None]);
    let found = scopes.filter_map(|scope| descend(contract, scope, path)).next();
    // An input can have the name of a field of `data`.
    let input = || {
        let path = path.strip_prefix("inputs.")?;
        contract.top_level().filter(|field| field.is_input).find_map(|field| step(contract, field, path))
    };
    found.or_else(input).ok_or_else(|| {
        let paths: Vec<String> = contract.fields.iter().map(|field| field.path.replace("[]", "")).collect();
        let by_ending = paths.iter().map(String::as_str).find(|known| known.ends_with(&format!(".{path}")));
        match by_ending.or_else(|| nearest(path, paths.iter().map(String::as_str))) {
            Some(meant) => format!("unknown field `{path}`; did you mean `{meant}`?"),
            None => format!("unknown field `{path}`; declare it, or put text in quotes"),
        }
    })
}

fn descend(contract: &Contract, parent: Option<FieldId>, path: &str) -> Option<FieldId> {
    let mut holder = parent.map(|id| contract.field(id));
    while let Some(item) = holder.and_then(|list| contract.item(list)) {
        holder = Some(item);
    }
    match holder {
        Some(object) => contract.children(object).find_map(|member| step(contract, member, path)),
        None => {
            let among = |inputs| contract.top_level().filter(move |field| field.is_input == inputs);
            among(false).chain(among(true)).find_map(|field| step(contract, field, path))
        }
    }
}

fn step(contract: &Contract, field: &Field, path: &str) -> Option<FieldId> {
    match path.strip_prefix(field.name.as_str())? {
        "" => Some(field.id),
        rest => descend(contract, Some(field.id), rest.strip_prefix('.')?),
    }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    contract: &'a Contract,
    scope: Option<FieldId>,
    locals: &'a [String],
    inputs: Vec<FieldId>,
    nesting: usize,
}

impl Parser<'_> {
    /// Reads operators that bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Result<Expr, String> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(format!("it nests deeper than the limit of {MAX_NESTING}"));
        }
        let (mut left, mut compared) = (self.operand()?, false);
        loop {
            let negated = usize::from(matches!(self.tokens, [Token::Word("not"), Token::Word("in"), ..]));
            let next = self.tokens.get(negated).and_then(operator);
            let Some((operator, binding)) = next.filter(|(_, binding)| *binding >= least) else { break };
            if binding == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err("comparisons do not chain; join them with `and`".into());
            }
            self.tokens = &self.tokens[negated + 1..];
            left = combine(operator, left, self.expression(binding + 1)?);
            if negated == 1 {
                left = Expr::Call("not", vec![left]);
            }
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, String> {
        let (token, rest) = self.tokens.split_first().ok_or("a value is missing at the end")?;
        self.tokens = rest;
        Ok(match *token {
            Token::Number(number) => Expr::Literal(Value::Number(number)),
            Token::Text(text) => Expr::Literal(Value::Text(text.to_owned())),
            Token::Word(truth @ ("true" | "false")) => Expr::Literal(Value::Boolean(truth == "true")),
            Token::Word("null") => Expr::Literal(Value::Null),
            Token::Word("not") | Token::Sign("!") => Expr::Call("not", vec![self.expression(NOT)?]),
            Token::Sign("-") => {
                combine(Operator::Subtract, Expr::Literal(Value::Number(0.into())), self.expression(SIGN)?)
            }
            Token::Sign("(") => {
                let inner = self.expression(0)?;
                self.expect(")")?;
                inner
            }
            Token::Sign("[") => Expr::List(self.items("]")?),
            Token::Word(name) if self.eat("(") => {
                let arguments = self.items(")")?;
                Expr::Call(functions::bind(name, arguments.len())?, arguments)
            }
            Token::Word(path) | Token::Quoted(path) => {
                if let Some(at) = self.locals.iter().position(|local| local == path) {
                    return Ok(Expr::Local(at));
                }
                let id = find_field(path, self.contract, self.scope)?;
                self.note_input(id);
                Expr::Field(id)
            }
            Token::Sign(_) => return Err(format!("a value is missing before {token}")),
        })
    }

    fn items(&mut self, closer: &'static str) -> Result<Vec<Expr>, String> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(self.expression(0)?);
            if !self.eat(",") {
                return self.expect(closer).map(|()| items);
            }
        }
        Ok(items)
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let found = self.tokens.first() == Some(&Token::Sign(sign));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), String> {
        if self.eat(sign) { Ok(()) } else { Err(format!("a `{sign}` is missing")) }
    }

    /// Notes the planned field that holds `id`, or those that it holds.
    fn note_input(&mut self, id: FieldId) {
        let contract = self.contract;
        let mut outwards = std::iter::successors(Some(id), |id| contract.field(*id).parent);
        match outwards.find(|id| contract.field(*id).is_planned) {
            Some(planned) if self.inputs.contains(&planned) => {}
            Some(planned) => self.inputs.push(planned),
            None => contract.field(id).children.iter().for_each(|member| self.note_input(*member)),
        }
    }
}

fn operator(token: &Token) -> Option<(Operator, u8)> {
    let (Token::Word(text) | Token::Sign(text)) = token else { return None };
    Some(match *text {
        "or" | "||" => (Operator::Or, 1),
        "and" | "&&" => (Operator::And, 2),
        "==" => (Operator::Equal, COMPARISON),
        "!=" => (Operator::Unequal, COMPARISON),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::AtMost, COMPARISON),
        ">" => (Operator::More, COMPARISON),
        ">=" => (Operator::AtLeast, COMPARISON),
        "in" => (Operator::In, COMPARISON),
        "+" => (Operator::Add, 5),
        "-" => (Operator::Subtract, 5),
        "*" => (Operator::Multiply, 6),
        "/" => (Operator::Divide, 6),
        "%" => (Operator::Remainder, 6),
        _ => return None,
    })
}

/// A comparison with `null` asks whether there is a value, so it must not wait for one.
fn combine(operator: Operator, left: Expr, right: Expr) -> Expr {
    match (operator, right) {
        (Operator::Unequal, Expr::Literal(Value::Null)) => Expr::Call("present", vec![left]),
        (Operator::Equal, Expr::Literal(Value::Null)) => {
            Expr::Call("not", vec![Expr::Call("present", vec![left])])
        }
        (_, right) => Expr::Binary(operator, Box::new(left), Box::new(right)),
    }
}
