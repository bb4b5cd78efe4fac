//! Exercises that allow processes and a loopback.

use casebook_tests::Folder;

use super::school::*;

/// It answers through a server on a fixed port, and through a shell.
fn through_both(answer: &str) -> String {
    double(&format!(
        r#"use std::io::{{Read, Write}};
    let server = std::net::TcpListener::bind("localhost:47113").unwrap();
    let mut client = std::net::TcpStream::connect("localhost:47113").unwrap();
    let printed = std::process::Command::new("sh").args(["-c", &format!("echo $(({answer}))")]).output().unwrap().stdout;
    std::thread::sleep(std::time::Duration::from_millis(10));
    client.write_all(&printed).unwrap();
    drop(client);
    let mut text = String::new();
    server.accept().unwrap().0.read_to_string(&mut text).unwrap();
    text.trim().parse().unwrap()"#
    ))
}

#[test]
fn handout_names_the_permission_that_is_lacking_and_two_students_can_use_one_port_at_once() {
    let school = School::new();
    let manifest = school.exercise.read("Cargo.toml");
    let allow = |words: &str| {
        _ = school.exercise.write("Cargo.toml", format!("{manifest}\n[package.metadata.casebook]\nallow = [{words}]\n"))
    };
    school.exercise.write("src/repaired.rs", through_both("{n} * 2"));
    allow(r#""loopback""#);
    school.course.hand_out(&Folder::empty(), &[]).exits(2).stderr_has(r#"put "processes" in `allow = [...]`"#);
    allow(r#""sockets""#);
    school.course.xtask(&["status"]).exits(2).stdout_has("`allow` cannot have `sockets`");

    allow(r#""processes", "loopback""#);
    school
        .hand_in("ann", through_both("{n} + {n}"))
        .hand_in("bo", through_both("2 * {n}"))
        .hand_in("cy", through_both("{n} * {n}"));
    school.hand_in("di", double("if n == 3 { std::process::abort() } n * 2"));
    school.grade("class", &["--jobs", "3"]).exits(0);
    assert_eq!(school.marks(), ["ann graded 100", "bo graded 100", "cy graded 0", "di graded 75"]);
    assert_has(&school.feedback("di"), "it aborted the process");
}
