//! Reads the command line of a Rust test binary, where it goes beyond what libtest-mimic takes.

use casebook_engine::words;
use libtest_mimic::{Arguments, ColorSetting, FormatSetting, Trial};

const TAKES_A_VALUE: &[&str] = &["--test-threads", "--logfile", "--skip", "--color", "--format", "-Z"];
/// Editors and CI pass these to every test binary. None could change a case's verdict, so each is taken and ignored.
const WITHOUT_EFFECT: &[&str] =
    &["--ensure-time", "--exclude-should-panic", "--fail-fast", "--force-run-in-process", "--report-time", "--shuffle"];
/// This stands for the name of a test that the filters leave out, so that libtest-mimic counts it as such.
const LEFT_OUT: &str = "\0";
/// The one `#[test]` that `harness!` writes. An editor offers to run it, and it stands for them all.
const SEEN_BY_EDITORS: &str = "casebook_runs_the_cases";

pub struct Options {
    pub arguments: Arguments,
    /// The case to run in this very process.
    pub debug: Option<String>,
    filters: Vec<String>,
    skips: Vec<String>,
}

impl Options {
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Self, String> {
        let mut passed_on = Vec::from_iter(words.next());
        let mut filters = Vec::new();
        let mut debug = None;
        let mut shows_prints = false;
        let mut is_quiet = false;
        while let Some(word) = words.next() {
            match word.as_str() {
                "--" => filters.extend(&mut words),
                "--debug" => debug = Some(words.next().unwrap_or_default()),
                flag if flag.starts_with("--debug=") => debug = flag.split_once('=').map(|(_, case)| case.to_owned()),
                "--no-capture" | "--nocapture" => shows_prints = true,
                "-q" | "--quiet" => is_quiet = true,
                "--shuffle-seed" => {
                    let _seed = words.next();
                }
                flag if WITHOUT_EFFECT.contains(&flag) || flag.starts_with("--shuffle-seed=") => {}
                flag if TAKES_A_VALUE.contains(&flag) => {
                    passed_on.push(words.next().map_or(word.clone(), |value| format!("{word}={value}")))
                }
                flag if flag.starts_with('-') => passed_on.push(word),
                _ => filters.push(word),
            }
        }
        if passed_on.iter().any(|flag| flag == "--format=junit") {
            return Err(
                "these tests cannot write JUnit; `cargo xtask status --format junit` and cargo-nextest can".to_owned()
            );
        }
        let mut arguments = if passed_on.len() > 1 { Arguments::from_iter(passed_on) } else { Arguments::default() };
        arguments.quiet = is_quiet && arguments.format.is_none();
        arguments.nocapture = shows_prints || std::env::var("RUST_TEST_NOCAPTURE").is_ok_and(|value| value != "0");
        if let (None, Ok(threads)) = (arguments.test_threads, std::env::var("RUST_TEST_THREADS")) {
            arguments.test_threads = Some(threads.parse().unwrap_or(0));
        }
        if arguments.test_threads == Some(0) {
            return Err("the number of test threads must be 1 or more".to_owned());
        }
        if filters.iter().any(|filter| filter.rsplit("::").next() == Some(SEEN_BY_EDITORS)) {
            filters.clear();
        }
        let skips = std::mem::take(&mut arguments.skip);
        if !(filters.is_empty() && skips.is_empty()) {
            arguments.skip.push(LEFT_OUT.to_owned());
        }
        Ok(Self { arguments, debug, filters, skips })
    }

    pub fn selects(&self, name: &str) -> bool {
        let matches = |pattern: &String| if self.arguments.exact { name == pattern } else { name.contains(pattern) };
        (self.filters.is_empty() || self.filters.iter().any(matches)) && !self.skips.iter().any(matches)
    }

    /// Other filters may be meant for another exercise, but a misspelt name of this one's would pass with nothing run.
    pub fn require_exact_names(&self, exercise: &str, tests: &[&str]) -> Result<(), String> {
        let is_unknown = |filter: &&String| {
            filter.split_once("::").is_some_and(|(first, _)| first == exercise) && !tests.contains(&filter.as_str())
        };
        let Some(name) = self.filters.iter().filter(|_| self.arguments.exact).find(is_unknown) else { return Ok(()) };
        let remedy = words::nearest(name, tests).map(|nearest| format!("; did you mean `{}`?", nearest.escape_debug()));
        Err(format!("there is no test `{}`{}", name.escape_debug(), remedy.unwrap_or_default()))
    }

    pub fn asks_for(&self, implementation: &str) -> bool {
        self.filters.iter().any(|filter| filter.split("::").any(|part| part == implementation))
    }

    pub fn left_out() -> Trial {
        Trial::test(LEFT_OUT, || Err("this test was filtered out".into()))
    }

    /// Says whether a tool reads stdout, in which case nothing may be added to it.
    pub fn is_read_by_a_tool(&self) -> bool {
        self.arguments.list || self.arguments.format == Some(FormatSetting::Json)
    }

    pub fn shows_prints(&self) -> bool {
        (self.arguments.nocapture || self.arguments.show_output) && !self.is_read_by_a_tool()
    }

    pub fn color(&self) -> anstream::ColorChoice {
        match self.arguments.color {
            Some(ColorSetting::Always) => anstream::ColorChoice::Always,
            Some(ColorSetting::Never) => anstream::ColorChoice::Never,
            _ => anstream::ColorChoice::Auto,
        }
    }
}
