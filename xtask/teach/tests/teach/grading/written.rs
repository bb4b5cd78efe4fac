//! Answers and predictions among what was handed in.

use casebook_teach::intake::WrittenWork;

use super::desk::*;

fn written(files: &[(&str, &[u8])]) -> (WrittenWork, String) {
    let desk = Desk::new();
    files.iter().for_each(|(path, bytes)| _ = desk.write(format!("class/ann/{path}"), bytes));
    let class = desk.hand_in("bo", GOOD).class("class").unwrap();
    (desk.handed_in(&class, &class.students[0]).written, desk.found(&class).remove(0))
}

#[test]
fn answers_are_found_however_they_were_saved() {
    let wide: Vec<_> = "\u{feff}Weil ö\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for name in ["answers.md", "Answers (1).md", "answers.md.txt", &format!("{EXERCISE}/answers.md")] {
        let (found, _) = written(&[(WORK, GOOD.as_bytes()), (name, &wide)]);
        assert_eq!(
            (found.answers, found.others, found.lack),
            (vec![(name.to_owned(), "Weil ö\n".to_owned())], vec![], None)
        );
    }
}

#[test]
fn staff_are_told_where_else_they_may_be() {
    let (found, work) = written(&[(WORK, GOOD.as_bytes()), ("answers.md", QUESTIONS.as_bytes()), ("mine.docx", b"PK")]);
    assert_eq!(
        (&*found.lack.unwrap(), found.others, &*work),
        ("answers.md is as it was handed out.", vec!["mine.docx".to_owned()], "ann: good")
    );
    assert_has(
        &written(&[(WORK, UNTOUCHED.as_bytes()), ("answers.md", GOOD.as_bytes())]).1,
        "answers.md may be the work",
    );
}

#[test]
fn a_replaced_document_is_told_from_the_first() {
    let hashes = |pdf: &[u8]| written(&[(WORK, GOOD.as_bytes()), ("answers.pdf", pdf)]).0.others_sha256;
    assert_ne!(hashes(b"%PDF one"), hashes(b"%PDF two"));
    assert_eq!(hashes(b"%PDF one"), hashes(b"%PDF one"));
}
