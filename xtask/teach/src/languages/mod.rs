//! What teaching needs to know of each language.

pub mod rust;
