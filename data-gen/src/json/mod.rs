//! Reads JSON as people save it, and says where a fault is.
//!
//! It takes a byte-order mark, UTF-16, CRLF, field names and hex in either case, hex with or
//! without `0x`, stray spaces, and whole numbers quoted or bare. No number passes through a float.

mod text;

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

pub use text::parse_hex;

/// A fault, after the members and fields that lead to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A file's text. It may hold secret keys, so it is wiped on drop.
pub struct Document(Zeroizing<String>);

impl Document {
    /// Works out the encoding.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, Error> {
        text::decode(bytes)
            .map(|text| Self(Zeroizing::new(text)))
            .map_err(|fault| Error(fault.into()))
    }

    /// The lines that are not blank, each with its number from 1. A damaged one spoils no other.
    pub fn lines(bytes: Vec<u8>) -> Vec<(usize, Result<Self, Error>)> {
        let bytes = text::decode(bytes.clone()).map_or(bytes, String::into_bytes);
        let line = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) => Ok(Self(Zeroizing::new(text.into()))),
            Err(_) => Err(Error("the line is not text".into())),
        };
        let lines = (1..).zip(bytes.split(|&byte| byte == b'\n').map(line));
        lines.filter(|(_, line)| !line.as_ref().is_ok_and(|line| line.text().is_err())).collect()
    }

    /// The object that the file holds.
    pub fn object(&self) -> Result<Object<'_>, Error> {
        let raw = serde_json::from_str(self.text()?).map_err(not_json)?;
        Field { place: String::new(), raw }.object()
    }

    /// The objects that the file holds: one, or several one after another, or a list of them.
    /// Faults in several are placed as "`noun` 3", counting from 0.
    pub fn objects(&self, noun: &str) -> Result<Vec<Object<'_>>, Error> {
        let stream = serde_json::Deserializer::from_str(self.text()?).into_iter();
        let values =
            stream.map(|raw| Ok(Field { place: String::new(), raw: raw.map_err(not_json)? }));
        let values: Vec<_> = values.collect::<Result<_, _>>()?;
        let mut items: Vec<_> = values.into_iter().flat_map(Field::one_or_many).collect();
        if items.len() > 1 {
            (0..)
                .zip(&mut items)
                .for_each(|(index, item): (usize, _)| item.place = format!("{noun} {index}: "));
        }
        items.iter().map(Field::object).collect()
    }

    fn text(&self) -> Result<&str, Error> {
        let text = self.0.trim_start_matches('\u{feff}');
        if text.trim().is_empty() { Err(Error("the file is empty".into())) } else { Ok(text) }
    }
}

fn not_json(error: serde_json::Error) -> Error {
    Error(format!("not JSON: {error}"))
}

/// The fields of an object, by their names trimmed and in lower case.
pub struct Object<'a> {
    place: String,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    /// A fault in this object.
    pub fn error(&self, problem: impl fmt::Display) -> Error {
        Error(format!("{}{problem}", self.place))
    }

    /// A field that must be there.
    pub fn field(&self, name: &str) -> Result<Field<'a>, Error> {
        self.optional(name).ok_or_else(|| Error(format!("{}{name}: missing", self.place)))
    }

    /// A field that may be absent. A `null` is not absent.
    pub fn optional(&self, name: &str) -> Option<Field<'a>> {
        self.fields.get(name).map(|raw| Field { place: format!("{}{name}: ", self.place), raw })
    }

    /// A field that may be absent or `null`.
    pub fn given(&self, name: &str) -> Option<Field<'a>> {
        self.optional(name).filter(|field| !field.is_null())
    }

    /// Refuses any field but the `known`, for objects in which a misspelt name would go unnoticed.
    pub fn allow_only(&self, known: &[&str], advice: &str) -> Result<(), Error> {
        match self.fields.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => {
                Err(Error(format!("{}unknown field {}: {advice}", self.place, text::quote(name))))
            }
            None => Ok(()),
        }
    }
}

/// A value that is not yet interpreted.
#[derive(Clone)]
pub struct Field<'a> {
    /// The way here, each step followed by a colon.
    place: String,
    raw: &'a RawValue,
}

impl<'a> Field<'a> {
    /// A fault in this value.
    pub fn error(&self, problem: impl fmt::Display) -> Error {
        Error(format!("{}{problem}", self.place))
    }

