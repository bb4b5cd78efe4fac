//! Turns what markers have said into rows of adjustments.

use std::collections::{BTreeSet, HashSet};

use super::book::agreed;
use super::statements::{Arrangement, GivenMark, PartOfWork};
use super::{Marking, Strays};
use crate::gradebooks::adjustments::comment::Comment;
use crate::gradebooks::adjustments::rows::Row;
use crate::gradebooks::assignment::{Assignment, AssignmentPart};
use crate::gradebooks::file_names::MARKING;
use crate::intake::Student;
use crate::marking::{Adjustment, Change};
use crate::platforms::Roster;

impl Marking {
    /// Gives the extensions and the partners, which have to be known before anyone is given their work.
    pub(crate) fn arrangement_rows(
        &self,
        students: &[Student],
        roster: Option<&Roster>,
        absent: &[Student],
        notes: &mut Vec<String>,
    ) -> Vec<Row> {
        let present: HashSet<_> = students.iter().map(|student| student.identity.label()).collect();
        let is_enrolled = |label: &str| {
            roster.is_some_and(|it| it.called(label).is_some()) || absent.iter().any(|it| it.identity.label() == label)
        };
        let mut rows = Vec::new();
        for student in self.arrangements.subjects() {
            let standing = self.arrangements.standing(student);
            let row = row_about(student, &standing);
            let is_present = present.contains(student);
            match agreed(&standing).cloned() {
                None if standing.is_empty() => {}
                None if is_present => {
                    rows.push(Row { dispute: Some(disagreement(&standing, "the extension or the partner")), ..row });
                }
                Some(Arrangement { with: Some(with), .. }) if !present.contains(&with) => {
                    let dispute = format!("their partner {with} is not in the download");
                    notes.push(format!("{}: {student}: {dispute}", row.place));
                    rows.extend(is_present.then_some(Row { dispute: Some(dispute), ..row }));
                }
                Some(Arrangement { extension_days, days_late, with }) if is_present || is_enrolled(student) => {
                    rows.push(Row { extension_days, days_late, with, ..row });
                }
                _ => notes.push(format!("{}: the extension or the partner of {student} is not used", row.place)),
            }
        }
        rows
    }

    /// Gives the marks and the comments. `notes` is told of those that are for no work or no part of this run.
    pub(crate) fn rows(&self, assignment: &Assignment, students: &[Student], notes: &mut Vec<String>) -> Vec<Row> {
        let senders: HashSet<_> = students.iter().map(|student| student.sender().label()).collect();
        let people: HashSet<_> = students.iter().map(|student| student.identity.label()).collect();
        let position = |student: &str, part: &str| assignment.position(part).filter(|_| senders.contains(student));
        let mut rows = Vec::new();
        let mut unused = Vec::new();
        for subject @ PartOfWork { student, part } in self.marks.subjects() {
            let standing = self.marks.standing(subject);
            match position(student, part) {
                _ if standing.is_empty() => {}
                Some(at) => rows.extend(self.rows_of_mark(student, at, &assignment.parts[at], &standing)),
                None => unused.push(format!("the mark of {student} for {part}")),
            }
        }
        for (marker, given) in self.comments.subjects().flat_map(|id| self.comments.standing(id)) {
            let part = given.part.as_ref().and_then(|part| position(&given.student, part));
            if part.is_none() && (given.part.is_some() || !people.contains(&given.student)) {
                unused.push(format!("a comment to {}", given.student));
                continue;
            }
            let comment = Some(Comment { text: given.text.clone(), line: given.line.clone() });
            rows.push(Row { part, comment, ..row_about(&given.student, &[(marker, given)]) });
        }
        notes.extend(
            unused.iter().map(|what| format!("{MARKING}/ keeps {what}, but this run has no such work or part")),
        );
        rows
    }

    /// Lists the marks that were given under a name which no work of `students` has.
    pub(crate) fn strays(&self, students: &[Student]) -> Strays {
        let senders: HashSet<_> = students.iter().map(|student| student.sender().label()).collect();
        let mut strays = Strays::new();
        for subject in self.marks.subjects().filter(|it| !senders.contains(&it.student)) {
            for (_, mark) in self.marks.standing(subject) {
                strays.insert((subject.part.clone(), mark.work_sha256.clone()), subject.student.clone());
            }
        }
        strays
    }

    fn rows_of_mark(
        &self,
        student: &str,
        at: usize,
        part: &AssignmentPart,
        standing: &[(&str, &GivenMark)],
    ) -> Vec<Row> {
        let row = || Row { part: Some(at), ..row_about(student, standing) };
        let Some(mark) = agreed(standing) else {
            return vec![Row { dispute: Some(disagreement(standing, "this mark")), ..row() }];
        };
        let changes = match self.changes_of(mark, part) {
            Ok(changes) => changes,
            Err(dispute) => return vec![Row { dispute: Some(dispute), ..row() }],
        };
        let markers = markers_of(standing);
        let reason = format!("marked by {}", markers.join(" and "));
        let score = mark.score.map(|score| Adjustment { score, reason });
        let first = Row { score, markers, work_sha256: Some(mark.work_sha256.clone()), ..row() };
        [first].into_iter().chain(changes.into_iter().map(|change| Row { change: Some(change), ..row() })).collect()
    }

    /// Gives the changes of a mark's items, or the reason why it needs review.
    fn changes_of(&self, mark: &GivenMark, part: &AssignmentPart) -> Result<Vec<Change>, String> {
        let worth = part.max_score;
        let is_out_of_range = mark.score.is_some_and(|score| !(0.0..=worth).contains(&score));
        if is_out_of_range || mark.has_points() && mark.out_of != worth {
            return Err(format!("it was marked out of {}, and the part is worth {worth}; mark it again", mark.out_of));
        }
        let change = |id: &String| {
            let standing = self.rubric.standing(id);
            match agreed(&standing) {
                None if standing.is_empty() => {
                    Err(format!("its item `{id}` is in no rubric here; a marker's file may be lacking"))
                }
                None => Err(disagreement(&standing, &format!("its item “{}”", standing[0].1.text))),
                Some(item) if item.out_of != worth => {
                    Err(format!("its item “{}” was for a part worth {}; save the item again", item.text, item.out_of))
                }
                Some(item) => {
                    Ok(Change { by: item.points, is_percent: false, reason: item.text.clone(), item: Some(id.clone()) })
                }
            }
        };
        mark.items.iter().map(change).collect()
    }
}

fn markers_of(standing: &[(&str, &GivenMark)]) -> Vec<String> {
    let all = standing.iter().flat_map(|(marker, mark)| mark.with.iter().map(String::as_str).chain([*marker]));
    BTreeSet::from_iter(all).into_iter().map(str::to_owned).collect()
}

fn speakers<V>(standing: &[(&str, &V)]) -> String {
    standing.iter().map(|(marker, _)| *marker).collect::<Vec<_>>().join(" and ")
}

fn disagreement<V>(standing: &[(&str, &V)], subject: &str) -> String {
    format!("{} disagree on {subject}; settle it with `mark`", speakers(standing))
}

fn row_about<V>(student: &str, standing: &[(&str, &V)]) -> Row {
    let place = format!("what {} saved in {MARKING}/", speakers(standing));
    Row { file: MARKING.to_owned(), place, student: student.to_owned(), has_scale: true, ..Row::default() }
}
