//! The places in an input, and what each may hold. The types are learnt by asking what fits.
//!
//! Trying a few values in a place shows an integer's bounds, an enum's variants, and which arrays and objects may grow.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::OnceLock;

use anyhow::Result;
use casebook_engine::value::{Misfit, Number, Value};

use super::scalars;
use super::tokens::numbers_by_token;

/// No variant or field is likely to have this name.
const NONSENSE: &str = "zq";
/// This step of a path leads from a string to the JSON that it holds.
pub(crate) const HELD: &str = "/~held";
const MOST_EXAMPLES: usize = 200;
/// A type that holds itself could be filled without end.
const DEEPEST_FILLING: usize = 3;

/// Says why an input does not fit the parameters, if it does not.
pub type Fits<'a> = &'a dyn Fn(&Value) -> Result<Option<Misfit>>;

/// The positions of the items and members that lead to a place.
pub type Route = Vec<usize>;

/// What is known of all the places that one path names, as `/entries/*/score` does.
#[derive(Default)]
pub(crate) struct PlaceType {
    /// The tables have these values there.
    pub(crate) examples: Vec<Value>,
    /// These are the least and the greatest whole number that fit.
    pub(crate) bounds: (i128, i128),
    pub(crate) takes_fractions: bool,
    pub(crate) takes_null: bool,
    /// It takes more or fewer items, or other keys: it is no tuple or struct.
    pub(crate) is_collection: bool,
    /// A struct can do without these fields.
    pub(crate) optional: Vec<String>,
    /// These are an enum's variants.
    pub names: Vec<String>,
    /// These variants are no value by their name alone.
    names_with_data: Vec<String>,
    /// It is inside a string, so anything fits.
    pub(crate) is_untyped: bool,
    probed: HashSet<&'static str>,
    /// These two are worked out once the survey is over, since every change to a string wants them.
    alphabet: OnceLock<BTreeSet<char>>,
    numbers_of_examples: OnceLock<Vec<Vec<Option<i128>>>>,
}

#[derive(Default)]
pub(crate) struct Survey {
    sorts: BTreeMap<String, PlaceType>,
    /// This stands for a place that no table has.
    unknown: PlaceType,
}

impl Survey {
    pub(crate) fn of<'a>(inputs: impl Iterator<Item = &'a Value>, fits: Fits) -> Result<Self> {
        let mut survey = Self { unknown: PlaceType::untyped(), ..Self::default() };
        let mut pending: Vec<_> = inputs.cloned().collect();
        for _ in 0..=DEEPEST_FILLING {
            pending.iter().try_for_each(|input| survey.visit(input, &mut Route::new(), "", Some(fits)))?;
            pending = survey.filled(&pending, fits)?;
        }
        Ok(survey)
    }

    /// For each place that is always `null` or an empty list, this gives an input with a stock value there, if one
    /// fits.
    fn filled(&self, inputs: &[Value], fits: Fits) -> Result<Vec<Value>> {
        let mut filled = Vec::new();
        let mut tried = HashSet::new();
        for input in inputs {
            let places = self.places(input, "").into_iter();
            for (_, routes) in places.filter(|(path, _)| self.sort(path).is_bare() && tried.insert(path.clone())) {
                for stock in [scalars::whole(1), "ab".into(), "a".into(), Value::Bool(true), Value::Array(Vec::new())] {
                    let mut changed = input.clone();
                    let place = at_mut(&mut changed, &routes[0]);
                    *place = if *place == Value::Null { stock } else { Value::Array(vec![stock]) };
                    if fits(&changed)?.is_none() {
                        filled.push(changed);
                        break;
                    }
                }
            }
        }
        Ok(filled)
    }

    pub(crate) fn blind_spots(&self) -> Vec<String> {
        let mut spots = Vec::new();
        for (path, sort) in self.sorts.iter().filter(|(_, sort)| !sort.is_untyped) {
            let place = if path.is_empty() { String::new() } else { format!(" at {path}") };
            let unseen =
                sort.names_with_data.iter().filter(|name| sort.examples.iter().all(|it| it.get(name).is_none()));
            spots.extend(unseen.map(|name| format!("the variant `{name}`{place}")));
            spots.extend(sort.is_bare().then(|| format!("anything{place} but {}", sort.examples[0])));
        }
        spots
    }

    pub(crate) fn sort(&self, path: &str) -> &PlaceType {
        self.sorts.get(path).unwrap_or(&self.unknown)
    }

    /// Gives the path of the item or member at `position` in `value`, which is at `path`.
    pub(crate) fn step(&self, path: &str, value: &Value, position: usize) -> String {
        let sort = self.sort(path);
        match value {
            _ if is_a_tag(value) => path.to_owned(),
            Value::Object(members) if !sort.is_collection || sort.is_untyped => {
                format!("{path}/{}", members[position].0)
            }
            Value::Array(_) if !sort.is_collection => format!("{path}/{position}"),
            _ => format!("{path}/*"),
        }
    }

    /// Lists the places in `value`, itself among them, by their paths.
    pub(crate) fn places(&self, value: &Value, path: &str) -> BTreeMap<String, Vec<Route>> {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        let mut pending = vec![(value, path.to_owned(), Route::new())];
        while let Some((value, path, route)) = pending.pop() {
            for (position, child) in children(value).into_iter().enumerate() {
                pending.push((child, self.step(&path, value, position), [&route[..], &[position]].concat()));
            }
            if !is_a_tag(value) {
                places.entry(path).or_default().push(route);
            }
        }
        places
    }

    fn visit(&mut self, whole: &Value, route: &mut Route, path: &str, fits: Option<Fits>) -> Result<()> {
        let value = at(whole, route);
        if is_a_tag(value) {
            return self.visit(whole, &mut [route, &[0][..]].concat(), path, fits);
        }
        let sort = self
            .sorts
            .entry(path.to_owned())
            .or_insert_with(|| fits.map_or_else(PlaceType::untyped, |_| PlaceType::default()));
        if sort.examples.len() < MOST_EXAMPLES && !sort.examples.contains(value) {
            sort.examples.push(value.clone());
        }
        let is_empty = matches!(value, Value::Array(_) | Value::Object(_)) && children(value).is_empty();
        if let Some(fits) = fits.filter(|_| !is_empty && sort.probed.insert(value.kind_name())) {
            sort.case_for(value, &|other| {
                let mut changed = whole.clone();
                *at_mut(&mut changed, route) = other.clone();
                fits(&changed)
            })?;
        }
        if let Some(held) = value.as_str().and_then(held_json) {
            self.visit(&held, &mut Route::new(), &format!("{path}{HELD}"), None)?;
        }
        for position in 0..children(value).len() {
            route.push(position);
            self.visit(whole, route, &self.step(path, value, position), fits)?;
            route.pop();
        }
        Ok(())
    }
}

