//! What a hunt found, for a reader or for a program.

use casebook::judge::Checked;
use casebook::outcome::Outcome;
use casebook::report::failure::{self, field};
use casebook::report::{self, BAD, GOOD, NOTICE, STRONG, diff, visible};
use casebook::runner::Observation;
use casebook::shape::REPAIRED;
use casebook::words::counted;
use serde::Serialize;

use super::class::{Fate, Line};
use super::corpus::{Corpus, Tally};
use super::reference::{Probe, Reference};
use super::search::Finding;
use super::suspect::Suspect;
use crate::exit::Exit;
use crate::json::Json;
use crate::record;

const MOST_OUTCOMES_SHOWN: usize = 3;
const MOST_NAMES_SHOWN: usize = 8;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    exercise: String,
    seed: u64,
    inputs: usize,
    functions: Vec<Tally>,
    findings: Vec<Shown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub students: Option<Vec<Line>>,
    /// Without a download: how many variants had survived the tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survivors: Option<usize>,
    /// And how many proposals that count as right.
    #[serde(skip)]
    pub proposals: usize,
    pub new_cases: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_marks_lost: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks_changed: Option<usize>,
    pub written: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether the machine kept anything from being run.
    #[serde(skip)]
    pub is_incomplete: bool,
}

#[derive(Serialize)]
struct Shown {
    function: String,
    input: Json,
    repair: Json,
    /// Students or variants, or `repaired` where the repair is at fault.
    differs: Vec<String>,
    outcomes: Vec<Alike>,
    in_doubt: bool,
    #[serde(skip)]
    text: String,
}

/// Those who did one thing.
#[derive(Serialize)]
struct Alike {
    who: Vec<String>,
    actual: Json,
}

impl Report {
    pub fn of(reference: &Reference, corpus: &Corpus, seed: u64, findings: &[Finding], suspects: &[Suspect]) -> Self {
        let shown = |(number, finding): (usize, &Finding)| {
            Shown::of(number, reference.name(finding.probe.function), finding, suspects)
        };
        Self {
            format: 1,
            exercise: reference.exercise.home.name.clone(),
            seed,
            inputs: corpus.inputs(),
            functions: corpus.tallies.clone(),
            findings: (1..).zip(findings).map(shown).collect(),
            students: None,
            survivors: None,
            proposals: 0,
            new_cases: 0,
            full_marks_lost: None,
            marks_changed: None,
            written: Vec::new(),
            warnings: corpus.warnings.clone(),
            is_incomplete: false,
        }
    }

    pub fn exit(&self) -> Exit {
        if self.findings.is_empty() && self.is_incomplete {
            Exit::CouldNotRun
        } else {
            Exit::differs_if(!self.findings.is_empty())
        }
    }

    pub fn render(&self) -> String {
        let mut out: String = self.findings.iter().map(|finding| format!("{}\n", finding.text)).collect();
        let (name, inputs) = (&self.exercise, counted(self.inputs, "input"));
        let is_hunted = |line: &Line| matches!(line.result, Fate::Differs | Fate::NoDifference);
        out += &match (self.findings.len(), &self.students) {
            (0, Some(lines)) if !lines.iter().any(is_hunted) => {
                format!("{STRONG}{name}{STRONG:#}: no submission was hunted")
            }
            (0, _) => format!("{STRONG}{name}{STRONG:#}: {GOOD}no difference on {inputs}{GOOD:#}"),
            (count, _) => format!("{STRONG}{name}{STRONG:#}: {BAD}{}{BAD:#} from {inputs}", counted(count, "finding")),
        };
        out += &format!(" (seed {})\n", self.seed);
        for Tally { function, made, fitted_types, from_the_class, inputs } in
            self.functions.iter().filter(|tally| tally.made > 0)
        {
            let assumed =
                if inputs < fitted_types { format!(", and {}% were used", inputs * 100 / made) } else { String::new() };
            out += &format!(
                "  {function}: of {made} inputs made, {}% fitted the types{assumed}\n",
                fitted_types * 100 / made
            );
            out.extend(
                (*from_the_class > 0)
                    .then(|| format!("    {from_the_class} of them are from the students' own valid cases\n")),
            );
        }
        if let Some(count) = self.survivors {
            let proposals = if self.proposals > 0 {
                format!(" {},", counted(self.proposals, "right proposal"))
            } else {
                String::new()
            };
            out += &format!(
                "  ran the repair,{proposals} and {} that the tables do not catch\n",
                counted(count, "variant")
            );
        }
        out += &self.students.as_deref().map(tally).unwrap_or_default();
        out.extend(self.warnings.iter().map(|it| format!("  {NOTICE}warning{NOTICE:#}: {}\n", visible::lines(it))));
        let cases = counted(self.new_cases, "new case");
        if let (Some(lost), Some(changed), 1..) = (self.full_marks_lost, self.marks_changed, self.new_cases) {
            out += &format!(
                "{cases} would change {}, {lost} of them from full marks. No mark was changed.\n",
                counted(changed, "mark")
            );
        }
        match (self.new_cases, self.written.is_empty()) {
            (0, _) => {}
            (_, true) => {
                out += &format!("next: add `--write hunted` to this command, to write {cases} as a hidden table\n")
            }
            (_, false) => {
                let then = if self.students.is_some() { ", then run `grade` again" } else { "" };
                out +=
                    &format!("wrote {}\nnext: read each case against the contract{then}\n", self.written.join(" and "));
            }
        }
        out
    }
}

