//! What a worker can reach once processes and a loopback are allowed. Each target is one that the test itself makes.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use casebook_engine::build_dir::Permissions;
use casebook_teach::sandbox::{Isolation, Sandbox};
use casebook_tests::{Folder, Output};

use crate::sandbox::{compile, toolchains};

const REACHES: &str = r#"
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

unsafe extern "C" {
    safe fn kill(process: i32, signal: i32) -> i32;
}

fn main() {
    let [_, port, socket, process, file, mark] = &std::env::args().collect::<Vec<_>>()[..] else { panic!() };
    let own = TcpListener::bind("127.0.0.1:0").and_then(|it| TcpStream::connect(it.local_addr()?));
    let mut stays = Command::new("sleep");
    stays.arg(mark).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
    let reached = [
        ("own-port", own.is_ok()),
        ("own-process", stays.spawn().is_ok()),
        ("port", TcpStream::connect(format!("127.0.0.1:{port}")).is_ok()),
        ("socket", std::os::unix::net::UnixStream::connect(socket).is_ok()),
        ("process", kill(process.parse().unwrap(), 0) == 0),
        ("file", Command::new("cat").arg(file).output().is_ok_and(|it| it.status.success())),
    ];
    for (name, _) in reached.iter().filter(|it| it.1) {
        print!("{name} ");
    }
}
"#;

fn processes_with(argument: &str) -> Vec<i32> {
    let has_it = |entry: &fs::DirEntry| {
        fs::read(entry.path().join("cmdline")).is_ok_and(|it| it == format!("sleep\0{argument}\0").as_bytes())
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter(has_it)
        .map(|it| it.file_name().to_str().unwrap().parse().unwrap())
        .collect()
}

/// Names what the worker reached, and says whether a process of its own outlived it.
fn reached(sandbox: &Sandbox, permissions: Permissions) -> (String, bool) {
    let folder = Folder::empty();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let _socket = UnixListener::bind(folder.path("socket")).unwrap();
    let mut bystander = Command::new("sleep").arg("60").spawn().unwrap();
    folder.write("file", "");
    // Root's workers run as other users, and no guard may seem to hold because of a mode.
    for name in ["", "socket", "file"] {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o777)).unwrap();
    }
    fs::create_dir_all(sandbox.libraries()).and_then(|()| sandbox.open_libraries()).unwrap();
    let cell = sandbox.cell_with(permissions).unwrap();
    let mut worker = cell.worker(&compile(&cell, REACHES), 256 << 20).unwrap();
    let mark = format!("30.{port}");
    worker.command.arg(port.to_string()).arg(folder.path("socket")).arg(bystander.id().to_string());
    let printed = Output::of(worker.command.arg(folder.path("file")).arg(&mark)).exits(0).stdout.clone();
    let survivors = processes_with(&mark);
    for process in &survivors {
        // SAFETY: it takes numbers alone, and the process is one that this test started.
        unsafe { libc::kill(*process, libc::SIGKILL) };
    }
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    (printed, !survivors.is_empty())
}

fn sandbox(isolation: Isolation) -> Sandbox {
    Sandbox::new(isolation, &toolchains(), &[], &[]).unwrap()
}

const BOTH: Permissions = Permissions { processes: true, loopback: true };

#[test]
fn without_a_sandbox_everything_is_reached() {
    assert_eq!(
        reached(&sandbox(Isolation::None), BOTH),
        ("own-port own-process port socket process file ".into(), true)
    );
}

#[test]
fn a_worker_reaches_only_its_own_and_nothing_outlives_it() {
    for sandbox in [sandbox(Isolation::Landlock), sandbox(Isolation::Landlock).with_the_graders_own_user()] {
        assert_eq!(reached(&sandbox, BOTH), ("own-port own-process ".into(), false));
    }
}

#[test]
fn each_permission_allows_only_its_own_part() {
    let sandbox = sandbox(Isolation::Landlock);
    assert_eq!(reached(&sandbox, Permissions { processes: false, ..BOTH }), ("own-port ".into(), false));
    assert_eq!(reached(&sandbox, Permissions { loopback: false, ..BOTH }), ("own-process ".into(), false));
}
