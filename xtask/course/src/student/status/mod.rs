//! Finds out where every exercise stands, and words that for people and for CI servers.

pub mod junit;
pub mod row;
pub mod survey;
pub mod table;
