//! What a hunt asks of an author, where it cannot tell whether the contract covers an input.

use casebook_course::json::Json;
use casebook_engine::declarations::REPAIRED;
use casebook_engine::hash;
use casebook_engine::report::{self, FAINT, NOTICE, STRONG, failure, visible};
use casebook_engine::runner::Observation;
use serde::Serialize;

use super::answers::MOST_DIFFER;
use super::reference::GeneratedCase;
use super::search::Search;
use super::suspect::Suspect;

const LONGEST_SHOWN: usize = 300;

pub(crate) struct Question {
    pub id: String,
    asks: String,
    /// This is the plainest input that it was raised by.
    pub generated: GeneratedCase,
    pub suspects: Vec<usize>,
    /// If it is about the repair, this is what most of the others did.
    theirs: Option<String>,
    /// The repair itself fails on such an input.
    pub fails_the_repair: bool,
}

#[derive(Serialize)]
pub(crate) struct ShownQuestion {
    pub id: String,
    function: String,
    asks: String,
    input: Json,
    /// These name students, or else variants and near misses.
    students: Vec<String>,
    #[serde(skip)]
    pub text: String,
}

impl Question {
    pub(crate) fn about_a_pattern(
        search: &Search,
        pattern: usize,
        generated: GeneratedCase,
        suspects: Vec<usize>,
    ) -> Self {
        let patterns = &search.corpus.scopes[generated.function].patterns;
        let id = format!("{}/{}", search.reference.name(generated.function), patterns.all[pattern].id);
        Self {
            id,
            asks: patterns.question(pattern),
            fails_the_repair: !generated.is_sound(),
            generated,
            suspects,
            theirs: None,
        }
    }

    pub(crate) fn about_the_repair(
        function: &str,
        generated: &GeneratedCase,
        differs: &[(usize, Observation)],
    ) -> Self {
        let outcomes: Vec<_> =
            differs.iter().map(|(_, seen)| failure::what_happened(&seen.call.outcome, None)).collect();
        Self {
            id: format!("{function}{MOST_DIFFER}{:.6}", hash::sha256(generated.case.input.to_string().as_bytes())),
            asks: "Most of the class differs from the repair here. Does the contract require what the repair does?"
                .to_owned(),
            generated: generated.clone(),
            suspects: differs.iter().map(|(it, _)| *it).collect(),
            theirs: outcomes.iter().max_by_key(|one| outcomes.iter().filter(|other| other == one).count()).cloned(),
            fails_the_repair: false,
        }
    }

    pub(crate) fn shown(&self, search: &Search) -> ShownQuestion {
        let Self { id, asks, generated, suspects, theirs, .. } = self;
        let names = suspects.iter().map(|&it| &search.suspects[it]).flat_map(|it: &Suspect| it.names.clone());
        let names: Vec<_> = self.fails_the_repair.then(|| REPAIRED.to_owned()).into_iter().chain(names).collect();
        let who = match (search.is_a_class, names.len(), theirs) {
            _ if self.fails_the_repair => "the repair itself fails there".to_owned(),
            (true, 1, _) => "1 student differs only there".to_owned(),
            (true, count, None) => format!("{count} students differ only there"),
            (true, count, Some(_)) => format!("{count} students differ"),
            (false, 1, _) => format!("{} differs there", visible::line(&names[0])),
            (false, ..) => format!("{} differ there", report::some_of(&names, 2)),
        };
        let short = |text: &str| visible::short_line(&report::plain(text).replace('\n', " "), LONGEST_SHOWN);
        let mut text =
            format!("{NOTICE}?{NOTICE:#} {STRONG}{}{STRONG:#}   {}\n", visible::line(id), visible::line(asks));
        text += &format!("  {who}, as on {}\n", short(&generated.case.input.to_string()));
        if let Some(theirs) = theirs {
            let repair = failure::what_happened(&generated.repair.call.outcome, None);
            text += &format!("  the repair: {}      most often: {}\n", short(&repair), short(theirs));
        }
        text += &format!(
            "  {FAINT}yes: add a case, and say so in the contract      no: never try such inputs again{FAINT:#}\n"
        );
        let function = search.reference.name(generated.function).to_owned();
        ShownQuestion {
            id: id.clone(),
            function,
            asks: asks.clone(),
            input: Json(generated.case.input.clone()),
            students: names,
            text,
        }
    }
}
