//! Landlock, which decides what files a process can open.

use std::fs::{self, Permissions};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use casebook_rust::Toolchain;
use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, path_beneath_rules};

const ASK_FOR_VERSION: libc::c_uint = 1;

/// The kernel's version of Landlock, or 0 if it has none.
pub fn abi() -> u8 {
    // SAFETY: with this flag it reads no memory.
    let answer = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_VERSION) };
    answer.clamp(0, u8::MAX.into()) as u8
}

pub fn ruleset(abi: u8, readable: &[&Path], writable: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::from(i32::from(abi));
    let all = AccessFs::from_all(abi);
    let read = AccessFs::from_read(abi);
    let special = AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeFifo | AccessFs::MakeSock;
    let ruleset = Ruleset::default().handle_access(all)?.create()?.add_rules(path_beneath_rules(readable, read))?;
    Ok(ruleset.add_rules(path_beneath_rules([writable, Path::new("/dev/null")], all & !special))?.into())
}

/// The first ABI lets no file change its folder, and rustc ends each library so. This library copies instead.
pub fn build_renamer(toolchain: &Toolchain, library: &Path) -> Result<()> {
    let source = library.with_extension("rs");
    fs::write(&source, include_str!("rename.in"))?;
    let mut rustc = Command::new(toolchain.rustc());
    rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=symbols", "-o"]).args([library, &source]);
    let output = rustc.output().context("cannot start rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(fs::set_permissions(library, Permissions::from_mode(0o755))?)
}
