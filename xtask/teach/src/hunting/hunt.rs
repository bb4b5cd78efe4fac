//! One hunt, from an exercise and its suspects to a report.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use casebook_course::build::{Built, Ready};
use casebook_course::course::{Course, Entry};
use casebook_course::run::Run;
use casebook_course::{files, parallel};
use casebook_engine::declarations::REPAIRED;
use casebook_engine::report::{self, visible};
use casebook_engine::table::Targets;
use casebook_engine::words::counted;

use super::answers::{self, Answer, Answers, Standing};
use super::authors_code::{AuthorsCode, run_the_repair};
use super::class::HuntedClass;
use super::corpus::{self, Corpus};
use super::faults::add_faults_of_the_repair;
use super::inputs::Literals;
use super::questions::ShownQuestion;
use super::reference::Reference;
use super::report::MOST_QUESTIONS;
use super::report::Report;
use super::search::Search;
use super::suspect::Suspect;
use super::table::NewTables;
use crate::authoring::variants::{self, excuses};
use crate::intake::Class;
use crate::languages;
use crate::marking::{Examiner, Grader, Marks, Scale, Scoring};
use crate::sandbox::Isolation;
use crate::sandbox::settings::SandboxSettings;

const INPUTS: usize = 3000;
/// Each input of a program starts a process for every submission.
const INPUTS_FOR_A_PROGRAM: usize = 300;

pub struct HuntOptions {
    pub exercise: String,
    /// Without a download, the suspects are the variants that survive the audit.
    pub submissions: Option<PathBuf>,
    /// The hunt tries this many new inputs, or else its usual number.
    pub inputs: Option<usize>,
    pub seed: u64,
    /// The findings are written as a new table of this name.
    pub write: Option<String>,
    /// Each holds a question's id, or `all`.
    pub answers: Vec<(String, Answer)>,
    /// In a terminal, this puts a question to the author. It gives no answer if they leave it open.
    pub ask: Option<fn(&str) -> Option<Answer>>,
    pub sandbox: SandboxSettings,
}

/// A hunt whose exercise has been seen to be as declared.
struct Hunt<'a> {
    options: &'a HuntOptions,
    code: &'a AuthorsCode<'a>,
    /// This is a build of that code.
    ready: &'a Ready,
    reference: Reference<'a>,
    /// The literals of these sources go into new inputs.
    sources: Vec<String>,
    table: Option<PathBuf>,
}

/// Hunts one exercise. It changes no mark.
pub fn hunt(course: &Course, options: &HuntOptions) -> Result<Report> {
    course.refuse_handout("hunt")?;
    let entry = course.entry(&options.exercise)?;
    let table = options.write.as_deref().map(|table| NewTables::path(&entry.home.dir, table)).transpose()?;
    let built = Built::of(course, &[entry])?;
    let ready = built.require_ready(entry)?;
    ensure!(
        !ready.exercise.declarations.functions.is_empty(),
        "{} has only ordinary tests, which take no input, so there is nothing to hunt with",
        entry.name()
    );
    Run::quick(&ready)?.require_as_declared("it was not hunted")?;
    let download = options.submissions.as_deref().map(files::resolved);
    let sandbox = options.sandbox.sandbox(course, download.as_deref().as_slice())?;
    let code = AuthorsCode::new(course, entry, &built, &ready, &sandbox)?;
    let ready = Ready { exercise: ready.exercise.clone(), runnable: code.build()? };
    let run = run_the_repair(&ready)?;
    let mut sources = Vec::new();
    for path in built.sources(entry)? {
        if path.to_string_lossy().ends_with(entry.home.conventions.extension) {
            sources.push(files::read_text(&path)?);
        }
    }
    let reference = Reference::of(&ready.runnable, &run);
    let hunt = Hunt { options, code: &code, ready: &ready, reference, sources, table };
    let mut report = match &options.submissions {
        Some(download) => hunt.among_students(course, entry, download)?,
        None => hunt.alone(course, entry, &built)?,
    };
    if sandbox.isolation == Isolation::None {
        let risk = match download {
            Some(_) => "a submission could have read the answers",
            None => "your code met made-up inputs with all your own rights",
        };
        report.warnings.push(format!("run without a sandbox: {risk}"));
    }
    Ok(report)
}

