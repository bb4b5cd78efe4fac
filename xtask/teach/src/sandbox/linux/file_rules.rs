//! Landlock, which decides what files a process can open.

use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, path_beneath_rules};

const ASK_FOR_VERSION: libc::c_uint = 1;

/// Gives the kernel's version of Landlock, or 0 if it has none.
pub(crate) fn abi() -> u8 {
    // SAFETY: with this flag it reads no memory.
    let answer = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_VERSION) };
    answer.clamp(0, u8::MAX.into()) as u8
}

pub(crate) fn ruleset(abi: u8, readable: &[&Path], writable: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::from(i32::from(abi));
    let all = AccessFs::from_all(abi);
    let read = AccessFs::from_read(abi);
    let special = AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeFifo | AccessFs::MakeSock;
    let ruleset = Ruleset::default().handle_access(all)?.create()?.add_rules(path_beneath_rules(readable, read))?;
    Ok(ruleset.add_rules(path_beneath_rules([writable, Path::new("/dev/null")], all & !special))?.into())
}
