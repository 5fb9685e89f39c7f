//! The condition of an `#if`, as far as flags can be chosen from it.

#[derive(Clone, Debug)]
pub(super) enum Condition {
    Constant(bool),
    Defined(String),
    /// A macro's value against a number. `#if X` is `X != 0`.
    Compare(String, Relation, i64),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// Arithmetic, a call, or the like.
    Opaque,
}

/// Which of the three orders make it true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relation {
    less: bool,
    equal: bool,
    greater: bool,
}

impl Relation {
    const NOT_EQUAL: Relation = Relation { less: true, equal: false, greater: true };

    fn written_as(operator: &[u8]) -> Option<Relation> {
        let (less, equal, greater) = match operator {
            b"<" => (true, false, false),
            b"<=" => (true, true, false),
            b"==" => (false, true, false),
            b"!=" => (true, false, true),
            b">=" => (false, true, true),
            b">" => (false, false, true),
            _ => return None,
        };
        Some(Relation { less, equal, greater })
    }

    pub fn holds(self, left: i64, right: i64) -> bool {
        match left.cmp(&right) {
            std::cmp::Ordering::Less => self.less,
            std::cmp::Ordering::Equal => self.equal,
            std::cmp::Ordering::Greater => self.greater,
        }
    }
}

/// A condition with more tokens is opaque, which bounds the work on each.
const MAX_TOKENS: usize = 400;

/// Each is a word or one byte of punctuation.
type Tokens<'t> = [&'t [u8]];

impl Condition {
    pub fn of_directive(name: &[u8], operands: &Tokens) -> Condition {
        match (name, operands) {
            (b"else", _) => Condition::Constant(true),
            (b"ifdef" | b"elifdef", [name, ..]) => Condition::Defined(text_of(name)),
            (b"ifndef" | b"elifndef", [name, ..]) => Condition::Not(Box::new(Condition::Defined(text_of(name)))),
            (b"if" | b"elif", _) if operands.len() <= MAX_TOKENS => parse(operands),
            _ => Condition::Opaque,
        }
    }

    pub fn integer_of(tokens: &Tokens) -> Option<i64> {
        let [digits] = without_parentheses(tokens) else { return None };
        let digits = str::from_utf8(digits).ok()?.trim_end_matches(['u', 'U', 'l', 'L']);
        match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
            Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
            None => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
        }
    }

    pub fn visit_macros<'c>(&'c self, visit: &mut impl FnMut(&'c str)) {
        match self {
            Condition::Defined(name) | Condition::Compare(name, ..) => visit(name),
            Condition::Not(inner) => inner.visit_macros(visit),
            Condition::All(parts) | Condition::Any(parts) => {
                for part in parts {
                    part.visit_macros(visit);
                }
            }
            Condition::Constant(_) | Condition::Opaque => {}
        }
    }

    pub fn has_macros(&self) -> bool {
        let mut has_any = false;
        self.visit_macros(&mut |_| has_any = true);
        has_any
    }

    pub fn mentions(&self, name: &str) -> bool {
        let mut is_mentioned = false;
        self.visit_macros(&mut |other| is_mentioned |= other == name);
        is_mentioned
    }
}

fn text_of(word: &[u8]) -> String {
    String::from_utf8_lossy(word).into_owned()
}

fn is_name(word: &[u8]) -> bool {
    word[0].is_ascii_alphabetic() || word[0] == b'_'
}

fn parse(tokens: &Tokens) -> Condition {
    let tokens = without_parentheses(tokens);
    if outside_parentheses(tokens).any(|at| tokens[at] == b"?") {
        return Condition::Opaque;
    }
    for (mark, combine) in [(b"|", Condition::Any as fn(_) -> _), (b"&", Condition::All)] {
        let parts = split_at_doubled(tokens, mark);
        if parts.len() > 1 {
            return combine(parts.into_iter().map(parse).collect());
        }
    }
    if let Some(value) = Condition::integer_of(tokens) {
        return Condition::Constant(value != 0);
    }
    match tokens {
        [b"defined", name] | [b"defined", b"(", name, b")"] => Condition::Defined(text_of(name)),
        [b"!", operand @ ..] if is_one_operand(operand) => Condition::Not(Box::new(parse(operand))),
        [name] if is_name(name) => Condition::Compare(text_of(name), Relation::NOT_EQUAL, 0),
        _ => parse_comparison(tokens).unwrap_or(Condition::Opaque),
    }
}

fn is_one_operand(tokens: &Tokens) -> bool {
    matches!(tokens, [_] | [b"defined", _] | [b"defined", b"(", _, b")"])
        || without_parentheses(tokens).len() < tokens.len()
}

fn parse_comparison(tokens: &Tokens) -> Option<Condition> {
    let is_in_operator = |token: &[u8]| matches!(token, b"<" | b">" | b"=" | b"!");
    let start = outside_parentheses(tokens).find(|&at| is_in_operator(tokens[at]))?;
    let end = start + tokens[start..].iter().take_while(|token| is_in_operator(token)).count();
    let relation = Relation::written_as(&tokens[start..end].concat())?;
    match (without_parentheses(&tokens[..start]), without_parentheses(&tokens[end..])) {
        ([name], number) if is_name(name) => {
            Some(Condition::Compare(text_of(name), relation, Condition::integer_of(number)?))
        }
        (number, [name]) if is_name(name) => {
            let mirrored = Relation { less: relation.greater, greater: relation.less, ..relation };
            Some(Condition::Compare(text_of(name), mirrored, Condition::integer_of(number)?))
        }
        _ => None,
    }
}

/// The indices of the tokens that no parentheses enclose. An outermost `(` is among them, and its `)` is not.
fn outside_parentheses(tokens: &Tokens) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        let is_outside = depth == 0;
        match tokens[at] {
            b"(" => depth += 1,
            b")" => depth -= 1,
            _ => {}
        }
        is_outside
    })
}

fn without_parentheses<'a, 't>(mut tokens: &'a Tokens<'t>) -> &'a Tokens<'t> {
    while let [b"(", inside @ .., b")"] = tokens
        && outside_parentheses(tokens).count() == 1
    {
        tokens = inside;
    }
    tokens
}

fn split_at_doubled<'a, 't>(tokens: &'a Tokens<'t>, mark: &[u8]) -> Vec<&'a Tokens<'t>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for at in outside_parentheses(tokens) {
        if at >= start && tokens[at..].starts_with(&[mark, mark]) {
            parts.push(&tokens[start..at]);
            start = at + 2;
        }
    }
    parts.push(&tokens[start..]);
    parts
}
