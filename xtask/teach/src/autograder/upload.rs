//! The zip that Gradescope builds its image from: two scripts, and a course of one exercise.

use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result};
use casebook_course::course::Course;
use casebook_course::exit::Exit;
use casebook_course::handed_out::LOCK_FILE;
use casebook_course::tree::{self, Tree};
use casebook_course::{bundle, files};
use casebook_engine::exercise::Scope;
use casebook_engine::home::COURSE_FILE;
use casebook_engine::report::NOTICE;
use casebook_rust::Toolchain;
use clap::ValueEnum;

use super::{Container, has_secrets, time_limit};
use crate::embedded::Embedded;
use crate::languages::rust::manifests;
use crate::marking::{Grader, Marker, Scale};
use crate::questions;
use crate::sandbox::{Isolation, Sandbox};

#[derive(clap::Args)]
pub struct Upload {
    #[arg(long, value_name = "NAME")]
    exercise: String,
    #[arg(long, value_name = "ZIP", value_parser = bundle::zip_name)]
    out: PathBuf,
    #[command(flatten)]
    scale: Scale,
    #[command(flatten)]
    container: Container,
}

impl Upload {
    pub fn run(self, tools: Embedded) -> Result<Exit> {
        let course = Course::here()?;
        course.require_original("autograder")?;
        let entry = course.entry(&self.exercise)?;
        let scale = self.scale;
        let sandbox = |isolation| Sandbox::new(isolation, Toolchain::of(&course.root)?, &[], &[]);
        // Only the instructor's own code is run here, so a machine without a sandbox will do.
        let sandbox = sandbox(Isolation::Landlock).or_else(|_| sandbox(Isolation::None))?;
        let memory = self.container.container_mb;
        let most = self.container.for_a_case();
        let grader = Grader { most_memory_mb: Some(most), ..Grader::new(&course, &[entry], sandbox, scale)? };
        let marker = Marker::prepare(&grader, entry)?;
        marker.prove().with_context(|| {
            format!("a trial of grading failed, in which a case got at most {most} MB; see `--container-mb`")
        })?;

        let named = marker.table_hashes.keys().map(String::as_str).chain([COURSE_FILE, LOCK_FILE]);
        let paths = named.map(|path| course.root.join(path));
        let paths = paths.chain(grader.built.all_sources(entry)?).chain(grader.built.shared_sources()?);
        let mut copy = tree::read(&course.root, paths)?;
        copy.extend(questions::asked_by(entry)?.map(|(name, questions)| (entry.path(&name), questions.into())));
        copy.extend(tools.tools().map(|(path, text)| (path.to_owned(), text.into())));
        let own = entry.path("Cargo.toml");
        let text_of = |path: &str| files::read_text(&course.root.join(path));
        copy.insert("Cargo.toml".to_owned(), manifests::root(&text_of("Cargo.toml")?, &[entry.path("")])?.into());
        copy.insert(own.clone(), manifests::exercise(&own, &text_of(&own)?)?.into());
        let mut upload: Tree = copy.into_iter().map(|(path, bytes)| (format!("course/{path}"), bytes)).collect();

        let version = grader.sandbox.toolchain.version.split(' ').nth(1).context("rustc gave no version")?;
        let scoring = scale.scoring.to_possible_value().context("the scoring rule has no name")?;
        let flags = format!("--scoring {} --max-score {} --container-mb {memory}", scoring.get_name(), scale.max_score);
        for (name, script) in [("setup.sh", include_str!("setup.in")), ("run_autograder", include_str!("run.in"))] {
            // Cargo allows no quote in a package's name.
            let script =
                script.replace("@EXERCISE@", entry.name()).replace("@VERSION@", version).replace("@RULES@", &flags);
            upload.insert(name.to_owned(), casebook_engine::text::with_lf(&script).into());
        }
        files::write(&self.out, bundle::zipped(&upload)?)?;
        println!(
            "wrote {}. It holds the answers to {}: upload it to Gradescope, and nowhere else",
            files::shown(&self.out),
            entry.name()
        );
        let exercise = marker.exercise();
        if exercise.cases(Scope::All).into_iter().any(|at| exercise.case(at).limits.memory_mb == most) {
            println!(
                "{NOTICE}note{NOTICE:#}: a case gets at most {most} MB, to fit a container of {memory} MB; if you give the autograder more, say so with `--container-mb`"
            );
        }
        if grader.sandbox.isolation == Isolation::None {
            println!(
                "{NOTICE}note{NOTICE:#}: the worked repair could not be tried in the sandbox here; Gradescope tries it there when it builds the autograder"
            );
        }
        println!("{}", time_limit::advice(exercise, has_secrets(exercise)));
        Ok(Exit::Done)
    }
}
