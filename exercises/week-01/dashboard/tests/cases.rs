use dashboard::Build;
use serde::Deserialize;

casebook::harness! {
    use dashboard::{candidate, helper_only, repaired} as subject;

    fn dashboard(builds: Vec<Build>) { subject::dashboard(&builds) }
    fn status_label(raw: String) { subject::status_label(&raw) }

    check count_agrees_with_rows = count_agrees_with_rows;
}

/// The part of a dashboard that the check reads.
#[derive(Deserialize)]
struct Shown {
    rows: Vec<ShownRow>,
    failed: usize,
}

#[derive(Deserialize)]
struct ShownRow {
    id: i64,
    label: String,
}

/// Whatever the builds were, a dashboard must not contradict itself.
fn count_agrees_with_rows(_builds: Vec<Build>, shown: Shown) -> Vec<String> {
    let mut ids = Vec::new();
    for ShownRow { id, label } in shown.rows {
        if label == "failed" {
            ids.push(id);
        }
    }
    if ids.len() == shown.failed {
        return Vec::new();
    }
    vec![format!("`failed` is {}, but the rows labelled failed have the ids {ids:?}", shown.failed)]
}
