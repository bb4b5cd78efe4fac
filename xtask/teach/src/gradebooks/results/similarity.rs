//! The graded sources, laid out for JPlag and MOSS.

use casebook_course::tree::Tree;
use casebook_engine::text;

use crate::gradebooks::file_names;
use crate::marking::Marks;

/// Gives `EXERCISE/base/FILE` and `EXERCISE/students/STUDENT/FILE`. Shared work is there once, so it cannot match
/// itself.
pub(crate) fn sources(marks: &Marks) -> Tree {
    let mut rows: Vec<_> = marks.rows.iter().collect();
    rows.sort_by_key(|(student, _)| student.sender());
    rows.dedup_by_key(|(student, _)| student.sender());
    // MOSS takes no space in a path, and takes each folder for another program.
    let names =
        file_names::for_labels(rows.iter().map(|(student, _)| student.sender().label().replace(['(', ')'], "")), "-_");
    let mut all = Tree::new();
    for (at, exercise) in marks.facts.exercises.iter().enumerate() {
        let extension = &*exercise.extension;
        let students = rows.iter().zip(&names).map(|((_, row), name)| (format!("students/{name}"), &row[at].sources));
        for (folder, sources) in students.chain([("base".to_owned(), &exercise.starter)]) {
            let code = || sources.iter().filter_map(|(path, bytes)| Some((path.strip_suffix(extension)?, bytes)));
            let stems = code().map(|(path, _)| exercise.short(path).to_owned());
            for (stem, (_, bytes)) in file_names::for_labels(stems, "-_").into_iter().zip(code()) {
                let bytes = text::decode(bytes).map_or_else(|_| bytes.clone(), String::into_bytes);
                all.insert(format!("{}/{folder}/{stem}{extension}", exercise.name), bytes);
            }
        }
    }
    all
}
