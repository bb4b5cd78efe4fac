use super::Value;

/// A JSON pointer in which a `*` segment stands for every element or member.
#[derive(Clone, Debug)]
pub struct Pointer(Vec<String>);

impl Pointer {
    pub fn parse(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(Self(Vec::new()));
        }
        let segments = text.strip_prefix('/')?.split('/');
        Some(Self(segments.map(|segment| segment.replace("~1", "/").replace("~0", "~")).collect()))
    }

    /// Whether this leads to an array in `value`. A `*` with nothing to range over counts as doing so.
    pub fn reaches_array(&self, value: &Value) -> bool {
        fn reaches(segments: &[String], value: &Value) -> bool {
            let Some((first, rest)) = segments.split_first() else {
                return matches!(value, Value::Array(_));
            };
            match (first.as_str(), value) {
                ("*", Value::Array(items)) => items.is_empty() || items.iter().any(|item| reaches(rest, item)),
                ("*", Value::Object(members)) => {
                    members.is_empty() || members.iter().any(|(_, member)| reaches(rest, member))
                }
                (index, Value::Array(items)) => {
                    let item = index.parse::<usize>().ok().and_then(|index| items.get(index));
                    item.is_some_and(|item| reaches(rest, item))
                }
                (key, _) => value.get(key).is_some_and(|member| reaches(rest, member)),
            }
        }
        reaches(&self.0, value)
    }
}

/// What is left of some pointers at one place in a value.
pub(super) struct Remaining<'a>(Vec<&'a [String]>);

impl<'a> Remaining<'a> {
    pub fn of(pointers: &'a [Pointer]) -> Self {
        Self(pointers.iter().map(|pointer| pointer.0.as_slice()).collect())
    }

    pub fn ends_here(&self) -> bool {
        self.0.iter().any(|segments| segments.is_empty())
    }

    pub fn at_key(&self, key: &str) -> Self {
        self.follow(&|segment| segment == key)
    }

    /// An element of an unordered array has no index, so only `*` leads into it.
    pub fn at_index(&self, index: usize) -> Self {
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

/// Segments, outermost first, as a JSON pointer.
pub fn path_text(segments: &[String]) -> String {
    segments.iter().map(|segment| format!("/{}", segment.replace('~', "~0").replace('/', "~1"))).collect()
}
