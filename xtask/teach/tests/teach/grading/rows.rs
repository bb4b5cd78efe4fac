//! A mark goes only into the row of the student who earned it.

use casebook_teach::gradebooks::gradebook::FullMarks;

use super::desk::*;
use super::gradebook::latin1;

/// Gives 7 to each of `senders`. Each `?` in `book` is an empty cell that must get it.
#[track_caller]
fn told_of(senders: &[&str], ending: &str, book: &str) -> Vec<String> {
    let desk = Desk::new();
    let paths = Vec::from_iter(senders.iter().map(|sender| format!("{sender}{ending}")));
    let class = desk.download(&Vec::from_iter(paths.iter().map(String::as_str))).unwrap();
    let filled = fill(&desk.gradebook(book.replace('?', ""), None).unwrap(), &class, &vec![Some(7.0); senders.len()]);
    assert_eq!(String::from_utf8_lossy(&filled.bytes), book.replace('?', "7"));
    told(&filled).into_iter().filter(|line| !line.contains("(no submission)")).collect()
}

const MOODLE: &str = "_assignsubmission_file/repaired.rs";

#[test]
fn a_moodle_groups_number_is_no_students() {
    let book = "\
Identifier,Full name,Status,Group,Grade,Maximum grade
Participant 11,Ann Sample,Submitted,Blue,,10
Participant 12,Bo Sample,Submitted,Red_team,,10
";
    let told = told_of(&["Red team_11", "Blue_12"], MOODLE, book);
    assert_eq!(told.len(), 1);
    assert_has(&told[0], "a group's work, and it is not clear who belongs to it: Blue (12), Red team (11)");
    // Older versions repeat the work for each member.
    let each = ["Blue-Ann Sample_11", "Red team-Bo Sample_12"];
    assert!(told_of(&each, MOODLE, &book.replace(",,", ",?,")).is_empty());
}

#[test]
fn a_moodle_id_counts_only_with_its_name() {
    let book = "\
Identifier,Full name,Status,Grade,Maximum grade
Participant 11,Ann Sample,Submitted,,10
Participant 12,Bo O'Sample,Submitted,?,10
Participant 13,\"Sample, Zoë\",Submitted,?,10
Participant 14,Dee Sample,Submitted,,10
";
    let told = told_of(&["Anna Sample_11", "Bo OSample_12", "Zoe\u{308} Sample_13", "Dee_14"], MOODLE, book);
    assert_eq!(told, ["not filled, since the row with that id has another name: Anna Sample (11), Dee (14)"]);

    let anonymous = "Identifier,Status,Grade,Maximum grade\nParticipant 11,Sent,?,10\nParticipant 12,Sent,,10\n";
    assert_has(&told_of(&["Participant_11", "Blue_12"], MOODLE, anonymous)[0], "another name: Blue (12)");
    // Some staff see the names in the worksheet, though the download has none.
    assert!(told_of(&["Participant_12", "Participant_13"], MOODLE, book).is_empty());

    let desk = Desk::new();
    let class = desk.download(&[&format!("Zoë Sample_13{MOODLE}")]).unwrap();
    assert_eq!(fill(&desk.gradebook(latin1(&book.replace('?', "")), None).unwrap(), &class, &[Some(7.0)]).count, 1);
    let cyrillic = desk.gradebook(b"Identifier,Name,Grade\nParticipant 11,\xc0\xed\xff,\n", None).unwrap();
    let class = desk.download(&[&format!("Аня_11{MOODLE}")]).unwrap();
    assert_has(&super::desk::told(&fill(&cyrillic, &class, &[Some(7.0)])).concat(), "save the worksheet as CSV UTF-8");
}

#[test]
fn a_plain_folder_is_not_matched_with_a_marker() {
    let book = "\
Identifier,Full name,Status,Marker,Grade,Maximum grade
Participant 11,Ann Sample,Submitted,Cy Sample,,10
Participant 12,Bo Sample,Submitted,,?,10
";
    assert_eq!(told_of(&["Bo Sample", "Cy Sample"], "/repaired.rs", book), ["not matched to one row: Cy Sample"]);
}

#[test]
fn locked_rows_are_left_alone() {
    for book in [
        "Identifier,Full name,Grade,Maximum grade,Grade can be changed\nP 11,Ann,3,10,No\nP 12,Bo,?,10,Yes\n",
        "Kennung,Name,Bewertung,Bestwertung,Stand,Änderbar\nT 11,Ann,3,10,Fertig,Nein\nT 12,Bo,?,10,Offen,Ja\n",
    ] {
        assert_eq!(told_of(&["Ann_11", "Bo_12"], MOODLE, book), ["left alone (locked): Ann (11)"]);
    }
}

#[test]
fn a_scale_gets_no_number() {
    for book in [
        "Identifier,Full name,Grade,Scale\nParticipant 11,Ann,,Done\n",
        "Kennung,Name,Bewertung,Skala\nTeilnehmer/in11,Ann,,\"1\n2\n3\"\n",
    ] {
        told_of(&["Ann_11"], MOODLE, book);
        assert_has(
            &Desk::new().gradebook(book, None).unwrap().fill(&[], FullMarks::Each(10.0, 1)).scale_mismatch.unwrap(),
            "a scale's",
        );
    }
}

#[test]
fn a_word_in_a_cell_stays() {
    let book = "Student,ID,Lab (1)\nAnn,101,N/A\nBo,102,complete\nCy,103,?\n";
    let told = told_of(&["ann_101", "bo_102", "cy_103"], "_9001_repaired.rs", book);
    assert_eq!(told, ["left alone (not assigned): Ann (101)", "left alone (the cell is no number): Bo (102)"]);
}

#[test]
fn a_canvas_name_that_reads_two_ways_fills_only_a_row_that_is_sure() {
    let book = "Student,ID,Lab (1)\nAdmin,1,\n\"Sample, Ann\",101,?\nBo,4567,\nCy,4568,?\nDee,9001,\nEli,12345,\n";
    let senders = ["team_1_4567_9002", "team_2_4568_9003", "sampleann_101_9001_2026", "anon_12345_9004"];
    let told = [
        "not filled, since two numbers in the file's name are students' ids: team_1 (4567)",
        "not matched to one row: anon (12345)",
    ];
    assert_eq!(told_of(&senders, "_repaired.rs", book), told);
}
