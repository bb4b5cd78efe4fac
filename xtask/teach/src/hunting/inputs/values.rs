//! One change to an input, which keeps its structure.

use std::collections::HashSet;

use casebook_engine::value::Value;
use fastrand::Rng;

use super::literals::Literals;
use super::places::{self, Survey, at_mut};
use super::random::{pick, pick_any};
use super::scalars;

pub(crate) struct Changer<'a> {
    pub(crate) rng: &'a mut Rng,
    pub survey: &'a Survey,
    pub literals: &'a Literals,
    /// This is the input as it was before this change.
    pub whole: &'a Value,
}

impl Changer<'_> {
    /// Changes one place in `value`, which is at `path`. Each path is as likely, so a long list drowns no parameter.
    pub(crate) fn change_within(&mut self, value: &mut Value, path: &str) {
        let places: Vec<_> = self.survey.places(value, path).into_iter().collect();
        let (path, routes) = &places[self.rng.usize(..places.len())];
        let route = pick(self.rng, routes);
        let other = pick(self.rng, routes);
        let old = at_mut(value, &route).clone();
        let is_numbers = matches!(old, Value::Number(_)) && routes.len() > 1;
        match self.rng.u8(..16) {
            // This makes a tie.
            0 | 1 if route != other => *at_mut(value, &other) = old,
            // This gives the same field of every item one value.
            2 if routes.len() > 1 => routes.iter().for_each(|route| *at_mut(value, route) = old.clone()),
            3..=6 if is_numbers => {
                let sort = self.survey.sort(path);
                let centre = if self.rng.bool() { self.number(&old, sort) } else { self.example(path).unwrap_or(old) };
                for (route, member) in routes.iter().zip(self.cluster(&centre, routes.len(), sort)) {
                    *at_mut(value, route) = member;
                }
            }
            7 if matches!(old, Value::String(_)) && self.survey.sort(path).names.is_empty() => {
                self.rename_throughout(value, old.as_str().unwrap_or_default(), path)
            }
            _ => *at_mut(value, &route) = self.changed(old, path),
        }
    }

    fn changed(&mut self, old: Value, path: &str) -> Value {
        let sort = self.survey.sort(path);
        let is_number = |text: &str| sort.takes_fractions && scalars::NOT_FINITE.contains(&text);
        match (self.rng.u8(..16), old) {
            (0, _) if sort.takes_null => Value::Null,
            (1.., Value::String(_)) | (7..=10, _) if !sort.names.is_empty() => {
                Value::String(pick(self.rng, &sort.names))
            }
            (1..=4, old) if sort.is_untyped => self.retyped(old),
            (5, old) => self.example(path).unwrap_or(old),
            // This copies one field into another.
            (6, old @ (Value::Number(_) | Value::String(_))) => {
                let mut alike = self.scalars();
                alike.retain(|other| other.kind_name() == old.kind_name());
                pick_any(self.rng, &alike).unwrap_or(old)
            }
            (_, Value::Null) if sort.bounds != (0, 0) => self.number(&Value::Null, sort),
            (_, Value::Null) => self.example(path).unwrap_or(Value::Null),
            (_, Value::Bool(old)) => Value::Bool(!old),
            (_, old @ Value::Number(_)) => self.number(&old, sort),
            (_, Value::String(text)) if is_number(&text) => self.number(&Value::Null, sort),
            (_, Value::String(text)) => Value::String(self.string(&text, path)),
            (_, Value::Array(items)) if sort.is_collection => Value::Array(self.array(items, path)),
            (_, Value::Object(members)) if sort.is_collection => Value::Object(self.map(members, path)),
            (7 | 8, Value::Object(mut members)) if !sort.optional.is_empty() => {
                let left_out = pick(self.rng, &sort.optional);
                members.retain(|(key, _)| *key != left_out);
                Value::Object(members)
            }
            (9..=11, Value::Object(mut members)) if members.len() > 1 => {
                let [one, other] = [(); 2].map(|()| self.rng.usize(..members.len()));
                // This swaps two parameters.
                if members[one].1.kind_name() == members[other].1.kind_name()
                    && places::children(&members[one].1).is_empty()
                {
                    let first = members[one].1.clone();
                    members[one].1 = std::mem::replace(&mut members[other].1, first);
                }
                Value::Object(members)
            }
            // A tuple or a struct changes only by its parts.
            (_, mut whole) => {
                let count = places::children(&whole).len();
                if let Some(position) = (count > 0).then(|| self.rng.usize(..count)) {
                    let inner = self.survey.step(path, &whole, position);
                    self.change_within(at_mut(&mut whole, &[position]), &inner);
                }
                whole
            }
        }
    }

    fn array(&mut self, mut items: Vec<Value>, path: &str) -> Vec<Value> {
        let inner = format!("{path}/*");
        let own = items.clone();
        let other = if let Some(Value::Array(other)) = self.example(path) { other } else { Vec::new() };
        self.list(&mut items, &other, &mut |this, like| this.item(like, &own, &inner));
        items
    }

    fn map(&mut self, mut members: Vec<(String, Value)>, path: &str) -> Vec<(String, Value)> {
        let inner = format!("{path}/*");
        let own = members.iter().map(|(_, member)| member.clone()).collect::<Vec<_>>();
        let other = if let Some(Value::Object(other)) = self.example(path) { other } else { Vec::new() };
        if !members.is_empty() && self.rng.u8(..4) == 0 {
            let (key, _) = self.rng.choice(&mut members).expect("a member");
            *key = self.string(key, "");
        } else {
            self.list(&mut members, &other, &mut |this, like| {
                let key = match (like, pick_any(this.rng, &other)) {
                    (Some((key, _)), _) => this.string(key, ""),
                    (None, Some((key, _))) if this.rng.bool() => key,
                    _ => this.word(),
                };
                Some((key, this.item(like.map(|(_, member)| member), &own, &inner)?))
            });
        }
        let mut keys = HashSet::new();
        members.retain(|(key, _)| keys.insert(key.clone()));
        members
    }

    /// Makes one more item for a collection that holds `own`: `like` with a change, or else a mix of known items.
    fn item(&mut self, like: Option<&Value>, own: &[Value], path: &str) -> Option<Value> {
        let known = if self.rng.bool() { pick_any(self.rng, own) } else { None };
        let mut item = like.cloned().or(known).or_else(|| self.example(path)).or_else(|| pick_any(self.rng, own))?;
        if like.is_some() || self.rng.u8(..4) == 0 {
            self.change_within(&mut item, path);
        } else if self.rng.u8(..3) > 0 {
            // Items that name the same few things act on one another.
            let mut names = self.scalars();
            names.retain(|name| name.as_str().is_some());
            let texts: Vec<_> = self.survey.places(&item, path).into_iter().collect();
            let (path, routes) = &texts[self.rng.usize(..texts.len())];
            let place = at_mut(&mut item, &pick(self.rng, routes));
            if let (Value::String(_), true) = (&*place, self.survey.sort(path).names.is_empty()) {
                *place = pick_any(self.rng, &names).unwrap_or_else(|| place.clone());
            }
        }
        Some(item)
    }

    /// JSON in a string has no types to keep to.
    fn retyped(&mut self, old: Value) -> Value {
        match self.rng.u8(..6) {
            0 => Value::String(old.to_string()),
            1 => Value::Array(vec![old]),
            2 => Value::object([("value", old)]),
            3 => old.as_str().and_then(|text| Value::parse(text).ok()).unwrap_or(Value::Bool(self.rng.bool())),
            _ => {
                pick(self.rng, &["".into(), " ".into(), scalars::whole(0), Value::Array(Vec::new()), Value::object([])])
            }
        }
    }

    /// Names must match from place to place, so a name that changes in one place only is mostly just unknown.
    fn rename_throughout(&mut self, value: &mut Value, text: &str, path: &str) {
        let old = self.rng.choice(text.split([' ', '/']).collect::<Vec<_>>()).unwrap_or_default().to_owned();
        let model = if self.rng.bool() { self.word() } else { old.clone() };
        let new = self.string(&model, path);
        let renamed = |text: &str| {
            let parts =
                text.split_inclusive([' ', '/']).map(|part| part.split_at(part.trim_end_matches([' ', '/']).len()));
            parts.flat_map(|(word, end)| [if word == old { &new } else { word }, end]).collect::<String>()
        };
        for route in places::routes(value) {
            match at_mut(value, &route) {
                Value::String(text) => *text = renamed(text),
                Value::Object(members) if members.iter().all(|(key, _)| *key != new) => {
                    members.iter_mut().filter(|(key, _)| *key == old).for_each(|(key, _)| key.clone_from(&new));
                }
                _ => {}
            }
        }
    }

    /// Picks a value that a table has at `path`.
    pub(crate) fn example(&mut self, path: &str) -> Option<Value> {
        pick_any(self.rng, &self.survey.sort(path).examples)
    }

    /// Lists the numbers, the strings and the maps' keys of the whole input.
    pub(crate) fn scalars(&self) -> Vec<Value> {
        let mut found = Vec::new();
        let mut pending = vec![(self.whole, String::new())];
        while let Some((value, path)) = pending.pop() {
            match value {
                Value::Number(_) | Value::String(_) => found.push(value.clone()),
                Value::Object(members) if self.survey.sort(&path).is_collection && !places::is_a_tag(value) => {
                    found.extend(members.iter().map(|(key, _)| key.as_str().into()));
                }
                _ => {}
            }
            let inner = places::children(value).into_iter().enumerate();
            pending.extend(inner.map(|(position, child)| (child, self.survey.step(&path, value, position))));
        }
        found
    }
}
