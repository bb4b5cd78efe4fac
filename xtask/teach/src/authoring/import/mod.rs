mod canonical;
mod convert;

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, anyhow, ensure};
use casebook_course::exit::Exit;
use casebook_course::files;
use casebook_engine::home::CourseFile;
use casebook_engine::report::errors;
use casebook_engine::table::{MAX_FILE_BYTES, Source, TableError};
use casebook_engine::words::counted;
use casebook_engine::{text, value};

use crate::languages;

/// From `exercises/WEEK/NAME/cases/` to the root.
const USUAL_DEPTH: usize = 4;

/// Turn a file of Exercism's canonical data into one table for each property
#[derive(clap::Args)]
pub struct Import {
    /// A canonical-data.json
    file: PathBuf,
    /// The folder for the tables, such as an exercise's cases/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Require each error's message. Without this, any error meets a case that expects one
    #[arg(long)]
    keep_errors: bool,
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        let language = languages::DEFAULT;
        let shown = files::shown(&self.file);
        let text = text::read(&self.file, MAX_FILE_BYTES).with_context(|| format!("cannot read {shown}"))?;
        let source = Source::new(shown, text);
        let root = value::parse(&source.text).and_then(|root| value::Value::parse(&source.text).map(|_| root));
        let root = root.map_err(|error| {
            anyhow!("cannot import it\n{}", errors::one(&TableError::syntax(&source, error, language.conventions())))
        })?;
        let data = canonical::read(&root, &source)?;
        let schema = schema_from(&self.out);
        let credit = format!(
            "From the canonical data for `{}` in exercism/problem-specifications, by Exercism, under the MIT licence.",
            data.exercise
        );
        let properties = convert::distinct(data.cases.iter().map(|case| case.property));
        let mut tables = Vec::new();
        for (property, function) in properties.iter().zip(language.identifiers(&properties)) {
            let cases: Vec<_> = data.cases.iter().filter(|case| case.property == *property).collect();
            let head = [("$schema", &*schema), ("description", &credit), ("function", &function)];
            let table = convert::table(language, &head, &cases, &source.text, self.keep_errors);
            let path = self.out.join(format!("{function}.json"));
            let is_free = path.symlink_metadata().is_err() || text::with_lf(&files::read_text(&path)?) == table.text;
            ensure!(is_free, "{} exists already, and differs; nothing was written", files::shown(&path));
            ensure!(table.text.len() <= MAX_FILE_BYTES, "the table for `{function}` would be past the size limit");
            tables.push((path, function, cases.len(), table));
        }
        for (path, function, count, table) in tables {
            if !path.exists() {
                files::write(&path, &table.text)?;
            }
            let call = language.signature(&function, &table.parameters);
            println!("{}: {} for `{call}`", files::shown(&path), counted(count, "case"));
            table.notes.iter().for_each(|note| println!("  note: {note}"));
        }
        if data.superseded > 0 {
            println!("left out {}", counted(data.superseded, "superseded case"));
        }
        Ok(Exit::Done)
    }
}

fn schema_from(out: &Path) -> String {
    let out = files::resolved(out);
    let course = CourseFile::find(&out).ok().flatten();
    let depth = course.map_or(USUAL_DEPTH, |(root, _)| out.components().count() - root.components().count());
    format!("{}harness/table.schema.json", "../".repeat(depth))
}
