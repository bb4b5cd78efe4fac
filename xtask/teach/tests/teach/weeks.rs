//! Each week of the course that comes with Casebook can be assigned as it stands.

use std::fs;

use casebook_course::course::exercise_folders;
use casebook_teach::gradebooks::assignment::Assignment;
use casebook_tests::checkout;

#[test]
fn each_has_a_reading_one_question_and_an_assignment_of_all_its_exercises() {
    let weeks: Vec<_> = fs::read_dir(checkout().join("exercises")).unwrap().map(|week| week.unwrap().path()).collect();
    assert_eq!(weeks.len(), 14);
    for week in weeks {
        let folders = exercise_folders(&week);
        let reading = fs::read_to_string(week.join("README.md")).unwrap();
        let names: Vec<_> = folders.iter().map(|folder| folder.file_name().unwrap().to_str().unwrap()).collect();
        let assignment = Assignment::read(&week.join("assignment.toml"), &names).unwrap();
        let mut graded = assignment.exercises();
        graded.sort_unstable();
        assert_eq!(graded, names);
        assert!(names.iter().all(|name| reading.contains(&format!("{name}/README.md"))), "{week:?}");
        let asks =
            |folder: &&_| fs::read_to_string(week.join(folder).join("Cargo.toml")).unwrap().contains("ANSWERS.md");
        assert_eq!(folders.iter().filter(asks).count(), 1, "{week:?}");
    }
}
