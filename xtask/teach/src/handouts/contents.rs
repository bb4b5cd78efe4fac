//! The list of what belongs in a handout.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::run::Run;
use casebook_course::tree::{self, Tree};
use casebook_course::{bundle, handed_out, parallel, progress};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::home::{COURSE_FORMAT, CourseFile, HandedOut};
use casebook_engine::report::diagnosis;
use casebook_engine::runner::Purpose;
use casebook_engine::table;

use super::{leaks, left_out, own_table, public_tables, readme};
use crate::embedded::Embedded;
use crate::languages::{self, StudentSources};
use crate::marking::OwnMark;
use crate::questions;

#[derive(Default)]
pub(crate) struct Contents {
    /// This holds all but the course file.
    pub(crate) tree: Tree,
    pub exercises: BTreeMap<String, HandedOut>,
    /// Only the trial uses these.
    pub(crate) worked_repairs: Tree,
    /// These tell of what the author may not mean to hand out.
    pub notes: Vec<String>,
}

struct Part {
    files: Tree,
    entry: HandedOut,
    worked_repair: Tree,
    notes: Vec<String>,
}

impl Contents {
    pub(crate) fn gather(course: &Course, entries: &[&Entry], tools: Embedded) -> Result<Self> {
        let built = Built::of(course, entries)?;
        let bar = progress::bar("gathering", entries.len());
        let parts =
            parallel::map(entries, parallel::processors(), |entry| part(course, entry, &built).inspect(|_| bar.inc(1)));
        let has_own_cases = parts.iter().flatten().any(|part| part.entry.own_table.is_some());
        let tree = super::workspace::of(course, entries, &built, has_own_cases, tools)?;
        let mut contents = Self { tree, ..Self::default() };
        for week in entries.iter().filter_map(|entry| entry.home.dir.parent()) {
            contents.tree.extend(tree::read(&course.root, readme::with_pictures(week)?)?);
        }
        for (entry, part) in entries.iter().zip(parts) {
            let part = part?;
            contents.tree.insert(handed_out::originals_path(entry.name()), bundle::zipped(&part.files)?);
            contents.tree.extend(part.files);
            contents.exercises.insert(entry.name().to_owned(), part.entry);
            contents.worked_repairs.extend(part.worked_repair);
            contents.notes.extend(part.notes);
        }
        Ok(contents)
    }

    pub(crate) fn course_file(&self) -> CourseFile {
        CourseFile {
            format: COURSE_FORMAT,
            handout: Some(self.exercises.clone()),
            files: tree::content_hashes(&self.tree),
        }
    }
}

fn part(course: &Course, entry: &Entry, built: &Built) -> Result<Part> {
    let name = entry.name();
    let root = &course.root;
    let ready = built.require_ready(entry)?;
    let exercise = &ready.exercise;
    let run = Run::fresh(&ready, Scope::All)?;
    run.require_as_declared("nothing was handed out")?;
    let language = languages::of(&entry.home);
    let recipe = built.recipe(entry)?;
    let student_sources = language.student_sources(course, entry, &ready, built)?;
    let mut notes = leaks::look_for(entry, exercise, &student_sources)?;
    if !exercise.declarations.is_apart(CANDIDATE) {
        language.require_own_starter(course, entry, &student_sources, &*recipe)?;
    }
    let tests = student_sources.public_tests(exercise);
    let StudentSources { provided: mut files, start, worked_repair, mut withheld, .. } = student_sources;
    files.extend(tests);
    let public = exercise.cases(Scope::Public);
    ensure!(
        exercise.is_testing_alone() || public.iter().any(|at| exercise.case(*at).pin(CANDIDATE).is_some()),
        "the candidate of {name} fails no public case, so students would start with nothing to repair"
    );
    let sources = files.keys().cloned().collect();
    files.extend(start);
    files.extend(tree::read(root, public_data(exercise).chain(readme::with_pictures(&entry.home.dir)?))?);
    files.extend(public_tables::without_near_misses(exercise)?);
    files.extend(language.build_files(course, entry, exercise)?);
    notes.extend(table::ungraded_files(&exercise.tables, &entry.home));
    let own = exercise.own_table().map(|(position, _)| &exercise.tables[position]);
    if let Some(table) = own {
        OwnMark::prove_model(exercise, &ready.runnable.runner(Purpose::Compare))?;
        files.insert(table.source.path.clone(), own_table::empty(exercise, table)?.into());
    }
    let answers = questions::asked_by(entry)?.map(|(name, questions)| (entry.path(&name), questions));
    files.extend(answers.clone().map(|(path, questions)| (path, questions.into())));
    notes.extend(left_out::note(entry, exercise, &files));
    // The name of a near miss that only hidden cases catch would tell what those cases test.
    withheld.retain(|name| {
        diagnosis::sentence(exercise, name).is_some() || public.iter().any(|at| exercise.case(*at).pin(name).is_some())
    });
    let entry = HandedOut {
        path: entry.path(""),
        withheld,
        hidden_cases: exercise.cases(Scope::All).len() - public.len() - own.map_or(0, |model| model.cases.len()),
        own_table: own.map(|table| table.source.path.clone()),
        answers: answers.map(|(path, _)| path),
        proposals: exercise.declarations.proposals.clone(),
        language: Some(entry.home.conventions.name.to_owned()).filter(|_| !languages::rust::is_in_rust(entry)),
        adopted: entry.home.conventions.is_adopted(),
        sources,
        dependencies: language.dependencies(&*recipe, false)?,
        test_dependencies: language.dependencies(&*recipe, true)?,
    };
    Ok(Part { files, entry, worked_repair, notes })
}

/// Lists the public tables, and the fixtures that they use.
fn public_data(exercise: &Exercise) -> impl Iterator<Item = PathBuf> {
    let tables = exercise.tables.iter().filter(|table| !table.hidden);
    tables.flat_map(|table| table.fixtures.iter().chain([&table.source.path])).map(|path| exercise.home.root.join(path))
}
