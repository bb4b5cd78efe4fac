//! Writes a returned value as JSON text. `serde_json` would write NaN as `null`, and has no size limit.

use std::fmt::{self, Display};

use serde::ser::{self, Serialize};

use super::{MAX_DEPTH, quoted};

/// The most JSON that one call may return.
pub const MAX_VALUE_BYTES: usize = 8 << 20;

/// Why a value cannot be written as JSON.
#[derive(Debug)]
pub struct Unwritable(pub String);

impl Display for Unwritable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Unwritable {}

impl ser::Error for Unwritable {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

pub fn to_json<T: Serialize + ?Sized>(value: &T) -> Result<String, Unwritable> {
    let mut writer = Writer { text: String::new(), open: Vec::new() };
    value.serialize(&mut writer)?;
    Ok(writer.text)
}

type Written = Result<(), Unwritable>;

struct Writer {
    text: String,
    /// What closes each open array and object.
    open: Vec<&'static str>,
}

impl Writer {
    fn has_room(&self, bytes: usize) -> Written {
        if self.text.len() + bytes > MAX_VALUE_BYTES {
            return Err(Unwritable(format!("it is larger than the limit of {} MiB of JSON", MAX_VALUE_BYTES >> 20)));
        }
        Ok(())
    }

    fn push(&mut self, text: &str) -> Written {
        self.has_room(text.len())?;
        self.text.push_str(text);
        Ok(())
    }

    fn string(&mut self, text: &str) -> Written {
        self.has_room(text.len())?;
        self.push(&quoted(text))
    }

    fn float(&mut self, wide: f64, shortest: &dyn fmt::Debug) -> Written {
        match wide {
            f64::INFINITY => self.string("Infinity"),
            f64::NEG_INFINITY => self.string("-Infinity"),
            _ if wide.is_nan() => self.string("NaN"),
            _ => self.push(&format!("{shortest:?}")),
        }
    }

    fn begin(&mut self, opening: &str, closing: &'static str) -> Result<&mut Self, Unwritable> {
        if self.open.len() == MAX_DEPTH {
            return Err(Unwritable(format!("it nests more than {MAX_DEPTH} levels deep")));
        }
        self.open.push(closing);
        self.push(opening)?;
        Ok(self)
    }

    fn begin_variant(&mut self, variant: &str) -> Result<&mut Self, Unwritable> {
        self.begin("{", "}")?.field_name(variant)?;
        Ok(self)
    }

    fn separate(&mut self) -> Written {
        if self.text.ends_with(['[', '{']) { Ok(()) } else { self.push(",") }
    }

    fn field_name(&mut self, name: &str) -> Written {
        self.separate()?;
        self.string(name)?;
        self.push(":")
    }

    /// Makes a key of what was written from `start` on.
    fn finish_key(&mut self, start: usize) -> Written {
        let key = self.text.split_off(start);
        match key.as_bytes().first() {
            Some(b'"') => self.push(&key)?,
            Some(b'[' | b'{' | b'n') | None => {
                return Err(Unwritable(format!(
                    "a map has the key {key:.80}, and JSON's keys are strings; return a list of pairs instead"
                )));
            }
            Some(_) => self.string(&key)?,
        }
        self.push(":")
    }

    fn close(&mut self, levels: usize) -> Written {
        for _ in 0..levels {
            let closing = self.open.pop().unwrap_or_default();
            self.push(closing)?;
        }
        Ok(())
    }
}

macro_rules! displayed {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Written {
            self.push(&value.to_string())
        }
    )*};
}

impl ser::Serializer for &mut Writer {
    type Ok = ();
    type Error = Unwritable;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    displayed! {
        serialize_bool(bool)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    fn serialize_f32(self, value: f32) -> Written {
        self.float(value.into(), &value)
    }

    fn serialize_f64(self, value: f64) -> Written {
        self.float(value, &value)
    }

    fn serialize_char(self, value: char) -> Written {
        self.string(&value.to_string())
    }

    fn serialize_str(self, value: &str) -> Written {
        self.string(value)
    }

    fn serialize_bytes(self, value: &[u8]) -> Written {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Written {
        self.push("null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.push("null")
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.push("null")
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.string(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Written {
        value.serialize(self.begin_variant(variant)?)?;
        self.close(1)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Unwritable> {
        self.begin("[", "]")
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Unwritable> {
        self.begin("[", "]")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Unwritable> {
        self.begin("[", "]")
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Unwritable> {
        self.begin_variant(variant)?.begin("[", "]")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Unwritable> {
        self.begin("{", "}")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Unwritable> {
        self.begin("{", "}")
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Self, Unwritable> {
        self.begin_variant(variant)?.begin("{", "}")
    }
}

macro_rules! compound {
    ($($trait:ident::$method:ident($($name:ident)?) closes $levels:literal;)*) => {$(
        impl ser::$trait for &mut Writer {
            type Ok = ();
            type Error = Unwritable;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                compound!(@before self $($name)?)?;
                value.serialize(&mut **self)
            }

            fn end(self) -> Written {
                self.close($levels)
            }
        }
    )*};
    (@before $writer:ident) => { $writer.separate() };
    (@before $writer:ident $name:ident) => { $writer.field_name($name) };
}

compound! {
    SerializeSeq::serialize_element() closes 1;
    SerializeTuple::serialize_element() closes 1;
    SerializeTupleStruct::serialize_field() closes 1;
    SerializeTupleVariant::serialize_field() closes 2;
    SerializeStruct::serialize_field(name) closes 1;
    SerializeStructVariant::serialize_field(name) closes 2;
}

impl ser::SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Unwritable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.separate()?;
        let start = self.text.len();
        key.serialize(&mut **self)?;
        self.finish_key(start)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        value.serialize(&mut **self)
    }

    fn end(self) -> Written {
        self.close(1)
    }
}
