//! What a student is told of their cases. No near miss is named, though a proposal is.

use casebook_engine::exercise::Exercise;
use casebook_engine::report::{self, visible};
use casebook_engine::words::counted;

use super::{OwnMark, TriedCase};

pub(crate) fn without_cases(reason: &str) -> String {
    format!("your cases: {}\n", visible::lines(&report::plain(reason)))
}

pub(crate) fn feedback(mark: &OwnMark, left_out: &[String]) -> String {
    let caught = mark.caught.len();
    let all = mark.caught.len() + mark.missed.len();
    let invalid = mark.invalid().count();
    let mut out = format!("your cases: they caught {caught} of {}", counted(all, "wrong version"));
    out += &match invalid {
        0 => ", and every case is valid\n".to_owned(),
        _ => format!(
            ", and {} {} invalid\n  Each invalid case takes one catch away, which leaves {} of {all}.\n",
            counted(invalid, "case"),
            if invalid == 1 { "is" } else { "are" },
            caught.saturating_sub(invalid)
        ),
    };
    let mut list = |label: &str, names: Vec<String>| {
        out.extend((!names.is_empty()).then(|| format!("  {label}: {}.\n", report::some_of(&names, 20))));
    };
    let ids = |holds: fn(&TriedCase) -> bool| {
        mark.cases.iter().filter(|case| holds(case)).map(|case| case.id.clone()).collect()
    };
    let catchers = mark.cases.iter().filter(|case| !case.catches.is_empty());
    list("Caught something", catchers.map(|case| format!("{} ({})", case.id, case.catches.len())).collect());
    list("Valid, but caught nothing", ids(|case| case.catches.is_empty() && case.invalid.is_none() && !case.is_unrun));
    list("Not run, since they could no longer change the mark", ids(|case| case.is_unrun));
    list("Past the number of cases that count", left_out.to_vec());
    if mark.cases.iter().flat_map(|case| &case.catches).any(|name| mark.missed.contains(name)) {
        out += "  An input that you gave several answers catches no more than its wrong answers cost.\n";
    }
    for (case, invalid) in mark.invalid() {
        let headline = visible::line(&format!("The case {} is invalid: {}.", case.id, invalid.reason));
        out += &format!("\n{}\n{}", visible::window(&headline, 0, 400), invalid.detail);
    }
    out
}

pub(crate) fn lessons(exercise: &Exercise, mark: &OwnMark) -> String {
    let sentence = |name: &str| {
        exercise.mistake_sentence(name).map_or("The course does not describe this mistake.", String::as_str)
    };
    let missed = mark.missed.iter().map(|name| match exercise.declarations.is_proposal(name) {
        true => format!("{name} is wrong. {}", sentence(name)),
        false => sentence(name).to_owned(),
    });
    let missed: String = missed.map(|line| format!("  - {}\n", visible::line(&line))).collect();
    let mut out = if missed.is_empty() { missed } else { format!("What your cases missed:\n{missed}") };
    let proposals = || exercise.declarations.proposals.iter().cloned();
    let refuted: Vec<_> = proposals().filter(|name| mark.caught.contains(name)).collect();
    let right: Vec<_> = proposals().filter(|name| !mark.caught.contains(name) && !mark.missed.contains(name)).collect();
    // An invalid case may have been meant to refute a right one.
    let accepted = if mark.invalid().count() == 0 && !mark.cases.is_empty() {
        "Right, as you found:"
    } else {
        "Right, so no valid case refutes it:"
    };
    for (label, names) in [("You rightly refuted", refuted), (accepted, right)] {
        out.extend((!names.is_empty()).then(|| format!("{label} {}.\n", names.join(", "))));
    }
    out
}
