//! What a student wrote for staff to read: answers and predictions.

use casebook_course::handed_out::MAX_ANSWERS_BYTES;
use casebook_course::record::{PREDICTIONS, Predictions};
use casebook_engine::{hash, text};

use super::exercise::ExerciseToFind;
use super::names;
use super::place;
use super::submission::{File, Submission};
use serde::{Deserialize, Serialize};

const MOST_COPIES: usize = 10;
const MOST_HASHED: usize = 20;
const MOST_BYTES_HASHED: usize = 16 << 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WrittenWork {
    /// Each different copy of the file is here, with its path in the submission.
    pub answers: Vec<(String, String)>,
    /// This says why there are no answers, if some were asked for.
    pub lack: Option<String>,
    pub predictions: Option<Predictions>,
    /// These other files came too, and the answers may be in them.
    pub others: Vec<String>,
    /// These are the others' hashes, sorted. Past the limits, a size stands in.
    pub others_sha256: Vec<String>,
}

/// Takes out of `files` the predictions, and answers that were not touched. Others may hold the repair too.
pub(crate) fn take(submission: &Submission, files: &mut Vec<&File>, exercise: &ExerciseToFind) -> WrittenWork {
    let mut written = WrittenWork::default();
    let mut has_blank = false;
    let read = |file: &File| {
        let bytes = submission.read(file, MAX_ANSWERS_BYTES).ok()?;
        Some(text::with_lf(&text::decode_lossy(&bytes)))
    };
    files.retain(|file| {
        if is_named(file, PREDICTIONS)
            && let Some(found) = read(file).and_then(|text| serde_json::from_str::<Predictions>(&text).ok())
        {
            written.predictions =
                written.predictions.take().or((found.exercise == exercise.home.name).then_some(found));
            return false;
        }
        let asked =
            exercise.answers.as_ref().filter(|(name, _)| is_named(file, name) && written.answers.len() < MOST_COPIES);
        let Some(((_, questions), text)) = asked.and_then(|asked| Some((asked, read(file)?))) else { return true };
        let is_blank = text.split_whitespace().eq(questions.split_whitespace());
        has_blank |= is_blank;
        if !is_blank && written.answers.iter().all(|(_, other)| *other != text) {
            written.answers.push((file.path.clone(), text));
        }
        !is_blank
    });
    written.lack = exercise.answers.as_ref().filter(|_| written.answers.is_empty()).map(|(name, _)| match has_blank {
        true => format!("{name} is as it was handed out."),
        false => format!("No {name} of up to {} MiB came with it.", MAX_ANSWERS_BYTES >> 20),
    });
    written
}

impl WrittenWork {
    pub(crate) fn name_others(&mut self, submission: &Submission, files: &[&File], exercise: &ExerciseToFind) {
        let is_own = |file: &&&File| {
            submission.as_handed_out(file).is_none()
                && !place::is_of_the_course(&file.path, exercise)
                && !names::is_by_product(&file.path)
        };
        let is_unshown = |file: &&&File| self.answers.iter().all(|(shown, _)| *shown != file.path);
        let others: Vec<_> = files.iter().filter(is_own).filter(is_unshown).collect();
        for (at, file) in others.into_iter().enumerate() {
            let bytes = (at < MOST_HASHED).then(|| submission.read(file, MOST_BYTES_HASHED).ok()).flatten();
            self.others_sha256.push(bytes.map_or_else(|| format!("{} bytes", file.item.size), |it| hash::sha256(&it)));
            self.others.push(file.path.clone());
        }
        self.others_sha256.sort();
    }
}

/// Notepad adds `.txt`.
fn is_named(file: &File, name: &str) -> bool {
    let own = file.path.rsplit('/').next().unwrap_or_default();
    [own, &names::without_copy_number(own), own.trim_end_matches(".txt")].iter().any(|it| it.eq_ignore_ascii_case(name))
        && !names::is_by_product(&file.path)
}
