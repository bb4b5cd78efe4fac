//! The list of what belongs in a handout.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::embedded::Embedded;
use anyhow::{Result, ensure};
use casebook_course::build::Built;
use casebook_course::course::{Course, Entry};
use casebook_course::run::Run;
use casebook_course::tree::{self, Tree};
use casebook_course::{bundle, files, handed_out, parallel, progress};
use casebook_engine::declarations::CANDIDATE;
use casebook_engine::exercise::{Exercise, Scope};
use casebook_engine::home::{COURSE_FORMAT, CourseFile, HandedOut};
use casebook_engine::report::diagnosis;
use casebook_engine::runner::Purpose;
use casebook_engine::{table, text};

use super::{leaks, left_out, own_table, readme, starter, workspace};
use crate::languages::rust::student_sources::other_systems;
use crate::languages::rust::{manifests, syntax};
use crate::languages::{self, StudentSources};
use crate::marking::OwnMark;
use crate::questions;

#[derive(Default)]
pub struct Contents {
    /// All but the course file.
    pub tree: Tree,
    pub exercises: BTreeMap<String, HandedOut>,
    /// For the trial alone.
    pub worked_repairs: Tree,
    /// On what the author may not mean to hand out.
    pub notes: Vec<String>,
}

struct Part {
    files: Tree,
    entry: HandedOut,
    worked_repair: Tree,
    notes: Vec<String>,
}

impl Contents {
    pub fn gather(course: &Course, entries: &[&Entry], tools: Embedded) -> Result<Self> {
        let built = Built::of(course, entries)?;
        let bar = progress::bar("gathering", entries.len());
        let parts =
            parallel::map(entries, parallel::processors(), |entry| part(course, entry, &built).inspect(|_| bar.inc(1)));
        let has_own_cases = parts.iter().flatten().any(|part| part.entry.own_table.is_some());
        let mut contents = Self { tree: workspace::of(course, entries, has_own_cases, tools)?, ..Self::default() };
        contents.tree.extend(shared_crates(course, &built)?);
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

    pub fn course_file(&self) -> CourseFile {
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
    let recipe = crate::languages::rust::recipe(built, entry)?;
    let student_sources = languages::of(&entry.home).student_sources(course, entry, &ready, built)?;
    let mut notes = leaks::look_for(entry, exercise, &student_sources)?;
    if !exercise.declarations.is_apart(CANDIDATE) {
        starter::require_its_own(course, entry, &student_sources, &recipe)?;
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
    let main = entry.path(manifests::MAIN);
    if !exercise.declarations.programs.is_empty() && root.join(&main).is_file() {
        let text = text::with_lf(&files::read_text(&root.join(&main))?);
        files.insert(main.clone(), syntax::without_modules_and_tests(&main, &text, &[])?.into());
    }
    files.insert(entry.path("Cargo.toml"), manifests::handed_out(entry, exercise)?.into());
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
    let externs = |for_tests| {
        recipe.externs.iter().filter(|used| used.only_for_tests == for_tests).map(|used| used.name.clone()).collect()
    };
    let entry = HandedOut {
        path: entry.path(""),
        withheld,
        hidden_cases: exercise.cases(Scope::All).len() - public.len() - own.map_or(0, |model| model.cases.len()),
        own_table: own.map(|table| table.source.path.clone()),
        answers: answers.map(|(path, _)| path),
        proposals: exercise.declarations.proposals.clone(),
        sources,
        dependencies: externs(false),
        test_dependencies: externs(true),
    };
    Ok(Part { files, entry, worked_repair, notes })
}

/// Without their tests, which may quote an answer.
fn shared_crates(course: &Course, built: &Built) -> Result<Tree> {
    let mut files = tree::read(&course.root, built.shared_sources()?)?;
    files.extend(other_systems::modules(&course.root, &files)?);
    for path in files.keys().cloned().collect::<Vec<_>>() {
        let text = || tree::text_of(&files, &path).map(|it| text::with_lf(&it).to_string());
        let edited = match path.rsplit('/').next() {
            Some("Cargo.toml") => manifests::shared(&path, &text()?)?,
            // A file that is only ever included may hold a bare expression.
            _ if path.ends_with(".rs") && text()?.contains("test") => {
                format!("{}\n", syntax::without_modules_and_tests(&path, &text()?, &[])?.trim_end())
            }
            _ => continue,
        };
        files.insert(path, edited.into());
    }
    Ok(files)
}

/// The public tables, and the fixtures that they use.
fn public_data(exercise: &Exercise) -> impl Iterator<Item = PathBuf> {
    let tables = exercise.tables.iter().filter(|table| !table.hidden);
    tables.flat_map(|table| table.fixtures.iter().chain([&table.source.path])).map(|path| exercise.home.root.join(path))
}
