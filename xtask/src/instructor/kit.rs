//! The sources of an exercise that students get. Handouts hold them, and submissions are built in them.

use anyhow::{Context, Result, anyhow, ensure};
use casebook::exercise::Exercise;
use casebook::shape::{CANDIDATE, REPAIRED};
use casebook::{sources, text};

use super::syntax;
use crate::build::{Built, Recipe, Site, Trusted};
use crate::course::{Course, Entry};
use crate::tree::{self, Tree};

pub struct Kit {
    /// All that is compiled, but for `repaired`.
    pub frame: Tree,
    /// `repaired` as students get it: a copy of `candidate`.
    pub start: Tree,
    pub worked_repair: Tree,
    /// The near misses.
    pub withheld: Vec<String>,
}

impl Kit {
    /// Starts from the files that the compiler read, so no stray file is among them.
    pub fn of(course: &Course, entry: &Entry, exercise: &Exercise, built: &Built, recipe: &Recipe) -> Result<Self> {
        let name = entry.name();
        let withheld: Vec<_> = exercise.shape.near_misses().map(str::to_owned).collect();
        let (mut frame, mut worked_repair) = (Tree::new(), Tree::new());
        for (path, bytes) in tree::read(&course.root, built.sources(course, entry)?)? {
            if entry.is_in_module(&path, REPAIRED) {
                worked_repair.insert(path, bytes);
            } else if !withheld.iter().any(|near_miss| entry.is_in_module(&path, near_miss)) {
                frame.insert(path, bytes);
            }
        }
        for path in frame.keys().filter(|path| path.ends_with(".rs")).cloned().collect::<Vec<_>>() {
            let text = text::with_lf(&tree::text_of(&frame, &path)?);
            let modules = if path == recipe.library_source { &withheld[..] } else { &[] };
            let mut text = syntax::without_modules_and_tests(&path, &text, modules)?;
            if path == recipe.test_source {
                let proposals: Vec<_> = exercise.shape.proposals.iter().map(String::as_str).collect();
                text =
                    syntax::with_implementations(&path, &text, &[&[CANDIDATE], &proposals[..], &[REPAIRED]].concat())?;
                text = syntax::with_proposals(&path, &text, &proposals)?;
            }
            frame.insert(path, format!("{}\n", text.trim_end()).into());
        }
        for (path, source) in
            frame.iter().filter(|(path, _)| exercise.shape.proposals.iter().any(|it| entry.is_in_module(path, it)))
        {
            let is_alone = syntax::mentions(&String::from_utf8_lossy(source), REPAIRED) == 0;
            ensure!(
                is_alone,
                "the proposal in {path} names `{REPAIRED}`, which in a handout is the student's own code"
            );
        }
        let renamed = |path: &str| sources::twin(path, &entry.path(""), CANDIDATE, REPAIRED);
        let candidate = frame.iter().filter(|(path, _)| entry.is_in_module(path, CANDIDATE));
        let start: Tree = candidate.map(|(path, bytes)| (renamed(path), bytes.clone())).collect();
        ensure!(
            !start.is_empty() && !worked_repair.is_empty() && exercise.shape.position(CANDIDATE).is_some(),
            "{name} needs both `{CANDIDATE}` and `{REPAIRED}`, each a file or a folder in src/"
        );
        let mut kit = Self { frame, start, worked_repair, withheld };
        kit.keep_only_what_is_compiled(&*Trusted::scratch(course, entry)?, recipe)
            .with_context(|| format!("{name} cannot be given to students"))?;
        let hidden = exercise.tables.iter().filter(|table| table.hidden).map(|table| table.source.path.clone());
        for secret in hidden.chain([entry.path("NOTES.md")]) {
            ensure!(!kit.frame.contains_key(&secret), "{name} cannot be given to students: its code includes {secret}");
        }
        Ok(kit)
    }

    /// Drops what only the repair or a near miss read.
    fn keep_only_what_is_compiled(&mut self, site: &dyn Site, recipe: &Recipe) -> Result<()> {
        let cause = "without its near misses, and with `repaired` a copy of `candidate`, it does not compile";
        recipe.check(site, &[&self.frame, &self.start])?.map_err(|errors| anyhow!("{cause}\n\n{errors}"))?;
        let used: Vec<_> = recipe.files_read(site)?.iter().map(|path| tree::name_in(&site.sources(), path)).collect();
        self.frame.retain(|path, _| used.contains(path));
        Ok(())
    }
}
