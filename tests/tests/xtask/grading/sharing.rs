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
    let week =
        Week::of(&format!("{LAB}[by_hand]\nanswers = 2\n"), &download, &[("book.csv", book), ("adjust.csv", adjust)]);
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
        &week.papers.notes.concat(),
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
