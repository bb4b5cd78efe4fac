//! What a function's tables require of an answer. Where they differ, the most lenient decides, so that no answer is
//! refused which one of them would accept.

use casebook_engine::outcome::Outcome;
use casebook_engine::program;
use casebook_engine::table::{Case, Expectation, Kind, TextPattern};
use casebook_engine::value::Value;

pub struct Contract {
    /// This has the checks, the rules and the limits that every new case gets.
    model: Case,
    /// This says whether any answer that passes the checks is right.
    is_open: bool,
    /// Every case of the program gives its stderr.
    requires_stderr: bool,
    /// Some case of the program gives a file.
    requires_files: bool,
    /// The cases of a program have these arguments.
    arguments: Vec<Value>,
    /// The tables require these of errors and of panics. Each comes with the repair's outcome.
    refusals: Vec<(TextPattern, Outcome)>,
}

impl Contract {
    /// `known` are the function's cases, of which there must be one, each with the repair's outcome.
    pub fn of(known: &[(&Case, &Outcome)]) -> Self {
        let cases = || known.iter().map(|(case, _)| *case);
        let is_open = cases().any(|case| case.expectation.is_none());
        let mut model = Case {
            input: Value::Null,
            expectation: None,
            pins: Vec::new(),
            why: None,
            hint: None,
            points: 1.0,
            ..known[0].0.clone()
        };
        // A check that only some cases have may hold for their inputs alone.
        let mut checked =
            cases().filter(|case| case.expectation.as_ref().map_or(is_open, |it| !is_open && it.returned().is_some()));
        model.checks = checked.next().map(|first| first.checks.clone()).unwrap_or_default();
        for case in checked {
            model.checks.retain(|name| case.checks.contains(name));
        }
        let rules = &mut model.rules;
        let limits = &mut model.limits;
        for case in cases() {
            rules.tolerance.absolute = rules.tolerance.absolute.max(case.rules.tolerance.absolute);
            rules.tolerance.relative = rules.tolerance.relative.max(case.rules.tolerance.relative);
            for pointer in &case.rules.unordered {
                if !rules.unordered.contains(pointer) {
                    rules.unordered.push(pointer.clone());
                }
            }
            rules.is_exact &= case.rules.is_exact;
            limits.timeout = limits.timeout.max(case.limits.timeout);
            limits.memory_mb = limits.memory_mb.max(case.limits.memory_mb);
        }
        let refusals = known.iter().filter_map(|(case, outcome)| match &case.expectation {
            Some(Expectation::Error(pattern) | Expectation::Panics(pattern)) => {
                Some((pattern.clone(), (*outcome).clone()))
            }
            _ => None,
        });
        let expected = || cases().filter_map(|case| case.expectation.as_ref()?.returned());
        let requires_stderr = expected().all(|it| it.get("stderr").is_some());
        let requires_files = expected().any(|it| it.get("files").is_some());
        let arguments = cases().flat_map(|case| arguments_of(&case.input)).cloned().collect();
        Self { model, is_open, requires_stderr, requires_files, arguments, refusals: refusals.collect() }
    }

    /// Says whether an input gives a program a new argument that could name a file outside its folder.
    pub(crate) fn may_reach_outside(&self, input: &Value) -> bool {
        let leaves = |argument: &str| argument.contains(['/', '\\', ':', '~']) || argument.contains("..");
        let is_own_file = |argument: &str| input.get("files").is_some_and(|files| files.get(argument).is_some());
        let mut new = arguments_of(input).iter().filter(|it| !self.arguments.contains(it)).filter_map(Value::as_str);
        self.model.kind == Kind::Program && new.any(|argument| leaves(argument) && !is_own_file(argument))
    }

    /// Says whether it accepts every answer, for want of a check that all its open cases have.
    pub(crate) fn accepts_anything(&self) -> bool {
        self.is_open && self.model.checks.is_empty()
    }

    /// Makes a case that requires no particular outcome yet.
    pub fn blank(&self, input: Value) -> Case {
        Case { input, ..self.model.clone() }
    }

    /// Says what may be required of others where the repair did this. `None` takes any return that passes the checks.
    pub fn expectation(&self, repair: &Outcome) -> Option<Expectation> {
        match repair {
            Outcome::Returns(output) if !self.is_open && self.model.kind == Kind::Program => {
                let has_files = self.requires_files && output.get("files") != Some(&Value::Object(Vec::new()));
                let required =
                    [("stderr", self.requires_stderr), ("files", has_files)].into_iter().filter(|(_, is)| *is);
                let required = Value::object(required.filter_map(|(key, _)| Some((key, output.get(key)?.clone()))));
                Some(Expectation::Returns(program::narrowed(output, Some(&required))))
            }
            Outcome::Returns(value) if !self.is_open => Some(Expectation::Returns(value.clone())),
            Outcome::Error(message) => Some(Expectation::Error(self.pattern(repair, message))),
            Outcome::Panics { message, location } => {
                // A case that accepts any panic allows that one, and not an overflow somewhere else.
                let allows = |(pattern, known): &(TextPattern, Outcome)| match known {
                    Outcome::Panics { location: its, .. } => {
                        its == location || (pattern.matches(message) && !pattern.matches(""))
                    }
                    _ => false,
                };
                self.refusals.iter().any(allows).then(|| Expectation::Panics(self.pattern(repair, message)))
            }
            _ => None,
        }
    }

    /// Requires the whole message only where the tables always give the whole of one.
    fn pattern(&self, repair: &Outcome, message: &str) -> TextPattern {
        let is_alike = |known: &Outcome| std::mem::discriminant(known) == std::mem::discriminant(repair);
        let mut whole = None;
        let mut parts = Vec::new();
        for (pattern, known) in self.refusals.iter().filter(|(_, known)| is_alike(known)) {
            match (pattern, known) {
                (TextPattern::Exactly(_), _) => _ = whole.get_or_insert(TextPattern::Exactly(message.to_owned())),
                (TextPattern::Containing(part), Outcome::Error(all) | Outcome::Panics { message: all, .. })
                    if part == all =>
                {
                    whole = Some(TextPattern::Containing(message.to_owned()));
                }
                (TextPattern::Containing(part), _) => parts.push(part.as_str()),
            }
        }
        let shortest = parts.iter().filter(|part| message.contains(**part)).min_by_key(|part| part.len());
        whole
            .filter(|_| parts.is_empty())
            .unwrap_or_else(|| TextPattern::Containing(shortest.copied().unwrap_or_default().to_owned()))
    }
}

fn arguments_of(input: &Value) -> &[Value] {
    match input.get("args") {
        Some(Value::Array(arguments)) => arguments,
        _ => &[],
    }
}
