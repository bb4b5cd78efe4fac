//! The `--language` flag that several verbs share.

use casebook_course::languages::CONVENTIONS;
use clap::builder::PossibleValuesParser;

pub fn language_name() -> PossibleValuesParser {
    PossibleValuesParser::new(CONVENTIONS.iter().map(|conventions| conventions.name))
}
