//! `cargo xtask add-case`.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use casebook_course::exit::Exit;
use casebook_course::student::add_case::{self, NewCase};

/// Add a case to your own table: see what your code answers, and say what the contract requires
///
/// A PART is a parameter, or a path into one, such as `size` or `entries/0/score`. A VALUE is JSON. A text needs its
/// double quotes only for escapes, such as `\n`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct AddCase {
    exercise: String,
    /// A name for the case, which says what it shows
    id: String,
    /// The whole input
    #[arg(long, value_name = "VALUE", group = "source", conflicts_with = "like", allow_hyphen_values = true)]
    input: Option<String>,
    /// Start from the input of this case
    #[arg(long, value_name = "CASE", group = "source")]
    like: Option<String>,
    /// One part of the input. It can be repeated
    #[arg(long, value_name = "PART=VALUE", group = "source", value_parser = part_and_value)]
    set: Vec<(String, String)>,
    /// One part, or the whole input, from a file of text or a .json file. It can be repeated
    #[arg(long, value_name = "[PART=]FILE", group = "source")]
    file: Vec<String>,
    /// What the contract says, so that you are not asked
    #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
    expect: Option<String>,
}

fn part_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(part, value)| (part.to_owned(), value.to_owned())).ok_or("it is like `size=3`")
}

impl AddCase {
    pub fn run(self) -> Result<Exit> {
        let file = |text: &String| {
            let (part, path) = text.split_once('=').unwrap_or(("", text));
            (part.to_owned(), PathBuf::from(path))
        };
        let new = NewCase {
            id: self.id,
            like: self.like,
            values: self.input.map(|whole| (String::new(), whole)).into_iter().chain(self.set).collect(),
            files: self.file.iter().map(file).collect(),
            answer: self.expect,
        };
        let added_to = add_case::run(&self.exercise, &new)?;
        println!("{}", added_to.as_ref().map_or("no case was added".to_owned(), |path| format!("added to {path}")));
        Ok(Exit::differs_if(added_to.is_none()))
    }
}
