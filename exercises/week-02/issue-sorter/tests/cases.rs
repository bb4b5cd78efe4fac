use issue_sorter::tools::{Refusal, Repository, Tools};
use issue_sorter::{Answer, Issue};
use serde::{Deserialize, Serialize};

casebook::harness! {
    use issue_sorter::{
        candidate, invented_test, first_match, own_verdict, any_case, sorted_tests, early_review, asks_late, repaired
    } as subject;

    fn sort_issue(issue: Issue, repository: Repository, budget: usize) -> Result<Logged, Refusal> {
        let mut tools = Tools::new(repository, budget);
        let answer = subject::sort_issue(&issue, &mut tools)?;
        Ok(Logged { answer, calls: tools.into_log() })
    }

    assume sort_issue = |input: Input| has_each_path_once(&input.repository.files);
}

/// An answer with the calls that it cost, as the tools logged them.
#[derive(Serialize)]
struct Logged {
    #[serde(flatten)]
    answer: Answer,
    calls: Vec<String>,
}

#[derive(Deserialize)]
struct Input {
    repository: Manifest,
}

#[derive(Deserialize)]
struct Manifest {
    files: Vec<Listed>,
}

#[derive(Deserialize, PartialEq)]
struct Listed {
    path: String,
}

fn has_each_path_once(files: &[Listed]) -> bool {
    files.iter().enumerate().all(|(position, file)| !files[..position].contains(file))
}
