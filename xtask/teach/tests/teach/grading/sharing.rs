//! Pairs and groups.

use super::desk::*;
use super::week::*;

const CANVAS: &str =
    "Student,ID,SIS Login ID,Lab (1)\n\"Sample, Ann\",101,ann,\n\"Sample, Bo\",102,bo,\n\"Sample, Cy\",103,cy,\n";

#[test]
fn a_moodle_groups_members_get_its_mark() {
    let book = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 11,Ann,Submitted,Team 1,,12
Participant 12,Bo,Submitted,Team 11,,12
Participant 13,Cy,Submitted,Team 1,,12
Participant 14,Dee,No submission,Team 2,,12
";
    let download = ["Team 1_12_assignsubmission_file/repaired.rs", "Team 11_14_assignsubmission_file/repaired.rs"];
    let adjust =
        "student,exercise,score,change,reason\nTeam 1,answers,2,,\nTeam 11 (14),answers,1,,\nCy,,,-50%,absent\n";
    let week = Week::of(
        &format!("{NO_DEADLINE}[by_hand]\nanswers = 2\n"),
        &download,
        &[("book.csv", book), ("adjust.csv", adjust)],
    );
    let upload = "Identifier,Full name,Grade\nParticipant 11,Ann,10\nParticipant 12,Bo,9\nParticipant 13,Cy,5\n";
    assert_eq!(week.unwrap().upload(), upload);
}

#[test]
fn a_partner_gets_the_work_and_its_lateness() {
    let download = ["sampleann_LATE_101_1_repaired.rs", "samplecy_103_3_notes.txt"];
    let adjust = "student,with,extension_days\nbo,sampleann,\nsamplecy,101,\nbo,,1\n";
    let week = Week::of(LAB, &download, &[("book.csv", CANVAS), ("adjust.csv", adjust)]).unwrap();
    assert_eq!(
        week.upload(),
        CANVAS.replace("ann,\n", "ann,7.2\n").replace("bo,\n", "bo,8\n").replace("cy,\n", "cy,7.2\n")
    );
    assert_eq!(
        week.desk.found(&week.class),
        ["Sample, Bo (102): good", "sampleann (101): good", "samplecy (103): good"]
    );
    assert_has(
        &week.staff_files.notes.concat(),
        "samplecy (103) shares the work of sampleann (101), so what they handed in is not graded",
    );
}

#[test]
fn an_unclear_partner_is_refused() {
    let download = ["sampleann_101_1_repaired.rs", "samplecy_103_3_repaired.rs"];
    for (rows, complaint) in [
        ("bob,sampleann", "`bob` is not one student of the gradebook"),
        ("bo,nobody", "no submission from `nobody`"),
        ("sampleann,101", "names another student"),
        ("samplecy,sampleann\nbo,samplecy", "shares the work of `sampleann (101)`"),
        ("bo,samplecy\nsamplecy,sampleann", "name one owner"),
        ("bo,samplecy\nbo,sampleann", "already with someone else"),
    ] {
        let files = [("book.csv", CANVAS), ("adjust.csv", &format!("student,with\n{rows}\n"))];
        assert_has(&Week::of(LAB, &download, &files).err().unwrap(), complaint);
    }
}

/// The work is 4 days late.
fn teams(adjust: &str) -> Result<Week, String> {
    let book = "\
Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)
Participant 1,Ann,Submitted - Extension granted until: 7 February 2027 23:59,Blue,,10,9 February 2027 13:00
Participant 2,Bo,Submitted,Blue,,10,9 February 2027 13:00
Participant 8,Cy,No submission,Red,,10,-
Participant 9,Dee,No submission,Red,,10,-
";
    Week::of(LAB, &["Blue_8_assignsubmission_file/repaired.rs"], &[("book.csv", book), ("adjust.csv", adjust)])
}

#[test]
fn a_number_of_both_a_group_and_a_student_is_refused() {
    for rows in ["8,7,", "8,,Bo"] {
        let said = teams(&format!("student,extension_days,with\n{rows}\n")).err().unwrap();
        assert_has(&said, "adjust.csv:2: `8` could be `Blue (8)` or `Cy (8)`");
    }
    assert_eq!(teams("student,extension_days\nBlue (8),7\nCy (8),1\n").unwrap().lines(), ["Ann (1) 8", "Bo (2) 8"]);
}