    /// The same value, for a caller that says itself where faults in it are.
    pub fn unplaced(&self) -> Self {
        Self { place: String::new(), raw: self.raw }
    }

    /// Whether the value is `null`.
    pub fn is_null(&self) -> bool {
        self.raw.get() == "null"
    }

    /// An object, none of whose fields is given twice.
    pub fn object(&self) -> Result<Object<'a>, Error> {
        let entries = serde_json::Deserializer::from_str(self.raw.get()).deserialize_map(Entries);
        let mut fields = BTreeMap::new();
        for (name, raw) in entries.map_err(|_| self.expected("an object"))? {
            if fields.insert(name.trim().to_lowercase(), raw).is_some() {
                return Err(self.error(format!("the field {} is given twice", text::quote(&name))));
            }
        }
        Ok(Object { place: self.place.clone(), fields })
    }

    /// A list. Faults in it are placed as "`noun` 3", counting from 0.
    pub fn items(&self, noun: &str) -> Result<Vec<Self>, Error> {
        let items: Vec<&RawValue> =
            serde_json::from_str(self.raw.get()).map_err(|_| self.expected("a list"))?;
        let item = |(index, raw)| Self { place: format!("{noun} {index}: "), raw };
        Ok(items.into_iter().enumerate().map(item).collect())
    }

    /// A list whose faults are placed after the way to it.
    pub(crate) fn items_within(&self) -> Result<Vec<Self>, Error> {
        self.items(&format!("{}item", self.place))
    }

    /// A string as an error may show it: escaped, and cut if it is long.
    pub fn quoted(&self) -> Result<String, Error> {
        Ok(text::quote(&self.text()?))
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_many(self) -> Vec<Self> {
        match serde_json::from_str::<Vec<&RawValue>>(self.raw.get()) {
            Ok(items) => {
                items.into_iter().map(|raw| Self { place: self.place.clone(), raw }).collect()
            }
            Err(_) => vec![self],
        }
    }

    /// A string, trimmed.
    pub fn text(&self) -> Result<String, Error> {
        Ok(self.string("a string")?.trim().to_owned())
    }

    /// A string that names a `T`.
    pub fn name<T: FromStr<Err: fmt::Display>>(&self) -> Result<T, Error> {
        self.text()?.parse().map_err(|problem| self.error(problem))
    }

    /// A string of hex.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        parse_hex(&self.string("hex in quotes")?).map_err(|problem| self.error(problem))
    }

    /// A string of hex, passed through `decode`.
    pub fn decode<T, E: fmt::Display>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T, Error> {
        decode(&Zeroizing::new(self.bytes()?)).map_err(|problem| self.error(problem))
    }

    /// A whole number in decimal digits, quoted or bare.
    pub fn integer<T: FromStr>(&self) -> Result<T, Error> {
        /// More than any number in a file needs, and few enough to parse at once.
        const MAX_DIGITS: usize = 100;
        let digits = match self.raw.get().as_bytes().first() {
            Some(b'-' | b'0'..=b'9') => self.raw.get().to_owned(),
            _ => self.string("a whole number")?.trim().to_owned(),
        };
        let shown = text::quote(&digits);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self
                .error(format!("expected a whole number in plain decimal digits, found {shown}")));
        }
        let parsed = (digits.len() <= MAX_DIGITS).then(|| digits.parse().ok()).flatten();
        parsed.ok_or_else(|| self.error(format!("{shown} is too large")))
    }

    /// A measurement, which may have a fraction.
    pub fn real(&self) -> Result<f64, Error> {
        self.raw.get().trim_matches('"').trim().parse().map_err(|_| self.error("expected a number"))
    }

    fn string(&self, expected: &str) -> Result<Zeroizing<String>, Error> {
        serde_json::from_str(self.raw.get())
            .map(Zeroizing::new)
            .map_err(|_| self.expected(expected))
    }

    /// Names the kind of value only: the value itself could be a secret.
    fn expected(&self, expected: &str) -> Error {
        let found = match self.raw.get().as_bytes().first() {
            Some(b'{') => "an object",
            Some(b'[') => "a list",
            Some(b'"') => "a string",
            Some(b'n') => "null",
            Some(b't' | b'f') => "true or false",
            _ => "a number",
        };
        if expected.ends_with(found) {
            return self.error("a \\u escape in it is not valid Unicode");
        }
        self.error(format!("expected {expected}, found {found}"))
    }
}

/// Collects an object's entries, repeats included.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
