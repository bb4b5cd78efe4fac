//! What a hunt found, for a reader or for a program.

use std::collections::BTreeMap;

use casebook_course::exit::Exit;
use casebook_engine::report::{BAD, GOOD, NOTICE, STRONG, visible};
use casebook_engine::words::counted;
use serde::Serialize;

use super::class::{StudentLine, StudentResult};
use super::confirm::Finding;
use super::confirm::Found;
use super::corpus::Tally;
use super::questions::ShownQuestion;
use super::search::Search;
use super::shown::ShownFinding;
use std::collections::BTreeSet;

pub(crate) const MOST_QUESTIONS: usize = 5;

#[derive(Default, Serialize)]
pub struct Report {
    format: u32,
    exercise: String,
    seed: u64,
    inputs: usize,
    functions: Vec<Tally>,
    findings: Vec<ShownFinding>,
    pub(crate) questions: Vec<ShownQuestion>,
    /// The findings rest on these, which the contract has to say.
    #[serde(skip)]
    clauses: BTreeSet<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub students: Option<Vec<StudentLine>>,
    /// Without a download, this counts the variants that survived the tables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) survivors: Option<usize>,
    /// This counts the proposals that are taken as right.
    #[serde(skip)]
    pub proposals: usize,
    pub(crate) new_cases: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) full_marks_lost: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) marks_changed: Option<usize>,
    pub written: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// This says whether the machine kept anything from being run.
    #[serde(skip)]
    pub(crate) is_incomplete: bool,
}

impl Report {
    pub(crate) fn of(search: &Search, seed: u64, Found { findings, questions, .. }: &Found) -> Self {
        let Search { reference, corpus, suspects, .. } = search;
        let shown = |(number, finding): (usize, &Finding)| {
            ShownFinding::of(number, reference.name(finding.generated.function), finding, suspects)
        };
        Self {
            format: 1,
            exercise: reference.exercise.home.name.clone(),
            seed,
            inputs: corpus.inputs(),
            functions: corpus.tallies.clone(),
            findings: (1..).zip(findings).map(shown).collect(),
            questions: questions.iter().map(|question| question.shown(search)).collect(),
            clauses: findings.iter().flat_map(|finding| finding.clauses.clone()).collect(),
            warnings: corpus.warnings.clone(),
            ..Self::default()
        }
    }

    pub fn exit(&self) -> Exit {
        let has_found = !self.findings.is_empty() || !self.questions.is_empty();
        if self.is_incomplete && !has_found { Exit::CouldNotRun } else { Exit::differs_if(has_found) }
    }

    pub fn render(&self) -> String {
        let mut out: String = self.findings.iter().map(|finding| format!("{}\n", finding.text)).collect();
        out.extend(self.questions.iter().take(MOST_QUESTIONS).map(|question| format!("{}\n", question.text)));
        let name = &self.exercise;
        let inputs = counted(self.inputs, "input");
        let is_hunted = |line: &StudentLine| !matches!(line.result, StudentResult::FailsCases | StudentResult::NotRun);
        out += &match (self.findings.len(), &self.students) {
            (0, Some(lines)) if !lines.iter().any(is_hunted) => {
                format!("{STRONG}{name}{STRONG:#}: no submission was hunted")
            }
            (0, _) if !self.questions.is_empty() => format!("{STRONG}{name}{STRONG:#}: no finding from {inputs}"),
            (0, _) => format!("{STRONG}{name}{STRONG:#}: {GOOD}no difference on {inputs}{GOOD:#}"),
            (count, _) => format!("{STRONG}{name}{STRONG:#}: {BAD}{}{BAD:#} from {inputs}", counted(count, "finding")),
        };
        if !self.questions.is_empty() {
            out += &format!(", and {NOTICE}{}{NOTICE:#}", counted(self.questions.len(), "open question"));
        }
        out += &format!(" (seed {})\n", self.seed);
        for Tally { function, made, fitted_types, from_the_class, inputs, covered } in
            self.functions.iter().filter(|tally| tally.made > 0)
        {
            let assumed =
                if inputs < fitted_types { format!(", and {}% were used", inputs * 100 / made) } else { String::new() };
            out += &format!(
                "  {function}: of {made} inputs made, {}% fitted the types{assumed}; {covered} are like your own, or allowed\n",
                fitted_types * 100 / made
            );
            if *from_the_class > 0 {
                out += &format!("    {from_the_class} of them are from the students' own valid cases\n");
            }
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
        out += &self.what_to_answer();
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
                out += &format!(
                    "wrote {}\nnext: read each case against the contract, and sharpen its `why`{then}\n",
                    self.written.join(" and ")
                );
            }
        }
        if self.new_cases > 0 && !self.clauses.is_empty() {
            out += "Students can be held only to what the contract says. Put this in the README, if it is not there:\n";
            out.extend(self.clauses.iter().map(|clause| format!("  {}\n", visible::line(clause))));
        }
        out
    }

    fn what_to_answer(&self) -> String {
        let Some(first) = self.questions.first() else { return String::new() };
        let rest = match self.questions.len().saturating_sub(MOST_QUESTIONS) {
            0 => String::new(),
            count => format!("{} not shown; `--format json` has them all.\n", counted(count, "further question")),
        };
        let id = visible::line(&first.id);
        format!("{rest}No question costs a mark. To answer one, add `--answer {id}=yes`, or `=no`.\n")
    }
}
fn tally(lines: &[StudentLine]) -> String {
    let count = |fate| lines.iter().filter(|line| line.result == fate).count();
    let counts = [
        (StudentResult::Differs, "with a difference"),
        (StudentResult::DependsOnAnswer, "depending on an answer"),
        (StudentResult::NoDifference, "with none"),
        (StudentResult::FailsCases, "failing a case already"),
        (StudentResult::NotRun, "not run"),
    ];
    let counts = counts.iter().filter(|(fate, _)| count(*fate) > 0);
    let counts: Vec<_> = counts.map(|(fate, words)| format!("{} {words}", count(*fate))).collect();
    let mut by_note = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        if let Some(note) = line.note.lines().next() {
            by_note.entry(note).or_default().push(&*line.student);
        }
    }
    let notes = by_note.iter().map(|(note, students)| format!("{}: {note}", students.join(", ")));
    let notes = notes.map(|note| format!("    {}\n", visible::line(&note)));
    format!("  {}: {}\n{}", counted(lines.len(), "student"), counts.join(", "), notes.collect::<String>())
}
