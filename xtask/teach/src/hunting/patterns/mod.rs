//! Learns the patterns of a function's inputs: what holds in every input that its author wrote.
//!
//! A contract always assumes something of its inputs, and few authors say what. Learning a pattern that is only chance
//! turns a finding into a question. Missing one accuses a right student, so every doubt goes to the pattern.

mod lists;
mod numbers;
mod pairs;
mod strings;

use std::collections::BTreeMap;

use casebook_engine::value::Value;
use heck::ToKebabCase;

use super::inputs::places::{self, HELD, Survey};

/// A pattern that no more cases than this show may well be chance.
const MOST_WEAK_SUPPORT: usize = 3;
const MOST_COUNTERPARTS: usize = 8;

type Holds = Box<dyn Fn(&Value) -> bool + Send + Sync>;
type Mend = Box<dyn Fn(&mut Value) + Send + Sync>;

/// One thing that may hold of all the values at one place.
struct Claim {
    /// This ends the pattern's id.
    name: String,
    /// This says what holds, as in "`seq` is sorted".
    statement: String,
    /// This follows "when", as in "`seq` is not sorted".
    breach: String,
    holds: Holds,
    /// It says whether a value could have shown the claim to be false, as a list of one item cannot show disorder.
    is_evidence: Holds,
    mend: Option<Mend>,
}

impl Claim {
    fn new(
        name: &str,
        [statement, breach]: [String; 2],
        holds: impl Fn(&Value) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            statement,
            breach,
            holds: Box::new(holds),
            is_evidence: Box::new(|_| true),
            mend: None,
        }
    }

    fn shown_by(self, is_evidence: impl Fn(&Value) -> bool + Send + Sync + 'static) -> Self {
        Self { is_evidence: Box::new(is_evidence), ..self }
    }

    fn mended_by(self, mend: impl Fn(&mut Value) + Send + Sync + 'static) -> Self {
        Self { mend: Some(Box::new(mend)), ..self }
    }
}

pub struct Pattern {
    /// No other pattern of the function has this name.
    pub id: String,
    path: String,
    claim: Claim,
    /// This many cases could have broken it.
    support: usize,
    /// Whatever breaks one of these patterns tends to break this one too, and is asked about only once.
    pub(crate) follows: Vec<usize>,
}

pub struct Patterns {
    pub all: Vec<Pattern>,
    pub(crate) survey: Survey,
    cases: usize,
}

impl Patterns {
    pub(crate) fn learn(inputs: &[&Value], survey: Survey) -> Self {
        let mut by_path = BTreeMap::<_, Vec<Vec<&Value>>>::new();
        for input in inputs {
            for (path, routes) in survey.places(input, "") {
                by_path.entry(path).or_default().push(routes.iter().map(|route| places::at(input, route)).collect());
            }
        }
        let mut all: Vec<Pattern> = Vec::new();
        for (path, by_case) in by_path.iter().filter(|(path, _)| !path.contains(HELD)) {
            let values = by_case.concat();
            let sort = survey.sort(path);
            let subject = subject(path);
            let of_strings = strings::claims(&subject, &values, sort);
            let string_claims = of_strings.len();
            let others =
                [numbers::claims, lists::claims].into_iter().flat_map(|claims| claims(&subject, &values, sort));
            let mut earlier = Vec::new();
            for (at, claim) in
                of_strings.into_iter().chain(others).chain(pairs::claims(path, &values, sort)).enumerate()
            {
                let support = by_case.iter().filter(|values| values.iter().any(|it| (claim.is_evidence)(it))).count();
                if support == 0 || !values.iter().all(|value| (claim.holds)(value)) {
                    continue;
                }
                let follows = if at < string_claims { earlier.clone() } else { Vec::new() };
                earlier.push(all.len());
                let id = unused(format!("{}-{}", slug(path), claim.name), &all);
                all.push(Pattern { id, path: path.clone(), claim, support, follows });
            }
        }
        Self { all, survey, cases: inputs.len() }
    }

    /// Lists the positions of the patterns that `input` breaks.
    pub fn broken_by(&self, input: &Value) -> Vec<usize> {
        let places = self.survey.places(input, "");
        let is_broken = |Pattern { path, claim, .. }: &Pattern| {
            places.get(path).into_iter().flatten().any(|route| !(claim.holds)(places::at(input, route)))
        };
        (0..self.all.len()).filter(|&at| is_broken(&self.all[at])).collect()
    }

    /// Changes `input` so that it keeps these patterns, as far as there is an obvious way.
    pub(crate) fn mend(&self, input: &mut Value, patterns: &[usize]) {
        for Pattern { path, claim, .. } in patterns.iter().map(|&at| &self.all[at]) {
            let Some(mend) = &claim.mend else { continue };
            for route in self.survey.places(input, "").remove(path).unwrap_or_default() {
                let value = places::at_mut(input, &route);
                if !(claim.holds)(value) {
                    mend(value);
                }
            }
        }
    }

