//! Times, as platforms write them in many languages.

use casebook_teach::formats::time::Time;

use super::week::*;

/// Gives the local time that `text` is read as, or nothing.
fn read(text: &str) -> String {
    if let Time::At(time) = Time::read(text) { time.to_string() } else { String::new() }
}

#[test]
fn a_time_is_read_in_any_language() {
    for text in [
        "Friday, 5 February 2027, 11:59 PM",
        "Friday, February 5, 2027, 11:59\u{202f}PM",
        "Freitag, 5. Februar 2027, 23:59",
        "vendredi 5 fe\u{301}vrier 2027, 23:59",
        "viernes, 5 de febrero de 2027, 23:59",
        "sexta-feira, 5 de fevereiro de 2027 às 23:59",
        "piątek, 5 lutego 2027, 23:59",
        "perjantai, 5. helmikuuta 2027, 23:59",
        "пятница, 5 февраля 2027, 23:59",
        "2027. február 5., péntek, 23:59",
        "Feb 5, 2027 1159 PM",
        "2027-02-05-23-59-00",
        "2027-02-05 23:59",
        "2027-02-05T23:59",
        "5 de febrero de 2027 1159 p. m.",
        "5 de febrero de 2027 1159 p.\u{a0}m",
        "2027年2月5日 星期五 23:59",
        "2027年2月5日 下午 1159",
        "2027年 2月 5日(金曜日) 23:59",
        "2027년 2월 5일 금요일 오후 11:59",
    ] {
        assert_eq!(read(text), "2027-02-05T23:59:00", "{text}");
    }
    for text in ["Freitag, 5. Februar 2027, 09:05", "5. Februar 2027 um 9:05 Uhr", "5 de febrero de 2027 905 a. m."] {
        assert_eq!(read(text), "2027-02-05T09:05:00", "{text}");
    }
    assert_eq!(
        ["Dec 5, 2026 1205 AM", "Dec 5, 2026 1205 PM", "Mar 5, 2026 905 AM", "5 sept. 2026, 9:05"].map(read),
        ["2026-12-05T00:05:00", "2026-12-05T12:05:00", "2026-03-05T09:05:00", "2026-09-05T09:05:00"]
    );
}

#[test]
fn a_tuesday_is_not_taken_for_march() {
    for text in ["mar., 5 ene. 2027, 23:59", "mar. 5 janv. 2027, 23:59", "mar 5 gen 2027, 23:59"] {
        assert_eq!(read(text), "2027-01-05T23:59:00", "{text}");
    }
    assert_eq!(read("mar., 9 mar. 2027, 23:59"), "2027-03-09T23:59:00");
}

#[test]
fn what_is_not_certain_is_not_read() {
    for text in [
        "05/02/2027 23:59",
        "5.2.27 23:59",
        "5 Feb 27 23:59",
        "30 Feb 2027 10:00",
        "5 Feb 2027",
        "46423.99",
        "2027年2月5日 午後 0:30",
        "5 februari 2027 1149 n.m.",
        "5 Feb 2027 11:49 CH",
        "Feb 5, 2027 1359 PM",
        "Monday, 5 February 2027, 23:59",
        "mar., 5 xyz. 2027, 23:59",
        // It is October in Croatian, and November in Polish.
        "5 listopada 2027, 23:59",
        // It is the name of a zone both in America and in the Philippines.
        "5 February 2027, 20:30 PST",
        "5 February 2570, 20:30",
    ] {
        assert_eq!(Time::read(text), Time::Unreadable(text.to_owned()));
    }
}

#[test]
fn a_time_with_an_offset_is_set_against_the_deadlines_own() {
    for (time, total) in [
        ("5 February 2027, 23:30 UTC", "7.2"),
        ("5 February 2027, 22:30 GMT", "8"),
        ("2027-02-05T23:30:00Z", "7.2"),
        ("2027-02-05T22:59:59.500Z", "8"),
        ("2027-02-05 20:30-08", "7.2"),
        ("5 February 2027, 8:30 PM -0800", "7.2"),
        ("6 February 2027, 4:00 UTC+5:30", "8"),
        ("2027-02-06 00:30+02:00", "8"),
        ("5 February 2027, 20:30 PST", "review"),
    ] {
        let book = format!("Identifier,Full name,Grade,Last modified (submission)\nParticipant 1,Ann,,\"{time}\"\n");
        let week = Week::of(LAB, &["Ann_1_assignsubmission_file/repaired.rs"], &[("book.csv", &book)]).unwrap();
        assert_eq!(week.lines(), [format!("Ann (1) {total}")], "{time}");
    }
}