impl PlaceType {
    fn untyped() -> Self {
        let bounds = (i64::MIN.into(), u64::MAX.into());
        Self {
            bounds,
            takes_fractions: true,
            takes_null: true,
            is_collection: true,
            is_untyped: true,
            ..Self::default()
        }
    }

    /// Gives the characters of the examples that are strings.
    pub(super) fn alphabet(&self) -> &BTreeSet<char> {
        self.alphabet.get_or_init(|| self.examples.iter().filter_map(Value::as_str).flat_map(str::chars).collect())
    }

    pub(super) fn numbers_of_examples(&self) -> &[Vec<Option<i128>>] {
        self.numbers_of_examples.get_or_init(|| self.examples.iter().map(numbers_by_token).collect())
    }

    fn is_bare(&self) -> bool {
        let is_bare = |it: &Value| *it == Value::Null || matches!(it, Value::Array(items) if items.is_empty());
        !self.is_untyped && self.names.is_empty() && self.examples.iter().all(is_bare)
    }

    /// `misfit` tries another value in the place where `value` is.
    fn case_for(&mut self, value: &Value, misfit: Fits) -> Result<()> {
        let fits = |other: Value| misfit(&other).map(|misfit| misfit.is_none());
        self.takes_null |= fits(Value::Null)?;
        self.takes_fractions |= fits(Value::Number(Number::Float(0.5)))?;
        if let Some(refusal) = misfit(&NONSENSE.into())?.filter(|refusal| refusal.message.contains("unknown variant")) {
            self.names = refusal.message.split('`').skip(3).step_by(2).map(str::to_owned).collect();
            self.names_with_data.clear();
            for name in &self.names {
                self.names_with_data.extend((!fits(name.as_str().into())?).then(|| name.clone()));
            }
        }
        match value {
            Value::Number(_) | Value::Null => {
                for bound in scalars::TYPE_BOUNDS {
                    if fits(scalars::whole(bound))? {
                        self.bounds = (self.bounds.0.min(bound), self.bounds.1.max(bound));
                    }
                }
            }
            Value::Array(items) => {
                let longer = [&items[..], &items[..1]].concat();
                let shorter = items[1..].to_vec();
                self.is_collection |= fits(Value::Array(longer))? || fits(Value::Array(shorter))?;
            }
            Value::Object(members) => {
                for key in [NONSENSE, "7"] {
                    // A struct may put up with a further key, but not with that one alone.
                    self.is_collection |= fits(Value::object([(key, members[0].1.clone())]))?;
                }
                for (key, _) in members.iter().filter(|_| !self.is_collection) {
                    let others = members.iter().filter(|(other, _)| other != key).cloned().collect();
                    self.optional.extend(fits(Value::Object(others))?.then(|| key.clone()));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Says whether a value only names the type of what it holds, as `{"$tuple": [1]}` does.
pub(crate) fn is_a_tag(value: &Value) -> bool {
    matches!(value, Value::Object(members) if matches!(&members[..], [(key, _)] if key.starts_with('$')))
}

pub(crate) fn at<'a>(value: &'a Value, route: &[usize]) -> &'a Value {
    route.iter().fold(value, |value, &position| match value {
        Value::Array(items) => &items[position],
        Value::Object(members) => &members[position].1,
        scalar => scalar,
    })
}

/// Gives the object or array that a string spells.
pub(crate) fn held_json(text: &str) -> Option<Value> {
    text.trim_start().starts_with(['{', '[']).then(|| Value::parse(text).ok()).flatten()
}

pub(crate) fn children(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(members) => members.iter().map(|(_, member)| member).collect(),
        _ => Vec::new(),
    }
}

/// Gives the route to every place in `value`. The outer ones come first.
pub fn routes(value: &Value) -> Vec<Route> {
    let mut found = vec![(value, Route::new())];
    let mut next = 0;
    while let Some((value, route)) = found.get(next).cloned() {
        let inner = children(value).into_iter().enumerate();
        found.extend(inner.map(|(position, child)| (child, [&route[..], &[position]].concat())));
        next += 1;
    }
    found.into_iter().map(|(_, route)| route).collect()
}

pub fn at_mut<'a>(value: &'a mut Value, route: &[usize]) -> &'a mut Value {
    route.iter().fold(value, |value, &position| match value {
        Value::Array(items) => &mut items[position],
        Value::Object(members) => &mut members[position].1,
        scalar => scalar,
    })
}
