//! Why an exercise cannot be run.

use std::fmt;

use casebook_engine::diagnostics::Diagnostics;
use casebook_engine::report::errors;
use casebook_engine::table::TableError;

pub enum Unready {
    DoesNotCompile(Diagnostics),
    BadTables {
        exercise: String,
        errors: Vec<TableError>,
    },
    /// Something else stood in the way, which says nothing of the code.
    Failed(anyhow::Error),
}

impl fmt::Display for Unready {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::DoesNotCompile(errors) => errors.to_string(),
            Self::BadTables { exercise, errors } => errors::all(exercise, errors),
            Self::Failed(error) => format!("{error:#}"),
        };
        out.write_str(text.trim_end())
    }
}
