use std::path::{Path, PathBuf};

use anstream::{print, println};
use anyhow::{Result, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::exit::Exit;
use casebook_course::json::Format;
use casebook_course::run::Run;
use casebook_course::{files, parallel};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::report::{self, visible};
use casebook_engine::table::Targets;
use casebook_engine::words::counted;

use super::inputs::Literals;
use super::{AuthorsCode, Corpus, NewTables, Reference, Report, Roll, Search, Suspect};
use crate::authoring::variants::{self, excuses};
use crate::hunting;
use crate::intake::Class;
use crate::marking::{Grader, Marker, Marks, Scale, Scoring};
use crate::sandbox::Isolation;
use crate::sandbox::settings::SandboxSettings;

/// Look for inputs that the tables lack, on which code that meets every case is wrong
///
/// Given an exercise alone, it tries the repair and the variants that survive `audit`. Given a download too, it tries
/// the submissions that meet every case. A finding gives exit 1. No mark is changed.
#[derive(clap::Args)]
pub struct Hunt {
    exercise: String,
    /// A download, as `grade` takes
    submissions: Option<PathBuf>,
    /// How many new inputs to try
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    inputs: u32,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the findings as a new hidden table of this name
    #[arg(long, value_name = "TABLE")]
    write: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[arg(skip)]
    pub containment: SandboxSettings,
}

/// The exercise, once it has been seen to be as declared.
struct Ground<'a> {
    code: &'a AuthorsCode<'a>,
    /// This is a build of that code.
    ready: &'a Ready,
    reference: Reference<'a>,
    sources: Vec<String>,
    table: Option<PathBuf>,
}

