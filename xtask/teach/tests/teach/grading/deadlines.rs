//! Each student's own deadline, as a Moodle worksheet gives it.

use super::week::*;

const ENGLISH: &str = "Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,\
                       Last modified (submission),Last modified (grade)";
const GERMAN: &str = "ID,Name,Status,Beginn,Fällig,Ende,Bewertung,Höchstens,Geändert (Abgabe),Geändert (Bewertung)";
const USUAL: &str = "5 February 2027 23:59";

/// Gives the totals of students with these statuses and due dates, whose work came at noon on 8 February.
fn totals(header: &str, lab: &str, people: &[(&str, &str)], adjust: &str) -> Vec<String> {
    let mut book = format!("{header}\n");
    let mut download = Vec::new();
    for (id, (status, due)) in people.iter().enumerate() {
        book += &format!("P {id},s{id},\"{status}\",1 January 2027 00:00,{due},,,10,8 February 2027 12:00,-\n");
        download.push(format!("s{id}_{id}_assignsubmission_file/repaired.rs"));
    }
    let download: Vec<_> = download.iter().map(String::as_str).collect();
    let adjust = format!("student,extension_days,with\n{adjust}");
    let week = Week::of(lab, &download, &[("book.csv", &book), ("adjust.csv", &adjust)]).unwrap();
    week.lines().iter().map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_students_own_due_date_holds() {
    let dates = [USUAL, "", "8 February 2027 23:59", "7 February 2027 23:59", "4 February 2027 23:59", "08/02/2027"];
    for header in [ENGLISH, GERMAN] {
        let totals = totals(header, LAB, &dates.map(|due| ("Sent", due)), "");
        assert_eq!(totals, ["5.6", "5.6", "8", "7.2", "4.8", "review"], "{header}");
    }
}

#[test]
fn a_deadline_that_was_moved_in_the_assignments_file_is_not_undone() {
    let lab = LAB.replace("02-05", "02-07");
    assert_eq!(totals(ENGLISH, &lab, &[("Sent", USUAL), ("Sent", "8 February 2027 23:59")], ""), ["7.2", "8"]);
    let extended = [("Sent - Extension granted until: 6 February 2027 23:59", USUAL)];
    assert_eq!(totals(ENGLISH, &lab, &extended, ""), ["7.2"]);
}

#[test]
fn an_own_due_date_is_shared_and_no_extension_is_counted_twice() {
    let people = [("Sent", "7 February 2027 23:59"), ("Sent", USUAL)];
    assert_eq!(totals(ENGLISH, LAB, &people, "s1,,s0\n"), ["7.2", "7.2"]);
    assert_eq!(totals(ENGLISH, LAB, &people, "s0,,s1\n"), ["7.2", "5.6"]);
    for (days, total) in [(1, "7.2"), (2, "7.2"), (3, "8")] {
        assert_eq!(totals(ENGLISH, LAB, &people, &format!("s0,{days},\n"))[0], total);
    }
}

#[test]
fn an_extension_is_found_in_any_language() {
    let people = [("Abgegeben - Verlängert bis: Montag, 8. Februar 2027, 23:59", USUAL), ("Abgegeben", USUAL)];
    assert_eq!(totals(GERMAN, LAB, &people, ""), ["8", "5.6"]);
    // Nothing says which of this worksheet's dates is the deadline.
    assert_eq!(totals(&GERMAN.replace("Status", "Tila"), LAB, &people[..1], ""), ["review"]);
}

#[test]
fn work_whose_time_the_worksheet_lacks_needs_review() {
    let download = ["Ann_1_assignsubmission_file/repaired.rs"];
    let older = "Identifier,Full name,Status,Grade,Last modified (submission)\nParticipant 1,Ann,No submission,,-\n";
    for files in [&[("book.csv", older)][..], &[]] {
        assert_eq!(Week::of(LAB, &download, files).unwrap().lines(), ["Ann (1) review"]);
        assert_eq!(Week::of(NO_DEADLINE, &download, files).unwrap().lines(), ["Ann (1) 8"]);
    }
    let files = [("book.csv", older), ("adjust.csv", "student,days_late\nAnn,1\n")];
    assert_eq!(Week::of(LAB, &download, &files).unwrap().lines(), ["Ann (1) 7.2"]);
}
