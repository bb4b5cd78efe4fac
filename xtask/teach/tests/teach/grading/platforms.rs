//! Blackboard, Brightspace and Classroom, and the feedback that goes back to each platform.

use casebook_teach::gradebooks::results::FeedbackZip;
use casebook_teach::platforms::Page;
use casebook_tests::{Files, unzipped};

use super::desk::*;
use super::week::*;

/// Each page is its student's label, or its group's positions in the class. Also gives who was left out.
fn returned(week: &Week) -> (Files, Vec<String>) {
    let totals: Vec<_> = week.totals().iter().map(|it| (it.student, it.total)).collect();
    let page = |label: String| Page { html: format!("<p>{label}"), text: label };
    let pages: Vec<_> = totals.iter().map(|(student, _)| page(student.identity.label())).collect();
    let group_page = |rows: &[usize]| Ok(page(format!("all of {rows:?}")));
    let returns = FeedbackZip::of(&totals, &pages, group_page, week.staff_files.gradebook.as_ref()).unwrap();
    (returns.zip.map(|zip| unzipped(&zip)).unwrap_or_default(), returns.left_out.into_values().flatten().collect())
}

fn files(pairs: &[(&str, &str)]) -> Files {
    pairs.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

#[test]
fn blackboard() {
    let download = [
        "Lab_1_2027_20067930_attempt_2027-02-05-10-00-00.txt",
        "Lab_1_2027_20067930_attempt_2027-02-05-10-00-00_repaired.rs",
        "Lab_1_2027_bo_sample_attempt_2027-02-04-10-00-00_repaired.rs",
        "Lab_1_2027_bo_sample_attempt_2027-02-06-10-00-00_repaired.rs",
        "Lab_1_2027_cy_attempt_2027-02-05-10-00-00.txt",
    ];
    let book = "\
\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Total [Total Pts: up to 1,010 Score] |1\"\t\"Lab 1 [Total Pts: 10 Score] |2\"
\"Sample\"\t\"Ann\"\t\"20067930\"\t\"7\"\t\"3.00\"\t\"Needs Grading\"
\"Sample\"\t\"Bo\"\t\"Bo_Sample\"\t\"8\"\t\"\"\t\"\"
\"Sample\"\t\"Cy\"\t\"cy\"\t\"9\"\t\"\"\t\"Exempt\"
";
    let week = Week::of(LAB, &download, &[("book.csv", book)]).unwrap();
    let found = week.desk.found(&week.class);
    assert_eq!(found[..2], ["20067930: good", "bo_sample: good"]);
    assert_has(&found[2], "typed into the course platform");
    let upload = "\
\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Lab 1 [Total Pts: 10 Score] |2\"
\"Sample\"\t\"Ann\"\t\"20067930\"\t\"8\"
\"Sample\"\t\"Bo\"\t\"Bo_Sample\"\t\"7.2\"
";
    assert_eq!((&*week.upload(), week.filled().scale_mismatch), (upload, None));
    assert_eq!(returned(&week).0, Files::new());

    // Alone in the download, `bo_sample` could be `sample`.
    let book = format!("{book}Other\tDee\tsample\t\t\t\n");
    let filled = Week::of(LAB, &download[3..4], &[("book.csv", &book)]).unwrap().filled();
    assert_has(&told(&filled).concat(), "not clear where the username starts");
    assert_eq!(filled.count, 0);
}

#[test]
fn a_wrapper_is_not_taken_for_an_attempt() {
    let desk = Desk::new();
    for wrapper in ["gradebook_CS1_Lab_2027-02-06-09-00-00", "2026-27 - Rust - week 1"] {
        let paths = ["ann", "bo"].map(|who| format!("{wrapper}/Lab_{who}_attempt_2027-02-05-10-00-00_repaired.rs"));
        assert_eq!(desk.found(&desk.download(&[&paths[0], &paths[1]]).unwrap()), ["ann: good", "bo: good"]);
    }
}

#[test]
fn brightspace() {
    let download = [
        "101-77 - Ann Sample - Feb 5, 2027 1149 AM/repaired.rs",
        "102-77 - Bo Sample-Test - Feb 6, 2027 105 AM - lab - 1.zip",
        "103-77 - Cy Sample - Feb 5, 2027 1149 AM - repaired.rs",
        "index.html",
    ];
    let book = "\
OrgDefinedId,Last Name,First Name,Quiz Text Grade <Text>,Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#001,Sample,Ann,x,,#
#002,Sample-Test,Bo,,,#
#003,Sample,Cy,,,#
#004,Sample,Cy,,,#
";
    let week = Week::of(LAB, &download, &[("book.csv", book)]).unwrap();
    let upload =
        "OrgDefinedId,Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n#001,8,#\n#002,7.2,#\n";
    assert_eq!((&*week.upload(), week.filled().scale_mismatch), (upload, None));
    assert_has(&told(&week.filled()).concat(), "not matched to one row: Cy Sample (103)");
    let pages = [
        ("101-77 - Ann Sample - Feb 5, 2027 1149 AM/feedback.html", "<p>Ann Sample (101)"),
        ("102-77 - Bo Sample-Test - Feb 6, 2027 105 AM - feedback.html", "<p>Bo Sample-Test (102)"),
        ("103-77 - Cy Sample - Feb 5, 2027 1149 AM - feedback.html", "<p>Cy Sample (103)"),
    ];
    assert_eq!(returned(&week).0, files(&pages));
}

#[test]
fn a_github_classroom_roster_names_students_by_their_identifier() {
    let roster = "identifier,github_username,github_id,name\ns1,Ann-Lee,1,\ns2,lee,2,\ns3,cy,3,\ns4,,,\n";
    let download =
        ["lab-1-ann-lee", "lab-1-lee", "lab-1-teacher"].map(|clone| format!("lab-1-submissions/{clone}/{WORK}"));
    let download = download.each_ref().map(String::as_str);
    let book = "Student,ID,SIS User ID,Lab (1)\nAnn,101,s1,\nBo,102,s2,\n";
    let week = Week::of(LAB, &download, &[("roster.csv", roster), ("book.csv", book)]).unwrap();
    assert_eq!(week.lines(), ["lab-1-teacher 8", "s1 8", "s2 8"]);
    assert_eq!(week.upload(), book.replace(",\n", ",8\n"));
    let notes = [
        "not in the roster, and graded under the folder's name: lab-1-teacher",
        "in the roster, with no clone: s3, s4",
    ];
    assert_eq!(week.staff_files.notes, notes);
    let said = Week::of(LAB, &[download[0], download[2]], &[("roster.csv", roster)]).err().unwrap();
    assert_has(&said, "start `lab-1-` or `lab-1-ann-`");
}

#[test]
fn feedback_for_canvas_has_the_type_of_the_upload() {
    let download = [
        "ann_101_1_notes.txt",
        "ann_101_2_submission.zip",
        "bo_LATE_102_3_repaired.rs",
        "cy_103_4_essay.pdf",
        "team_1_4567_9001_repaired.rs",
    ];
    let book = [("book.csv", "Student,ID,Lab (1)\nAnn,101,\nBo,102,\nCy,103,\nDee,4567,\n")];
    let (mut zip, left_out) = returned(&Week::of(LAB, &download, &book).unwrap());
    assert_eq!(unzipped(&zip.remove(download[1]).unwrap()), files(&[("feedback.html", "<p>ann (101)")]));
    assert_eq!(zip, files(&[(download[2], "bo (102)"), ("group_4567_9001_repaired.rs", "all of [3]")]));
    assert_eq!(left_out, ["cy (103)"]);
    let unmarked = Week::of(&format!("{LAB}[by_hand]\nanswers = 1\n"), &download, &[]).unwrap();
    assert_eq!(returned(&unmarked).0, Files::new());
}

#[test]
fn a_file_that_may_reach_others_is_the_groups_page() {
    let pages = |download: &[&str], files: &[(&str, &str)]| {
        let (zip, _) = returned(&Week::of(LAB, download, files).unwrap());
        zip.into_values().map(|page| String::from_utf8(page).unwrap()).collect::<Vec<_>>()
    };
    let download = ["ann_101_1_repaired.rs", "bo_102_2_repaired.rs", "cy_103_2_repaired.rs"];
    let book = ("book.csv", "Student,ID,Lab (1)\nAnn,101,\nBo,102,\nCy,103,\nDee,104,\n");
    assert_eq!(pages(&download, &[book]), ["ann (101)", "all of [1, 2]"]);
    // Only the export tells a student's name from a group's.
    assert_eq!(pages(&download, &[]), ["all of [0]", "all of [1, 2]"]);
    let partners = ("adjust.csv", "student,with\nDee,cy\n");
    assert_eq!(pages(&download, &[book, partners]), ["ann (101)", "all of [1, 2, 3]"]);
    let brightspace = ["7-77 - Blue - Ann Sample - Feb 5, 2027 1149 AM/repaired.rs"];
    assert_eq!(pages(&brightspace, &[]), ["<p>all of [0]"]);
}

#[test]
fn feedback_for_moodle_goes_to_members_and_never_to_a_groups_number() {
    let book = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 11,Ann_A,Submitted,Blue,,10
Participant 12,Bo,Submitted,Red,,10
";
    let download = ["Blue_12_assignsubmission_file/repaired.rs", "Gone_11_assignsubmission_file/repaired.rs"];
    let (zip, left_out) = returned(&Week::of(NO_DEADLINE, &download, &[("book.csv", book)]).unwrap());
    assert_eq!(zip, files(&[("Ann A_11_assignsubmission_file/feedback.html", "<p>Ann_A (11)")]));
    assert_eq!(left_out, ["Gone (11)"]);

    // Only Moodle's own worksheet tells a group's number from a student's.
    for books in [&[][..], &[("book.csv", "Student,ID,Lab (1)\nBlue,12,\n")]] {
        let (zip, left_out) = returned(&Week::of(NO_DEADLINE, &download, books).unwrap());
        assert_eq!(zip, Files::new());
        assert_eq!(left_out, ["Blue (12)", "Gone (11)"]);
    }
}

#[test]
fn a_students_own_file_name_does_not_choose_the_platform() {
    for name in ["lab_2027-02-05-10-00-00_final.zip", "Cy_7_assignsubmission_file_repaired.rs"] {
        let download = ["ann_101_1_repaired.rs", "bo_102_2_repaired.rs", &format!("cy_LATE_103_3_{name}")];
        let week = Week::of(LAB, &download, &[]).unwrap();
        assert_eq!(week.lines(), ["ann (101) 8", "bo (102) 8", "cy (103) 7.2"]);
        assert_eq!(returned(&week).0.len(), 3);
    }
}

#[test]
fn one_stray_entry_does_not_cost_the_class_its_feedback() {
    let download = ["Lab_al_attempt_2027-02-05-10-00-00_repaired.rs", "bo_102_2_repaired.rs", "cy_103_3_repaired.rs"];
    let (zip, left_out) = returned(&Week::of(LAB, &download, &[]).unwrap());
    assert_eq!((zip.len(), left_out), (2, vec!["al".to_owned()]));
}

#[test]
fn blackboard_usernames_may_all_start_alike() {
    let download = ["1001", "1002"].map(|id| format!("Lab_1_s_{id}_attempt_2027-02-05-10-00-00_repaired.rs"));
    let book = "Last Name,First Name,Username,Lab [Total Pts: 10 Score] |1\nA,Ann,s_1001,\nB,Bo,s_1002,\n";
    let week = Week::of(LAB, &[&download[0], &download[1]], &[("book.csv", book)]).unwrap();
    assert_eq!(week.upload(), book.replace(",\n", ",8\n"));
    assert_eq!(week.lines(), ["s_1001 8", "s_1002 8"]);
}
