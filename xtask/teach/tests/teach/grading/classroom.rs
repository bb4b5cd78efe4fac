//! Clones of repositories, and the rosters that say whose they are.

use super::desk::*;
use super::week::*;

const ROSTER: &str = "\
username,first_name,last_name,email,section,github_id,role
Ann-Lee,Ann,Sample,ann@example.com,A,1,student
lee,Bo,Sample,,A,2,student
cy,Cy,Sample,cy@example.com,A,3,
,Dee,Sample,dee@example.com,A,,student
prof,Pat,Sample,,,4,teacher
helper,Tam,Sample,,,5,ta
";

fn week(files: &[(&str, &str)]) -> Week {
    let folder = "rust-101-lab-1_submissions_2027_02_06_T_09_00_00";
    let mut download = ["ann-lee", "lee", "prof"].map(|user| format!("{folder}/rust-101-lab-1-{user}/{WORK}")).to_vec();
    download.push(format!("{folder}/rust-101-lab-1-lee/result.json"));
    download.push(format!("{folder}/scores.csv"));
    Week::of(LAB, &Vec::from_iter(download.iter().map(String::as_str)), files).unwrap()
}

#[test]
fn classroom_50_names_each_clone_by_its_username() {
    let class = week(&[("roster.csv", ROSTER)]);
    assert_eq!(class.desk.found(&class.class), ["Ann-Lee: good", "lee: good"]);
    let notes = ["staff in the roster, so not graded: prof", "in the roster, with no clone: cy, dee@example.com"];
    assert_eq!(class.staff_files.notes, notes);
    assert_has(&class.class.ignored.concat(), "scores.csv");
    assert_eq!(week(&[("roster.csv", "username\nann-lee\nlee\nprof\n")]).lines(), ["ann-lee 8", "lee 8", "prof 8"]);
}

#[test]
fn a_username_does_not_fill_the_row_of_another_students_login() {
    let book = "\
Student,ID,SIS Login ID,Lab (1)
\"Sample, Annabel\",101,ann@example.com,?
\"Sample, Bo\",102,bo,?
\"Sample, Cy\",103,c3,?
\"Lee, Eli\",104,lee,
\"Other, Cy\",105,cy,
";
    let files =
        [("roster.csv", ROSTER), ("book.csv", &book.replace('?', "")), ("adjust.csv", "student,with\ncy,lee\n")];
    assert_eq!(String::from_utf8(week(&files).filled().bytes).unwrap(), book.replace('?', "8"));
}
