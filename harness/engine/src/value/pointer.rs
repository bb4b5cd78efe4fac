//! Reads and follows the JSON pointers that say which arrays are unordered.

use super::Value;

/// A JSON pointer in which a `*` segment stands for every element or member.
#[derive(Clone, Debug, PartialEq)]
pub struct Pointer(Vec<String>);

impl Pointer {
    pub fn parse(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(Self(Vec::new()));
        }
        let segments = text.strip_prefix('/')?.split('/');
        Some(Self(segments.map(|segment| segment.replace("~1", "/").replace("~0", "~")).collect()))
    }

    /// Says whether this leads to an array in `value`. A `*` with nothing to range over counts as doing so.
    /// No index leads into an array that `all` make unordered.
    pub fn reaches_array(&self, value: &Value, all: &[Pointer]) -> bool {
        fn reaches(segments: &[String], value: &Value, all: &Remaining) -> bool {
            let Some((first, rest)) = segments.split_first() else {
                return matches!(value, Value::Array(_));
            };
            match (first.as_str(), value) {
                ("*", Value::Array(items)) => {
                    items.is_empty()
                        || items.iter().enumerate().any(|(index, item)| reaches(rest, item, &all.at_index(index)))
                }
                ("*", Value::Object(members)) => {
                    members.is_empty() || members.iter().any(|(key, member)| reaches(rest, member, &all.at_key(key)))
                }
                (index, Value::Array(items)) => {
                    let index = index.parse::<usize>().ok().filter(|&index| index < items.len() && !all.ends_here());
                    index.is_some_and(|index| reaches(rest, &items[index], &all.at_index(index)))
                }
                (key, _) => value.get(key).is_some_and(|member| reaches(rest, member, &all.at_key(key))),
            }
        }
        reaches(&self.0, value, &Remaining::of(all))
    }
}

impl std::fmt::Display for Pointer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&path_text(&self.0))
    }
}

/// What is left of some pointers at one place in a value.
pub(super) struct Remaining<'a>(Vec<&'a [String]>);

impl<'a> Remaining<'a> {
    pub(crate) fn of(pointers: &'a [Pointer]) -> Self {
        Self(pointers.iter().map(|pointer| pointer.0.as_slice()).collect())
    }

    pub(crate) fn ends_here(&self) -> bool {
        self.0.iter().any(|segments| segments.is_empty())
    }

    pub(crate) fn at_key(&self, key: &str) -> Self {
        self.follow(&|segment| segment == key)
    }

    /// An element of an unordered array has no index, so only `*` leads into it.
    pub(crate) fn at_index(&self, index: usize) -> Self {
        self.follow(&|segment| !self.ends_here() && segment.parse() == Ok(index))
    }

    fn follow(&self, names: &dyn Fn(&str) -> bool) -> Self {
        let mut rests = Vec::new();
        for segments in &self.0 {
            if let [first, rest @ ..] = segments
                && (first == "*" || names(first))
            {
                rests.push(rest);
            }
        }
        Self(rests)
    }
}

/// Writes segments, outermost first, as a JSON pointer.
pub fn path_text(segments: &[String]) -> String {
    segments.iter().map(|segment| format!("/{}", segment.replace('~', "~0").replace('/', "~1"))).collect()
}
