//! A slip in a CSV file is refused with its line, whichever file it is.

use super::desk::*;
use super::week::*;

const CLASS: [&str; 2] = ["ann/repaired.rs", "bo/repaired.rs"];
const HEADER: &str = "student,exercise,score,comment,reason";

#[track_caller]
fn refusal(name: &str, text: &str) -> String {
    Week::of(LAB, &CLASS, &[(name, text)]).err().unwrap_or_else(|| panic!("this was accepted:\n{text}"))
}

#[test]
fn an_unclosed_quote_swallows_no_row() {
    for later in [
        "ann,doubling,3,,Suspected of copying",
        "ann,doubling,3,\"Fine, mostly\",Suspected of copying",
        "ann,doubling,3,\"\",Suspected of copying",
        "ann,doubling,3,,Suspected of \"copying\"",
        "ann,doubling,3,Fine\",Suspected of copying",
        "ann,doubling,3,,Suspected of copying\"",
    ] {
        for name in ["adjust.csv", "out/by-hand.csv"] {
            for line_end in ["\n", "\r\n", "\r"] {
                let text = format!("{HEADER}\n\nbo,doubling,4,\"Good, but one mut was missing,\n{later}\n");
                let said = refusal(name, &text.replace('\n', line_end));
                assert_has(&said, &format!("{name}:3: "));
                assert_has(&said, "quote");
            }
        }
    }
}

#[test]
fn a_gradebook_and_a_roster_are_held_to_their_quotes_and_columns() {
    for (name, text) in [
        ("book.csv", "Student,ID,Lab (1)\nann,101,\n\"bo,102,\ncy,103,\n"),
        ("book.csv", "Student,ID,Quiz (2),Lab (1)\nann,101,4,\nbo,102,4,5,\n"),
        ("book.csv", "Identifier,Full name,Grade,Notes\nParticipant 1,ann,,\nParticipant 2,bo,,\"Late\n"),
        ("roster.csv", "identifier,github_username,name\ns1,ann,Ann\ns2,bo,\"Bo\ns3,cy,Cy\n"),
        ("roster.csv", "identifier,github_username\ns1,ann\nSample, Bo,bo\n"),
    ] {
        assert_has(&refusal(name, text), &format!("{name}:3: "));
    }
}

#[test]
fn a_decimal_comma_is_never_taken_for_two_cells() {
    for (header, row) in [
        (HEADER, "bo,doubling,4,5"),
        (HEADER, "bo,doubling,4,5,Good"),
        (HEADER, "bo,doubling,4,25,Good,"),
        ("student,score,reason", "bo,4,5"),
        ("student,change,comment", "bo,-12,5%"),
        ("student,exercise,score,out_of,comment", "bo,doubling,4,10,10,"),
        ("student,exercise,score,out_of,comment", "bo,doubling,4,10,10"),
        ("student,extension_days,days_late,comment", "bo,1,5,,"),
        ("student,extension_days,days_late,comment", "bo,1,5"),
    ] {
        let said = refusal("adjust.csv", &format!("{header}\n{row}\n"));
        assert_has(&said, "adjust.csv:2: ");
        assert_has(&said, "decimal point");
    }
}

#[test]
fn the_end_of_a_reason_does_not_become_a_comment() {
    for reason in ["Copied, it seems", " \"Copied, it seems\""] {
        let said = refusal("adjust.csv", &format!("student,score,reason,comment\nbo,4,{reason}\n"));
        assert_has(&said, "adjust.csv:2: ");
    }
}

#[test]
fn sound_quotes_and_commas_are_read() {
    for (rows, comment) in [
        (format!("{HEADER}\nbo,doubling,\"4,5\",\"5\",\n"), "5"),
        (format!("{HEADER}\nbo,doubling,4.5,\"Say \"\"why\"\".\nAnn, too.\" ,"), "Say \"why\".\nAnn, too."),
        (format!("{HEADER}\nbo,doubling,4.5,A 5\" disk,,,\n"), "A 5\" disk"),
        ("student;score;comment\nbo;4,5;5\n".to_owned(), "5"),
        ("student, score, reason, comment\nbo, 4.5, Kind, Good\n".to_owned(), "Good"),
    ] {
        let week = Week::of(LAB, &CLASS, &[("adjust.csv", &rows)]).unwrap();
        let given = &week.totals()[1].decisions.parts[0];
        assert_eq!(given.score.as_ref().unwrap().score, 4.5, "{rows}");
        assert_eq!(Vec::from_iter(given.comments.iter().map(|it| &*it.text)), [comment]);
    }
}
