//! `cargo xtask new`.

use super::language::language_name;
use anyhow::Result;
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_teach::authoring::new::add_exercise;
use casebook_teach::embedded::Embedded;
use casebook_teach::languages::{ExerciseKind, Template};

/// Add an exercise that passes at once, to rewrite into your own
#[derive(clap::Args)]
pub struct New {
    /// As in week-02/rounding
    #[arg(value_name = "WEEK/NAME")]
    place: String,
    /// [default: rust in a course that has a Cargo.toml, and else python]
    #[arg(long, value_parser = language_name())]
    language: Option<String>,
    #[arg(long, value_enum, default_value = "function")]
    kind: Kind,
    /// Students also write cases, which have to catch a near miss
    #[arg(long)]
    own_cases: bool,
    /// Students review patches, and refute the wrong ones with cases
    #[arg(long)]
    proposals: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// A case is a function's input and its result
    Function,
    /// A case is a run of a whole program
    Program,
    /// A case is one #[test] of an ordinary test file
    Tests,
    /// The starter does not compile
    Compile,
}

impl New {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let kind = match self.kind {
            Kind::Function => ExerciseKind::Function,
            Kind::Program => ExerciseKind::Program,
            Kind::Tests => ExerciseKind::Tests,
            Kind::Compile => ExerciseKind::Compile,
        };
        let template = Template { kind, own_cases: self.own_cases, proposals: self.proposals };
        add_exercise(&Course::here()?, &self.place, self.language.as_deref(), template, tools)
    }
}
