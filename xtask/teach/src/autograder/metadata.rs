//! Reads when a submission came, from Gradescope's `submission_metadata.json`.

use std::path::Path;

use anyhow::{Context, Result};
use casebook_course::files;
use jiff::Timestamp;
use serde_json::Value;

use crate::formats::time::Time;
use crate::intake::Student;

/// Gives `student` the submission's time, and any extension that one of its authors has on Gradescope.
pub(crate) fn add_times(student: &mut Student, path: &Path) -> Result<()> {
    let metadata: Value =
        serde_json::from_str(&files::read_text(path)?).with_context(|| format!("cannot read {}", path.display()))?;
    let time = |text: &Value| text.as_str()?.parse::<Timestamp>().ok();
    let created =
        time(&metadata["created_at"]).with_context(|| format!("{} does not say when the work came", path.display()))?;
    student.time = Some(Time::Instant(created));
    let usual = time(&metadata["assignment"]["due_date"]);
    let users = metadata["users"].as_array().into_iter().flatten();
    let latest = users.filter_map(|user| time(&user["assignment"]["due_date"])).max();
    student.extended_to = latest.filter(|own| Some(*own) > usual).map(Time::Instant);
    Ok(())
}