impl Hunt {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.refuse_handout("hunt")?;
        let entry = course.entry(&self.exercise)?;
        let table = self.write.as_deref().map(|table| NewTables::path(&entry.home.dir, table)).transpose()?;
        let built = Built::of(&course, &[entry])?;
        let ready = built.require_ready(entry)?;
        ensure!(
            !ready.exercise.declarations.functions.is_empty(),
            "{} has only ordinary tests, which take no input, so there is nothing to hunt with",
            entry.name()
        );
        Run::quick(&ready)?.require_as_declared("it was not hunted")?;
        let download = self.submissions.as_deref().map(files::resolved);
        let sandbox = self.containment.sandbox(&course, download.as_deref().as_slice())?;
        let code = AuthorsCode::new(&course, entry, &built, &ready, &sandbox)?;
        let ready = Ready { exercise: ready.exercise.clone(), runnable: code.build()? };
        let run = hunting::run_the_repair(&ready)?;
        let rust = built.sources(entry)?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
        let sources = rust.map(|path| files::read_text(&path)).collect::<Result<_>>()?;
        let ground =
            Ground { code: &code, ready: &ready, reference: Reference::of(&ready.runnable, &run), sources, table };
        let mut report = match &self.submissions {
            Some(download) => self.among_students(&course, entry, &ground, download)?,
            None => self.alone(&course, entry, &built, &ground)?,
        };
        if sandbox.isolation == Isolation::None {
            let risk = match download {
                Some(_) => "a submission could have read the answers",
                None => "your code met made-up inputs with all your own rights",
            };
            report.warnings.push(format!("run without a sandbox: {risk}"));
        }
        match self.format {
            Format::Text => print!("{}", report.render()),
            Format::Json => println!("{}", serde_json::to_string_pretty(&report)?),
        }
        Ok(report.exit())
    }

    fn alone(&self, course: &Course, entry: &Entry, built: &Built, ground: &Ground) -> Result<Report> {
        let excuses = excuses::read(entry)?;
        let mut warnings = Vec::new();
        let tried = variants::tried(course, entry, built, &ground.ready.exercise).unwrap_or_else(|error| {
            warnings.push(report::plain(&format!("no variant was tried: {error:#}")));
            Vec::new()
        });
        let survivors: Vec<_> =
            tried.into_iter().filter_map(|(variant, tried)| Some((variant, tried.survivor?))).collect();
        let suspects = parallel::map(&survivors, self.containment.jobs(), |(variant, audited)| {
            let blank = excuses::Excuse::of(entry, variant);
            let excused = if excuses.iter().any(|it| it.names_the_same(&blank)) { "excused " } else { "" };
            let name = format!("the {excused}variant `{}` at {}:{}", blank.to, blank.file, variant.line);
            let confined = ground.code.build_variant(variant)?.map(|runnable| (runnable, REPAIRED.to_owned()));
            let (runnable, implementation) = confined.unwrap_or_else(|| audited.clone());
            Ok(Suspect { names: vec![name], runnable, implementation })
        });
        let mut suspects = suspects.into_iter().collect::<Result<Vec<_>>>()?;
        let survivors = suspects.len();
        let exercise = &ground.ready.exercise;
        // A student's valid case has to hold for these too, so one that is wrong after all would cost marks.
        for name in &Targets::of(&exercise.tables, &exercise.declarations).right[1..] {
            suspects.push(Suspect {
                names: vec![format!("the proposal `{name}`, which counts as right")],
                runnable: ground.ready.runnable.clone(),
                implementation: (*name).to_owned(),
            });
        }
        let mut report = self.hunt(ground, &suspects, None)?;
        report.survivors = Some(survivors);
        report.proposals = suspects.len() - survivors;
        report.warnings.extend(warnings);
        Ok(report)
    }

    fn among_students(&self, course: &Course, entry: &Entry, ground: &Ground, download: &Path) -> Result<Report> {
        course.require_original("hunt")?;
        let class = Class::in_download(download, &course.root, course)?;
        let sandbox = self.containment.sandbox(course, &[&files::resolved(download)])?;
        let scale = Scale { scoring: Scoring::Repair, max_score: 100.0 };
        let grader = Grader { keeps_programs: true, ..Grader::new(course, &[entry], sandbox, scale)? };
        let markers = [Marker::prepare(&grader, entry)?];
        let marks = Marks::of(&grader, &markers, &class, self.containment.jobs())?;
        let roll = Roll::of(&marks);
        let mut report = self.hunt(ground, &roll.suspects, Some(&roll))?;
        if !class.ignored.is_empty() {
            let ignored = report::some_of(&class.ignored, usize::MAX);
            report.warnings.push(format!("of no student, and ignored: {ignored}"));
        }
        Ok(report)
    }

    fn hunt(&self, ground: &Ground, suspects: &[Suspect], roll: Option<&Roll>) -> Result<Report> {
        let Ground { ready, reference, .. } = ground;
        let jobs = self.containment.jobs();
        let readme = ready.exercise.home.dir.join("README.md");
        let contract = if readme.exists() { files::read_text(&readme)? } else { String::new() };
        let literals = Literals::of(
            crate::languages::of(&ready.exercise.home),
            &ground.sources,
            &contract,
            roll.map_or(&[], |roll| &roll.sources),
        );
        let own = roll.map(Roll::own_inputs).unwrap_or_default();
        let corpus = Corpus::gather(reference, &literals, &own, self.inputs as usize, self.seed)?;
        let mut findings = if roll.is_none() { hunting::faults_of_the_repair(reference, &corpus)? } else { Vec::new() };
        let (differences, sweeps) =
            Search { reference, corpus: &corpus, suspects, is_a_class: roll.is_some(), jobs }.run()?;
        findings.extend(differences);
        let tables = NewTables::of(ready, &findings)?;
        let mut report = Report::of(reference, &corpus, self.seed, &findings, suspects);
        report.new_cases = tables.cases.len();
        report.is_incomplete = sweeps.iter().any(|sweep| sweep.has_failed) || roll.is_some_and(Roll::has_unmarked);
        report.warnings.extend(tables.warnings.clone());
        if let Some(roll) = roll {
            let [lost, moved] = roll.marks_changed(reference, &tables.cases, jobs)?;
            report.full_marks_lost = Some(lost);
            report.marks_changed = Some(lost + moved);
            report.students = Some(roll.lines(&findings, &sweeps));
            if !corpus.faults.is_empty() {
                let inputs = counted(corpus.faults.len(), "input");
                let name = visible::line(&self.exercise);
                report.warnings.push(format!(
                    "the repair failed or was slow on {inputs}, which nobody was run on; see `cargo xtask hunt {name}`"
                ));
            }
        } else {
            for (suspect, sweep) in suspects.iter().zip(&sweeps) {
                report.warnings.extend(sweep.note.iter().map(|note| format!("{}: {note}", suspect.names[0])));
            }
        }
        if let Some(path) = &ground.table {
            report.written = tables.write(path)?.iter().map(|path| files::shown(path)).collect();
            report
                .warnings
                .extend(report.written.is_empty().then(|| "there is no new case, so no table was written".to_owned()));
        }
        Ok(report)
    }
}
