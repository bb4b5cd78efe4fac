//! Parses JSON text into a tree that remembers where everything stood. `serde_json` judges the syntax.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{MAX_DEPTH, Number, Value};
use crate::text::boundary_before;

/// Room for the levels that a table or a record puts around a value.
const MAX_FILE_DEPTH: usize = MAX_DEPTH + 6;
/// A case lies this deep: it is an object, in the array `cases`, in a table.
const CASE_DEPTH: usize = 3;

/// Byte offsets into the parsed text.
pub type Span = std::ops::Range<usize>;

#[derive(Debug)]
pub struct Node {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Scalar(Value),
    Array(Vec<Node>),
    /// The members are as written, so a key may repeat.
    Object(Vec<Member>),
}

#[derive(Debug)]
pub struct Member {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
    /// In a table, the id of the case that holds the error, if that came before it.
    pub(crate) enclosing_id: Option<String>,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}

impl Node {
    pub fn members(&self) -> &[Member] {
        match &self.kind {
            Kind::Object(members) => members,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::Array(items) => items,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members().iter().find(|member| member.key == key).map(|member| &member.node)
    }

    pub fn scalar(&self) -> Option<&Value> {
        match &self.kind {
            Kind::Scalar(value) => Some(value),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.scalar()?.as_str()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Value::Null))
    }

    pub fn kind_name(&self) -> &'static str {
        match &self.kind {
            Kind::Scalar(value) => value.kind_name(),
            Kind::Array(_) => "an array",
            Kind::Object(_) => "an object",
        }
    }

    /// Lists each member whose key an earlier one has.
    pub(crate) fn repeats(&self) -> Vec<&Member> {
        let members = self.members();
        if members.len() <= 16 {
            let repeated = |index: usize| members[..index].iter().any(|other| other.key == members[index].key);
            return (1..members.len()).filter(|&index| repeated(index)).map(|index| &members[index]).collect();
        }
        let mut seen = HashSet::new();
        members.iter().filter(|member| !seen.insert(&member.key)).collect()
    }

    pub(crate) fn into_value(self) -> Result<Value, SyntaxError> {
        if let Some(member) = self.repeats().first() {
            return Err(SyntaxError {
                offset: member.key_span.start,
                message: format!("the key {:?} is repeated", member.key),
                enclosing_id: None,
            });
        }
        Ok(match self.kind {
            Kind::Scalar(value) => value,
            Kind::Array(items) => Value::Array(items.into_iter().map(Self::into_value).collect::<Result<_, _>>()?),
            Kind::Object(members) => {
                let members = members.into_iter().map(|member| Ok((member.key, member.node.into_value()?)));
                Value::Object(members.collect::<Result<_, _>>()?)
            }
        })
    }
}

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    let mut cursor = Cursor { text, offset: 0, depth: 0, refusal: None, enclosing_id: None };
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = (&mut cursor).deserialize(&mut json).and_then(|node| json.end().map(|()| node));
    parsed.map_err(|error| {
        let (offset, message) = cursor.refusal.take().unwrap_or_else(|| {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            (boundary_before(text, (line_start + error.column()).saturating_sub(1)), without_place(&error))
        });
        SyntaxError { offset, message, enclosing_id: cursor.enclosing_id }
    })
}

fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message).to_owned()
}

/// Follows `serde_json` through the text, since that reports no places for valid input.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
    refusal: Option<(usize, String)>,
    enclosing_id: Option<String>,
}

impl Cursor<'_> {
    fn skip_separators(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while self.offset < bytes.len() {
            match bytes[self.offset] {
                b' ' | b'\n' | b'\r' | b'\t' | b',' | b':' => self.offset += 1,
                byte => return Some(byte),
            }
        }
        None
    }

    fn refuse<E: de::Error>(&mut self, offset: usize, message: String) -> E {
        self.refusal = Some((offset, message));
        E::custom("refused")
    }

    fn scalar<E: de::Error>(&mut self, raw: &RawValue) -> Result<(Span, Value), E> {
        let literal = raw.get();
        let start = literal.as_ptr().addr() - self.text.as_ptr().addr();
        self.offset = start + literal.len();
        let value = match literal.as_bytes()[0] {
            b'n' => Ok(Value::Null),
            b't' => Ok(Value::Bool(true)),
            b'f' => Ok(Value::Bool(false)),
            b'"' if !literal.as_bytes().contains(&b'\\') => Ok(literal[1..literal.len() - 1].into()),
            b'"' => serde_json::from_str(literal).map(Value::String).map_err(|error| without_place(&error)),
            _ if Number::is_huge(literal) => Ok(Value::Huge(literal.to_owned())),
            _ => Number::from_literal(literal).map(Value::Number).map_err(str::to_owned),
        };
        match value {
            Ok(value) => Ok((start..self.offset, value)),
            Err(message) => Err(self.refuse(start, message)),
        }
    }

    fn read_members<'de, A: MapAccess<'de>>(&mut self, mut map: A, members: &mut Vec<Member>) -> Result<(), A::Error> {
        while let Some(raw) = map.next_key::<&RawValue>()? {
            let (key_span, Value::String(key)) = self.scalar::<A::Error>(raw)? else {
                return Err(de::Error::custom("key must be a string"));
            };
            members.push(Member { key, key_span, node: map.next_value_seed(&mut *self)? });
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Cursor<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Node, D::Error> {
        if !matches!(self.skip_separators(), Some(b'[' | b'{')) {
            let (span, value) = self.scalar(<&RawValue>::deserialize(json)?)?;
            return Ok(Node { span, kind: Kind::Scalar(value) });
        }
        let start = self.offset;
        if self.depth == MAX_FILE_DEPTH {
            return Err(self.refuse(start, format!("a value nests more than {MAX_DEPTH} levels deep")));
        }
        self.offset += 1;
        self.depth += 1;
        let kind = json.deserialize_any(&mut *self)?;
        self.depth -= 1;
        self.skip_separators();
        self.offset += 1;
        Ok(Node { span: start..self.offset, kind })
    }
}

impl<'de> Visitor<'de> for &mut Cursor<'_> {
    type Value = Kind;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Kind, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Kind::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Kind, A::Error> {
        let mut members = Vec::new();
        let is_case = self.depth == CASE_DEPTH;
        if let Err(error) = self.read_members(map, &mut members) {
            if is_case
                && let Some(id) = members.iter().find(|member| member.key == "id").and_then(|id| id.node.as_str())
            {
                self.enclosing_id = Some(id.to_owned());
            }
            return Err(error);
        }
        members.shrink_to_fit();
        Ok(Kind::Object(members))
    }
}

impl Value {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        parse(text)?.into_value()
    }
}
