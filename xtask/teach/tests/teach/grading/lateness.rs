//! When work came, and what that costs.

use casebook_teach::gradebooks::lateness::Basis;

use super::desk::*;
use super::week::*;

#[test]
fn each_day_begun_costs_up_to_the_most() {
    let attempts = [
        ("ann", "02-05-23-59-59"),
        ("bo", "02-06-00-00-00"),
        ("cy", "02-06-23-59-30"),
        ("dee", "02-07-00-00-00"),
        ("eli", "03-01-00-00-00"),
        ("fay", "02-08-12-00-00"),
    ];
    let names = attempts.map(|(who, when)| format!("Lab_{who}_attempt_2027-{when}_repaired.rs"));
    let files = [("adjust.csv", "student,extension_days\nfay,2\n")];
    let week = Week::of(LAB, &names.each_ref().map(String::as_str), &files).unwrap();
    assert_eq!(week.lines(), ["ann 8", "bo 7.2", "cy 7.2", "dee 6.4", "eli 4", "fay 7.2"]);
}

#[test]
fn minutes_of_grace_move_each_days_end() {
    let lab = LAB.replace("at_most", "grace_minutes = 15, at_most");
    let attempts = [("ann", "06-00-14-59"), ("bo", "06-00-15-00"), ("cy", "07-00-14-59"), ("dee", "07-00-15-00")];
    let names = attempts.map(|(who, when)| format!("Lab_{who}_attempt_2027-02-{when}_repaired.rs"));
    let week = Week::of(&lab, &names.each_ref().map(String::as_str), &[]).unwrap();
    assert_eq!(week.lines(), ["ann 8", "bo 7.2", "cy 7.2", "dee 6.4"]);

    // A flag does not say whether the work came within the grace.
    let week = Week::of(&lab, &["ann_101_1_repaired.rs", "bo_LATE_102_2_repaired.rs"], &[]).unwrap();
    assert_eq!(week.lines(), ["ann (101) 8", "bo (102) review"]);
}

#[test]
fn a_flag_alone_is_one_day() {
    let download = ["ann_LATE_101_1_repaired.rs", "bo_LATE_102_2_repaired.rs", "cy_LATE_103_3_repaired.rs"];
    let book = "Student,ID,Lab (1)\nAnn,101,\nBo,102,\nCy,103,\nDee,104,\n";
    let adjust = "student,extension_days,days_late\nbo,1,\ncy,1,4\nDee,3,\n";
    let week = Week::of(LAB, &download, &[("book.csv", book), ("adjust.csv", adjust)]).unwrap();
    assert_eq!(week.lines(), ["ann (101) 7.2", "bo (102) 8", "cy (103) 5.6"]);
    assert_eq!(week.totals()[0].lateness.basis, Basis::Flag);
    assert_has(&week.staff_files.notes.concat(), "Dee has handed in nothing yet");
}

#[test]
fn a_moodle_worksheet_has_the_times_and_its_own_extensions() {
    let book = "\
Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade),Feedback comments
Participant 11,Ann,Submitted for grading - 1 day 9 hours late,,10,\"Sunday, 7 February 2027, 9:00 AM\",-,
Participant 12,Bo,\"Submitted for grading - Extension granted until: Monday, 8 February 2027, 9:00 AM\",,10,\"Sunday, 7 February 2027, 9:00 AM\",-,Old
Participant 13,Cy,Submitted for grading,,10,07/02/2027 09:00,-,
";
    let download = ["Ann_11", "Bo_12", "Cy_13"].map(|who| format!("{who}_assignsubmission_file/repaired.rs"));
    let week = Week::of(LAB, &download.each_ref().map(String::as_str), &[("book.csv", book)]).unwrap();
    assert_eq!(week.lines(), ["Ann (11) 6.4", "Bo (12) 8", "Cy (13) review"]);
    let upload = "\
Identifier,Full name,Grade,Last modified (submission),Last modified (grade)
Participant 11,Ann,6.4,\"Sunday, 7 February 2027, 9:00 AM\",-
Participant 12,Bo,8,\"Sunday, 7 February 2027, 9:00 AM\",-
";
    assert_eq!(week.upload(), upload);
    let translated = book
        .replace("Last modified (submission)", "最后修改（提交）")
        .replace("Last modified (grade)", "最后修改（评分）");
    let other = Week::of(LAB, &download.each_ref().map(String::as_str), &[("book.csv", &translated)]).unwrap();
    assert_eq!(other.lines(), week.lines());
}

#[test]
fn only_the_latest_attempt_is_graded_and_it_cannot_hide_an_earlier_one() {
    let desk = Desk::new();
    let good = GOOD.as_bytes();
    let capped = CAPPED.as_bytes();
    let files = [
        ("101-77 - Ann Sample - Feb 5, 2027 905 AM/repaired.rs", capped),
        ("101-77 - Ann Sample - Feb 5, 2027 1005 AM/repaired.rs", good),
        ("102-77 - Bo Sample - Feb 4, 2027 905 AM - repaired.rs", good),
        ("102-77 - Bo Sample - Feb 5, 2027 905 AM - notes - final.txt", b"I forgot this."),
    ];
    desk.write("all.zip", zip_of(&files));
    let class = desk.class("all.zip").unwrap();
    let found = desk.found(&class);
    assert_eq!((&*found[0], class.students[0].earlier_attempts), ("Ann Sample (101): good", 1));
    assert_has(&found[1], "an earlier attempt may hold the work");
    let unreadable = ["1-7 - Ann - 5.2.2027 905/repaired.rs", "1-7 - Ann - 6.2.2027 905/repaired.rs"];
    assert_has(&desk.download(&unreadable).err().unwrap(), "the latest attempt of Ann (1) is not known");
}