fn tally(lines: &[Line]) -> String {
    let count = |fate| lines.iter().filter(|line| line.result == fate).count();
    let counts = [
        (Fate::Differs, "with a difference"),
        (Fate::NoDifference, "with none"),
        (Fate::FailsCases, "failing a case already"),
        (Fate::NotRun, "not run"),
    ];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(fate, _)| count(*fate) > 0)
        .map(|(fate, words)| format!("{} {words}", count(*fate)))
        .collect();
    let notes = lines.iter().filter(|line| !line.note.is_empty());
    let notes = notes.map(|line| {
        format!(
            "    {}\n",
            visible::line(&format!("{}: {}", line.student, line.note.lines().next().unwrap_or_default()))
        )
    });
    format!("  {}: {}\n{}", counted(lines.len(), "student"), counts.join(", "), notes.collect::<String>())
}

impl Shown {
    fn of(number: usize, function: &str, finding: &Finding, suspects: &[Suspect]) -> Self {
        let Finding { probe: probe @ Probe { case, repair, .. }, is_in_doubt, .. } = finding;
        let mut groups: Vec<(&Observation, Vec<String>)> = Vec::new();
        for (suspect, seen) in &finding.differs {
            let names = suspects[*suspect].names.clone();
            match groups.iter_mut().find(|(first, _)| first.call.outcome.is_like(&seen.call.outcome, &case.rules)) {
                Some((_, who)) => who.extend(names),
                None => groups.push((seen, names)),
            }
        }
        groups.sort_by_key(|(_, who)| std::cmp::Reverse(who.len()));
        let mut differs: Vec<_> = groups.iter().flat_map(|(_, who)| who.clone()).collect();
        let headline = match differs.len() {
            0 => "the repair itself fails here; mend it, or leave the input out with `assume`".to_owned(),
            _ if *is_in_doubt => {
                "most submissions agree against the repair, so it or the contract is in doubt; no case is proposed"
                    .to_owned()
            }
            1 => "1 differs from the repair".to_owned(),
            count => format!("{count} differ from the repair"),
        };
        let mut text = format!("{STRONG}{number}. {function}: {headline}{STRONG:#}\n{}", failure::input(&case.input));
        if differs.is_empty() {
            differs.push(REPAIRED.to_owned());
            text +=
                &(field("repair", &failure::what_happened(&repair.call.outcome, Some(case.limits))) + &remarks(repair));
        }
        for (seen, who) in groups.iter().take(MOST_OUTCOMES_SHOWN) {
            text += &(field("who", &report::some_of(who, MOST_NAMES_SHOWN)) + &beside(probe, seen) + &remarks(seen));
        }
        let rest: Vec<_> = groups.iter().skip(MOST_OUTCOMES_SHOWN).flat_map(|(_, who)| who.clone()).collect();
        if !rest.is_empty() {
            text += &field("who", &format!("in other ways: {}", report::some_of(&rest, MOST_NAMES_SHOWN)));
        }
        let actual = |seen: &Observation| record::actual(&seen.call.outcome, &case.rules);
        let outcomes = groups.into_iter().map(|(seen, who)| Alike { who, actual: actual(seen) }).collect();
        Self {
            function: function.to_owned(),
            input: Json(case.input.clone()),
            repair: actual(repair),
            differs,
            outcomes,
            in_doubt: *is_in_doubt,
            text,
        }
    }
}

fn beside(Probe { case, repair, .. }: &Probe, seen: &Observation) -> String {
    match (&repair.call.outcome, &seen.call.outcome) {
        (Outcome::Returns(right), Outcome::Returns(theirs)) => {
            field("output", &diff::values(["repair", "theirs"], right, theirs, &case.rules))
        }
        (right, theirs) => {
            field("repair", &failure::what_happened(right, None))
                + &field("theirs", &failure::what_happened(theirs, Some(case.limits)))
        }
    }
}

fn remarks(seen: &Observation) -> String {
    let checked = match &seen.checked {
        Checked::Problems(problems) => {
            problems.first().map(|first| field("problem", &visible::window(&visible::line(first), 0, 200)))
        }
        Checked::Outside => None,
        Checked::Broken { check, outcome } => {
            Some(field("check", &format!("`{check}` gave {}", failure::what_happened(outcome, None))))
        }
    };
    let varied = seen.another_time.as_ref().map(|other| field("also", &failure::what_happened(other, None)));
    checked.into_iter().chain(varied).collect()
}
