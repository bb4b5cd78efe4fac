//! Runs clippy on a copy of an implementation, in which nothing can tell that it is clippy.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::{fs, io};

use casebook_engine::build_dir::BuildDir;
use casebook_engine::rule::Place;
use casebook_engine::tree::{Tree, name_in, stage};

use crate::Recipe;
use crate::adopted::without_tests;
use crate::recipe::{Depth, NO_LINTS, read_by};
use crate::rustc_messages::Message;
use crate::source::{Token, flattened, lex, line_at, renamed};

/// Clippy's settings are written here, among the sources.
const SETTINGS_FOLDER: &str = "casebook-clippy";
pub(super) const SETTINGS: &str = "clippy.toml";

/// Why there is no verdict on a rule.
pub(super) enum Failure {
    /// The code cannot be checked, so it does not keep the rule.
    Unchecked(String),
    Machine(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Machine(error)
    }
}

/// One of the implementation's files, without its tests.
pub(super) struct Source {
    pub text: String,
    pub tokens: Vec<Token>,
}

pub(super) struct Linter<'a> {
    pub recipe: &'a Recipe,
    pub build_dir: &'a dyn BuildDir,
    tree: &'a Tree,
    /// The implementation's files, as they are.
    pub own: Tree,
    /// Those of them that are compiled.
    pub sources: BTreeMap<String, Source>,
    /// An adopted crate's tests run it with `cfg(test)`, so code that mentions `test` is checked both ways.
    configurations: Vec<Option<&'static str>>,
}

impl<'a> Linter<'a> {
    pub(super) fn new(
        recipe: &'a Recipe,
        build_dir: &'a dyn BuildDir,
        tree: &'a Tree,
        implementation: &str,
    ) -> Result<Self, Failure> {
        let mut own = tree.clone();
        own.retain(|path, _| recipe.conventions().belongs_to(path, &recipe.folder(), implementation));
        // Any file may be included as code, whatever its name.
        let read = |bytes: &[u8]| {
            let text = without_tests(str::from_utf8(bytes).ok()?)?;
            Some(Source { tokens: lex(&text)?, text })
        };
        let mut sources = BTreeMap::new();
        let mut disguised = Tree::new();
        for (path, bytes) in &own {
            let Some(source) = read(bytes) else { continue };
            // `cfg(clippy)` would hide code, and `#[clippy::…]` change the settings. Rustc knows `miri` as a tool too.
            disguised.insert(path.clone(), renamed(&source.text, &source.tokens, "clippy", "miri").into());
            sources.insert(path.clone(), source);
        }
        stage(tree, &build_dir.sources())?;
        stage(&disguised, &build_dir.sources())?;
        let mentions_test = |source: &Source| flattened(&source.tokens).iter().any(|token| token.name() == "test");
        let mut configurations = vec![None];
        if recipe.adopted.is_some() && sources.values().any(mentions_test) {
            configurations.push(Some("--cfg=test"));
        }
        let mut linter = Self { recipe, build_dir, tree, own, sources, configurations };
        linter.keep_what_is_compiled()?;
        Ok(linter)
    }

    fn keep_what_is_compiled(&mut self) -> Result<(), Failure> {
        let mut read = BTreeSet::new();
        for configuration in &self.configurations {
            for (mut step, unit) in self.steps(&self.recipe.toolchain.rustc()) {
                step.args(configuration);
                self.recipe.silence_lints(&mut step);
                self.compile(step)?;
                read.extend(read_by(self.build_dir, &unit)?.iter().map(|it| name_in(&self.build_dir.sources(), it)));
            }
        }
        let is_unreadable =
            |path: &&String| path.ends_with(".rs") && read.contains(*path) && !self.sources.contains_key(*path);
        if let Some(path) = self.own.keys().find(is_unreadable) {
            return Err(Failure::Unchecked(format!("the brackets in {path} nest too deeply for it to be checked")));
        }
        // A text that `include_str!` brings in is no code, though it may have words such as `in` or `while`.
        let is_a_text = |path: &str| {
            let name = format!("{}\"", path.rsplit('/').next().unwrap_or_default());
            let names_it =
                |it: &[&Token]| ["include_str", "include_bytes"].contains(&it[0].name()) && it[3].text.ends_with(&name);
            !path.ends_with(".rs") && self.sources.values().any(|it| flattened(&it.tokens).windows(4).any(names_it))
        };
        read.retain(|path| !is_a_text(path));
        self.sources.retain(|path, _| read.contains(path));
        Ok(())
    }

