//! Writes the status as JUnit XML, which CI servers read.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::row::State;
use super::survey::Survey;

pub fn render(survey: &Survey) -> Result<String> {
    let mut report = Report::new("casebook");
    for row in &survey.exercises {
        let mut suite = TestSuite::new(row.name.as_str());
        if let Some(error) = &row.error {
            suite.add_test_case(case(&row.name, &format!("{}::build", row.name), NonSuccessKind::Error, Some(error)));
        }
        if row.state == State::NotStarted {
            let name = format!("{}::started", row.name);
            let words = row.state.words().to_owned();
            suite.add_test_case(case(&row.name, &name, NonSuccessKind::Failure, Some(&words)));
        }
        for test in &row.tests {
            suite.add_test_case(case(&row.name, &test.name, NonSuccessKind::Failure, test.failure.as_ref()));
        }
        report.add_test_suite(suite);
    }
    if !survey.errors.is_empty() {
        let mut suite = TestSuite::new("course");
        let errors = survey.errors.join("\n");
        suite.add_test_case(case("course", "course::every-exercise-runs", NonSuccessKind::Error, Some(&errors)));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn case(class: &str, name: &str, kind: NonSuccessKind, fault: Option<&String>) -> TestCase {
    // XML has no way to write these two, and the library drops only control characters.
    let legal = |text: &str| text.replace('\u{fffe}', "\\u{fffe}").replace('\u{ffff}', "\\u{ffff}");
    let status = fault.map_or_else(TestCaseStatus::success, |fault| {
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(legal(fault.lines().next().unwrap_or_default())).set_description(legal(fault));
        status
    });
    let mut case = TestCase::new(legal(name), status);
    case.set_classname(class);
    case
}