    /// Lists inputs that are like `input`, and may keep a pattern that it breaks.
    ///
    /// A name may have to match from place to place, so one of the author's own takes its place throughout.
    pub(crate) fn counterparts(&self, input: &Value, pattern: usize) -> Vec<Value> {
        let Pattern { path, claim, .. } = &self.all[pattern];
        let mut mended = input.clone();
        self.mend(&mut mended, &[pattern]);
        let routes = self.survey.places(input, "").remove(path).unwrap_or_default();
        let odd = routes.iter().map(|route| places::at(input, route)).find(|value| !(claim.holds)(value));
        let replaced = |(odd, example): (&Value, &Value)| {
            let mut other = input.clone();
            replace_throughout(&mut other, odd, example);
            other
        };
        let examples = self.survey.sort(path).examples.iter().take(MOST_COUNTERPARTS);
        let others = examples.filter_map(|example| Some((odd?, example))).map(replaced);
        std::iter::once(mended).chain(others).filter(|other| other != input).collect()
    }

    /// Words the question, so that an instructor can answer it from the assignment's text.
    pub fn question(&self, at: usize) -> String {
        let Pattern { claim, support, .. } = &self.all[at];
        let cases =
            if self.cases == 1 { "your one case".to_owned() } else { format!("all {} of your cases", self.cases) };
        let weak = match support {
            1 => " Only 1 case shows this, so the pattern is weak.".to_owned(),
            ..=MOST_WEAK_SUPPORT => format!(" Only {support} cases show this, so the pattern is weak."),
            _ => String::new(),
        };
        format!("In {cases} {}. Must it work when {}?{weak}", claim.statement, claim.breach)
    }

    /// Words what the contract says if the answer is yes.
    pub(crate) fn clause(&self, at: usize) -> String {
        format!("It has to work when {}.", self.all[at].claim.breach)
    }
}

fn replace_throughout(value: &mut Value, old: &Value, new: &Value) {
    match value {
        _ if value == old => *value = new.clone(),
        Value::Array(items) => items.iter_mut().for_each(|item| replace_throughout(item, old, new)),
        Value::Object(members) => {
            let new_key = new.as_str().filter(|new| members.iter().all(|(key, _)| key != new));
            for (key, member) in members {
                if let Some(new_key) = new_key.filter(|_| old.as_str() == Some(key)) {
                    *key = new_key.to_owned();
                }
                replace_throughout(member, old, new);
            }
        }
        _ => {}
    }
}

/// Words what stands at a path: `/seq` is "`seq`", and `/rows/*/id` is "`rows[].id`".
fn subject(path: &str) -> String {
    let mut spelt = String::new();
    for step in path.split('/').skip(1) {
        spelt += &match step {
            "*" => "[]".to_owned(),
            _ if step.bytes().all(|byte| byte.is_ascii_digit()) => format!("[{step}]"),
            _ if spelt.is_empty() => step.to_owned(),
            _ => format!(".{step}"),
        };
    }
    match spelt.chars().next() {
        None => "the input".to_owned(),
        Some('[') => format!("`input{spelt}`"),
        _ => format!("`{spelt}`"),
    }
}

fn slug(path: &str) -> String {
    let slug = path.replace('*', "item").to_kebab_case();
    if slug.is_empty() { "input".to_owned() } else { slug }
}

fn unused(id: String, patterns: &[Pattern]) -> String {
    let mut choices = std::iter::once(id.clone()).chain((2..).map(|number| format!("{id}-{number}")));
    choices.find(|choice| patterns.iter().all(|it| it.id != *choice)).unwrap_or_default()
}

/// Gives the items of a list, or the values of a map.
fn items_of(value: &Value) -> Vec<&Value> {
    places::children(untagged(value))
}

fn untagged(value: &Value) -> &Value {
    if places::is_a_tag(value) { places::at(value, &[0]) } else { value }
}

/// Gives each part of a struct or a tuple, with its name or its position.
fn parts_of(value: &Value) -> Vec<(String, &Value)> {
    match untagged(value) {
        Value::Object(members) => members.iter().map(|(key, member)| (key.clone(), untagged(member))).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), untagged(item))).collect(),
        _ => Vec::new(),
    }
}

/// The part that has no name is the value itself.
fn part<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    match untagged(value) {
        whole if name.is_empty() => Some(whole),
        Value::Array(items) => items.get(name.parse::<usize>().ok()?).map(untagged),
        other => other.get(name).map(untagged),
    }
}

/// Compares two numbers, or two strings.
fn order(one: &Value, other: &Value) -> Option<std::cmp::Ordering> {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.to_f64().partial_cmp(&other.to_f64()),
        (Value::String(one), Value::String(other)) => Some(one.cmp(other)),
        _ => None,
    }
}