impl Hunt<'_> {
    fn alone(&self, course: &Course, entry: &Entry, built: &Built) -> Result<Report> {
        let excuses = excuses::read(entry)?;
        let mut warnings = Vec::new();
        // These run unconfined, since they meet only the tables' own inputs.
        let tried = variants::tried(course, entry, built, &self.ready.exercise).unwrap_or_else(|error| {
            warnings.push(report::plain(&format!("no variant was tried: {error:#}")));
            Vec::new()
        });
        let survivors: Vec<_> =
            tried.into_iter().filter_map(|(variant, tried)| Some((variant, tried.survivor?))).collect();
        let suspects = parallel::map(&survivors, self.options.sandbox.jobs(), |(variant, audited)| {
            let blank = excuses::Excuse::of(entry, variant);
            let excused = if excuses.iter().any(|it| it.names_the_same(&blank)) { "excused " } else { "" };
            let name = format!("the {excused}variant `{}` at {}:{}", blank.to, blank.file, variant.line);
            let confined = self.code.build_variant(variant)?.map(|runnable| (runnable, REPAIRED.to_owned()));
            let (runnable, implementation) = confined.unwrap_or_else(|| audited.clone());
            Ok(Suspect { names: vec![name], runnable, implementation, is_known_wrong: false })
        });
        let mut suspects = suspects.into_iter().collect::<Result<Vec<_>>>()?;
        let survivors = suspects.len();
        let exercise = &self.ready.exercise;
        // A student's valid case has to hold for these too, so one that is wrong after all would cost marks.
        for name in &Targets::of(&exercise.tables, &exercise.declarations).right[1..] {
            suspects.push(Suspect {
                names: vec![format!("the proposal `{name}`, which counts as right")],
                runnable: self.ready.runnable.clone(),
                implementation: (*name).to_owned(),
                is_known_wrong: false,
            });
        }
        let proposals = suspects.len() - survivors;
        suspects.extend(exercise.declarations.near_misses().map(|name| Suspect {
            names: vec![format!("the near miss `{name}`")],
            runnable: self.ready.runnable.clone(),
            implementation: name.to_owned(),
            is_known_wrong: true,
        }));
        let mut report = self.search(&suspects, None)?;
        report.survivors = Some(survivors);
        report.proposals = proposals;
        report.warnings.extend(warnings);
        Ok(report)
    }

    fn among_students(&self, course: &Course, entry: &Entry, download: &Path) -> Result<Report> {
        course.require_original("hunt")?;
        let class = Class::in_download(download, &course.root, course)?;
        let sandbox = self.options.sandbox.sandbox(course, &[&files::resolved(download)])?;
        let scale = Scale { scoring: Scoring::Repair, max_score: 100.0 };
        let grader = Grader { keeps_runnables: true, ..Grader::new(course, &[entry], sandbox, scale)? };
        let examiners = [Examiner::prepare(&grader, entry)?];
        let marks = Marks::of(&grader, &examiners, &class, self.options.sandbox.jobs())?;
        let hunted_class = HuntedClass::of(&marks);
        let mut report = self.search(&hunted_class.suspects, Some(&hunted_class))?;
        if !class.ignored.is_empty() {
            let ignored = report::some_of(&class.ignored, usize::MAX);
            report.warnings.push(format!("of no student, and ignored: {ignored}"));
        }
        Ok(report)
    }

    /// An answer changes which inputs are made, so the search is run again after any.
    fn answers_to(&self, report: &Report) -> Vec<(String, Answer)> {
        let says_no = answers::says_no_to_all(&self.options.answers);
        let answer =
            |question: &ShownQuestion| if says_no { Some(Answer::No) } else { self.options.ask?(&question.text) };
        report.questions.iter().take(MOST_QUESTIONS).filter_map(|it| Some((it.id.clone(), answer(it)?))).collect()
    }

    fn search(&self, suspects: &[Suspect], hunted_class: Option<&HuntedClass>) -> Result<Report> {
        let Self { options, ready, reference, .. } = self;
        let jobs = self.options.sandbox.jobs();
        let readme = ready.exercise.home.dir.join("README.md");
        let contract = if readme.exists() { files::read_text(&readme)? } else { String::new() };
        let literals = Literals::of(
            languages::of(&ready.exercise.home),
            &self.sources,
            &contract,
            hunted_class.map_or(&[], |hunted_class| &hunted_class.sources),
        );
        let own = hunted_class.map(HuntedClass::own_inputs).unwrap_or_default();
        let mut answers = Answers::read(&ready.exercise.home)?;
        let has_a_program = !reference.exercise.declarations.programs.is_empty();
        let wanted = options.inputs.unwrap_or(if has_a_program { INPUTS_FOR_A_PROGRAM } else { INPUTS });
        let mut given = options.answers.clone();
        let (corpus, found, mut report) = loop {
            let makers = corpus::makers(reference, &literals, options.seed)?;
            let patterns =
                makers.iter().enumerate().flat_map(|(at, it)| it.patterns.all.iter().map(move |it| (at, &it.id)));
            let ids: Vec<_> = patterns.map(|(function, id)| format!("{}/{id}", reference.name(function))).collect();
            answers.give(&given, &ids)?;
            let corpus = Corpus::gather(reference, makers, &answers, &own, wanted)?;
            let search = Search { reference, corpus: &corpus, suspects, is_a_class: hunted_class.is_some(), jobs };
            let mut found = search.run(&answers)?;
            if hunted_class.is_none() {
                add_faults_of_the_repair(&search, &mut found)?;
            }
            let report = Report::of(&search, options.seed, &found);
            given = self.answers_to(&report);
            if given.is_empty() {
                break (corpus, found, report);
            }
        };
        let sweeps = &found.sweeps;
        let tables = NewTables::of(ready, &found.findings)?;
        report.new_cases = tables.cases.len();
        report.is_incomplete =
            sweeps.iter().any(|sweep| sweep.has_failed) || hunted_class.is_some_and(HuntedClass::has_unmarked);
        report.warnings.extend(tables.warnings.clone());
        if let Some(hunted_class) = hunted_class {
            let changed = hunted_class.marks_changed(reference, &tables.cases, jobs)?;
            report.full_marks_lost = Some(changed.from_full);
            report.marks_changed = Some(changed.from_full + changed.others);
            report.students = Some(hunted_class.lines(&found));
            let faults = corpus.faults.iter().filter(|it| matches!(it.standing, Standing::Covered(_))).count();
            if faults > 0 {
                let inputs = counted(faults, "input");
                let xtask = ready.exercise.home.conventions.words.verb_command;
                let name = visible::line(&options.exercise);
                report.warnings.push(format!(
                    "the repair failed or was slow on {inputs}, which nobody was run on; see `{xtask} hunt {name}`"
                ));
            }
        } else {
            for (suspect, sweep) in suspects.iter().zip(sweeps).filter(|(suspect, _)| !suspect.is_known_wrong) {
                report.warnings.extend(sweep.note.iter().map(|note| format!("{}: {note}", suspect.names[0])));
            }
        }
        if let Some(path) = &self.table {
            report.written = tables.write(path)?.iter().map(|path| files::shown(path)).collect();
            if report.written.is_empty() {
                report.warnings.push("there is no new case, so no table was written".to_owned());
            }
        }
        Ok(report)
    }
}
