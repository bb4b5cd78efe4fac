//! Describes what a whole program is given, and what it gives. A check or an `assume` of a `program` takes these.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::bytes;
use crate::text::with_lf;
use crate::value::{self, Misfit, UnknownKeys, Value};

/// The limit on stdout, on stderr, and on all the files that a program leaves.
pub const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// The folder of one run holds a file with this name for the program's stdin, and one for each of its other streams.
pub const STDIN: &str = "stdin";
pub const STDOUT: &str = "stdout";
pub const STDERR: &str = "stderr";
/// The program runs in this folder, which lies beside those files.
pub const WORK: &str = "work";
/// This stands for the text of a folder or a link, so that neither passes for a file, or for none.
pub(crate) const NO_FILE: &str = "\u{fffd}(a folder or a link)";
/// Windows opens a device for each of these, and for the last two with a digit, whatever extension follows.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A case's `input`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Input {
    /// The arguments, without the program's own name.
    #[serde(deserialize_with = "arguments")]
    pub args: Vec<String>,
    pub stdin: String,
    /// The text of each file, by its path in the folder that the program runs in.
    #[serde(deserialize_with = "files")]
    pub files: BTreeMap<String, String>,
}

/// What a run gave. Unless the case is `exact`, every line ends in `\n`, on Windows too.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Output {
    pub stdout: String,
    pub exit: u8,
    pub stderr: String,
    /// Every file that is in the program's folder afterwards.
    pub files: BTreeMap<String, String>,
}

/// A case's `expected`, or a pin's `returns`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Expected {
    stdout: String,
    exit: u8,
    stderr: Option<String>,
    /// `null` is for a file that must not be there.
    #[serde(deserialize_with = "files")]
    files: BTreeMap<String, Option<String>>,
}

fn arguments<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<String>, D::Error> {
    let all = Vec::<String>::deserialize(reader)?;
    let has_nul = all.iter().any(|argument| argument.contains('\0'));
    let quoted_bytes: usize = all.iter().map(|argument| argument.len() + 3).sum();
    if has_nul || quoted_bytes > 30_000 {
        return Err(de::Error::custom("no system passes a NUL, and not every one more than 30,000 bytes"));
    }
    Ok(all)
}

fn files<'de, D: Deserializer<'de>, T: Deserialize<'de>>(reader: D) -> Result<BTreeMap<String, T>, D::Error> {
    let all = BTreeMap::<String, T>::deserialize(reader)?;
    let folded: Vec<_> = all.keys().map(|name| name.to_lowercase() + "/").collect();
    for (name, own) in all.keys().zip(&folded) {
        let cause = if name.len() > 200 || !name.split('/').all(is_plain_name) {
            "is no path inside the program's folder that every system takes"
        } else if folded.iter().filter(|other| other.starts_with(own)).count() > 1 {
            "is also a folder, or another file but for its letter case"
        } else {
            continue;
        };
        return Err(de::Error::custom(format!("the file name {name:?} {cause}")));
    }
    Ok(all)
}

fn is_plain_name(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = DEVICES[..4].contains(&&*stem)
        || stem.strip_suffix(|c: char| c.is_ascii_digit()).is_some_and(|it| DEVICES[4..].contains(&it));
    let is_odd = |c: char| c.is_control() || r#"\:*?"<>|"#.contains(c);
    !(part.is_empty() || part.ends_with(['.', ' ']) || part.contains(is_odd) || is_device)
}

impl Input {
    pub fn read(input: &Value) -> Result<Self, Misfit> {
        value::from_value(input, UnknownKeys::Refuse)
    }

    /// Gives the input with its texts [spelt as bytes](crate::bytes), which those of an exact case already are.
    pub fn as_bytes(mut self, is_exact: bool) -> Self {
        if !is_exact {
            for text in self.files.values_mut().chain([&mut self.stdin]) {
                *text = bytes::spelled(text.as_bytes());
            }
        }
        self
    }
}

/// Gives what a program wrote as it is compared.
pub(crate) fn compared(written: &[u8], is_exact: bool) -> String {
    let text = bytes::spelled(written);
    if is_exact { text } else { with_lf(&text) }
}

/// Gives an expected output as it is compared, with `stdout` and `exit` filled in.
pub(crate) fn completed(written: &Value, is_exact: bool) -> Result<Value, Misfit> {
    let Expected { stdout, exit, stderr, files } = value::from_value(written, UnknownKeys::Refuse)?;
    let text =
        |text: &String| Value::String(if is_exact { compared(&bytes::bytes(text), true) } else { with_lf(text) });
    let files: Vec<_> = files.iter().map(|(name, it)| (name.clone(), it.as_ref().map_or(Value::Null, text))).collect();
    let exit = Value::parse(&exit.to_string()).unwrap_or_default();
    let mut members = vec![("stdout", text(&stdout)), ("exit", exit)];
    if let Some(stderr) = stderr {
        members.push(("stderr", text(&stderr)));
    }
    if !files.is_empty() {
        members.push(("files", Value::Object(files)));
    }
    Ok(Value::object(members))
}

/// Gives `output` without the stderr and the files that `expected` says nothing of.
pub fn narrowed(output: &Value, expected: Option<&Value>) -> Value {
    let part = |key| match (key, expected.and_then(|it| it.get(key))) {
        ("files", Some(Value::Object(wanted))) => {
            let Value::Object(all) = output.get(key)? else { return None };
            let found =
                |name: &str| match all.iter().find(|(path, _)| format!("{path}/").starts_with(&format!("{name}/"))) {
                    Some((path, text)) if path == name => text.clone(),
                    Some(_) => NO_FILE.into(),
                    None => Value::Null,
                };
            Some((key, Value::object(wanted.iter().map(|(name, _)| (&**name, found(name))))))
        }
        ("stdout" | "exit", _) | (_, Some(_)) => Some((key, output.get(key)?.clone())),
        _ => None,
    };
    Value::object(["stdout", "exit", "stderr", "files"].into_iter().filter_map(part))
}
