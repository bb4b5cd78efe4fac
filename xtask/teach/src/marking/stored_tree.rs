//! Stores files in JSON as text, or as a list of bytes where they are not UTF-8.

use std::collections::BTreeMap;

use casebook_course::tree::Tree;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Bytes(Vec<u8>),
}

pub(crate) fn serialize<S: Serializer>(tree: &Tree, serializer: S) -> Result<S::Ok, S::Error> {
    let content = |bytes: &[u8]| match String::from_utf8(bytes.to_vec()) {
        Ok(text) => Content::Text(text),
        Err(error) => Content::Bytes(error.into_bytes()),
    };
    serializer.collect_map(tree.iter().map(|(path, bytes)| (path, content(bytes))))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Tree, D::Error> {
    let file = |(path, content)| match content {
        Content::Text(text) => (path, text.into_bytes()),
        Content::Bytes(bytes) => (path, bytes),
    };
    Ok(BTreeMap::<String, Content>::deserialize(deserializer)?.into_iter().map(file).collect())
}
