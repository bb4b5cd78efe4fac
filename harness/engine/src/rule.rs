//! Describes a rule on how code must be written, and what a language found against one.

use serde::Deserialize;

use crate::outcome::{Call, Outcome};
use crate::table::TEST_PASSES;
use crate::value::{self, Misfit, UnknownKeys, Value};

/// A student sees this many places for one rule.
const MOST_PLACES: usize = 10;

/// A rule's case holds this as its input.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Rule {
    pub forbid: Vec<String>,
    pub require: Vec<String>,
    pub lints: Vec<String>,
    pub formatted: bool,
}

/// One thing that a rule forbids or requires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature<'a> {
    Loop,
    Recursion,
    Unsafe,
    /// The path of a function, a method, a type, a macro, a module or a library.
    Path(&'a str),
}

/// A line of an implementation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The path is from the course's root.
    pub file: String,
    pub line: usize,
    pub text: String,
}

/// One way in which code breaks a rule.
#[derive(Clone, Debug)]
pub struct Breach {
    /// A pin holds these words, so they quote no code.
    pub what: String,
    /// Each place comes with the tool's own words on it, if there are any.
    pub places: Vec<(Place, String)>,
}

impl<'a> Feature<'a> {
    pub fn named(name: &'a str) -> Self {
        match name {
            "loop" => Self::Loop,
            "recursion" => Self::Recursion,
            "unsafe" => Self::Unsafe,
            path => Self::Path(path),
        }
    }

    fn words(self) -> String {
        match self {
            Self::Loop => "a loop".to_owned(),
            Self::Recursion => "recursion".to_owned(),
            Self::Unsafe => "`unsafe`".to_owned(),
            Self::Path(path) => format!("`{path}`"),
        }
    }
}

impl Rule {
    pub fn read(input: &Value) -> Result<Self, Misfit> {
        value::from_value(input, UnknownKeys::Refuse)
    }

    /// Lists what is forbidden, and then what is required.
    pub fn features(&self) -> impl Iterator<Item = Feature<'_>> {
        self.forbid.iter().chain(&self.require).map(|name| Feature::named(name))
    }

    /// Says what breaks `forbid` and `require`, given where the code `uses` each feature.
    pub fn breaches(&self, uses: impl Fn(Feature) -> Vec<Place>) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for feature in self.forbid.iter().map(|name| Feature::named(name)) {
            let places: Vec<_> = uses(feature).into_iter().map(|place| (place, String::new())).collect();
            if !places.is_empty() {
                breaches.push(Breach { what: format!("it uses {}", feature.words()), places });
            }
        }
        for feature in self.require.iter().map(|name| Feature::named(name)) {
            if uses(feature).is_empty() {
                breaches.push(Breach { what: format!("it does not use {}", feature.words()), places: Vec::new() });
            }
        }
        breaches
    }

    /// Says what the rule asks, as in "do not use a loop; use recursion".
    pub(crate) fn words(&self) -> String {
        let listed = |names: &[String]| names.iter().map(|name| Feature::named(name).words()).collect::<Vec<_>>();
        let mut parts = Vec::new();
        if !self.forbid.is_empty() {
            parts.push(format!("do not use {}", listed(&self.forbid).join(" or ")));
        }
        if !self.require.is_empty() {
            parts.push(format!("use {}", listed(&self.require).join(" and ")));
        }
        if !self.lints.is_empty() {
            parts.push(format!("pass the lints `{}`", self.lints.join("`, `")));
        }
        if self.formatted {
            parts.push("be laid out as the formatter would".to_owned());
        }
        parts.join("; ")
    }
}

/// Makes the call of a rule's case. A broken rule is an error, and its places are the call's prints.
pub fn call_for(breaches: Vec<Breach>) -> Call {
    if breaches.is_empty() {
        return Call::from(Outcome::Returns(TEST_PASSES.into()));
    }
    let summary = breaches.iter().map(|breach| &*breach.what).collect::<Vec<_>>().join("; ");
    let mut places: Vec<_> = breaches.into_iter().flat_map(|breach| breach.places).collect();
    places.sort();
    places.dedup();
    let mut prints = String::new();
    for (Place { file, line, text }, words) in places.iter().take(MOST_PLACES) {
        let words = if words.is_empty() { String::new() } else { format!(": {words}") };
        prints += &format!("{file}:{line}{words}\n    {:.200}\n", text.trim());
    }
    if places.len() > MOST_PLACES {
        prints += &format!("and {} more\n", places.len() - MOST_PLACES);
    }
    Call::new(Outcome::Error(summary), prints)
}