#[test]
fn a_shared_extension_never_shortens_a_students_own() {
    let lines = |rows: &str| teams(&format!("student,extension_days,with\n{rows}\n")).unwrap().lines();
    assert_eq!(lines("Blue,1,"), ["Ann (1) 6.4", "Bo (2) 5.6"]);
    assert_eq!(lines("Blue,3,"), ["Ann (1) 7.2", "Bo (2) 7.2"]);
    assert_eq!(lines("Ann,1,\nCy,,Ann"), ["Ann (1) 5.6", "Bo (2) 4.8", "Cy (8) 5.6"]);
    assert_eq!(lines("Cy,,Ann"), ["Ann (1) 6.4", "Bo (2) 4.8", "Cy (8) 6.4"]);
}

#[test]
fn a_partner_of_a_groups_member_gets_that_members_rows() {
    let adjust =
        "student,exercise,score,extension_days,with,reason\nCy,,,,Bo,\nBo,doubling,9,5,,kind\nBlue,doubling,3,,,poor\n";
    let week = teams(adjust).unwrap();
    let given = &week.totals()[2].decisions;
    assert_eq!((given.parts[0].score.as_ref().unwrap().score, given.extension_days), (9.0, Some(5.0)));
    assert_has(&teams("student,with\nCy,Bo\nDee,Cy\n").err().unwrap(), "shares the work of `Bo (2)`");
    assert_has(&teams("student,with\nCy,Bo\nBo,Ann\n").err().unwrap(), "name one owner");
}

const PAIR: [&str; 2] = ["ann_101_1_repaired.rs", "bo_102_2_repaired.rs"];

#[test]
fn a_mark_for_work_that_is_set_aside_does_not_stand_in_silence() {
    let lab = format!("{LAB}[by_hand]\nanswers = 2\n");
    let sheet = |bo: &str| format!("student,exercise,score\nann (101),answers,2\nbo (102),answers,{bo}\n");
    let week = |bo, adjust| Week::of(&lab, &PAIR, &[("out/by-hand.csv", &sheet(bo)), ("adjust.csv", adjust)]);
    assert_has(&week("0", "student,with\nbo,ann\n").err().unwrap(), "by-hand.csv:3: bo (102) now shares");
    assert_eq!(week("", "student,with\nbo,ann\n").unwrap().lines(), ["ann (101) 10", "bo (102) 10"]);
    let meant = week("", "student,with,exercise,score\nbo,ann,,\n102,,answers,1\n").unwrap();
    assert_eq!(meant.lines(), ["ann (101) 10", "bo (102) 9"]);
    assert_has(&meant.staff_files.notes.concat(), "adjust.csv:3: bo (102) now shares");
}

#[test]
fn a_change_that_is_written_for_each_of_a_pair_counts_once() {
    let changes = |more: &str| {
        let rows = "student,exercise,change,with,comment\nbo,,,ann,\nann,doubling,-10%,,Ann: no notes\nbo,doubling,-10%,,Bo: no notes\n";
        Week::of(LAB, &PAIR, &[("adjust.csv", &format!("{rows}{more}"))]).unwrap().totals()[1].decisions.parts[0]
            .changes
            .len()
    };
    assert_eq!([changes(""), changes("bo,doubling,-10%,,Bo: rude\n")], [1, 2]);
}

#[test]
fn a_slip_invents_no_partner() {
    let said = Week::of(LAB, &PAIR, &[("adjust.csv", "student,with\nboo,ann\n")]).err().unwrap();
    assert_has(&said, "there is no submission from `boo`");
    let roster = "identifier,github_username\ns1,ann\ns2,bo\ns3,cy\n";
    let files = [("roster.csv", roster), ("adjust.csv", "student,with\nS3,s1\n")];
    let week = Week::of(LAB, &["lab-ann/repaired.rs", "lab-bo/repaired.rs"], &files).unwrap();
    assert_eq!(week.lines(), ["s1 8", "s2 8", "s3 8"]);
}
