mod batch;
mod changes;
mod excuses;
mod finder;
mod findings;
mod trial;
mod variant;
mod warnings;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use casebook::exercise::{Exercise, Scope};
use casebook::report::{self, BAD};
use casebook::runner::Purpose;
use casebook::shape::REPAIRED;
use serde::Serialize;

use self::batch::Batcher;
use self::excuses::Excuse;
use self::findings::{Finding, Findings, Flawed, Score};
use self::trial::{Fate, Trial, Tried};
use crate::build::{Built, Recipe, Toolchain};
use crate::course::{Course, Entry};
use crate::exit::Exit;
use crate::run::Run;
use crate::{parallel, progress, tree};

/// Bounds a compiler's memory, and how much is compiled again when a variant has to be left out.
const LARGEST_BATCH: usize = 100;

/// Find what the cases do not test, by running them on small wrong variants of the repair
///
/// A survivor gives exit 1. One that cannot differ from the repair can be excused, with a reason, in the
/// exercise's audit.json; each survivor is shown with the excuse to fill in.
#[derive(clap::Args)]
pub struct Audit {
    /// [default: every exercise]
    exercise: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    exercises: Vec<Findings>,
    /// Why others could not be audited.
    errors: Vec<String>,
}

impl Audit {
    pub fn run(self) -> Result<Exit> {
        let course = Course::here()?;
        course.refuse_handout("audit")?;
        let entries = course.select(self.exercise.as_deref())?;
        let (built, toolchain) = (Built::of(&course, &entries)?, Toolchain::of(&course.root)?);
        let mut report = Report { format: 1, exercises: Vec::new(), errors: Vec::new() };
        for entry in entries {
            match audit(&course, entry, &built, &toolchain) {
                Ok(findings) => {
                    if self.format == Format::Text {
                        println!("{}", findings.render());
                    }
                    report.exercises.push(findings);
                }
                Err(error) => {
                    eprintln!("{BAD}error{BAD:#}: {error:#}\n");
                    report.errors.push(report::plain(&format!("{}: {error:#}", entry.name())));
                }
            }
        }
        if self.format == Format::Json {
            println!("{}", serde_json::to_string_pretty(&report)?);
        }
        let unrun = (!report.errors.is_empty()).then_some(Exit::CouldNotRun);
        Ok(report.exercises.iter().map(Findings::exit).chain(unrun).max().unwrap_or(Exit::Done))
    }
}

fn audit(course: &Course, entry: &Entry, built: &Built, toolchain: &Toolchain) -> Result<Findings> {
    let (name, excuses) = (entry.name(), excuses::read(entry)?);
    let ready = built.require_ready(entry)?;
    let (exercise, runner) = (&ready.exercise, ready.program.runner(Purpose::Feedback));
    let run = Run::of(exercise, &runner, &exercise.slots(Scope::All))?;
    run.require_as_declared("it was not audited")?;

    let sources = tree::read(&course.root, built.sources(course, entry)?)?;
    let mut repair = sources.clone();
    repair.retain(|path, _| entry.is_in_module(path, REPAIRED));
    ensure!(!repair.is_empty(), "{name} has no src/repaired.rs or src/repaired/ to make variants of");
    let variants = variant::all(&repair)?;
    ensure!(!variants.is_empty(), "the repair of {name} holds no code to make variants of");
    // A lint that denies, say, a division by zero would take a variant out of the count.
    let recipe = Recipe::of(course, entry, built, toolchain)?.without_lints();
    let tried = try_all(exercise, &Batcher { course, entry, recipe: &recipe, sources: &sources, variants: &variants })?;
    ensure!(
        tried.iter().any(|tried| tried.fate != Fate::DoesNotCompile),
        "no variant of {name} compiles, so nothing was tested. Each is built beside the repair, so what a crate can \
         hold only once, such as an `impl` for a shared type, belongs in src/lib.rs"
    );

    let warnings = warnings::all(&run, &runner, &tried)?;
    let finding = |(variant, tried): (_, Tried)| {
        let blank = (tried.fate == Fate::Survived).then(|| Excuse::of(entry, &variant));
        let given = blank.as_ref().and_then(|blank| excuses.iter().find(|excuse| excuse.names_the_same(blank)));
        Finding {
            variant,
            fate: if given.is_some() { Fate::Excused } else { tried.fate },
            caught_by: tried.catchers.first().map(|at| exercise.case_name(*at)),
            only_hidden: tried.catchers.first().is_some_and(|at| exercise.table(*at).hidden),
            excuse: given.cloned().or(blank),
        }
    };
    let variants: Vec<_> = variants.into_iter().zip(tried).map(finding).collect();
    let is_used = |excuse: &Excuse| variants.iter().flat_map(|one| &one.excuse).any(|used| used.names_the_same(excuse));
    let flawed = warnings::catchers_of_flawed(&run).into_iter().map(|(name, catchers)| Flawed {
        name: name.to_owned(),
        caught_by: catchers.iter().map(|at| exercise.case_name(*at)).collect(),
    });
    Ok(Findings {
        name: name.to_owned(),
        excuse_file: entry.path(excuses::FILE_NAME),
        score: Score::of(&variants),
        flawed: flawed.collect(),
        stale_excuses: excuses.iter().filter(|excuse| !is_used(excuse)).cloned().collect(),
        variants,
        warnings,
    })
}

fn try_all(exercise: &Exercise, batcher: &Batcher) -> Result<Vec<Tried>> {
    let count = batcher.variants.len();
    let bar = progress::bar(&exercise.home.name, count);
    let shares = count.div_ceil(LARGEST_BATCH).max(parallel::processors().min(count.div_ceil(10)));
    let shares: Vec<Vec<_>> = (0..shares).map(|first| (first..count).step_by(shares).collect()).collect();
    let results = parallel::map(&shares, parallel::processors(), |share| -> Result<Vec<_>> {
        let mut results = Vec::new();
        for batch in batcher.compile(share.clone())? {
            let mut trial = Trial::prepare(exercise, batch.program.runner(Purpose::Feedback))?;
            for &index in &batch.members {
                results.push((index, trial.run(&batch::module(index))?));
                bar.inc(1);
            }
        }
        bar.inc((share.len() - results.len()) as u64);
        Ok(results)
    });
    let mut tried = vec![Tried::unrun(Fate::DoesNotCompile); count];
    for share in results {
        share?.into_iter().for_each(|(index, result)| tried[index] = result);
    }
    Ok(tried)
}
