//! `update` and `reset` never lose a student's cases.

use casebook_tests::{Files, Folder};

use super::editions::{DOUBLING, WORK, edition, update};
use super::has;
use super::reset::reset;

const MINE: &str = "exercises/week-01/doubling/cases/mine.json";
const CASES: &str = "[\n  {\"id\": \"größe\", \"input\": 1.50}\n]";

fn table(most: u32, cases: &str) -> String {
    format!("{{\n\"by\": \"student\", \"max_cases\": {most},\n\"cases\": {cases}\n}}\n")
}

fn with_table(folder: &str, path: &str, most: u32) -> Files {
    edition(&[(folder, &[("src/repaired.rs", "n * n\n"), (path, &table(most, "[]"))])])
}

fn student(text: impl AsRef<[u8]>) -> Folder {
    Folder::holding(&with_table(DOUBLING, "cases/mine.json", 20)).write(MINE, text).clone()
}

#[test]
fn they_follow_the_table_wherever_it_goes_and_take_its_new_keys() {
    for (folder, path) in [
        (DOUBLING, "cases/mine.json"),
        (DOUBLING, "cases/yours.json"),
        ("exercises/week-02/doubling", "cases/mine.json"),
    ] {
        let student = student(table(20, CASES).replace('\n', "\r\n"));
        let new = Folder::holding(&with_table(folder, path, 30));
        has(&update(&student, &new).unwrap(), "kept the cases written for doubling");
        assert_eq!(student.read(format!("{folder}/{path}")), table(30, CASES).replace('\n', "\r\n"));
        assert_eq!(student.files("exercises").keys().filter(|path| path.ends_with(".json")).count(), 1);
        has(&update(&student, &new).unwrap(), "nothing is new");
    }
}

#[test]
fn a_table_that_cannot_be_read_is_left_as_it_is() {
    let broken = table(20, "[{\"id\": \"half");
    let student = student(&broken);
    update(&student, &Folder::holding(&with_table(DOUBLING, "cases/mine.json", 30))).unwrap();
    reset(&student, "doubling").unwrap();
    assert_eq!(student.read(MINE), broken);
}

#[test]
fn reset_restores_all_but_the_cases() {
    let student = student(table(99, CASES));
    has(&reset(student.write(WORK, "n + n"), "doubling").unwrap(), "kept your cases");
    assert_eq!((student.read(MINE), student.read(WORK)), (table(20, CASES), "n * n\n".to_owned()));
    reset(student.remove(MINE), "doubling").unwrap();
    assert_eq!(student.read(MINE), table(20, "[]"));
}

#[test]
fn they_are_backed_up_if_the_exercise_no_longer_has_such_a_table() {
    let student = student(table(20, CASES));
    update(&student, &Folder::holding(&edition(&[(DOUBLING, &[("src/repaired.rs", "n * n\n")])]))).unwrap();
    assert_eq!(student.read(format!("backups/update-1/{MINE}")), table(20, CASES));
}
