//! One marker's `mark`, asked as its page would ask it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use casebook_tests::{Output, xtask_binary};
use serde_json::{Value, json};

use super::school::*;

const LAB: &str = r#"format = 1
due = 2027-02-05T23:59:00+01:00
late = { per_day = 0.1 }
compile_error = "review"
[exercises]
doubling = 10
[by_hand]
style = 5
[rubric.style]
vague = { points = -1, text = "Sample: a name is vague." }
"#;

/// A graded class. `sample-a` and `sample-b` make one mistake, `sample-c` is right, and `sample-d` does not compile.
pub fn graded_class() -> School {
    let school = School::new();
    school.hand_in("sample-a", CAPPED).hand_in("sample-b", format!("// Mine.\n{CAPPED}"));
    school.hand_in("sample-c", GOOD).hand_in("sample-d", BROKEN);
    let rows = ["a", "b", "c", "d", "e"].map(|it| format!("Sample {it},1{},sample-{it},\n", it.as_bytes()[0]));
    school
        .desk
        .write("export.csv", format!("Student,ID,SIS Login ID,Lab (7)\n    Points Possible,,,15\n{}", rows.concat()));
    school.desk.write("lab.toml", LAB);
    school.grade("class", &["--assignment", &school.at("lab.toml"), "--gradebook", &school.at("export.csv")]).exits(1);
    school
}

/// Copies the results from `out` to `copy`, as for a marker on another machine.
pub fn copy_results(school: &School) {
    for (path, bytes) in school.desk.files("out") {
        school.desk.write(format!("copy/{path}"), bytes);
    }
}

/// Runs `mark` outside the course, and with no compiler to be found.
pub fn command(school: &School, results: &str) -> std::process::Command {
    let mut command = school.course.command(xtask_binary());
    command.current_dir(school.desk.root()).env("PATH", "").args(["mark", results]);
    command
}

#[track_caller]
pub fn update(school: &School, results: &str) -> Output {
    Output::of(command(school, results).arg("--update"))
}

/// It is killed when it is dropped.
pub struct Marker {
    process: Child,
    pub url: String,
}

impl Drop for Marker {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Marker {
    pub fn start(school: &School, results: &str, name: &str) -> Self {
        let mut process =
            command(school, results).args(["--as", name, "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let lines =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().take(3).map(Result::unwrap).collect::<Vec<_>>();
        Self { url: lines[1].strip_prefix("open ").unwrap().to_owned(), process }
    }

    /// Gives the host and the token.
    pub fn address(&self) -> (&str, &str) {
        self.url.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap()
    }

    /// Sends a request's first line and its headers as they are, and gives the status and the body.
    pub fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address().0).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn ask(&self, request: &str, body: Value) -> Result<Value, String> {
        let (host, token) = self.address();
        let head = format!("POST /{token}/{request} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
        match self.send(&head, &body.to_string()) {
            (200, body) => Ok(serde_json::from_str(&body).unwrap()),
            (_, problem) => Err(problem),
        }
    }

    #[track_caller]
    pub fn change(&self, action: Value) -> Value {
        self.ask("change", action).unwrap()
    }

    #[track_caller]
    pub fn reload(&self) -> Value {
        self.ask("class", json!({})).unwrap()
    }

    #[track_caller]
    pub fn score(&self, student: &str, part: &str, score: f64) -> Value {
        self.change(json!({"action": "score", "students": [student], "part": part, "score": score}))
    }

    #[track_caller]
    pub fn give(&self, students: &[&str], item: &Value, is_given: bool) -> Value {
        self.change(
            json!({"action": "give", "students": students, "part": "style", "item": item, "is_given": is_given}),
        )
    }

    /// Adds or changes an item of `style`, and gives the id of the rubric's last.
    #[track_caller]
    pub fn item(&self, id: &Value, text: &str, points: f64) -> Value {
        let class = self.change(json!({"action": "item", "id": id, "part": "style", "text": text, "points": points}));
        class["rubric"].as_array().unwrap().last().unwrap()["id"].clone()
    }
}