    /// Gives a command for each of the exercise's crates, with the name of its output files.
    fn steps(&self, program: &std::path::Path) -> Vec<(Command, String)> {
        let exists = |path: &str| self.tree.contains_key(path);
        let mut steps = Vec::new();
        for target in self.recipe.own_targets(&exists) {
            let mut step =
                self.recipe.compiler(program, self.build_dir, &target.crate_name, target.source, Depth::Types);
            self.recipe.aim(&mut step, &target, self.recipe.library_flag(self.build_dir, &exists, Depth::Types));
            steps.push((step, target.unit()));
        }
        steps
    }

    fn compile(&self, step: Command) -> Result<Vec<Message>, Failure> {
        self.recipe.compile(self.build_dir, &[], vec![step])?.map_err(|errors| {
            let first = errors.errors().first().map(|error| error.headline()).unwrap_or_default();
            Failure::Unchecked(format!("it cannot be checked, since it does not compile without its tests: {first}"))
        })
    }

    /// Runs clippy with these `flags` on each crate, and with the `settings` for a crate of that name.
    pub(super) fn run(&self, flags: &[String], settings: &dyn Fn(&str) -> String) -> Result<Vec<Message>, Failure> {
        let clippy = self.recipe.toolchain.tool("clippy-driver", "clippy").map_err(Failure::Unchecked)?;
        let mut messages = Vec::new();
        for configuration in &self.configurations {
            for (step, unit) in self.steps(&clippy) {
                let mut step = configured(step, self.build_dir, &settings(unit.trim_end_matches("-bin")))?;
                step.args(configuration).args(flags);
                messages.extend(self.compile(step)?);
            }
        }
        Ok(messages)
    }

    /// Finds the implementation's line that a message is about, if there is one.
    pub(super) fn place_of(&self, message: &Message) -> Option<Place> {
        let span = message.places().find(|span| self.own.contains_key(&span.file()))?;
        Some(self.place(&span.file(), span.line_start))
    }

    pub(super) fn place(&self, file: &str, line: usize) -> Place {
        let text = String::from_utf8_lossy(&self.own[file]);
        Place {
            file: file.to_owned(),
            line,
            text: text.lines().nth(line.saturating_sub(1)).unwrap_or_default().to_owned(),
        }
    }

    /// Gives the places of the tokens that `pick` finds in each source.
    pub(super) fn places_of(&self, pick: impl Fn(&[Token]) -> Vec<&Token>) -> Vec<Place> {
        let mut places = Vec::new();
        for (file, Source { text, tokens }) in &self.sources {
            places.extend(
                pick(tokens).iter().take(MOST_PLACES).map(|it| self.place(file, line_at(text, it.range.start))),
            );
        }
        places
    }
}

/// Finding a line takes a pass over the file, and no reader gets this far.
const MOST_PLACES: usize = 100;

/// Gives clippy these `settings` and no others. The rule's own flags then say which lints are on.
pub(super) fn configured(step: Command, build_dir: &dyn BuildDir, settings: &str) -> io::Result<Command> {
    let folder = build_dir.sources().join(SETTINGS_FOLDER);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(SETTINGS), settings)?;
    let mut clippy = Command::new(step.get_program());
    clippy.current_dir(build_dir.sources()).args(step.get_args().filter(|argument| *argument != NO_LINTS));
    clippy.envs(step.get_envs().filter_map(|(name, value)| Some((name, value?))));
    clippy.env("CLIPPY_CONF_DIR", folder).env_remove("CLIPPY_ARGS");
    Ok(clippy)
}
