//! What may stand in place of a name, an operator or a literal.

use syn::{Lit, ReturnType, Type};

/// Any member of a family may be mistaken for any other.
const FAMILIES: &[&[&str]] = &[
    &["trim", "trim_start", "trim_end"],
    &["trim", "trim_ascii"],
    &["trim_matches", "trim_start_matches", "trim_end_matches"],
    &["to_ascii_lowercase", "to_lowercase"],
    &["to_ascii_uppercase", "to_uppercase"],
    &["eq_ignore_ascii_case", "eq"],
    &["is_whitespace", "is_ascii_whitespace"],
    &["is_alphabetic", "is_ascii_alphabetic"],
    &["is_alphanumeric", "is_ascii_alphanumeric"],
    &["is_numeric", "is_ascii_digit"],
    &["split_whitespace", "split_ascii_whitespace"],
    &["chars", "bytes"],
    &["starts_with", "ends_with", "contains"],
    &["strip_prefix", "strip_suffix"],
    &["split_once", "rsplit_once"],
    &["find", "rfind"],
    &["position", "rposition"],
    &["min", "max"],
    &["min_by", "max_by"],
    &["min_by_key", "max_by_key"],
    &["first", "last"],
    &["next", "last"],
    &["front", "back"],
    &["push_front", "push_back"],
    &["pop_front", "pop_back"],
    &["pop_first", "pop_last"],
    &["any", "all"],
    &["take", "skip"],
    &["take_while", "skip_while"],
    &["sum", "product"],
    &["is_some", "is_none"],
    &["is_ok", "is_err"],
    &["is_some_and", "is_none_or"],
    &["floor", "ceil", "round"],
    &["checked_add", "checked_sub"],
    &["saturating_add", "saturating_sub"],
    &["saturating_add", "wrapping_add"],
    &["saturating_sub", "wrapping_sub"],
    &["saturating_mul", "wrapping_mul"],
    &["div_euclid", "rem_euclid"],
    &["div_ceil", "div_euclid"],
];

/// These methods change only a type or an owner, so code which compiles without one does the same.
pub(crate) const CONVERSIONS: &[&str] = &[
    "as_deref",
    "as_mut",
    "as_ref",
    "as_slice",
    "as_str",
    "borrow",
    "by_ref",
    "clone",
    "cloned",
    "collect",
    "copied",
    "expect",
    "into",
    "into_iter",
    "iter",
    "iter_mut",
    "peekable",
    "to_owned",
    "to_string",
    "to_vec",
    "unwrap",
];

/// The arguments of these calls change no result.
pub(crate) const HINTS: &[&str] = &["expect", "reserve", "with_capacity"];

/// No table sees the effects of these macros.
pub(crate) const UNSEEN_MACROS: &[&str] = &[
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "print",
    "println",
    "unreachable",
];

pub(crate) fn siblings(method: &str) -> impl Iterator<Item = &'static str> {
    let families = FAMILIES.iter().filter(move |family| family.contains(&method));
    families.flat_map(|family| family.iter().copied()).filter(move |sibling| *sibling != method)
}

pub(crate) fn operators(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">"],
        "<=" => &["<", ">"],
        ">" => &[">=", "<"],
        ">=" => &[">", "<"],
        "==" => &["!="],
        "!=" => &["=="],
        "&&" => &["||"],
        "||" => &["&&"],
        "+" => &["-"],
        "-" => &["+"],
        "*" => &["/", "+"],
        "/" => &["*", "%"],
        "%" => &["/"],
        "+=" => &["-=", "="],
        "-=" => &["+="],
        "*=" => &["/="],
        "/=" | "%=" => &["*="],
        "&" | "^" => &["|"],
        "|" => &["&"],
        "&=" | "^=" => &["|="],
        "|=" => &["&="],
        "<<" => &[">>"],
        ">>" => &["<<"],
        "<<=" => &[">>="],
        ">>=" => &["<<="],
        _ => &[],
    }
}

/// In a macro, a string keeps its `{placeholders}`, which the arguments need.
pub(crate) fn literals(literal: &Lit, in_macro: bool) -> Vec<String> {
    match literal {
        Lit::Bool(flag) => vec![(!flag.value).to_string()],
        Lit::Int(number) => {
            let value = number.base10_parse::<u128>().ok();
            let moved = value.into_iter().flat_map(|value| [value.checked_add(1), value.checked_sub(1)]).flatten();
            moved.map(|value| format!("{value}{}", number.suffix())).collect()
        }
        Lit::Float(number) => {
            let moved = number.base10_parse::<f64>().into_iter().flat_map(|value| [value + 1.0, value - 1.0]);
            moved.map(|value| format!("{value:?}{}", number.suffix())).collect()
        }
        Lit::Char(letter) => vec![if letter.value() == '?' { "'!'" } else { "'?'" }.to_owned()],
        Lit::Byte(byte) => vec![if byte.value() == b'?' { "b'!'" } else { "b'?'" }.to_owned()],
        Lit::Str(text) => {
            let text = text.value();
            let unescaped = text.replace("{{", "").replace("}}", "");
            let placeholders = unescaped.split_inclusive('}').filter_map(|part| Some(&part[part.rfind('{')?..]));
            let kept: String = placeholders.filter(|part| in_macro && part.ends_with('}')).collect();
            let mark = if text == format!("?{kept}") { '!' } else { '?' };
            vec![format!("{:?}", format!("{mark}{kept}"))]
        }
        _ => Vec::new(),
    }
}

/// Gives bodies for a function that ignores its arguments.
pub(crate) fn constants(returned: &ReturnType) -> &'static [&'static str] {
    let ReturnType::Type(_, returned) = returned else { return &["{}"] };
    let name = match &**returned {
        Type::Path(path) => path.path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default(),
        _ => String::new(),
    };
    match name.as_str() {
        "bool" => &["{ true }", "{ false }"],
        "f32" | "f64" => &["{ 0.0 }", "{ 1.0 }"],
        "Option" => &["{ None }", "{ Some(Default::default()) }"],
        "Result" => &["{ Ok(Default::default()) }"],
        // A type's `Default` often calls its `new`, or does the same.
        "Self" => &[],
        _ if name.starts_with(['i', 'u']) => &["{ 0 }", "{ 1 }"],
        _ => &["{ Default::default() }"],
    }
}
