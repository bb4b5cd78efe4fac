//! `update` and `reset` never lose a student's written answers.

use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, WORK, edition, update};
use super::has;
use super::reset::reset;

const ANSWERS: &str = "exercises/week-01/doubling/answers.md";
const MINE: &str = "Why?\r\nBecause of größe.\r\n";

fn asking(folder: &str, name: &str, questions: &str) -> Files {
    edition(&[(folder, &[("src/repaired.rs", "n * n\n"), (name, questions)])])
}

fn student() -> Folder {
    Folder::holding(&asking(DOUBLING, "answers.md", "Why?\n")).write(ANSWERS, MINE).clone()
}

#[test]
fn they_follow_the_file_and_new_questions_are_put_beside_them() {
    for (folder, name) in
        [(DOUBLING, "answers.md"), (DOUBLING, "essay.md"), ("exercises/week-02/doubling", "answers.md")]
    {
        let student = student();
        let new = Folder::holding(&asking(folder, name, "Why not?\n"));
        has(&update(&student, &new).unwrap(), "its questions have changed");
        assert_eq!(student.read(format!("{folder}/{name}")), MINE);
        assert_eq!(student.read(format!("backups/new-questions-1/{folder}/{name}")), "Why not?\n");
        has(&update(&student, &new).unwrap(), "nothing is new");
        assert_eq!(student.read(format!("{folder}/{name}")), MINE);
    }
}

#[test]
fn reset_keeps_them_and_brings_back_a_lost_file() {
    let student = student();
    has(&reset(student.write(WORK, "n + n"), "doubling").unwrap(), "kept your answers");
    assert_eq!([student.read(ANSWERS), student.read(WORK)], [MINE, "n * n\n"]);
    reset(student.remove(ANSWERS), "doubling").unwrap();
    assert_eq!(student.read(ANSWERS), "Why?\n");
}

#[test]
fn they_are_backed_up_if_the_exercise_no_longer_asks() {
    let student = student();
    update(&student, &Folder::holding(&edition(&[(DOUBLING, &[("src/repaired.rs", "n * n\n")])]))).unwrap();
    assert_eq!(student.read(format!("backups/update-1/{ANSWERS}")), MINE);
}
