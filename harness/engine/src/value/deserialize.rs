//! Reads a value as a parameter's type, by the rules of comparison: `1.0` is an integer, and `"NaN"` a float.

use std::fmt::{self, Display};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Visitor};

use super::{Number, Value};

/// Why a value does not fit a type, and where in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// The keys and indices that lead to the place, outermost first.
    pub path: Vec<String>,
    pub message: String,
}

impl Misfit {
    pub fn new(message: String) -> Self {
        Self { path: Vec::new(), message }
    }

    pub fn under(mut self, segment: &dyn Display) -> Self {
        self.path.insert(0, segment.to_string());
        self
    }
}

impl Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(out, "at {}: ", super::path_text(&self.path))?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    /// Serde calls `null` a unit value, and quotes a string whole, which pushes the wanted type out of sight.
    fn invalid_type(found: de::Unexpected<'_>, wanted: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Unit => "null".to_owned(),
            de::Unexpected::Str(text) if text.len() > 80 => "a long string".to_owned(),
            other => other.to_string(),
        };
        Self::new(format!("invalid type: {found}, expected {wanted}"))
    }
}

/// What to do with a key that a struct lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum UnknownKeys {
    /// An input refuses it, since a mistyped key would leave a field at its default.
    Refuse,
    /// A check may read just a part of what it is given.
    Ignore,
}

pub fn from_value<'a, T: Deserialize<'a>>(value: &'a Value, unknown: UnknownKeys) -> Result<T, Misfit> {
    T::deserialize(Source { value, unknown })
}

#[derive(Clone, Copy)]
struct Source<'a> {
    value: &'a Value,
    unknown: UnknownKeys,
}

/// Visits a number as the narrowest integer that holds it, or else as a float.
fn visit_whole<'a, V: Visitor<'a>>(number: Number, visitor: V) -> Result<V::Value, Misfit> {
    match number.whole() {
        Some((false, size)) if size <= u64::MAX.into() => visitor.visit_u64(size as u64),
        Some((false, size)) => visitor.visit_u128(size),
        whole => match whole.and_then(|(_, size)| 0_i128.checked_sub_unsigned(size)) {
            Some(negative) if negative >= i64::MIN.into() => visitor.visit_i64(negative as i64),
            Some(negative) => visitor.visit_i128(negative),
            None => visitor.visit_f64(number.to_f64()),
        },
    }
}

impl Source<'_> {
    /// Gives the text of a float, so that each width rounds it once.
    fn float_text(self) -> Option<String> {
        match self.value {
            Value::Number(number) => Some(number.to_string()),
            Value::String(text) if matches!(text.as_str(), "NaN" | "Infinity" | "-Infinity") => Some(text.clone()),
            _ => None,
        }
    }

    fn refuse_unknown(self, fields: &'static [&'static str]) -> Result<(), Misfit> {
        let Value::Object(members) = self.value else {
            return Err(Misfit::new(format!(
                "expected an object with the keys {}, found {}",
                fields.join(", "),
                self.value.kind_name()
            )));
        };
        match members.iter().find(|(key, _)| !fields.contains(&key.as_str())) {
            Some((key, _)) if self.unknown == UnknownKeys::Refuse => {
                Err(<Misfit as de::Error>::unknown_field(key, fields).under(key))
            }
            _ => Ok(()),
        }
    }
}

macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
            self.$target(visitor)
        }
    )*};
}

macro_rules! forward_integers {
    () => {
        forward!(deserialize_i128: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
            deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    };
}

impl<'a> de::Deserializer<'a> for Source<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(Number::Float(float)) => visitor.visit_f64(*float),
            Value::Number(integer) => visit_whole(*integer, visitor),
            Value::Huge(_) => Err(Misfit::new("this integer needs more than 128 bits".to_owned())),
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => {
                let mut access = Items { items, taken: 0, unknown: self.unknown };
                let value = visitor.visit_seq(&mut access)?;
                if access.taken < items.len() {
                    return Err(Misfit::new(format!("expected {} elements, found {}", access.taken, items.len())));
                }
                Ok(value)
            }
            Value::Object(members) => visitor.visit_map(Members { members, taken: 0, unknown: self.unknown }),
        }
    }

    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.value {
            Value::Number(number) => visit_whole(*number, visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    forward_integers!();

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.float_text().and_then(|text| text.parse::<f32>().ok()) {
            Some(float) if float.is_infinite() && self.value.as_str().is_none() => {
                Err(Misfit::new(format!("{} is too large for f32", self.value)))
            }
            Some(float) => visitor.visit_f32(float),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.float_text().and_then(|text| text.parse().ok()) {
            Some(float) => visitor.visit_f64(float),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        self.refuse_unknown(fields)?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match self.value {
            Value::String(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Value::Object(members) if members.len() == 1 => {
                visitor.visit_enum(Variant { name: &members[0].0, content: Self { value: &members[0].1, ..self } })
            }
            other => Err(Misfit::new(format!(
                "expected one of {}, as a string or as an object's one key, found {}",
                variants.join(", "),
                other.kind_name()
            ))),
        }
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'a> {
    items: &'a [Value],
    taken: usize,
    unknown: UnknownKeys,
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let Some(value) = self.items.get(self.taken) else { return Ok(None) };
        self.taken += 1;
        seed.deserialize(Source { value, unknown: self.unknown }).map(Some).map_err(|it| it.under(&(self.taken - 1)))
    }
}

struct Members<'a> {
    members: &'a [(String, Value)],
    taken: usize,
    unknown: UnknownKeys,
}

impl<'a> de::MapAccess<'a> for Members<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let Some((key, _)) = self.members.get(self.taken) else { return Ok(None) };
        seed.deserialize(Key(key)).map(Some).map_err(|misfit| misfit.under(key))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        let (key, value) = &self.members[self.taken];
        self.taken += 1;
        seed.deserialize(Source { value, unknown: self.unknown }).map_err(|misfit| misfit.under(key))
    }
}

struct Variant<'a> {
    name: &'a str,
    content: Source<'a>,
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Misfit;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Misfit> {
        Ok((seed.deserialize(Key(self.name))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'a> {
    type Error = Misfit;

    fn unit_variant(self) -> Result<(), Misfit> {
        self.newtype_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(self.content).map_err(|misfit| misfit.under(&self.name))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Misfit> {
        de::Deserializer::deserialize_any(self.content, visitor).map_err(|misfit| misfit.under(&self.name))
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Misfit> {
        de::Deserializer::deserialize_struct(self.content, "", fields, visitor)
            .map_err(|misfit| misfit.under(&self.name))
    }
}

/// An object's key, which a map may want as an integer or a boolean.
struct Key<'a>(&'a str);

impl<'a> de::Deserializer<'a> for Key<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        // Only the plain spelling counts, or "1" and "01" would silently become one key.
        match Value::parse(self.0) {
            Ok(Value::Number(number @ Number::Integer { .. })) if number.to_string() == self.0 => {
                visit_whole(number, visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    forward_integers!();

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0.parse() {
            Ok(value) => visitor.visit_bool(value),
            Err(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
