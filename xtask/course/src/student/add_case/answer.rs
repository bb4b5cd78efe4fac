//! Asks what the contract requires, and turns the reply into a case's expectation.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};

use anstream::{print, println};
use anyhow::{Context, Result, bail, ensure};
use casebook_engine::outcome::Outcome;
use casebook_engine::report::{diff, failure, visible};
use casebook_engine::table::{Case, Expectation, Kind, TextPattern};
use casebook_engine::value::Value;

use super::{as_json, typed};

const NO_ANSWER: &str = "your code gave no answer to start from; type the whole of the contract's";

/// This is a key of the case, such as `expected`, with its value. An empty reply gives none.
type Stated = Option<(&'static str, Value)>;

pub(super) struct Asking<'a> {
    /// There is none if the student's code does not compile.
    own: Option<Outcome>,
    case: &'a Case,
    /// The public cases expect these values.
    usual: Vec<&'a Value>,
    /// The public cases expect errors or panics with these words.
    messages: Vec<&'a TextPattern>,
}

impl<'a> Asking<'a> {
    pub(super) fn new(own: Option<Outcome>, case: &'a Case, public: &[&'a Case]) -> Self {
        let usual = public.iter().filter_map(|it| it.expectation.as_ref()?.returned()).filter(|it| **it != Value::Null);
        let messages = public.iter().filter_map(|it| match it.expectation.as_ref()? {
            Expectation::Error(words) | Expectation::Panics(words) => Some(words),
            _ => None,
        });
        Self { own, case, usual: usual.collect(), messages: messages.collect() }
    }

    pub(super) fn own_answer(&self) -> String {
        match &self.own {
            Some(Outcome::Returns(value)) => as_json(value),
            Some(other) => failure::what_happened(other, Some(self.case.limits)),
            None => "it does not compile".to_owned(),
        }
    }

    /// Words how the student's code fails the case that they have `added`.
    pub(super) fn difference(&self, added: &Case) -> String {
        let values = added.expectation.as_ref().and_then(|it| it.returned()).zip(self.returned());
        let shown = values.map(|(theirs, own)| diff::values(["your case", "your code"], theirs, &own, &added.rules));
        format!("your code differs from this case, so one of them is wrong\n{}", shown.unwrap_or_default())
    }

    /// In a terminal, it asks again after a slip.
    pub(super) fn ask(&self) -> Result<Stated> {
        let example = if self.case.kind == Kind::Program {
            r#"`{"stdout": "…", "exit": 0}`"#
        } else {
            "a value, or `error: TEXT`"
        };
        println!("What does the contract say? Type {example}. Type `same` if your code is right, or");
        println!("`/PART = VALUE` if it is right but for that part. An empty line adds no case.");
        loop {
            print!("contract: ");
            io::stdout().flush()?;
            match self.read(&reply()?) {
                Err(error) if io::stdin().is_terminal() => println!("{}", visible::line(&format!("{error:#}"))),
                stated => return stated,
            }
        }
    }

    pub(super) fn read(&self, typed: &str) -> Result<Stated> {
        let typed = typed.trim();
        let (word, message) = typed.split_once(':').unwrap_or((typed, ""));
        let change = typed.strip_prefix('/').and_then(|it| it.split_once('='));
        Ok(Some(match (&*word.to_lowercase(), change, &self.own) {
            _ if typed.is_empty() => return Ok(None),
            ("same", _, Some(Outcome::Error(message))) => ("error", self.fixed_part_of(message)),
            ("same", ..) => ("expected", self.returned().context(NO_ANSWER)?),
            ("error" | "panic", ..) if self.could_be_text(typed) => {
                bail!(
                    "that may be a text; put it in double quotes, or write just `{}:` for any such failure",
                    word.to_lowercase()
                )
            }
            ("error", ..) => ("error", message.trim().into()),
            ("panic", ..) => ("panics", message.trim().into()),
            (_, Some((path, text)), _) => {
                let mut whole = self.returned().context(NO_ANSWER)?;
                let part = typed::part(&mut whole, path)?;
                *part = typed::value(text.trim(), Some(part))?;
                ("expected", whole)
            }
            _ => ("expected", self.of_usual_shape(typed::value(typed, self.usual.first().copied())?)?),
        }))
    }

    /// The repair may word an error otherwise, but for the words that a public case requires.
    fn fixed_part_of(&self, message: &str) -> Value {
        let fitting = self.messages.iter().filter(|words| words.matches(message)).map(|words| words.to_value());
        fitting.max_by_key(|words| words.to_string().len()).unwrap_or("".into())
    }

    /// A text needs no quotes, so an answer such as `Error: empty` has two readings.
    fn could_be_text(&self, typed: &str) -> bool {
        let has_errors = !self.messages.is_empty() || matches!(self.own, Some(Outcome::Error(_)));
        let is_as_asked = typed.starts_with("error:") || typed.starts_with("panic:");
        self.usual.iter().any(|it| it.as_str().is_some()) && !(is_as_asked && (has_errors || typed.ends_with(':')))
    }

    fn returned(&self) -> Option<Value> {
        match &self.own {
            // What a program prints to stderr, and the files that it leaves, count only where a case asks for them.
            Some(Outcome::Returns(run)) if self.case.kind == Kind::Program => {
                Some(Value::object(["stdout", "exit"].into_iter().filter_map(|key| Some((key, run.get(key)?.clone())))))
            }
            Some(Outcome::Returns(value)) => Some(value.clone()),
            _ => None,
        }
    }

    /// A slip such as `y` would be stored as an answer, and cost a mark.
    fn of_usual_shape(&self, value: Value) -> Result<Value> {
        let is_not_finite = ["NaN", "Infinity", "-Infinity"].contains(&value.as_str().unwrap_or_default());
        let own = self.returned();
        let mut known = self.usual.iter().copied().chain(&own).filter(|it| **it != Value::Null);
        let Some(first) = known.next().filter(|_| value != Value::Null && !is_not_finite) else { return Ok(value) };
        let others: Vec<_> = known.collect();
        let remedy = "if you do mean it, write the case into the table yourself";
        let kind = first.kind_name();
        if !others.is_empty() && others.iter().all(|it| it.kind_name() == kind) {
            ensure!(value.kind_name() == kind, "every public case expects {kind}; {remedy}");
            let keys = keys_of(first);
            let is_struct = self.case.kind != Kind::Program && others.iter().all(|it| keys_of(it) == keys);
            let named = Vec::from_iter(keys.iter().copied()).join(", ");
            ensure!(!is_struct || keys_of(&value) == keys, "every public answer has the keys {named}; {remedy}");
        }
        Ok(value)
    }
}

fn keys_of(value: &Value) -> BTreeSet<&str> {
    let Value::Object(members) = value else { return BTreeSet::new() };
    members.iter().map(|(key, _)| &**key).collect()
}

/// Reads a line. Pasted JSON goes on until it is whole, or until an empty line.
fn reply() -> Result<String> {
    let mut text = String::new();
    for line in io::stdin().lines() {
        let line = line?;
        text += &line;
        if line.trim().is_empty() || !text.trim_start().starts_with(['{', '[']) || Value::parse(&text).is_ok() {
            break;
        }
    }
    Ok(text)
}
